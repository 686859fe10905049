"""Splits a sentence into words, and gives each the features that the rewriter's network sees."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from sorites.english.lexicon import inflection
from sorites.neural.stemming import spelt_out, stem

START, UNKNOWN = "<start>", "<unknown>"
FORMS = 12  # A word has one of three endings, may be capitalised, and may occur in another sentence.

Features = tuple[tuple[int, int], ...]  # a token and a form for the start of the sentence, and then for each word


class Word(NamedTuple):
    text: str  # in lower case
    is_capitalised: bool


def split(sentence: str) -> list[Word]:
    found = re.findall(r"[^\W_]+|[.,-]", spelt_out(sentence))
    return [Word(text.lower(), text[0].isupper()) for text in found]


def features(words: list[Word], tokens: Mapping[str, int], elsewhere: Container[str]) -> Features:
    """Returns what the network sees. It cannot tell one unknown word from another, so any name or attribute will do.

    `elsewhere` holds the stems of the other sentences. A word that they use is less likely to be mere padding.
    """
    seen = [(tokens.get(stem(word.text), tokens[UNKNOWN]), _form(word, elsewhere)) for word in words]
    return ((tokens[START], 0), *seen)


def _form(word: Word, elsewhere: Container[str]) -> int:
    return 4 * _ending(word.text) + 2 * (stem(word.text) in elsewhere) + word.is_capitalised


def _ending(word: str) -> int:
    """Returns 0 for no inflection, 2 for a known word's as in "birds", and 1 where it is unsure, as in "Charles"."""
    if stem(word) == word and inflection.plural_noun(word) is None:
        return 0
    return 2 if inflection.lemmas(word) else 1
