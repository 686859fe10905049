"""Writes one problem's claims as English and finds them again, a hundred times faster than the grammar could."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, pairwise

from sorites.logic import Literal

SLOT = "{}"

_WORD = re.compile(r"[^\W_]+|\{\}")
_ARTICLES = frozenset({"a", "an", "the"})
_LONGEST = 300  # characters in a claim
_MOST_NAMES = 8  # in a claim

_Words = tuple[str, ...]


@lru_cache(maxsize=1 << 14)
def _words(text: str) -> _Words:
    spelt_out = text.casefold().replace("can't", "cannot").replace("cannot", "can not").replace("n't", " not")
    found = _WORD.findall(spelt_out)
    return tuple([word for word in found if word not in _ARTICLES] or found)


class Phrasebook:
    """Converts between claims and English.

    An entity is its name, and a predicate is its own wording, such as "{} likes {}". `denials` maps each wording to its
    negation.
    """

    def __init__(self, denials: Mapping[str, str], names: Sequence[str]) -> None:
        self.denials, self.names = denials, names
        self._found: dict[str, Literal | None] = {}

    def write(self, literal: Literal) -> str:
        text = self.denials[literal.key] if literal.negated else literal.key
        for term in literal.args:
            text = text.replace(SLOT, term if isinstance(term, str) else "something", 1)
        return text

    def find(self, text: str) -> Literal | None:
        """Returns the claim that `text` states, if any, ignoring case, articles, punctuation and contractions."""
        if text not in self._found:
            self._found[text] = self._as_written(text) or self._search(_words(text) if len(text) <= _LONGEST else ())
        return self._found[text]

    @property
    def is_unambiguous(self) -> bool:
        return len(self._wordings) == 2 * len(self.denials) and len(self._names) == len(self.names)

    def _as_written(self, text: str) -> Literal | None:
        for name in self.names[:_MOST_NAMES]:
            if text.startswith(name) and SLOT not in text:
                rest = text[len(name) :]
                if SLOT + rest in self.denials:
                    return Literal(SLOT + rest, (name,))
                for other in self.names[:_MOST_NAMES]:
                    if rest.endswith(other) and (wording := SLOT + rest[: -len(other)] + SLOT) in self.denials:
                        return Literal(wording, (name, other))
        return None

    @cached_property
    def _wordings(self) -> dict[_Words, tuple[str, bool]]:
        affirmed = {_words(wording): (wording, False) for wording in self.denials}
        return affirmed | {_words(denial): (wording, True) for wording, denial in self.denials.items()}

    @cached_property
    def _names(self) -> dict[_Words, str]:
        return {_words(name): name for name in self.names}

    @cached_property
    def _name_lengths(self) -> list[int]:
        return sorted({len(words) for words in self._names}, reverse=True)

    def _search(self, words: _Words) -> Literal | None:
        """Returns the claim that `words` state, if any.

        A name may also be a word of the wording, as in "Green is green", so each choice of names is tried.
        """
        spans = [
            (start, start + length)
            for start in range(len(words))
            for length in self._name_lengths
            if start + length <= len(words) and words[start : start + length] in self._names
        ][:_MOST_NAMES]
        for count in range(min(len(spans), 3), 0, -1):
            for chosen in combinations(spans, count):
                wording = words
                for start, end in reversed(chosen):
                    wording = (*wording[:start], SLOT, *wording[end:])
                if wording in self._wordings and all(one[1] <= other[0] for one, other in pairwise(chosen)):
                    predicate, negated = self._wordings[wording]
                    return Literal(predicate, tuple([self._names[words[start:end]] for start, end in chosen]), negated)
        # SimpleLogic's rules leave out their one subject: "If bold, witty."
        if len(self.names) == 1 and (bare := self._wordings.get((SLOT, "is", *words))):
            return Literal(bare[0], (self.names[0],), bare[1])
        return None
