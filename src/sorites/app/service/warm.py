"""Loads the grammars and the lexicon in the process that jobs are forked from, so that no job has to."""

import gc

from sorites.app.service import jobs
from sorites.memory import collect_seldom

jobs.explore(jobs.Request("Big people who own a cat are kind. Bob is 30 years old.", "Is Bob kind?"))
jobs.explore(jobs.Request("A cat's fee is its weight times $2. Tom is a cat. Tom's weight is 4.", "What is Tom's fee?"))
gc.freeze()
collect_seldom()
