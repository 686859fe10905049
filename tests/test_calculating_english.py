"""Rulebooks that calculate, as others word them. Each question is answered rightly, or is listed as unanswered.

The numbered batches were written and labelled by models that had not seen the grammar. wordings.txt tries the
grammar's own alternatives, and their near misses.
"""

import json
import random

import pytest
from support.books import DATA
from support.figure_cases import FOLDER, answers, batch, is_same, wordings
from support.sizes import sized, slow

import sorites

UNANSWERED = json.loads((FOLDER / "unanswered.json").read_text(encoding="utf-8"))
BATCHES = sorted(FOLDER.glob("*.jsonl"))
WORDINGS = list(wordings())
PARTS = 8


@pytest.mark.parametrize(
    "path", [DATA / "calculating.jsonl", BATCHES[-1], *map(slow, BATCHES[:-1])], ids=lambda path: path.stem
)
def test_no_answer_is_wrong_and_only_those_listed_are_missing(path):
    for case in batch(path):
        found = answers(case["text"], [one["question"] for one in case["questions"]], case["world"])
        for number, (answer, asked) in enumerate(zip(found, case["questions"], strict=True), 1):
            if number in UNANSWERED.get(case["id"], ()):
                assert answer in ("refused", "unknown"), (case["id"], asked)
            else:
                assert is_same(answer, str(asked.get("amount", asked.get("answer")))), (case["id"], asked, answer)


@pytest.mark.parametrize("part", [0, *map(slow, range(1, PARTS))])
def test_each_wording_gives_its_figure_or_is_turned_down(part):
    for text, question, expected in WORDINGS[part::PARTS]:
        (answer,) = answers(text, [question])
        assert is_same(answer, expected), (text.partition("\n\n")[0], answer)


@sized(40, 600)
def test_a_rulebook_with_a_word_dropped_doubled_or_moved_is_answered_or_refused(size):
    cases, outcomes = [case for path in BATCHES for case in batch(path)], set()
    for seed in range(size):
        rng = random.Random(f"edits {seed}")
        case = rng.choice(cases)
        words = case["text"].split(" ")
        word = words.pop(rng.randrange(len(words))) if rng.random() < 0.7 else rng.choice(words)
        if rng.random() < 0.6:
            words.insert(rng.randrange(len(words)), word)
        found = answers(" ".join(words), [rng.choice(case["questions"])["question"]], case["world"])
        outcomes.add(found == ["refused"])
    assert outcomes == {True, False}


CLUB = (
    "A club's size is the number of members who are active and belong to the club. A club is big if its size is at"
    " least 2. Red is a club. Ann and Bob are members. Ann and Bob belong to Red. Ann is active. "
)


@pytest.mark.parametrize("question", ["What is Red's size?", "Is Red big?", "How many members are active?"])
def test_a_slip_in_what_is_counted_brings_a_warning(question):
    (warning,) = sorites.read(f"{CLUB}Bob is actve.").prove(question).warnings
    assert "Bob is actve" in warning and "Check the spelling" in warning
    assert not sorites.read(f"{CLUB}Bob is active.").prove(question).warnings


def test_a_count_that_the_facts_word_otherwise_brings_a_warning():
    rule = "A ship's crew is the number of sailors who serve on it under a contract. "
    facts = "Skua is a ship. Ann is a sailor. Ann serves as cook on Skua."
    (warning,) = sorites.read(rule + facts).prove("What is Skua's crew?").warnings
    assert "Ann serves as cook on Skua" in warning and "nothing states" in warning


def test_a_sentence_that_seems_to_change_a_figure_stops_only_the_answers_that_need_it():
    book = sorites.read(
        "An order's fee is twice its price. Urgent orders pay an extra $10. O1 is an urgent order. O1's price is $5."
    )
    with pytest.raises(sorites.ReadError, match=r"whether line 1 .*extra \$10.* changes the fee"):
        book.prove("What is O1's fee?")
    assert book.prove("What is O1's price?").value.amount == "5"


