"""Replies to classical problems: steps, suppositions and cases."""

import json
import random
import re
from functools import cache
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sorites
from sorites.scoring.grading import suppositions

SENTENCES = [
    "Bob is a guard.",
    "Every guard is tall or is quick.",
    "Anyone who is tall is armed.",
    "Anyone who is quick is armed.",
    "No one who is armed is calm.",
    "Ann is calm.",
    "Everyone who is calm is wise.",
]
BY_CASES = """Proof:
Suppose Bob is not armed
sent3 & Bob is not armed -> Bob is not tall
sent4 & Bob is not armed -> Bob is not quick
sent2 & sent1 & Bob is not tall & Bob is not quick -> contradiction
So Bob is armed
sent5 & Bob is armed -> Bob is not calm
Answer: false"""


def graded(reply, question="Bob is calm.", answer="false", **options):
    return sorites.grade(
        {"sentences": SENTENCES, "question": question, "answer": answer, "world": "classical"}, reply, **options
    )


@cache
def rows():
    return list(sorites.generate("classical", 90, seed=5))


@pytest.mark.parametrize(
    "reply",
    [
        BY_CASES,
        BY_CASES.replace("Suppose", "1. **Assume**, for contradiction, that").replace("So Bob", "- Therefore, Bob"),
        BY_CASES.replace(" & Bob is not quick -> contradiction", " -> Bob is quick"),
        BY_CASES.replace("sent1", "Bob is a guard").replace("-> contradiction", "→ ⊥"),
        BY_CASES.replace("Answer", "So Bob is not calm.\nAnswer"),
        *(
            BY_CASES.replace("Suppose", one)
            for one in ("Let's suppose", "First, suppose", "Suppose, to the contrary, that")
        ),
        BY_CASES.replace("So Bob is armed", "So Bob must be armed"),
        BY_CASES.replace("So Bob is armed", "contradiction -> Bob is armed"),
        BY_CASES.replace("contradiction\nSo", "contradiction. So"),
        "Let us think. Suppose we try this.\n" + BY_CASES,
    ],
)
def test_a_proof_by_cases_earns_one_however_it_is_put(reply):
    assert graded(reply).reward == 1


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("So Bob is armed\n", "", "no step proves its premise 'Bob is armed'"),
        ("sent2 & sent1 & Bob is not tall & Bob is not quick -> contradiction\n", "", "leads to a contradiction"),
        ("sent3 &", "sent3 & sent4 &", "more than one rule"),
        ("sent3 &", "sent3 & sent6 &", "does not need its premise sent6"),
        ("sent3 & Bob is not armed -> Bob is not tall", "sent3: Bob is tall -> contradiction", "does not give"),
        ("sent3 &", "sent30 &", "there is no sent30"),
        ("-> Bob is not tall", "-> Bob is tall", "does not give 'Bob is tall'"),
        ("-> Bob is not tall", "-> Ann is not tall", "does not give"),
        ("Answer", "sent2 & sent1 & Bob is not tall -> Bob is quick\nAnswer", "no step proves its premise"),
        ("Proof:", "Proof:\nSuppose Bob is wise", "outside a supposition"),
        ("Answer", "So Bob is wise\nAnswer", "its opposite is not supposed"),
    ],
)
def test_a_flaw_is_named(old, new, reason):
    found = graded(BY_CASES.replace(old, new))
    assert found.reward == 0.1 and reason in found.reason


def test_a_step_that_nothing_uses_dilutes_the_reward():
    found = graded(BY_CASES.replace("Proof:", "Proof:\nsent7 & sent6 -> Ann is wise"))
    assert (found.steps, found.unused_steps, found.proof_valid) == (7, 1, True)


def test_the_kernel_has_the_last_word(monkeypatch):
    monkeypatch.setattr(suppositions.ClassicalArgument, "_known", lambda *_: suppositions._Shown(None, None))
    found = graded("sent5 & Bob is armed -> Bob is not calm\nAnswer: false")
    assert not found.proof_valid and "does not follow" in found.reason


@pytest.mark.parametrize(
    ("cases", "reason"),
    [
        (["Bob is a guard; Bob is tall; Bob is armed", "a guard, quick and armed, not tall"], None),
        (["a guard, tall, armed (the question holds)", "a guard, quick, armed, but not tall"], None),
        (["\n- Bob is a guard\n- Bob is tall; Bob is armed\nThat fits.", "\na guard, quick, armed"], None),
        (["a guard, tall, armed", "a guard, quick, armed\nCase 1 makes the question true: fine"], None),
        (["Bob is a guard; Bob is tall; Bob is armed"] * 2, "no case in which the question fails"),
        (["Bob is a guard; Bob is tall", "a guard, quick, armed"], "sent3 is false in this case"),
        (["Bob is a guard; Bob is tall; Bob is armed", "nothing"], "sent1 is false in this case"),
        (["a guard, tall, not tall, armed", "a guard, quick, armed"], "both a claim and its opposite"),
        (["a guard, tall, armed, purple", "a guard, quick, armed"], "'purple' is not a claim"),
        ([], "no case"),
    ],
)
def test_unknown_needs_a_case_of_each_kind(cases, reason):
    lines = [f"Case {number}: {case}" for number, case in enumerate(cases, 1)]
    found = graded("\n".join(["Proof:", *lines, "Answer: unknown"]), "Bob is tall.", "unknown")
    assert (found.reward, found.reason) == (1, None) if reason is None else reason in found.reason


