"""Loads the grammars and the lexicon in the process that jobs are forked from, so that no job has to."""

import gc

from sorites.app.service import jobs, page_answers, page_readings
from sorites.memory import collect_seldom

page_answers.answer(jobs.Request("Big people who own a cat are kind. Bob is 30 years old.", "Is Bob kind?"))
page_answers.answer(
    jobs.Request("A cat's fee is its weight times $2. Tom is a cat. Tom's weight is 4.", "What is Tom's fee?")
)
_TABLE = jobs.Request("Big cats purr.", files=[{"name": "cats.csv", "text": "Cat,Big\nTom,yes"}])
page_readings.reading(_TABLE)
jobs.decide(_TABLE)
gc.freeze()
collect_seldom()
