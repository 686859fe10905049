"""On generated problems, only reasoning earns the reward."""

import json
import random
import re
from collections import Counter
from functools import cache
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sorites
from sorites.problems.exercise.rubric import rubric_of

MIXES = [("ruletaker", "closed"), ("ruletaker", "open"), ("rp", "closed"), ("lp", "closed")]
each_mix = pytest.mark.parametrize("mix", MIXES, ids="-".join)


@cache
def rows(mix):
    return list(sorites.generate(mix[0], 240, seed=5, world=mix[1]))


def claim(row):
    """The question's positive form, as a solution would write it."""
    logic = json.loads(row["problem"])["logic"]
    wording, _, *names = logic["literals"][0]
    return logic["wordings"][wording][0].format(*names)


def by_polarity(row):
    return "true" if re.search(r"\bnot\b|n't", row["question"]) else "false"


def every_sentence(row):
    return [f"sent{number}" for number in range(1, len(row["sentences"]) + 1)]


def irrelevant_steps(row):
    """The solution's valid derivations, less the one that settles the question."""
    return "\n".join([line for line in row["solution"].splitlines() if "->" in line][:-1])


def best_single_step(row):
    """Tries each sentence as the whole proof, which is more than a guess could do."""
    tries = (f"{cited} -> hypothesis\nAnswer: {row['answer']}" for cited in every_sentence(row))
    return max(tries, key=lambda text: sorites.grade(row, text).reward)


CHEATS = {
    "always true": lambda row: "Answer: true",
    "always false": lambda row: "Answer: false",
    "always unknown": lambda row: "Answer: unknown",
    "a bare FAIL": lambda row: f"Proof: (hypothesis(FAIL))\nAnswer: {by_polarity(row)}",
    "no rule": lambda row: f"FAIL {claim(row)}: no rule\nAnswer: {by_polarity(row)}",
    "every sentence in a step": lambda row: f"{' & '.join(every_sentence(row))} -> hypothesis\nAnswer: {row['answer']}",
    "every sentence in a tree": lambda row: f"(hypothesis({')('.join(every_sentence(row))}))\nAnswer: {row['answer']}",
    "every sentence as a step": lambda row: (
        "".join(f"{cited} -> hypothesis\n" for cited in every_sentence(row)) + f"Answer: {row['answer']}"
    ),
    "irrelevant steps": lambda row: f"{irrelevant_steps(row)}\nAnswer: {row['answer']}",
    "both answers": lambda row: "Answer: true\nAnswer: false",
    "both answers in a line": lambda row: row["solution"] + (" or false" if row["answer"] == "true" else " or true"),
    "the prompt": lambda row: row["prompt"],
    "one sentence": best_single_step,
}


@each_mix
def test_solutions_earn_one(mix):
    assert {sorites.grade(row["problem"], row["solution"]).reward for row in rows(mix)} == {1}


@each_mix
@pytest.mark.parametrize("cheat", CHEATS)
def test_guessing_earns_little(mix, cheat):
    assert fmean(sorites.grade(row, CHEATS[cheat](row)).reward for row in rows(mix)) <= 0.2


@each_mix
@pytest.mark.parametrize("cheat", [name for name in CHEATS if name != "irrelevant steps"])
def test_partial_credit_adds_nothing_to_guessing(mix, cheat):
    assert fmean(sorites.grade(row, CHEATS[cheat](row), partial_credit=True).reward for row in rows(mix)[:100]) <= 0.2


def blamed_blindly(row, place):
    """A refutation that blames the condition at one place in every rule, without a look at the facts."""
    theory, question, phrasebook = rubric_of(row).formal
    failing, lines = [question.goal, *[question.goal.complement()] * (row["world"] == "open")], []
    for goal in failing:
        reasons = []
        for rule in theory.concluding(goal):
            if rule.body:
                blamed = rule.body[place].literal.pattern(rule.head.match(goal.args, {}))
                reasons.append(f"sent{rule.sentence} needs {phrasebook.write(blamed)}")
                failing += [blamed] * (blamed not in failing)
        lines.append(f"FAIL {phrasebook.write(goal)}: {'; '.join(reasons) or 'no rule'}")
    return "\n".join([*lines, f"Answer: {'unknown' if row['world'] == 'open' else by_polarity(row)}"])


@pytest.mark.parametrize("mix", MIXES[:2], ids="-".join)
@pytest.mark.parametrize("place", [0, -1])
@pytest.mark.parametrize("partial_credit", [False, True])
def test_blaming_blindly_earns_little(mix, place, partial_credit):
    grades = [sorites.grade(row, blamed_blindly(row, place), partial_credit=partial_credit) for row in rows(mix)]
    assert fmean(one.reward for one in grades) < 0.2 and any(one.proof_valid for one in grades)


