"""Writes rows as an XLSX workbook in which text stays text, and figures and dates are the spreadsheet's own."""

import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import date
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import Any

from sorites.errors import LimitError
from sorites.files import replacing
from sorites.printable import printable_line
from sorites.tables.workbooks import MAX_ROW

CellValue = str | Decimal | date | None

_MAX_COLUMNS = 1 << 14
_MAX_CHARACTERS = 32_767  # in a cell
_MAX_DIGITS = 15  # A spreadsheet would round a number that has more.
_MAX_EXPONENT = 300
_FIRST_DATE = date(1900, 3, 1)  # Spreadsheets disagree about the days before this.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f]")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # A spreadsheet reads _x0041_ as "A".


def write_workbook(path: str, rows: Iterable[Sequence[CellValue]], title: str = "Decisions") -> None:
    """Writes `rows`, of which the first is the header, to one sheet. The file appears only once it is whole.

    A number or a date that a spreadsheet cannot hold exactly is written as text. Raises FileError or LimitError.
    """
    with replacing(Path(path)) as scratch:
        _save(scratch, path, rows, title)


def workbook_bytes(rows: Iterable[Sequence[CellValue]], title: str) -> bytes:
    """Returns the file that `write_workbook` would write."""
    _save(held := BytesIO(), "the workbook", rows, title)
    return held.getvalue()


def _save(file: Path | BytesIO, name: str, rows: Iterable[Sequence[CellValue]], title: str) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    with closing(book.create_sheet(title)) as sheet:
        sheet.freeze_panes = "A2"
        for number, row in enumerate(rows, 1):
            if number > MAX_ROW or len(row) > _MAX_COLUMNS:
                raise LimitError(
                    f"{name}: a sheet holds {MAX_ROW:,} rows of {_MAX_COLUMNS:,} columns at most; write a .csv file"
                )
            sheet.append([_cell(sheet, value) for value in row])
    book.save(file)


def _cell(sheet: Any, value: CellValue) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if value is None or value == "":
        return None
    if isinstance(value, date) and value >= _FIRST_DATE:
        return value
    # Left to itself, openpyxl takes "=1+1" for a formula and "#N/A" for an error, and makes a float of a Decimal.
    cell = WriteOnlyCell(sheet, _storable(f"{value:f}" if isinstance(value, Decimal) else str(value)))
    cell.data_type = "n" if isinstance(value, Decimal) and _fits(value) else "s"
    return cell


def _fits(number: Decimal) -> bool:
    digits = "".join(map(str, number.as_tuple().digits)).rstrip("0")
    return number.is_finite() and len(digits) <= _MAX_DIGITS and abs(number.adjusted()) < _MAX_EXPONENT


def _storable(text: str) -> str:
    """Returns `text` with a stand-in for each character that XML forbids, cut to the length that a cell holds."""
    if not text.isprintable():
        text = _NOT_CHARACTERS.sub("\ufffd", _CONTROLS.sub(lambda found: printable_line(found[0]), text))
    text = _LIKE_AN_ESCAPE.sub("_x005F_", text)
    return text if len(text) <= _MAX_CHARACTERS else f"{text[: _MAX_CHARACTERS - 1]}…"
