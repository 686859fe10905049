"""Warnings, proofs and reasons are English, whatever the logic behind them."""

import pytest

import sorites


@pytest.mark.parametrize(
    ("condition", "lacking", "sought"),
    [
        ("who is over 18", "a figure for 'age'", "Tom's age"),
        ("whose income is under $20,000", "a figure for 'income'", "Tom's income"),
        ("who weighs more than 80 kg", "a figure for 'weighs ...'", "how much Tom weighs"),
        ("who has at least two warnings", "a figure for 'has ... warnings'", "how many warnings Tom has"),
        ("who was hired after 3 April 2031", "a date for 'was hired on ...'", "when Tom was hired"),
        ("who is more than 180 cm tall", "a figure for 'is ... tall'", "the figure in 'Tom is ... tall'"),
    ],
)
def test_a_missing_figure_is_named(condition, lacking, sought):
    book = sorites.read(f"Anyone {condition} is listed. Tom is a member.")
    assert book.warnings == [f"line 1: nothing states or concludes {lacking}"]
    assert f"Not given: {sought}.  (nothing states or concludes it)" in str(book.prove("Is Tom listed?"))
    assert book.why_not("Is Tom listed?")[0].conditions == [f"{sought} is not given"]


def test_the_nearest_figure_is_one_that_the_rulebook_gives():
    (warning,) = sorites.read("Anyone whose income is under $900 is poor. Ann's incme is $50.").warnings
    assert warning.endswith("a figure for 'income'; the nearest wording is 'incme'")


def test_asking_for_a_figure_that_is_not_given():
    verdict = sorites.read("Tom is a member.").prove("How old is Tom?")
    assert verdict.warnings == ["nothing states or concludes 'Tom's age'"]
    assert "Not given: Tom's age." in str(verdict)


def test_only_an_empty_cell_is_mentioned(tmp_path):
    (table := tmp_path / "parcels.csv").write_text("Parcel,Weight (kg),Fragile\nP1,,no\nP2,1,yes\n", encoding="utf-8")
    book = sorites.read("A parcel is cheap if it does not weigh over 2 kg and is not fragile.", facts=[table])
    cell = "the 'Weight (kg)' cell of P1 is empty"
    assert f"Not known: how much P1 weighs.  ({cell})" in str(book.prove("Is P1 cheap?"))
    assert book.why_not("Is P1 cheap?")[0].conditions == [cell]
    assert "cell" not in str(book.prove("Is P2 cheap?"))


def test_that_a_figure_is_the_only_one_goes_without_saying():
    book = sorites.read("Anyone who paid over $60 is a donor. Ann paid $70. Bob paid $20. Bob paid $30.")
    verdict = book.prove("Is Ann a donor?")
    assert str(verdict).endswith("└─ $70 is more than $60.  (compared)")
    texts = [step["text"] for step in verdict.as_dict()["proof"]]
    assert "Not provable: More than one figure is given for how much Ann paid." in texts


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Is Tom a dog and a cat?", "Not provable: Tom is a dog and Tom is a cat."),
        ("Are Tom and Rex dogs?", "Tom is a dog and Rex is a dog."),
        ("Is Rex a dog and red?", "It is not so that (Rex is a dog and Rex is red)."),
    ],
)
def test_a_question_with_several_parts_is_written_as_a_claim(question, claim):
    verdict = sorites.read("Tom and Rex are dogs. Rex is not red.").prove(question)
    assert str(verdict).splitlines()[3] == claim
    assert claim in [step["text"] for step in verdict.as_dict()["proof"]]
