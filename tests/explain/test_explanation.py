import re

import pytest
from support.books import DATA
from support.command import sorites as run

import sorites

CLUB = "A member can vote if they are a student or a carer, and they have paid.\n"


def blamed(text, question):
    return [condition for reason in sorites.read(text).why_not(question) for condition in reason.conditions]


@pytest.mark.parametrize(
    ("rule", "facts", "conditions"),
    [
        (CLUB, "Ann is a student.", ["Ann has paid"]),
        (CLUB, "Ann is a carer.", ["Ann has paid"]),
        (CLUB, "Ann has paid.", ["Ann is a student", "Ann is a carer"]),
        (CLUB, "", ["Ann is a student", "Ann has paid", "Ann is a carer"]),
        (
            "A member can vote if they are old or rich, and they are tall or thin.",
            "Ann is rich.",
            ["Ann is tall", "Ann is thin"],
        ),
        (
            "A member can vote if they are old or rich, and they own a car that is red.",
            "Ann is rich. Ann owns K1. K1 is a car.",
            ["K1 is red"],
        ),
        (
            "A member can vote if they have paid, and they are old or they own a car that is red.",
            "Ann owns K1. K1 is a car. K1 is red.",
            ["Ann has paid"],
        ),
        ("A member who has paid can vote unless they are young and rich.", "Ann is young.", ["Ann has paid"]),
    ],
)
def test_an_or_that_is_met_is_not_blamed(rule, facts, conditions):
    text = f"{rule}\nAnn is a member. {facts}"
    assert blamed(text, "Can Ann vote?") == [f"nothing shows that {one}" for one in conditions]
    proof = str(sorites.read(text).prove("Can Ann vote?"))
    assert set(re.findall(r"─ Not provable: (.*?)\.", proof)) <= set(conditions)


def test_a_decision_does_not_blame_an_or_that_is_met_even_if_its_other_cell_is_empty(tmp_path):
    (table := tmp_path / "club.csv").write_text("member,student,carer,paid\nAnn,no,yes,no\nBo,,yes,no\nCy,,yes,\n")
    decisions = list(sorites.read(CLUB, facts=[table]).decide("can vote"))
    assert [one.answer for one in decisions] == ["false", "false", "unknown"]
    assert all("paid" in one.reason and "student" not in one.reason for one in decisions)


def test_an_or_that_is_met_for_another_thing_is_still_blamed():
    text = (
        "A driver is safe if they own a car that is new or that is insured.\n"
        "Ann is a driver. Ann owns K1. K1 and K2 are cars. K2 is insured."
    )
    assert blamed(text, "Is Ann safe?") == ["nothing shows that K1 is new", "nothing shows that K1 is insured"]


def test_circular_support_is_named():
    text = "Red things are round. Round things are red. Bob is big."
    assert str(sorites.read(text).prove("Is Bob red?")).endswith("Bob is red.  (circular support; see above)")
    assert blamed(text, "Is Bob red?")[-1] == "nothing shows that Bob is red (circular support)"


def test_a_lemma_that_is_used_twice_is_not_called_circular():
    text = "Big things are red. Red things are round. Red things are tall. Round things are odd. Tall things are odd."
    proof = str(sorites.read(f"{text} Bob is old.").prove("Is Bob odd?"))
    assert "(see above)" in proof and "circular" not in proof


@pytest.mark.parametrize(
    ("rule", "question", "claim"),
    [
        ("their", "Can Ann vote?", "Ann has paid her dues."),
        ("their", "Can Bo vote?", "Bo has paid his dues."),
        ("their", "Can Cy vote?", "Not provable: Cy has paid their dues."),
        ("their", "Has Cy paid her dues?", "Not provable: Cy has paid her dues."),
        ("her", "Can Cy vote?", "Not provable: Cy has paid her dues."),
        ("her", "Can Bo vote?", "Bo has paid his dues."),
    ],
)
def test_a_possessive_is_written_as_the_text_has_it(rule, question, claim):
    book = sorites.read(
        f"Ann, Bo and Cy are members. Ann has paid her dues. Bo has paid his dues.\n"
        f"Every member who has paid {rule} dues can vote."
    )
    assert claim in [step["text"] for step in book.prove(question).as_dict()["proof"]]


@pytest.mark.parametrize(
    ("condition", "written"),
    [
        ("they have passed every exam", "There is an exam that Ann has not passed."),
        ("they do not own any car that is red", "There is a car that Ann owns and that is red."),
        (
            "they do not own any car whose price is over $5",
            "There is a car that Ann owns and whose price is more than $5.",
        ),
        ("they are old, unless their income exceeds their limit", "Ann's income is more than Ann's limit."),
        (
            "they have no fault that no engineer has fixed",
            "Ann has a fault and there is no engineer that has fixed that fault.",
        ),
        (
            "they do not own any car that tows a car that is red",
            "Ann owns a car and that car tows a second car and the second car is red.",
        ),
    ],
)
def test_unnamed_things_are_written_without_letters(condition, written):
    facts = "Ann is an old member. E1 is an exam. K1 is a car. F1 is a fault. Ann's income is $5. Ann's limit is $9."
    steps = sorites.read(f"A member is safe if {condition}.\n{facts}").prove("Is Ann safe?").as_dict()["proof"]
    assert written in [step["text"].removeprefix("Not provable: ") for step in steps]


def test_no_stored_output_has_a_quantifiers_letters_or_a_possessive_of_something():
    snapshots = list((DATA / "snapshots").glob("*.txt"))
    assert len(snapshots) > 10
    for path in snapshots:
        assert not re.search(r"such that \(|[Ss]omething's", path.read_text(encoding="utf-8")), path.name


def test_depth_folds_a_text_proof():
    text = "Ann is red. Red things are big.\nBig things are old.\nOld things are wise."
    verdict = sorites.read(text).prove("Is Ann wise?")
    assert verdict.text(depth=0).splitlines()[3:] == ["Ann is wise.  (line 3; folded)"]
    assert verdict.text(depth=1).splitlines()[5:] == ["└─ Ann is old.  (line 2; folded)"]
    assert verdict.text(depth=3) == str(verdict)
    assert run("prove", "-", "Is Ann wise?", "--depth", 1, stdin=text).stdout == verdict.text(depth=1) + "\n"
    assert "--depth folds a text proof" in run("prove", "-", "Is Ann wise?", "--depth", 1, "--json", stdin=text).stderr
