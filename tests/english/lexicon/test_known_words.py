"""`known_words` keeps up with the lexicon, so that likeness.py never swaps a word that the parser treats specially."""

import re
from collections.abc import Iterator, Mapping
from importlib.resources import files

import pytest

from sorites.english.lexicon import quantities, words
from sorites.english.lexicon.known_words import known_words
from sorites.english.likeness import form_of
from sorites.english.parse.chart import Grammar

# The names of groups, the flags, the escapes and the sets of characters in a regular expression are not English.
REGEX_SYNTAX = re.compile(r"\(\?P[<=]\w+|\(\?\(\w+|\(\?i|\\[a-z]|\[[^\]]*\]")
MONTH_ENDINGS = {month[3:] for month in quantities.MONTH_NAMES}  # a pattern has "jan(?:uary)?"
NOT_WORDS = {"_SHORT_UNITS"}  # the units of one letter, run together


def strings_in(value: object) -> Iterator[str]:
    """Yields each string in a constant, however deep, apart from the advice that is shown to users."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, re.Pattern):
        yield value.pattern
    elif isinstance(value, Mapping):
        yield from strings_in(list(value.items()))
    elif isinstance(value, list | tuple | frozenset | set) and not isinstance(value, words.Advice):
        for item in value:
            yield from strings_in(item)


@pytest.mark.parametrize("module", [words, quantities], ids=["words", "quantities"])
def test_every_word_in_a_constant_is_known(module):
    constants = {name: value for name, value in vars(module).items() if name.isupper() and name not in NOT_WORDS}
    assert len(constants) > 10
    for name, value in constants.items():
        text = REGEX_SYNTAX.sub(" ", " ".join(one for one in strings_in(value) if one not in words.CLASSES)).lower()
        missing = set(re.findall("[a-z]{3,}", text)) - known_words() - MONTH_ENDINGS
        assert not missing, f"known_words.py lacks some words of {name}"


def test_no_word_of_the_grammar_is_swapped_as_a_name():
    grammar = Grammar(files("sorites.english.parse").joinpath("grammar.txt").read_text(encoding="utf-8"))
    assert form_of("Bakoda is red.")[1] == ("Bakoda",)
    assert [word for word in [*sorted(grammar.words), "cannot"] if form_of(f"{word.title()} is red.")[1]] == []
