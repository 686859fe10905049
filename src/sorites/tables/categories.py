"""Matches the cells of a column such as "role" or "status" to the wordings that they may be."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from sorites.english.lexicon.words import FACTIVE_ADVERBS, INSEPARABLE, VOIDING
from sorites.tables import cells
from sorites.tables.spellings import may_abbreviate
from sorites.tables.wordings import PREPOSITIONS, ColumnWording, content, plain_words

_ADVERBS = FACTIVE_ADVERBS | {"currently", "indefinitely", "newly", "now", "still", "temporarily"}
_HYPHENATED = re.compile(r"x is (?:an? )?([a-z]+)-([a-z]+)")
_SUBJECT = re.compile(r"^.*?\b(?:is|has) (?:an? )?")
_REMARK = re.compile(r"(?i) ?[(\[]| [-–—] |[–—]|: | (?=(?:since|until|till|pending|due to|with|without|for) )")
# After one of these, as in "Suspended (lifted)", the cell may no longer say what it starts with.
_CANCELLING = (INSEPARABLE | VOIDING | {"no", "not", "never", "was", "maybe", "if", "from", "to", "be"}) - {"pending"}
_ENDED = content("end lift overturn withdraw reinstate clear left formerly previously possibly unconfirmed apply deny")


class Category:
    """The wordings that the cells under one header may be."""

    def __init__(self, header: str, options: Sequence[ColumnWording]) -> None:
        self._words = content(header)
        self._by_words = {(one.words - PREPOSITIONS) | self._words: one for one in options}
        hyphenated = ((found, one) for one in options if (found := _HYPHENATED.fullmatch(one.text.casefold())))
        self._closed_up: dict[str, ColumnWording] = {}  # "fulltime", for "X is full-time"
        for found, one in hyphenated:
            self._closed_up[found[1] + found[2]] = one
        self._in_full = [(_SUBJECT.sub("", one.text), one) for one in options]  # "manager", for "X is a manager"
        self._spelt = [word for one in options for word in plain_words(one.text)]

    def said_by(self, item: str) -> list[ColumnWording]:
        """Returns the item's one wording or else, as for "regular full-time", one for each of its words."""
        if (whole := self._wording(item)) is not None:
            return [whole]
        parts = item.casefold().split()
        while len(parts) > 1 and parts[0] in _ADVERBS:
            del parts[0]
        if (whole := self._wording(" ".join(parts))) is not None:
            return [whole]
        said = [wording for part in parts if (wording := self._wording(part)) is not None]
        # A former manager is no manager, even where a rule asks who is former.
        separable = INSEPARABLE.isdisjoint(parts) and VOIDING.isdisjoint(parts)
        return said if separable and len(said) == len(parts) else []

    def said_loosely(self, item: str) -> list[ColumnWording]:
        """Returns what a list such as "Contractor/Tester" says, or a value with a remark: "Suspended - unpaid"."""
        start, *remarks = _REMARK.split(item)
        remark = " ".join(remarks).replace("due to", "")
        if not _CANCELLING.isdisjoint(plain_words(remark)) or content(remark) & _ENDED or "?" in item:
            return []
        parts = cells.parts(start)
        if len(parts) > 1 and not _CANCELLING.isdisjoint(plain_words(parts[0])):  # as in "former clerk/manager"
            return []
        return self.said_by(start) or [one for part in parts for one in self.said_by(part)]

    def said_by_part(self, item: str) -> ColumnWording | None:
        """Returns the first wording that shares words with `item`, or that it may be short for. A denial has none."""
        words = plain_words(item)[:12]
        if words[:1] in (["not"], ["non"], ["no"]):
            return None
        runs = (" ".join(words[start : start + size]) for size in (1, 2, 3) for start in range(len(words)))
        shortened = (one for full, one in self._in_full if may_abbreviate(item, full))
        return next(filter(None, map(self._wording, runs)), None) or next(shortened, None)

    def slip_for(self, item: str) -> str | None:
        """Returns the word of a wording that `item` nearly is, or None."""
        if len(item) <= 4 or item.casefold() in self._spelt:
            return None
        near = get_close_matches(item.casefold(), self._spelt, 1, 0.9)
        return near[0] if near and not item.casefold().endswith(near[0]) else None

    def _wording(self, text: str) -> ColumnWording | None:
        wording = self._by_words.get((content(text) - PREPOSITIONS) | self._words)
        if wording is None:
            return self._closed_up.get(text.casefold())
        # The stems of "reviewing" and "reviewed" are the same, so the words themselves are compared too.
        its_words = {word.removesuffix("s") for word in plain_words(wording.text)}
        return wording if all(word.removesuffix("s") in its_words for word in plain_words(text)) else None
