"""Reads the sheets of an XLSX workbook as the text that their cells show.

openpyxl's public readers either hold a whole sheet as objects, or drop its merged ranges, hidden rows and formulas and
pad each row out to its last formatted cell. So its streaming parser is used directly.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from sorites.errors import FileError, LimitError
from sorites.tables.cells import some
from sorites.tables.number_formats import shown

MAX_UNPACKED = 2_000_000_000  # bytes of a workbook
MAX_ROW = 1 << 20  # Excel has no more rows than this.

_NOTES = ("about", "contents", "cover", "instructions", "notes", "read me", "readme")  # sheets that hold no rows
_FORMULA = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}f"
_YES = ("1", "true")


class Merged(NamedTuple):
    """A range of merged cells, by the positions of its rows and columns."""

    rows: range
    columns: range


class Grid(NamedTuple):
    """One sheet, less its empty columns."""

    title: str
    is_alone: bool  # No other sheet is visible.
    rows: list[list[str]]
    merged: list[Merged]
    stored: set[str]  # The cells that were stored as numbers, but for plain whole ones.
    notes: list[str]


def grids(label: str, data: bytes, max_cells: int) -> Iterator[Grid]:
    """Yields the visible sheets that hold anything. Raises FileError or LimitError."""
    import openpyxl

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
            raise LimitError(f"{label}: it unpacks to more than {MAX_UNPACKED:,} bytes; split it")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no data
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            notes = [f"the hidden sheet '{one.title}' is not read" for one in book.worksheets if one not in visible]
            for sheet in [one for one in visible if one.title.casefold() not in _NOTES] or visible:
                reader = _SheetReader(sheet, label, max_cells, _awaits_calculation(archive))
                if reader.read():
                    rows, merged = reader.rows()
                    yield Grid(sheet.title, len(visible) == 1, rows, merged, reader.stored, notes + reader.notes())
                    notes = []
    except LimitError:
        raise
    except Exception as error:  # a damaged workbook fails in its ZIP, its XML or its parts, each in its own way
        raise FileError(f"{label}: it cannot be opened as an .xlsx workbook ({error})") from None


def _awaits_calculation(archive: zipfile.ZipFile) -> bool:
    """Returns whether the workbook asks to be calculated on opening. openpyxl says so even of one that does not."""
    parts = [name for name in archive.namelist() if name.endswith("/workbook.xml")]
    return any(re.search(rb"fullCalcOnLoad=.(1|true)", archive.read(name)) for name in parts)


class _SheetReader:
    """Keeps only the cells that hold something, so that a far-off formatted cell costs nothing."""

    def __init__(self, sheet: Any, label: str, max_cells: int, awaits_calculation: bool) -> None:
        self._sheet, self._label, self._max_cells = sheet, label, max_cells
        self._awaits_calculation = awaits_calculation
        self._cells: dict[int, dict[int, str]] = {}  # by the numbers of the row and the column
        self._formats: dict[int, str] = {}
        self._ranges: list[Any] = []
        self._hidden: list[int] = []
        self._uncalculated: list[str] = []
        self.stored: set[str] = set()

    def read(self) -> bool:
        """Parses the sheet, and returns whether it holds anything."""
        from openpyxl.worksheet._reader import WorkSheetParser

        count = 0
        with self._sheet._get_source() as source:
            parser = WorkSheetParser(source, self._sheet._shared_strings, data_only=True)
            parse_cell = parser.parse_cell
            parser.parse_cell = lambda element: self._cell(element, parse_cell(element))
            for number, cells in parser.parse():
                settings = parser.row_dimensions.pop(str(number), {})
                if not (filled := dict(filter(None, cells))):
                    continue
                if not 0 < number <= MAX_ROW:
                    raise ValueError(f"it has a row {number}")
                self._cells[number] = filled
                self._check_size(count := count + len(filled))
                if settings.get("hidden") in _YES:
                    self._hidden.append(number)
        if parser.merged_cells is not None:
            self._ranges = list(parser.merged_cells.mergeCell)
        return bool(self._cells)

    def _check_size(self, cells: int) -> None:
        if cells > self._max_cells:
            raise LimitError(f"{self._label}: it has more than {self._max_cells:,} cells; split it")

    def _cell(self, element: Any, cell: dict[str, Any]) -> tuple[int, str] | None:
        """Returns the column and the text of a cell, or None if it is empty."""
        value = cell["value"]
        # A program that cannot calculate stores nothing, or else 0, and leaves the rest to the spreadsheet.
        may_be_stand_in = value is None or (value == 0 and self._awaits_calculation)
        if may_be_stand_in and cell["data_type"] == "n" and element.find(_FORMULA) is not None:
            self._uncalculated.append(element.get("r") or f"row {cell['row']}")
            return None
        if value is None:
            return None
        if isinstance(value, bool):
            text = str(value).lower()
        elif isinstance(value, int | float):
            text = shown(value, self._format(cell["style_id"] or 0), self._sheet.parent.epoch)
            if not text.isdigit():
                self.stored.add(text)
        else:
            text = "#N/A" if cell["data_type"] == "e" else str(value)
        return (cell["column"], text) if text.strip() else None

    def _format(self, style: int) -> str:
        if style not in self._formats:
            from openpyxl.cell.read_only import ReadOnlyCell

            self._formats[style] = ReadOnlyCell(self._sheet, 1, 1, None, style_id=style).number_format or ""
        return self._formats[style]

    def rows(self) -> tuple[list[list[str]], list[Merged]]:
        """Returns the rows, and the merged ranges that hold something."""
        used = sorted({column for row in self._cells.values() for column in row})
        self._check_size(len(used) * len(self._cells))
        rows: list[list[str]] = [[]] * max(self._cells)
        for number, row in self._cells.items():
            rows[number - 1] = [row.get(column, "") for column in used]
        merged = []
        for one in self._ranges:
            if one.min_col in self._cells.get(one.min_row, ()):
                columns = range(used.index(one.min_col), sum(column <= one.max_col for column in used))
                merged.append(Merged(range(one.min_row - 1, min(one.max_row, len(rows))), columns))
        return rows, merged

    def notes(self) -> list[str]:
        notes = []
        if self._hidden:
            notes.append(f"hidden rows are read like the others: {some(self._hidden)}")
        if self._uncalculated:
            notes.append(
                f"formulas that were never calculated are unknown: {some(self._uncalculated)}; open the workbook in a"
                " spreadsheet and save it"
            )
        return notes
