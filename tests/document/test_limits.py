"""A sentence that is past a limit on its layout is refused once, and the refusal names the limit."""

import pytest

import sorites
from sorites.errors import ReadError


def wrapped(breaks):
    return "Ana is red and\n" + "red and\n" * (breaks - 1) + "red."


def nested(depth):
    levels = [
        f"{'  ' * level}- Ana is tall;\n{'  ' * level}- all of the following apply:\n" for level in range(depth - 1)
    ]
    indent = "  " * (depth - 1)
    return f"Ana is red if all of the following apply:\n{''.join(levels)}{indent}- Ana is big;\n{indent}- Ana is kind."


def initialled(initials):
    return f"Ana is red if {'J. ' * initials}Smith is tall."


@pytest.mark.parametrize("before", ["", "Bo is tall.\n"])
@pytest.mark.parametrize("text", [wrapped(60), nested(8), initialled(12)], ids=["breaks", "lists", "initials"])
def test_a_sentence_at_a_limit_is_read(before, text):
    facts = f"\n\nAna is tall. Ana is big. Ana is kind. {'J. ' * 12}Smith is tall."
    assert sorites.read(before + text + facts).prove("Is Ana red?").answer == "true"


PAST_A_LIMIT = {
    "breaks": (wrapped(61), "more than 60 line breaks"),
    "many-breaks": (wrapped(150), "more than 60 line breaks"),
    "late-condition": ("Ana is red\n" + "and red\n" * 61 + "if Bo is tall.", "more than 60 line breaks"),
    "scattered-initials": (
        "Ana is red if " + " and ".join(["J. Smith is tall"] * 70) + ".",
        "60 line breaks and initials",
    ),
    "lists": (nested(9), "more than 8 lists within lists"),
    "many-lists": (nested(14), "more than 8 lists within lists"),
    "initials": (initialled(13), "more than 12 initials in a row"),
}


@pytest.mark.parametrize(("text", "named"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_a_sentence_past_a_limit_is_refused_beside_the_other_faults(text, named):
    with pytest.raises(ReadError) as raised:
        sorites.read(f"Bo is tall. {text}\n\nMost members are banned.")
    past, other = raised.value.refusals
    assert named in past.reason and past.sentence.startswith("Ana is red")
    assert other.sentence == "Most members are banned."


def test_lines_without_full_stops_are_not_blamed_for_an_earlier_fault():
    with pytest.raises(ReadError) as raised:
        sorites.read("Most members are banned\n" + "Ana is red\n" * 100)
    (refusal,) = raised.value.refusals
    assert refusal.line == 1 and "most" in refusal.reason.lower()
