"""Answers beyond yes and no."""

import pytest

import sorites

BOOK = """An applicant is eligible if they are a resident, are at least 18 and are not banned.
An applicant is eligible if they are a veteran.
Anyone who has no sponsor is banned.
Ann, Bob and Cy are applicants. Ann and Bob are residents. Ann and Bob have a sponsor.
Ann is 30. Bob is 17. Ann owns Rex and the blue van. Rex is a dog."""


@pytest.fixture
def book():
    return sorites.read(BOOK)


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Who is eligible?", ["Ann"]),
        ("Which applicants are not eligible?", ["Bob", "Cy"]),
        ("Which residents are under 18?", ["Bob"]),
        ("What does Ann own?", ["the blue van", "Rex"]),
        ("Which dog does Ann own?", ["Rex"]),
        ("How old is Bob?", ["17"]),
        ("Who is a veteran?", []),
    ],
)
def test_who_and_which(book, question, names):
    verdict = book.prove(question)
    assert (verdict.answers, verdict.as_dict()["answers"], verdict.answer) == (
        names,
        names,
        "true" if names else "false",
    )


def test_a_contradicted_name_is_no_answer():
    fields = sorites.read("Ann and Bob can vote. Bob cannot vote.").prove("Who can vote?").as_dict()
    assert (fields["answers"], fields["contradictory"]) == (["Ann"], ["Bob"])


def test_why_not_has_every_rule_and_the_actual_value(book):
    assert [(one.source, one.conditions) for one in book.why_not("Is Bob eligible?")] == [
        ("line 1", ["Bob's age is 17 (line 5), and 17 is not at least 18"]),
        ("line 2", ["nothing shows that Bob is a veteran"]),
    ]
    assert len(book.why_not("Is Cy eligible?")[0].conditions) == 3
    assert book.why_not("Is Ann eligible?") == []


def test_why_not_stays_small_on_a_dense_cycle():
    kinds = [f"type-{letter}" for letter in "abcdefghijklmnopqrst"]
    rules = [f"If X is {one}, then X is {other}." for one in kinds for other in kinds if one != other]
    assert len(sorites.read(" ".join(rules)).why_not("Is Ann type-a?")) == len(rules)


@pytest.mark.parametrize(
    ("question", "sets"),
    [
        ("Is Ann eligible?", [[]]),
        ("Is Bob eligible?", [["Bob is a veteran."]]),  # his age is known, so it is not missing
        (
            "Is Cy eligible?",
            [["Cy is a veteran."], ["Cy has a sponsor.", "Cy is a resident.", "Cy's age is at least 18."]],
        ),
        ("Cy is not banned.", [["Cy has a sponsor."]]),
        ("Is Cy a veteran?", []),
    ],
)
def test_missing_facts(book, question, sets):
    assert book.missing(question) == (sets, True)
    assert all(book.assuming(*facts).prove(question).answer == "true" for facts in sets)


def test_a_fact_that_would_undo_the_goal_is_not_offered():
    text = "Anyone who is rich and is not taxed wins. Anyone who is rich is taxed."
    assert sorites.read(text).missing("Does Ann win?").sets == []


def test_an_assumption_replaces_a_fact_and_is_marked(book):
    supposed = book.assuming("Bob is 18.")
    fields = supposed.prove("Is Bob eligible?").as_dict()
    assert (fields["answer"], fields["assumptions"]) == ("true", ["Bob is 18."])
    assert [step["text"] for step in fields["proof"] if step["kind"] == "assumption"] == ["Bob's age is 18."]
    assert supposed.prove("Is Bob 17?").answer == book.prove("Is Bob eligible?").answer == "false"
    assert book.assuming("Ann is not a resident.").prove("Is Ann a resident?").answer == "false"


def test_consequences():
    text = "Members can vote. Guests cannot vote. Ann and Bob are members. Bob is a guest."
    assert [(one.text, one.answer) for one in sorites.read(text).consequences()] == [
        ("Ann can vote.", "true"),
        ("Bob can vote.", "contradictory"),
        ("Bob cannot vote.", "contradictory"),
    ]
