"""Finds how the sentences of two versions of a rulebook differ, and makes the versions that lie between them."""

import re
from collections import deque
from collections.abc import Collection, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import Indel

from sorites.document.sentences import Sentence

_QUOTED = 200  # characters, past which only the words that differ are quoted
_CONTEXT = 2  # words
_ALIKE = 0.5  # of the words of two sentences, for one to be a rewording of the other


class Edit(NamedTuple):
    """A sentence that was changed, added or removed. With neither sentence, it is a change in their order."""

    old: Sentence | None
    new: Sentence | None

    def __str__(self) -> str:
        if self.old is None:
            return (
                f'{self.new.source} is added: "{self.new.text}"' if self.new else "the sentences are in another order"
            )
        if self.new is None:
            return f'old {self.old.source} is removed: "{self.old.text}"'
        if self.old.text == self.new.text:
            return f'{self.new.source} has another heading or label: "{self.new.text}"'
        if len(self.old.text) + len(self.new.text) > _QUOTED:
            return f"{self.new.source} {' and '.join(_differences(self.old.text.split(), self.new.text.split()))}"
        return f'{self.new.source} was "{self.old.text}" and is now "{self.new.text}"'


def _differences(old: list[str], new: list[str]) -> Iterator[str]:
    """Yields each stretch of words that differs, with a few of those around it."""
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(_CONTEXT):
        (_, old_start, _, start, _), (_, _, old_stop, _, stop) = group[0], group[-1]
        yield f'has "{" ".join(new[start:stop])}" for "{" ".join(old[old_start:old_stop])}"'


def _content(sentence: Sentence) -> Hashable:
    """Returns what a sentence says, wherever it stands. A heading or a label may limit it, or be cited."""
    return " ".join(sentence.text.split()), sentence.label, *(heading.text for heading in sentence.headings)


class Versions:
    def __init__(self, old: Sequence[Sentence], new: Sequence[Sentence]) -> None:
        self._old, self._new = old, new
        self._partners = _partners(old, new)  # the position of a new sentence, by that of the old one
        kept = list(self._partners.values())
        pairs: list[tuple[int | None, int | None]] = [
            (before, after) for before, after in self._partners.items() if _content(old[before]) != _content(new[after])
        ]
        pairs += [(None, after) for after in sorted(set(range(len(new))).difference(kept))]
        pairs.sort(key=lambda pair: pair[1] or 0)
        pairs += [(before, None) for before in range(len(old)) if before not in self._partners]
        self._pairs = pairs + ([] if kept == sorted(kept) else [(None, None)])
        self.edits = [
            Edit(None if before is None else old[before], None if after is None else new[after])
            for before, after in self._pairs
        ]

    def groups(self) -> list[frozenset[int]]:
        """Returns the positions of the edits, with those of one renaming together, since half of it would mislead."""
        found: dict[Hashable, set[int]] = {}
        for position, edit in enumerate(self.edits):
            found.setdefault(_renaming(edit) or position, set()).add(position)
        return list(map(frozenset, found.values()))

    def with_edits(self, made: Collection[int]) -> list[Sentence]:
        """Returns the old version with only some edits made, which are given by their positions in `edits`."""
        applied = {self._pairs[position] for position in made}
        unapplied = set(self._pairs) - applied
        sentences = []
        for before, after in self._order(as_new=(None, None) in applied):
            if (before, after) in unapplied:
                sentences += [] if before is None else [self._old[before]]
            else:
                sentences += [] if after is None else [self._new[after]]
        return sentences

    def _order(self, as_new: bool) -> list[tuple[int | None, int | None]]:
        """Returns every sentence of either version. One that the order lacks follows what it follows in its own."""
        earlier = {after: before for before, after in self._partners.items()}
        old: list[tuple[int | None, int | None]] = [(at, self._partners.get(at)) for at in range(len(self._old))]
        new: list[tuple[int | None, int | None]] = [(earlier.get(at), at) for at in range(len(self._new))]
        order, others = (new, old) if as_new else (old, new)
        for at, pair in enumerate(others):
            if None in pair:
                order.insert(order.index(others[at - 1]) + 1 if at else 0, pair)
        return order


def _partners(old: Sequence[Sentence], new: Sequence[Sentence]) -> dict[int, int]:
    """Pairs the sentences that say the same, wherever they stand, and then those that are most alike."""
    places: dict[Hashable, deque[int]] = {}
    for after, sentence in enumerate(new):
        places.setdefault(_content(sentence), deque()).append(after)
    partners = {at: own.popleft() for at, sentence in enumerate(old) if (own := places.get(_content(sentence)))}
    removed, added = set(range(len(old))).difference(partners), set(range(len(new))).difference(partners.values())
    if len(removed) == len(added) == 1:
        partners[removed.pop()] = added.pop()
    unlikeness = (
        (-_likeness(old[before], new[after]), abs(before - after), before, after)
        for before in removed
        for after in added
    )
    for score, _, before, after in sorted(unlikeness):
        if -score >= _ALIKE and before not in partners and after in added:
            partners[before] = after
            added.remove(after)
    return dict(sorted(partners.items()))


def _likeness(one: Sentence, other: Sentence) -> float:
    return Indel.normalized_similarity(one.text.split(), other.text.split())


def _renaming(edit: Edit) -> frozenset[tuple[str, str]]:
    """Returns the words that the edit puts for others, if it does only that and none of them is a figure."""
    if edit.old is None or edit.new is None:
        return frozenset()
    old, new = (re.findall(r"\w+", sentence.text.casefold()) for sentence in (edit.old, edit.new))
    stretches = (one for one in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if one[0] != "equal")
    swaps = frozenset((" ".join(old[a:b]), " ".join(new[c:d])) for _, a, b, c, d in stretches)
    is_renaming = all(text and not any(map(str.isdigit, text)) for swap in swaps for text in swap)
    return swaps if is_renaming else frozenset()
