"""Finds a table within a sheet: its header below any title, its rows above any footer, and what names each row."""

import re
from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, islice
from operator import itemgetter

from sorites.english.patterns import being_a
from sorites.errors import FileError, LimitError
from sorites.tables import cells
from sorites.tables.columns import Column
from sorites.tables.figures import Figures
from sorites.tables.headers import Header, header_at
from sorites.tables.json_values import holds_objects, objects_in, opens_object
from sorites.tables.large_rows import MAX_CELLS
from sorites.tables.nesting import Field, Flattener
from sorites.tables.sheets import Sheet
from sorites.tables.wordings import ColumnWording, plain_words

_TITLE_ROWS = 30  # that may stand above the header
_TOTALS = [start + total for start in ("", "grand ", "sub", "sub-") for total in ("total", "totals")]
_SUMMARIES = frozenset([*_TOTALS, *(f"{one}:" for one in _TOTALS), "sum", "average", "mean"])
_REMARK = re.compile(r"#+ |```|.*: ")
_NO_CELL = " "  # No cell is this, since each is stripped.
_GIVEN = ({"first", "name"}, {"firstname"}, {"given", "name"}, {"forename"})
_FAMILY = ({"last", "name"}, {"lastname"}, {"family", "name"}, {"surname"})


@dataclass
class Table:
    """The header and the rows of a sheet, with what they are taken to mean."""

    sheet: Sheet
    written: Header  # as the file has it
    header: list[str]
    numbers: Sequence[int]  # of its rows, in the file
    cells: list[list[str]]  # column by column
    naming: list[int] = field(default_factory=list)  # the columns that name a row; the first is the one shown
    key: int | str | None = None  # the column that the user says identifies a row, or ROW_KEY
    noun: str = ""  # what every row is, if that is known
    columns: list[Column] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    repeated: dict[int, str] = field(default_factory=dict)  # the header that a column shares, but for its group
    fields: dict[int, Field] = field(default_factory=dict)  # of the columns that came from JSON or Parquet
    wordings: Sequence[ColumnWording] = ()  # all that a column might have said
    categorical: set[int] = field(default_factory=set)  # the columns of which some cell could complete a wording
    readers: dict[int, Figures] = field(default_factory=dict)  # of the columns of figures, once they are read
    _distinct: dict[int, tuple[list[str], set[str]]] = field(default_factory=dict)
    _reclassified: dict[int, tuple[list[str], set[str]]] = field(default_factory=dict)  # for one rulebook
    _unique: dict[int, bool] = field(default_factory=dict)

    @property
    def kind(self) -> str:
        """The predicate that holds of every row, or "" if none is known."""
        return being_a(self.noun).key if self.noun else ""

    def place(self, at: int) -> str:
        """Returns where in the file the row at `at` is."""
        return f"{self.sheet.label}, {self.sheet.row_word} {self.numbers[at]}"

    def is_object(self, place: int) -> bool:
        """Returns whether the column at `place` says only whether each row has a nested object."""
        return place in self.fields and self.fields[place].is_object

    def holder(self, place: int) -> int | None:
        """Returns the place of the nested object that the column at `place` is a key of, or None."""
        path = self.fields[place].path if place in self.fields else ()
        return next((at for at, one in self.fields.items() if one.path == path[:-1]), None) if path[1:] else None

    def stored(self, place: int) -> Container[str]:
        """Returns the cells of a column that the file holds as numbers."""
        return self.fields[place].stored if place in self.fields else self.sheet.stored

    def values(self, place: int) -> list[str]:
        """Returns the distinct cells of a column, but for those that say nothing."""
        return self._parted(place)[0]

    def empty(self, place: int) -> set[str]:
        """Returns the distinct cells of a column that say nothing, such as "" and "n/a"."""
        return self._parted(place)[1]

    def reclassify(self, place: int, meant: Collection[str] = (), unknown: Collection[str] = ()) -> None:
        """Takes the `meant` cells of a column to say something after all, and the `unknown` ones to say nothing."""
        values, empty = self._parted(place)
        values = [cell for cell in values if cell not in unknown] + sorted(meant)
        self._reclassified[place] = values, empty.difference(meant).union(unknown)

    def _parted(self, place: int) -> tuple[list[str], set[str]]:
        if place in self._reclassified:
            return self._reclassified[place]
        if place not in self._distinct:
            distinct = list(dict.fromkeys(self.cells[place]))
            empty = {cell for cell in distinct if cell.casefold() in cells.UNKNOWN_CELLS}
            if empty:
                distinct = [cell for cell in distinct if cell not in empty]
            self._distinct[place] = distinct, empty
        return self._distinct[place]

    def where_present(self, place: int, holder: int) -> "Table":
        """Returns this table with the column at `place` silent in each row that lacks the object at `holder`."""
        pairs = zip(self.cells[place], self.cells[holder], strict=True)
        column = [_NO_CELL if presence == "false" else cell for cell, presence in pairs]
        kept = set(column)
        parted = [cell for cell in self.values(place) if cell in kept], self.empty(place) & kept
        columns = [*self.cells[:place], column, *self.cells[place + 1 :]]
        return replace(self, cells=columns, _reclassified={**self._reclassified, place: parted})

    def is_unique(self, place: int) -> bool:
        """Returns whether each row has a cell of its own in the column at `place`."""
        if place not in self._unique:
            distinct = set(map(str.casefold, self.cells[place]))
            self._unique[place] = "" not in distinct and len(distinct) == len(self.numbers)
        return self._unique[place]