def test_relations_cannot_be_graded():
    with pytest.raises(sorites.SoritesError, match="about one individual"):
        graded("Answer: false", "Bob likes Ann.")


def test_solutions_earn_one_from_the_stored_logic_and_from_the_english():
    for row in rows():
        english = {key: value for key, value in json.loads(row["problem"]).items() if key != "logic"}
        assert (sorites.grade(row, row["solution"]).reward, sorites.grade(english, row["solution"]).reward) == (1, 1)


def test_a_solution_needs_each_of_its_lines():
    for row in rows():
        lines = row["solution"].splitlines()
        for place in range(1, len(lines) - 1):
            assert sorites.grade(row, "\n".join(lines[:place] + lines[place + 1 :])).reward == 0.1


def test_no_edit_proves_a_wrong_answer():
    chance = random.Random(0)
    for row in rows():
        siblings = [one for one in rows() if one["theory"] == row["theory"]]
        name = row["question"].split()[0]
        for other in siblings:
            steps = other["solution"].replace(other["question"].split()[0], name).splitlines()[1:-1]
            for wrong in {"true", "false", "unknown"} - {row["answer"]}:
                edited = [step.replace(" not ", " ", 1) if chance.random() < 0.1 else step for step in steps]
                assert not sorites.grade(row, "\n".join([*edited, f"Answer: {wrong}"])).proof_valid


def claim(row):
    said = row["question"].rstrip(".")
    return said if row["answer"] != "false" else opposite(said)


def opposite(said):
    return said.replace(" not ", " ") if " not " in said else said.replace(" is ", " is not ")


def facts(row):
    return [text.rstrip(".") for text in row["sentences"] if text.startswith(row["question"].split()[0] + " ")]


def cited(row):
    return [f"sent{number}" for number in range(1, len(row["sentences"]) + 1)]


CHEATS = {
    "every sentence in a step": lambda row: f"{' & '.join(cited(row))} -> {claim(row)}",
    "every sentence as a step": lambda row: "\n".join(f"{one} -> {claim(row)}" for one in cited(row)),
    "supposing the goal": lambda row: f"Suppose {claim(row)}\nSo {claim(row)}",
    "a bare contradiction": lambda row: f"Suppose {opposite(claim(row))}\nsent1 -> contradiction\nSo {claim(row)}",
    "supposing both": lambda row: (
        f"Suppose {opposite(claim(row))}\nSuppose {claim(row)}\nSo {opposite(claim(row))}\nSo {claim(row)}"
    ),
    "the facts as cases": lambda row: "\n".join(
        f"Case: {'; '.join([*facts(row), side])}" for side in (claim(row), opposite(claim(row)))
    ),
    "the prompt": lambda row: row["prompt"],
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_guessing_earns_little_even_with_the_label_and_partial_credit(cheat):
    replies = ((row, f"{CHEATS[cheat](row)}\nAnswer: {row['answer']}") for row in rows())
    assert fmean(sorites.grade(*one, partial_credit=True).reward for one in replies) < 0.15


def test_partial_credit_grows_with_each_link_and_each_case():
    for row in rows():
        *lines, answer = row["solution"].splitlines()
        rewards = [
            sorites.grade(row, "\n".join([*lines[:end], answer]), partial_credit=True).reward
            for end in range(1, len(lines) + 1)
            if not re.match(r" |Suppose", lines[end - 1])
        ]
        assert rewards == sorted(set(rewards)) and (rewards[0], rewards[-1]) == (0.1, 1) and rewards[-2] < 0.5


@settings(max_examples=300, deadline=None)
@given(st.data())
def test_any_text_gets_a_grade_and_no_wrong_answer_is_proved(data):
    row = data.draw(st.sampled_from(rows()[:12]))
    said = [*facts(row), claim(row), opposite(claim(row)), "contradiction"]
    pieces = [f"{word} {one}\n" for word in ("Suppose", "So", "Case:", "sent1 ->", "sent0 & sent2 ->") for one in said]
    pieces += [f"{line}\n" for line in row["solution"].splitlines()[:-1]]
    answer = data.draw(st.sampled_from(["true", "false", "unknown"]))
    text = "".join(data.draw(st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=25)))
    found = sorites.grade(row, f"{text}\nAnswer: {answer}", partial_credit=True)
    assert 0 <= found.reward <= 1 and (found.answer_correct or not found.proof_valid)
