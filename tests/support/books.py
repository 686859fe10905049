"""The rulebooks in tests/data, and asking them questions."""

import json
import os
from pathlib import Path

import sorites
from sorites.compile.driver import read_sentences
from sorites.english.splitting import split
from sorites.english.writer import Writer
from sorites.logic import WORDING, World

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SHARED_DATA = Path(os.environ.get("SORITES_DATA", ROOT.parent / "shared" / "data"))
REFUSED = "refused"


def records(*patterns):
    paths = sorted(path for pattern in patterns for path in DATA.glob(pattern))
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines()]


def all_books():
    return records("rulebooks.jsonl", "fresh/*.jsonl")


def answers(text, questions, world="closed"):
    try:
        book = sorites.read(text, world)
    except sorites.ReadError:
        return [REFUSED] * len(questions)
    return [_answer(book, question) for question in questions]


def answer(text, question, world="closed"):
    return answers(text, [question], world)[0]


def _answer(book, question):
    try:
        return book.prove(question).answer.value
    except sorites.ReadError:
        return REFUSED


def understood(text, world="closed"):
    """The rules that the sentences were read as, written back in English."""
    compiled = read_sentences(split(text), World(world)).compiled
    writer = Writer(compiled.vocabulary, World(world))
    return [
        writer.rule(rule)
        for rule in compiled.theory.rules
        if rule.sentence != WORDING and rule.head.predicate in compiled.vocabulary.spellings
    ]
