"""CSV that a spreadsheet opens as text, whatever its cells start with.

The `csv` module goes through each cell a character at a time, which for long reasons takes longer than deciding does.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from sorites.tables.writing import CellValue

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_FIRST_CHARACTERS = frozenset((*_FORMULA_STARTS, " "))


def text_cell(text: str) -> str:
    """Returns `text` as a cell of a CSV file."""
    if text[:1] in _FIRST_CHARACTERS and text.lstrip(" ").startswith(_FORMULA_STARTS):
        text = f"'{text}"
    if '"' in text:
        text = text.replace('"', '""')
    elif "," not in text and "\n" not in text and "\r" not in text:
        return text
    return f'"{text}"'


def csv_lines(rows: Iterable[Sequence[CellValue]]) -> Iterator[str]:
    return (",".join(map(_cell, row)) for row in rows)


def _cell(value: CellValue) -> str:
    """A number that starts with a minus sign is no formula."""
    if isinstance(value, str):
        return text_cell(value)
    return f"{value:f}" if isinstance(value, Decimal) else str(value or "")
