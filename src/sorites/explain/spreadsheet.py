"""CSV that a spreadsheet opens as text, whatever its cells start with."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from sorites.tables.writing import CellValue

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_lines(rows: Iterable[Sequence[CellValue]]) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    for row in rows:
        writer.writerow(map(_as_text, row))
        yield buffer.getvalue()[:-1]
        buffer.seek(0)
        buffer.truncate()


def _as_text(cell: CellValue) -> str:
    """A number that starts with a minus sign is no formula."""
    if isinstance(cell, str):
        return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
    return f"{cell:f}" if isinstance(cell, Decimal) else str(cell or "")
