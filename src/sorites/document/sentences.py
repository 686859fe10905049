"""Defines a sentence that knows where it stands in its document."""

from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

from sorites.document.headings import Heading
from sorites.document.limits import Excess
from sorites.document.lists import ItemList
from sorites.document.paragraphs import Places
from sorites.document.spans import Span

_OFFSET = itemgetter(0)


class TableRow(NamedTuple):
    header: tuple[str, ...]
    cells: tuple[str, ...]
    is_first: bool

    @property
    def text(self) -> str:
        return "; ".join(
            f"{name}: {cell}" if name else cell for name, cell in zip(self.header, self.cells, strict=True)
        )


class Sentence(NamedTuple):
    """A sentence's text on one line, without comments or markup."""

    text: str
    places: Places
    origin: str = ""  # where it comes from, if not from the rulebook: "facts.txt, line", "people.csv, row"
    label: str = ""  # the name of its paragraph's label, such as "rule 4"
    headings: tuple[Heading, ...] = ()  # all that it stands under, from the outermost in
    lists: tuple[ItemList, ...] = ()  # those that are part of it
    is_assumed: bool = False  # whether it is only supposed, for one question
    marker: str = ""  # the number or letter of its item in a list that has no lead-in, such as "3" or "1.2"
    excess: Excess | None = None  # where it passes a limit, for which it is refused
    row: TableRow | None = None  # if it is a row of a table
    is_withheld: bool = False  # whether it only keeps the number of a sentence that a reader was unsure of

    @property
    def line(self) -> int:
        return self.places[0][1]

    @property
    def source(self) -> str:
        """Returns where a reader can find the sentence, such as "line 4" or "people.csv, row 7"."""
        return self.origin if self.origin and not self.line else f"{self.origin or 'line'} {self.line}"

    @property
    def span(self) -> Span:
        span = Span(*self.place(0), *self.place(len(self.text)))
        if self.lists and self.lists[-1].span.end_line == span.end_line:
            return span.through(self.lists[-1].span)  # the brackets that close a list are not in the document
        return span

    def place(self, offset: int) -> tuple[int, int]:
        """Returns the line and column of the character at `offset` in the text."""
        start, line, column = self.places[max(0, bisect_right(self.places, offset, key=_OFFSET) - 1)]
        return line, column + max(0, offset - start)

    def blank(self) -> "Sentence":
        """Returns a sentence that only keeps this one's number."""
        return self._replace(text="", lists=(), row=None, is_withheld=True)

    def part(self, start: int, end: int) -> "Sentence":
        """Returns the text between two offsets as a sentence with the same origin, label and headings."""
        low = bisect_right(self.places, start, key=_OFFSET)
        high = bisect_right(self.places, end - 1, key=_OFFSET)
        later = [(offset - start, line, column) for offset, line, column in self.places[low:high]]
        places = ((0, *self.place(start)), *later)
        return Sentence(
            self.text[start:end], places, self.origin, self.label, self.headings, (), self.is_assumed, self.marker
        )
