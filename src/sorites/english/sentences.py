"""Cuts a rulebook into sentences that remember where they stood."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sorites.english import words

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\ufeff\u200b\u2060\u00ad", None)
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # left in text that was saved from a terminal
_COMMENT = re.compile(r"\s*#+(\s|$)")
_MARKER = re.compile(r"\s*([-*•]|\d{1,4}[.)])\s+")
_STOP = re.compile(r"""[.!?]+["')]?(?= |$)""")
_DOTTED = re.compile(r"(?:[^\W\d_]\.)+")


class Sentence(NamedTuple):
    text: str
    places: tuple[tuple[int, int, int], ...]  # for each line that it touches: offset in `text`, line, column

    @property
    def line(self) -> int:
        return self.places[0][1]

    def place(self, offset: int) -> tuple[int, int]:
        """The line and column of a character."""
        start, line, column = self.places[max(0, bisect_right(self.places, offset, key=lambda place: place[0]) - 1)]
        return line, column + max(0, offset - start)

    def part(self, start: int, end: int) -> "Sentence":
        low, high = (bisect_right(self.places, bound, key=lambda place: place[0]) for bound in (start, end - 1))
        later = [(offset - start, line, column) for offset, line, column in self.places[low:high]]
        return Sentence(self.text[start:end], ((0, *self.place(start)), *later))


def plain(text: str) -> str:
    """With typographic quotes, hyphens and spaces as their plain forms."""
    return re.sub(r"\s", " ", unicodedata.normalize("NFC", _COLOUR.sub("", text)).translate(_PLAIN))


def split(text: str, reads: Callable[[str], bool]) -> Iterator[Sentence]:
    """A line may wrap, and a full stop may end an initial. `reads` says whether a stretch is a sentence on its own."""
    for paragraph in _paragraphs(text):
        start = 0
        ends = _possible_ends(paragraph)
        for number, (end, certain) in enumerate(ends):
            later = ends[number + 1 : number + 8]
            if certain or _ends_here(paragraph.text, start, end, later, reads):
                if stripped := paragraph.text[start:end].strip():
                    first = paragraph.text.index(stripped[0], start)
                    yield paragraph.part(first, first + len(stripped))
                start = end


def _ends_here(text: str, start: int, end: int, later: list[tuple[int, bool]], reads: Callable[[str], bool]) -> bool:
    if not reads(text[start:end].strip()):
        return False
    for following, certain in later:
        if reads(text[end:following].strip()):
            return True
        if certain:
            # Neither way reads: break here, so that the refusal points at the sentence that is at fault.
            return not reads(text[start:following].strip())
    return False


def _paragraphs(text: str) -> Iterator[Sentence]:
    """Runs of lines, joined by spaces. A blank line, a heading or a list marker starts a new one."""
    parts: list[str] = []
    places: list[tuple[int, int, int]] = []
    length = 0
    for number, raw in enumerate([*re.split(r"\r\n|[\r\n]", text), ""], 1):
        line = "" if _COMMENT.match(line := plain(raw)) else line
        marker = _MARKER.match(line)
        if parts and (marker or not line.strip()):
            yield Sentence(" ".join(parts), tuple(places))
            parts, places, length = [], [], 0
        if content := line[marker.end() if marker else 0 :].strip():
            places.append((length, number, len(line.rstrip()) - len(content) + 1))
            parts.append(content)
            length += len(content) + 1


def _possible_ends(paragraph: Sentence) -> list[tuple[int, bool]]:
    """Where a sentence may end, and whether it surely does."""
    text = paragraph.text
    line_ends = {offset - 1 for offset, _, _ in paragraph.places[1:]}
    ends = dict.fromkeys(line_ends, False)
    for stop in _STOP.finditer(text):
        word = text[text.rfind(" ", 0, stop.start()) + 1 : stop.end()]
        short = word[:-1].lower()
        if short not in words.TITLES or stop.end() in line_ends:
            initial = _DOTTED.fullmatch(word) is not None
            ends[stop.end()] = not (initial or short in words.ABBREVIATIONS or short in words.TITLES)
    ends[len(text)] = True
    return sorted(ends.items())
