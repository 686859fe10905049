"""Joins lines into paragraphs. A list that finishes a sentence becomes part of it: "if: [• one; and • two.]"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sorites.document.limits import MAX_LIST_DEPTH, Excess, LayoutLimit
from sorites.document.lines import TextLine
from sorites.document.lists import ItemList, ListItem
from sorites.document.markers import ListMarker, follows
from sorites.document.spans import Excerpt, Span

OPEN, ITEM, CLOSE = "[", "•", "]"

Places = tuple[tuple[int, int, int], ...]  # for each line that a text touches: offset in the text, line, column

_LEADS_IN = re.compile(r"(?i)(?:[:–—]| --?|\b(?:if|when|where|unless|who|that|either|both))$")
_ENDS_IN_CONNECTIVE = re.compile(r"(?i)(?:[;,]|\b(?:and|or|nor|but))$")
_BARE_CONDITION = re.compile(r"(?i)(?:you|your|they|their|it|its|he|she)\b(?!.*\b(?:if|unless|when)\b)")
_TAIL = re.compile(r"(?i)(?:then|unless|except|provided)\b")  # it carries a sentence on after its list
_CONJUNCT = re.compile(r"(?:and|but|or) ")
_CONJOINED_CLAUSE = re.compile(r"(?:and|but|or) (?:they|you|it|the) ")


class PlacedList(NamedTuple):
    """A list, and the offsets in its paragraph's text between which it is written."""

    start: int
    end: int
    content: ItemList


class JoinedText(NamedTuple):
    """A paragraph that is not yet cut into sentences."""

    text: str
    places: Places
    span: Span
    lines: Sequence[TextLine]  # those that are outside its lists
    lists: Sequence[PlacedList]
    excesses: Sequence[Excess] = ()  # where its lists are nested too deeply


def join_paragraphs(lines: Sequence[TextLine]) -> Iterator[JoinedText]:
    """Yields each paragraph of `lines`. A blank line, a heading, a label or a list marker starts a new one."""
    joiner = _Joiner(lines)
    while (paragraph := joiner.paragraph()) is not None:
        yield paragraph


def own_text(lines: Sequence[TextLine]) -> str:
    """Returns the running text of `lines` as one line."""
    return " ".join(line.text for line in lines)


@dataclass
class _Block:
    """A paragraph or an item while it is being read."""

    lines: list[TextLine]  # those that are outside its lists
    last: TextLine  # which may be inside a list
    lists: list[PlacedList] = field(default_factory=list)

    @property
    def first(self) -> TextLine:
        return self.lines[0]

    @property
    def span(self) -> Span:
        return self.first.span.through(self.last.span)

    def as_item(self, marker: ListMarker) -> ListItem:
        lists = tuple(placed.content for placed in self.lists)
        return ListItem(marker, own_text(self.lines), self.span, self.first.label, self.first.run_in, lists)


