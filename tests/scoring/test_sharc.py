"""`sorites eval` on ShARC's layout."""

import json
from itertools import permutations
from random import Random

import pytest
from support.books import SHARED_DATA
from support.command import invoke
from support.command import sorites as run

from sorites.problems.sharc import Label, Recorded, Turn
from sorites.scoring.sharc.turns import decide

TEXT = "You can get the grant if you live in Kent or Essex and you do not get a pension."
ASKED = "Can I get the grant?"


def label(*replies, text=TEXT):
    return decide(Turn(text, ASKED, [Recorded(*one) for one in replies], [], Label.ASK), Random(0)).label


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ([], "must ask"),
        ([("Do you get a pension?", True)], "No"),
        ([("Do you get a pension?", False), ("Do you live in Kent?", False)], "must ask"),
        ([("Do you get a pension?", False), ("Do you live in Kent?", False), ("Is your home in Essex?", True)], "Yes"),
        ([("Are you not getting a pension?", True), ("Do you live in Kent or Essex?", True)], "Yes"),
        ([("Do you live in Kent?", False), ("Do you live in Essex?", False)], "No"),
        ([("Have you a yacht?", True)], None),
    ],
)
def test_replies_are_matched_by_their_words_in_any_order(replies, expected):
    assert {label(*order) for order in permutations(replies)} == {expected}


@pytest.mark.parametrize(
    ("condition", "question"),
    [
        ("your pay is below £900", "Is your pay at least £900?"),
        ("you are unmarried", "Are you married?"),
        ("you are not facing eviction", "Are you being evicted?"),
    ],
)
def test_a_reply_may_be_to_the_opposite_of_a_condition(condition, question):
    text = f"You can get the grant if {condition}."
    assert [label((question, holds), text=text) for holds in (True, False)] == ["No", "Yes"]


def test_a_turn_that_hangs_on_how_a_list_is_meant_is_unread():
    text = "You can get the grant if:\n\n* you are a carer\n* you are a tenant"
    assert label(("Are you a carer?", True), text=text) is None
    assert label(("Are you a carer?", True), ("Are you a tenant?", True), text=text) == "Yes"


def record(answer, history=(), evidence=()):
    def listed(replies):
        return [{"follow_up_question": question, "follow_up_answer": reply} for question, reply in replies]

    fields = {"snippet": TEXT, "question": ASKED, "scenario": "It is not read.", "answer": answer}
    return fields | {"history": listed(history), "evidence": listed(evidence)}


def test_the_command_reports_the_shortcut_beside_its_own_figure(tmp_path):
    turns = [
        record("No", evidence=[("Do you get a pension?", "Yes")]),
        record("No", [("Do you live in Kent or Essex?", "No")]),
        record("Do you live in Kent?", [("Have you a yacht?", "Yes")]),
        record("Yes"),
    ]
    (tmp_path / "dev.json").write_text(json.dumps(turns))
    report = json.loads(invoke("eval", tmp_path / "dev.json", "--json").stdout)
    assert (report["answer_accuracy"], report["accuracy_of_answered"], report["shortcut_accuracy"]) == (
        0.5,
        2 / 3,
        0.25,
    )
    assert report["where_shortcut_fails"] == {"questions": 3, "answer_accuracy": 1 / 3, "accuracy_of_answered": 0.5}
    assert "evidence takes the place of each scenario" in invoke("eval", tmp_path / "dev.json").stdout

    (tmp_path / "dev.json").write_text(json.dumps([*turns, record("Yes", [("Do you?", "Perhaps")])]))
    result = run("eval", tmp_path / "dev.json")
    assert result.returncode == 2 and "record 5" in result.stderr


def test_the_tuning_half_of_the_published_file():
    if not (path := SHARED_DATA / "sharc/dev.json.gz").exists():
        pytest.skip(f"{path} is not there")
    report = json.loads(invoke("eval", path, "--half", "tuning", "--json").stdout)
    assert report["questions"] == 853
    assert report["answer_accuracy"] > 0.75 and report["accuracy_of_answered"] > 0.88
