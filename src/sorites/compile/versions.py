"""Finds how the sentences of two versions of a rulebook differ, and makes the versions that lie between them."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from sorites.document.sentences import Sentence

_QUOTED = 200  # characters, past which only the words that differ are quoted
_CONTEXT = 2  # words
_ALIKE = 0.5  # of the words of two sentences, for one to be a rewording of the other


class Edit(NamedTuple):
    """A sentence that was changed, added or removed."""

    old: Sentence | None
    new: Sentence | None

    def __str__(self) -> str:
        if self.old is None:
            return f'{self.new.source} is added: "{self.new.text}"' if self.new else ""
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
        self._pieces: list[Sentence | Edit] = []
        matcher = SequenceMatcher(None, list(map(_content, old)), list(map(_content, new)), autojunk=False)
        for tag, old_start, old_stop, start, stop in matcher.get_opcodes():
            self._pieces += new[start:stop] if tag == "equal" else _paired(old[old_start:old_stop], new[start:stop])
        self.edits = [piece for piece in self._pieces if isinstance(piece, Edit)]

    def with_edits(self, made: Collection[int]) -> list[Sentence]:
        """Returns the old version with only some edits made, which are given by their positions in `edits`."""
        sentences, position = [], 0
        for piece in self._pieces:
            if isinstance(piece, Edit):
                sentence, position = piece.new if position in made else piece.old, position + 1
                sentences += [] if sentence is None else [sentence]
            else:
                sentences.append(piece)
        return sentences


def _paired(old: Sequence[Sentence], new: Sequence[Sentence]) -> Iterator[Edit]:
    """Pairs each old sentence with the likest of the new ones that are left, and keeps the order of both."""
    start = 0
    for sentence in old:
        likeness = [SequenceMatcher(None, sentence.text.split(), other.text.split()).ratio() for other in new[start:]]
        if len(old) == len(new) == 1 or max(likeness, default=0) >= _ALIKE:
            match = start + likeness.index(max(likeness))
            yield from (Edit(None, added) for added in new[start:match])
            yield Edit(sentence, new[match])
            start = match + 1
        else:
            yield Edit(sentence, None)
    yield from (Edit(None, added) for added in new[start:])