class _Joiner:
    """Reads lines in order, and writes out the text of one paragraph at a time."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self._lines = [*lines, TextLine(0)]  # with a blank line at the end, every line has a next one
        self._next = 0
        self._parts: list[str] = []
        self._places: list[tuple[int, int, int]] = []
        self._excesses: list[Excess] = []
        self._length = 0
        self._last_item = TextLine(0)

    def paragraph(self) -> JoinedText | None:
        self._next = self._next_with_text()
        if not self._lines[self._next].text:
            return None
        self._parts, self._places, self._excesses, self._length = [], [], [], 0
        if _is_cut_off(self._lines[self._next], self._last_item):
            self._write(f"{ITEM} ")  # with a bullet it is refused; without, it would pass for a fact
        block = self._block(depth=0)
        text = "".join(self._parts)
        return JoinedText(text, tuple(self._places), block.span, block.lines, block.lists, self._excesses)

    def _next_with_text(self) -> int:
        """Returns the index of the next line that has text, or else of the blank line at the end."""
        index = self._next
        while index < len(self._lines) - 1 and not self._lines[index].text:
            index += 1
        return index

    def _write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def _take_line(self) -> TextLine:
        line = self._lines[self._next]
        self._places.append((self._length, line.number, line.column))
        self._write(line.text)
        self._next += 1
        return line

    def _block(self, depth: int) -> _Block:
        """Takes a line, the lines that it wraps onto, and any list that they lead into."""
        first = self._take_line()
        block = _Block([first], first)
        lead_in_from = 0
        while True:
            list_follows = self._list_follows(block, depth)
            if list_follows and depth >= MAX_LIST_DEPTH:
                self._excesses.append(Excess(self._length - 1, LayoutLimit.LIST_DEPTH))
            elif list_follows:
                self._add_list(block, block.lines[lead_in_from:], depth + 1)
                lead_in_from = len(block.lines)
                if not self._resumes_after_list(block.last):
                    return block
            if not _belongs_to(block, self._lines[self._next], depth):
                return block
            self._write(" ")
            block.last = self._take_line()
            block.lines.append(block.last)

    def _list_follows(self, block: _Block, depth: int) -> bool:
        item = self._lines[self._next_with_text()]
        if item.marker is None or not _LEADS_IN.search(block.last.text):
            return False
        return depth == 0 or item.style != block.first.style or item.indent > block.first.indent

    def _add_list(self, block: _Block, lead_in: Sequence[TextLine], depth: int) -> None:
        start = self._length
        blocks: list[_Block] = []
        items = []
        joint = f" {OPEN}{ITEM} "
        while True:
            index = self._next_with_text()
            line = self._lines[index]
            if line.marker is None or (blocks and not _is_next_item(blocks, line, after_blank=index > self._next)):
                break
            self._next = index
            self._write(joint)
            blocks.append(self._block(depth))
            items.append(blocks[-1].as_item(line.marker))
            joint = f" {ITEM} "
        self._write(CLOSE)
        self._last_item = blocks[-1].first
        block.last = blocks[-1].last
        block.lists.append(PlacedList(start, self._length, ItemList(tuple(items), _excerpt(lead_in))))

    def _resumes_after_list(self, last: TextLine) -> bool:
        """Returns whether the sentence goes on after its list, and moves past any blank lines before its tail."""
        after = self._lines[self._next].text
        if not (_ENDS_IN_CONNECTIVE.search(last.text) or _TAIL.match(after) or after[:1].islower()):
            return False
        index = self._next_with_text()
        if _TAIL.match(self._lines[index].text):
            self._next = index
        return True


def _excerpt(lines: Sequence[TextLine]) -> Excerpt:
    first, last = lines[0], lines[-1]
    return Excerpt(own_text(lines), Span.of(first.text, first.number, first.column).through(last.span))


def _is_cut_off(line: TextLine, last_item: TextLine) -> bool:
    """Returns whether `line` is the next condition of the last list, from which something has parted it."""
    if line.style != last_item.style or line.indent != last_item.indent:
        return False
    return follows(line.ordinal, last_item.ordinal) and _BARE_CONDITION.match(line.text) is not None


def _belongs_to(block: _Block, line: TextLine, depth: int) -> bool:
    """Returns whether `line` carries on the text of a paragraph or, if `depth` is not 0, of an item."""
    if not line.text and line.label is None:
        return False
    if line.is_marked:
        # An item that hangs from nothing stays in its list, and is refused there. Alone, it would pass for a fact.
        return depth > 0 and line.indent > block.first.indent + 1
    return depth == 0 or _wraps_item(block, line)


def _wraps_item(item: _Block, line: TextLine) -> bool:
    """Returns whether an unmarked line is the rest of `item`, and not something that goes with the whole list."""
    if line.indent > item.first.indent:
        return True
    if _CONJOINED_CLAUSE.match(line.text) or (item.last.text.endswith(",") and _CONJUNCT.match(line.text)):
        return False
    return line.text[0].islower() and not item.last.text.endswith((".", ";")) and not _TAIL.match(line.text)


def _is_next_item(items: Sequence[_Block], line: TextLine, after_blank: bool) -> bool:
    """Returns whether `line` adds to the list that has `items` so far."""
    opening, latest = items[0].first, items[-1]
    if line.marker is None or line.style != opening.style or abs(line.indent - opening.indent) > 1:
        return False
    in_sequence = follows(line.ordinal, latest.first.ordinal)
    may_be_first = line.ordinal in ("", "1")
    if not (in_sequence or may_be_first or line.marker.is_roman):
        return not after_blank
    if in_sequence and not line.marker.is_arabic:
        return True
    if _ENDS_IN_CONNECTIVE.search(latest.last.text):
        return True
    if _BARE_CONDITION.match(line.text) and _BARE_CONDITION.match(opening.text):
        return True
    has_full_stop = latest.last.text.endswith(".")
    if has_full_stop and len(items) > 1 and _ENDS_IN_CONNECTIVE.search(items[-2].last.text):
        return False
    if not after_blank:
        return True
    is_loose = len(items) == 1 or latest.first.number > items[-2].last.number + 1  # blank lines part its items
    return is_loose and not (may_be_first and has_full_stop)