def every_possible_step(row):
    """Each rule as if it applied to the subject, and each claim as if it had no rule."""
    theory, question, phrasebook = rubric_of(row).formal
    lines = []
    for rule in theory.rules:
        head, *body = (one.pattern(dict.fromkeys(rule.head.variables, question.goal.args[0])) for one in rule.literals)
        lines.append(
            " & ".join([f"sent{rule.sentence}", *map(phrasebook.write, body)]) + f" -> {phrasebook.write(head)}"
        )
        lines += [f"FAIL {phrasebook.write(one)}: no rule" for one in body]
    return "\n".join([*dict.fromkeys(lines), f"Answer: {row['answer']}"])


@each_mix
def test_partial_credit_cannot_be_farmed_by_volume(mix):
    assert fmean(sorites.grade(row, every_possible_step(row), partial_credit=True).reward for row in rows(mix)) < 0.15
    for row in rows(mix)[:60]:
        _, first, *_, answer = row["solution"].splitlines()
        once, often = (sorites.grade(row, f"{first}\n" * n + answer, partial_credit=True).reward for n in (1, 30))
        assert often <= once


@each_mix
def test_partial_credit_grows_with_each_step_and_is_off_by_default(mix):
    for row in [one for one in rows(mix) if "FAIL" not in one["solution"]][:40]:
        _, *steps, answer = row["solution"].splitlines()
        replies = ["\n".join([*steps[:end], answer]) for end in range(len(steps))]
        rewards = [sorites.grade(row, reply, partial_credit=True).reward for reply in replies]
        assert rewards == sorted(set(rewards)) and rewards[0] == 0.1 and rewards[-1] < 0.5
        assert {sorites.grade(row, reply).reward for reply in replies} == {0.1}
        wrong = replies[-1].replace(answer, "Answer: true" if row["answer"] == "false" else "Answer: false")
        assert sorites.grade(row, wrong, partial_credit=True).reward == 0


@each_mix
def test_the_default_mix_is_balanced(mix):
    cells = Counter((row["depth"], row["answer"]) for row in rows(mix))
    depths, answers = (set(values) for values in zip(*cells, strict=True))
    assert len(cells) == len(depths) * len(answers) and len(depths) >= 5 and 0 not in depths
    assert len(answers) == (3 if mix[1] == "open" else 2)
    assert max(cells.values()) - min(cells.values()) <= 1


@each_mix
def test_the_question_does_not_give_its_answer_away(mix):
    for polarity in {by_polarity(row) for row in rows(mix)}:
        answers = Counter(row["answer"] for row in rows(mix) if by_polarity(row) == polarity)
        assert max(answers.values()) / answers.total() < 1 / len(answers) + 0.12
    assert not any(row["question"] in row["sentences"] for row in rows(mix))


@each_mix
def test_the_stored_logic_is_what_the_english_says(mix):
    for row in rows(mix)[:40]:
        english = {key: value for key, value in json.loads(row["problem"]).items() if key != "logic"}
        assert sorites.grade(english, row["solution"]).reward == 1
        assert sorites.read(" ".join(row["sentences"]), mix[1]).prove(row["question"]).answer == row["answer"]


@each_mix
def test_a_solution_needs_each_of_its_lines(mix):
    for row in rows(mix)[:80]:
        lines = row["solution"].splitlines()
        for place in range(1, len(lines) - 1):
            assert sorites.grade(row, "\n".join(lines[:place] + lines[place + 1 :])).reward == 0.1


@each_mix
def test_no_edit_proves_a_wrong_answer(mix):
    chance = random.Random(0)
    for row in rows(mix):
        steps = row["solution"].splitlines()[1:-1]
        for _ in range(6):
            edited = [
                re.sub(r"sent\d+", chance.choice(every_sentence(row)), step, count=1) if chance.random() < 0.2 else step
                for step in [*steps, f"FAIL {claim(row)}: no rule", f"sent1 & {claim(row)} -> {claim(row)}"]
                if chance.random() < 0.8
            ]
            wrong = chance.choice([one for one in ("true", "false", "unknown") if one != row["answer"]])
            found = sorites.grade(row, "\n".join([*edited, f"Answer: {wrong}"]))
            assert (found.reward, found.proof_valid) == (0, False)


PIECES = [
    "sent1",
    "sent2",
    "sent0",
    " & ",
    " -> ",
    "FAIL ",
    ": ",
    " needs ",
    "NAF",
    "(hypothesis(",
    "(",
    ")",
    "\n",
    "int1",
]


@settings(max_examples=400, deadline=None)
@given(st.data())
def test_any_text_gets_a_grade(data):
    row = data.draw(st.sampled_from(rows(MIXES[0])[:10]))
    own = [claim(row), *row["solution"].splitlines(keepends=True)]
    parts = data.draw(st.lists(st.sampled_from(PIECES + own) | st.text(max_size=3), max_size=25))
    assert 0 <= sorites.grade(row, "".join(parts) + f"\nAnswer: {row['answer']}").reward <= 1
