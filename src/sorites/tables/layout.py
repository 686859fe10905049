"""Finds a table within a sheet: its header below any title, its rows above any footer, and what names each row."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, islice
from operator import itemgetter

from sorites.errors import FileError
from sorites.tables import cells
from sorites.tables.columns import Column
from sorites.tables.sheets import Sheet
from sorites.tables.wordings import plain_words

_TITLE_ROWS = 30  # that may stand above the header
_TOTALS = [start + total for start in ("", "grand ", "sub", "sub-") for total in ("total", "totals")]
_SUMMARIES = frozenset([*_TOTALS, *(f"{one}:" for one in _TOTALS), "sum", "average", "mean"])
_REMARK = re.compile(r"#+ |```|.*: ")
_GIVEN = ({"first", "name"}, {"firstname"}, {"given", "name"}, {"forename"})
_FAMILY = ({"last", "name"}, {"lastname"}, {"family", "name"}, {"surname"})


@dataclass
class Table:
    sheet: Sheet
    header: list[str]
    numbers: Sequence[int]  # of its rows, in the file
    cells: list[list[str]]  # column by column
    naming: list[int] = field(default_factory=list)  # the columns that name a row; the first is the one shown
    kind: str = ""  # the predicate that holds of every row
    columns: list[Column] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _distinct: dict[int, tuple[list[str], set[str]]] = field(default_factory=dict)
    _unique: dict[int, bool] = field(default_factory=dict)

    @property
    def noun(self) -> str:
        return self.kind.removeprefix("be a ")

    def place(self, at: int) -> str:
        """Where in the file that row of the table is."""
        return f"{self.sheet.label}, {self.sheet.row_word} {self.numbers[at]}"

    def values(self, place: int) -> list[str]:
        """The distinct cells of a column, but for those that say nothing."""
        return self._parted(place)[0]

    def empty(self, place: int) -> set[str]:
        """The others."""
        return self._parted(place)[1]

    def _parted(self, place: int) -> tuple[list[str], set[str]]:
        if place not in self._distinct:
            distinct = list(dict.fromkeys(self.cells[place]))
            empty = {cell for cell in distinct if cell.casefold() in cells.UNKNOWN_CELLS}
            self._distinct[place] = [cell for cell in distinct if cell not in empty] if empty else distinct, empty
        return self._distinct[place]

    def is_unique(self, place: int) -> bool:
        if place not in self._unique:
            distinct = set(map(str.casefold, self.cells[place]))
            self._unique[place] = "" not in distinct and len(distinct) == len(self.numbers)
        return self._unique[place]


def laid_out(sheet: Sheet, is_known: Callable[[str], bool]) -> Table:
    """`is_known` says whether a cell would mean something as a header."""

    def score(at: int) -> int:
        filled = list(filter(None, sheet.row(at)))
        known = sum(map(is_known, filled))
        return 2 * known + 1 if len(filled) > 1 else known

    start = max(islice(sheet.filled(), _TITLE_ROWS), key=score, default=None)
    if start is None:
        raise FileError(f"{sheet.label}: it holds no rows")
    if start not in sheet.layouts:
        sheet.layouts[start] = _below(sheet, start)
    bare: Table = sheet.layouts[start]
    return replace(bare, naming=[], columns=[], notes=list(bare.notes))


def _below(sheet: Sheet, start: int) -> Table:
    """The table whose header is at `start`."""
    header, body = sheet.row(start), sheet.rows[start + 1 :]
    width = len(header)
    even = [row if len(row) >= width else [*row, *[""] * width] for row in body]
    columns = [list(map(str.strip, map(itemgetter(place), even))) for place in range(width)]
    first = sheet.first + start + 1
    table = Table(sheet, header, range(first, first + len(body)), columns)
    suspect = {"", header[0].lower(), *_SUMMARIES}
    kept = [
        (len(row) == width > 1 and second != "" and one.lower() not in suspect)  # as nearly all are
        or _is_row(table, at, sheet.row(start + 1 + at))
        for at, row, one, second in zip(range(len(body)), body, columns[0], columns[1 % width], strict=True)
    ]
    if not all(kept):
        table.numbers, table.cells = list(compress(table.numbers, kept)), [list(compress(one, kept)) for one in columns]
    _join_names(table)
    return table


def _is_row(table: Table, at: int, row: list[str]) -> bool:
    width, delimiter = len(table.header), table.sheet.delimiter
    if delimiter and any(row[width:]):
        raise FileError(
            f"{table.place(at)}: it has {len(row)} cells, and the header has {width}; put quotation marks around a"
            f" cell that holds '{delimiter}'"
        )
    first = next(filter(None, row), "")
    if first.lower() in _SUMMARIES or (_REMARK.match(first) and sum(map(bool, row)) == 1):
        table.notes.append(
            f"{table.sheet.row_word} {table.numbers[at]} ('{first[:40]}') is taken as a note or a total, and left out"
        )
        return False
    return row[:width] != table.header and any(row[:width])


def _join_names(table: Table) -> None:
    """A column of first names and one of surnames become one of names."""
    given, family = (
        next((at for at, header in enumerate(table.header) if set(plain_words(header)) in part), None)
        for part in (_GIVEN, _FAMILY)
    )
    if given is not None and family is not None:
        table.header[given], table.header[family] = "name", ""
        parts = zip(table.cells[given], table.cells[family], strict=True)
        table.cells[given] = [f"{one} {other}".strip() for one, other in parts]
