"""Inputs that once gave a confident wrong answer. They are model-written and model-labelled."""

import json
from collections import Counter

import pytest
from support.books import ROOT

import sorites

FAULTS = ROOT / "tests" / "data" / "faults"
MISREADS = [json.loads(line) for line in (FAULTS / "misreads.jsonl").read_text("utf-8").splitlines()]


def outcome(case):
    """Returns "right", "refused", "contradictory", "warned" or "wrong"."""
    tables = [FAULTS / case["facts"]] if "facts" in case else []
    if tables and tables[0].is_dir():
        tables = sorted(tables[0].iterdir())
    try:
        verdict = sorites.read(case["text"], case["world"], facts=tables).prove(case["question"])
    except sorites.SoritesError:
        return "refused"
    if verdict.answer.value == case["answer"]:
        return "right"
    if verdict.answer.value == "contradictory":
        return "contradictory"
    return "warned" if verdict.warnings and case["warning_is_enough"] else "wrong"


@pytest.mark.parametrize("case", MISREADS, ids=lambda case: case["id"])
def test_no_misreading_is_silent(case):
    assert outcome(case) != "wrong"


def test_most_misreadings_are_put_right_and_not_merely_refused():
    outcomes = Counter(outcome(case) for case in MISREADS if not case["warning_is_enough"])
    assert outcomes["right"] >= 0.9 * outcomes.total()
