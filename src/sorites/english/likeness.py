"""Reuses the meaning of a fact for other facts that differ only in their names, so that few of them are parsed.

A name may take another's place only if the parser cannot tell them apart: the lexicon has neither, and they have the
same tags. Even so, the first swap in each place is confirmed by parsing.
"""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from sorites.english.lexicon import inflection, quantities
from sorites.english.lexicon.known_words import known_words
from sorites.english.parse.tagging import classify
from sorites.english.phrases import Name
from sorites.english.resolve.translation import Meaning
from sorites.logic import Rule

Names = tuple[str, ...]

_NAME = re.compile(r"(?<![^ ])([A-Za-z]+[0-9]+|[A-Z][a-z]{2,})(?= |'s |, |\.?$)")
# The parser looks at these endings even in a word that it does not know.
_TELLING_ENDS = ("s", "ed", "er", "st", "ing", "one", "body")


def form_of(sentence: str) -> tuple[Hashable, Names]:
    """Returns the form of `sentence`, which has a placeholder for each name that can be swapped, and those names.

    Sentences of one form have the same meaning but for their names. No names are returned if one of them also occurs
    inside another word, where it could not be swapped.
    """
    form: list[Any] = _NAME.split(sentence)
    keys: dict[str, int] = {}
    names = []
    for place in range(1, len(form), 2):
        name = form[place]
        if kind := _kind(name, place == 1 and not form[0]):
            form[place] = kind, keys.setdefault(name.lower(), len(keys))
            names.append(name)
    rest = "".join(form[::2]).lower()
    if any(key in rest for key in keys):
        return tuple(form), ()
    return tuple(form), tuple(names)


@lru_cache(maxsize=1 << 16)
def _kind(name: str, first: bool) -> Hashable:
    """Returns all that the parser can tell of `name`, or None if it may be more than a name and cannot be swapped."""
    word = name.lower()
    if word[-1].isdigit():
        return _identifier_kind(name.rstrip("0123456789"), first)
    if word in known_words() or word.endswith(_TELLING_ENDS) or inflection.lemmas(word):
        return None
    return classify(name, word, first, False)


@lru_cache(maxsize=1 << 12)
def _identifier_kind(letters: str, first: bool) -> Hashable:
    """Returns all that the parser can tell of `letters` followed by digits, as in "Node7", or None for an amount."""
    name = f"{letters}1"
    if quantities.amount_at(name, 0) is not None:
        return None  # "USD1" is an amount
    return classify(name, name.lower(), first, False), name.isupper(), name[0].isupper()


class Exemplar:
    """The first sentence of its form, whose meanings serve for the others if they are plain facts."""

    def __init__(self, names: Names, meanings: list[Meaning]) -> None:
        self._names, self._meanings = names, meanings
        self._is_usable = not any(
            one.provisos or one.ambiguities or any(its.body for its in one.rules) for one in meanings
        )
        self._unconfirmed = set(range(len(names)))

    def covers(self, names: Names) -> bool:
        return self._is_usable and all(names[place] == self._names[place] for place in self._unconfirmed)

    def confirm(self, names: Names, parsed: list[Meaning] | None) -> None:
        self._is_usable = self._is_usable and self.with_names(names) == parsed
        self._unconfirmed -= {place for place, name in enumerate(names) if name != self._names[place]}

    def with_names(self, names: Names) -> list[Meaning]:
        texts = dict(zip(self._names, names, strict=True))
        keys = {old.lower(): new.lower() for old, new in texts.items()}
        return [_renamed(meaning, texts, keys) for meaning in self._meanings]


def _renamed(meaning: Meaning, texts: dict[str, str], keys: dict[str, str]) -> Meaning:
    entries, renamed = list(meaning.entries), dict[Any, Any]()
    for place, old in enumerate(entries):
        if isinstance(old, Name):
            key = renamed[old.key] = _swapped(old.key, keys)
            entries[place] = old._replace(key=key, text=_swapped(old.text, texts))
    new = renamed.get
    facts = [rule.head.at(tuple(map(new, rule.head.args, rule.head.args))) for rule in meaning.rules]
    signs = frozenset([(one[0], renamed[one[1]], *one[2:]) if one[1] in renamed else one for one in meaning.signs])
    return Meaning(tuple(facts), tuple(map(Rule, facts)), tuple(entries), signs, ())  # type: ignore[arg-type]


def _swapped(text: str, swaps: dict[str, str]) -> str:
    return swaps.get(text) or " ".join([swaps.get(word, word) for word in text.split(" ")])
