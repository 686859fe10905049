"""Imported once, by the process that jobs are forked from, so that none of them loads the grammar or the lexicon."""

import gc

from sorites.app.service import jobs
from sorites.memory import collect_seldom

jobs.explore(jobs.Request("Big people who own a cat are kind. Bob is 30 years old.", "Is Bob kind?"))
gc.freeze()
collect_seldom()
