"""What `missing` says of the stated facts that stand in the way, and what it does not suggest."""

import pytest

import sorites

VOTING = "A member can vote if they are at least 18 and have paid, unless they are banned. Ann is a member."
FEE = "A member's fee is their hours times $6.50. A member is rich if their fee is over $100. Ann is a member."


@pytest.mark.parametrize(
    ("text", "question", "obstacles"),
    [
        (f"{VOTING} Ann is 16. Ann has paid.", "Can Ann vote?", [("Ann's age is 16.", "18")]),
        (f"{VOTING} Ann is 30. Ann has paid. Ann is banned.", "Can Ann vote?", [("Ann is banned.", None)]),
        (f"{VOTING} Ann is 30. Ann has not paid.", "Can Ann vote?", [("Ann has not paid.", None)]),
        (f"{VOTING} Ann is 30.", "Can Ann vote?", []),
        (f"{VOTING} Ann is 30. Ann has paid.", "Can Ann vote?", []),
        (
            "Anyone who is under 18 or over 65 can ride. Ann is 60.",
            "Can Ann ride?",
            [("Ann's age is 60.", "more than 65")],
        ),
        (f"{FEE} Ann's hours are 10.", "Is Ann rich?", [("Ann's hours are 10.", "16")]),
        ("Anyone who lives in Wales can vote. Ann lives in Kent.", "Can Ann vote?", [("Ann lives in Kent.", None)]),
    ],
)
def test_a_stated_obstacle_is_named_with_the_nearest_figure_that_would_do(text, question, obstacles):
    assert [(one.fact, one.nearest) for one in sorites.read(text).missing(question).obstacles] == obstacles


def test_nobody_is_their_own_parent_or_grandparent():
    rule = "If X is a parent of Y and Y is a parent of Z, then X is a grandparent of Z."
    book = sorites.read(f"{rule} Agnes is a parent of Bo. Bo is a parent of Cy.")
    facts = {
        fact for one in ("Agnes", "Cy") for its in book.missing(f"Is {one} a grandparent of Bo?").sets for fact in its
    }
    assert "Agnes is a parent of something else." in facts
    assert not facts & {"Agnes is a parent of Agnes.", "Bo is a parent of Bo.", "Cy is a parent of Agnes."}


def test_a_relation_that_the_rulebook_has_of_a_thing_and_itself_may_be_suggested():
    book = sorites.read("If X admires X, then X is vain. Ann is tall.")
    assert book.missing("Is Ann vain?").sets == [["Ann admires Ann."]]
