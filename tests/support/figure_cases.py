"""Reads the cases of tests/data/calculating, and says how each question fares."""

import json
from decimal import Decimal, InvalidOperation

from support.books import DATA

import sorites

FOLDER = DATA / "calculating"


def batch(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def wordings():
    """Yields a rulebook, a question and its answer for each line of wordings.txt."""
    facts = question = ""
    for line in (FOLDER / "wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@ "):
            facts = line[2:]
        elif line.startswith("? "):
            question = line[2:]
        elif line and not line.startswith("#"):
            rules, _, expected = line.replace("\\n", "\n").rpartition(" => ")
            yield f"{rules}\n\n{facts}", question, expected


def answers(text, questions, world="closed"):
    """Returns for each question its figure, its answer if it has no figure, or "refused"."""
    try:
        book = sorites.read(text, world)
    except sorites.ReadError:
        return ["refused"] * len(questions)
    return [_answer(book, question) for question in questions]


def _answer(book, question):
    try:
        verdict = book.prove(question)
    except sorites.ReadError:
        return "refused"
    assert str(verdict) and verdict.as_dict()
    return verdict.value.amount if verdict.value and question.startswith(_ASKING_FOR_A_FIGURE) else verdict.answer.value


_ASKING_FOR_A_FIGURE = ("What", "How", "When", "On", "By")


def is_same(found, expected):
    try:
        return Decimal(found) == Decimal(expected)
    except InvalidOperation:
        return found == expected