@pytest.mark.parametrize(
    ("heading", "limit"),
    [
        ("## Exporters\nThese rules are for exporters only.", "A firm gets a grant only if it is insured."),
        ("## Rules for exporters", "No one gets a grant unless they are insured."),
    ],
)
def test_a_requirement_under_a_heading_binds_only_those_whom_it_names(heading, limit):
    facts = "# Facts\nAcme and Bolt are firms. Acme is an exporter. Cog is an insured firm."
    book = sorites.read(f"# Grants\nEvery firm gets a grant.\n{heading}\n{limit}\n{facts}")
    assert book.prove("Does Acme get a grant?").answer != "true"
    assert book.prove("Does Bolt get a grant?").answer == "true"


@pytest.mark.parametrize(
    ("counted", "fact", "fine"),
    [
        ("for each day that it is overdue", "5 days overdue", "10"),
        ("for each day that it is overdue", "overdue by 5 days", "10"),
        ("per day overdue", "2 weeks overdue", "28"),
        ("for each day that it is overdue", "5 days early", "unknown"),
    ],
)
def test_an_amount_may_stand_before_its_adjective(counted, fact, fine):
    (answer,) = answers(f"A book's fine is $2 {counted}. B1 is a book. B1 is {fact}.", ["What is B1's fine?"])
    assert is_same(answer, fine)


@pytest.mark.parametrize("owner", ["A bag's fee", "The fee of a bag"])
@pytest.mark.parametrize("each", ["per", "for each"])
@pytest.mark.parametrize(
    ("counted", "fact", "fee"),
    [
        ("kg overweight", "3 kg overweight", "6"),
        ("kg overweight", "500 g overweight", "1"),
        ("kilogram overweight", "overweight by 4 kg", "8"),
        ("cm oversize", "0.1 m oversize", "20"),
        ("litre short", "2 litres short", "4"),
    ],
)
def test_any_unit_may_be_counted_before_an_adjective(owner, each, counted, fact, fee):
    (answer,) = answers(f"{owner} is $2 {each} {counted}. B1 is a bag. B1 is {fact}.", ["What is B1's fee?"])
    assert is_same(answer, fee)


@pytest.mark.parametrize("counted", ["per day overdue", "for each day overdue"])
def test_a_total_is_not_worded_as_a_rate(counted):
    text = f"A book's fine is $2 {counted}. A book's bill is its fine plus $1. B1 is a book. B1 is 2 weeks overdue."
    assert "B1's fine is $28 = " in str(sorites.read(text).prove("What is B1's bill?"))


@pytest.mark.parametrize(
    ("fee", "fact"),
    [
        ("fee", "is 3 kg overweight"),
        ("fee", "is overweight by 3 kg"),
        ("fee", "has an excess weight of 3 kg"),
        ("overweight fee", "weighs 23 kg"),
        ("excess charge", "weighs 23 kg"),
    ],
)
def test_a_rate_does_not_mistake_an_excess_for_the_whole(fee, fact):
    with pytest.raises(sorites.ReadError, match="the whole amount, or only the excess"):
        sorites.read(f"A bag's {fee} is $2 for each kg. B1 is a bag. B1 {fact}.").prove(f"What is B1's {fee}?")
    rate = sorites.read(f"A bag's {fee} is $2 per kg. B1 is a bag. B1 {fact}.").prove(f"What is B1's {fee}?")
    assert str(rate).splitlines()[1] == "$2 per kg  (checked)"


@pytest.mark.parametrize(
    ("counted", "fact", "fee"),
    [
        ("per kg", "is 3 kg overweight", "6"),
        ("per kg over 20 kg", "weighs 23 kg", "6"),
        ("per kg of its weight", "weighs 23 kg", "46"),
        ("per kg of its weight", "has an excess weight of 3 kg", "unknown"),
    ],
)
def test_a_fee_on_an_excess_counts_what_it_says(counted, fact, fee):
    text = f"A bag's overweight fee is $2 {counted}. B1 is a bag. B1 {fact}."
    (answer,) = answers(text, ["What is B1's overweight fee?"])
    assert is_same(answer, fee)