def laid_out(sheet: Sheet, is_known: Callable[[str], bool]) -> Table:
    """Returns the table in `sheet`. `is_known` says whether a cell would mean something as a header."""

    def score(at: int) -> int:
        filled = list(filter(None, sheet.row(at)))
        if any(map(opens_object, filled)):
            return -1
        known = sum(map(is_known, filled))
        return 2 * known + 1 if len(filled) > 1 else known

    start = max(islice(sheet.filled(), 1 if sheet.fields else _TITLE_ROWS), key=score, default=None)
    if start is None:
        raise FileError(f"{sheet.label}: it holds no rows")
    header = header_at(sheet, start, is_known)
    if (layout := (header.last, header.cells)) not in sheet.layouts:
        sheet.layouts[layout] = table_of(sheet, header, _unmerged(sheet, header.last), sheet.numbers[header.last + 1 :])
    bare: Table = sheet.layouts[layout]
    notes = [*sheet.notes, *bare.notes]
    return replace(bare, naming=[], columns=[], notes=notes, repeated=header.repeated, readers={}, _reclassified={})


def _unmerged(sheet: Sheet, start: int) -> list[list[str]]:
    """Returns the rows under `start`, with the value of each merged range in all of its cells."""
    body = list(sheet.rows[start + 1 :])
    for rows, columns in sheet.merged:
        # A range that runs across from the first column is a remark or a subheading.
        if rows.start > start and (columns.start or len(columns) == 1):
            value = sheet.rows[rows.start][columns.start]
            for at in range(rows.start - start - 1, rows.stop - start - 1):
                if row := body[at]:
                    body[at] = [*row[: columns.start], *[value] * len(columns), *row[columns.stop :]]
    return body


def table_of(sheet: Sheet, written: Header, body: Sequence[list[str]], numbers: Sequence[int]) -> Table:
    """Returns the table of some rows of `sheet`, which lie under the header `written` and have these `numbers`."""
    header, width = list(written.cells), len(written.cells)
    if not all(body):
        numbers, body = list(compress(numbers, body)), list(filter(None, body))
    if width * len(body) > MAX_CELLS:
        raise LimitError(f"{sheet.label}: it has more than {MAX_CELLS:,} cells; split it")
    even = [row if len(row) >= width else [*row, *[""] * width] for row in body]
    columns = [list(map(str.strip, map(itemgetter(place), even))) for place in range(width)]
    table = Table(sheet, written, header, numbers, columns, fields=dict(enumerate(sheet.fields)))
    suspect = {"", header[0].lower(), *_SUMMARIES}
    kept = [
        (len(row) == width > 1 and second != "" and one.lower() not in suspect)  # as nearly all are
        or _is_row(table, at, list(map(str.strip, row)))
        for at, row, one, second in zip(range(len(body)), body, columns[0], columns[1 % width], strict=True)
    ]
    if not all(kept):
        table.numbers = list(compress(table.numbers, kept))
        table.cells = [list(compress(column, kept)) for column in columns]
    _open_objects(table)
    _join_names(table)
    return table


def _open_objects(table: Table) -> None:
    """Adds a column for each key of the JSON objects in a column, whose own cells then say whether there is one."""
    flattener = Flattener(table.sheet.label, MAX_CELLS)
    for place, header in enumerate(list(table.header)):
        if not holds_objects(table.cells[place]):
            continue
        values = objects_in(table.cells[place], header, table.place, table.notes)
        path = table.fields[place].path if place in table.fields else (header,)
        (table.fields[place], table.cells[place]), *inner = flattener.columns(path, values)
        for one, column in inner:
            table.fields[len(table.header)] = one
            table.header.append(one.header)
            table.cells.append(column)


def is_plain_row(table: Table, row: Sequence[str]) -> bool:
    """Returns whether `row` could not be taken for a note, a total or the header, in a table like this one."""
    first = next(filter(None, row), "")
    return bool(first) and first.lower() not in _SUMMARIES and not _REMARK.match(first) and list(row) != table.header


def _is_row(table: Table, at: int, row: list[str]) -> bool:
    """Returns False for an empty row, a repeated header, a note and a total. Raises FileError if `row` is too wide."""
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
    """Makes one column of names from a column of first names and one of surnames."""
    given, family = _place_of(table, _GIVEN), _place_of(table, _FAMILY)
    if given is not None and family is not None:
        table.header[given], table.header[family] = "name", ""
        parts = zip(table.cells[given], table.cells[family], strict=True)
        table.cells[given] = [f"{one} {other}".strip() for one, other in parts]


def _place_of(table: Table, headers: Sequence[set[str]]) -> int | None:
    """Returns the place of the first column whose header has the words of one of `headers`, or None."""
    for place, header in enumerate(table.header):
        if set(plain_words(header)) in headers:
            return place
    return None
