"""CSV that a spreadsheet opens as text, whatever its cells start with.

The `csv` module goes through each cell a character at a time, which for long reasons takes longer than deciding does.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from sorites.tables.writing import CellValue

_QUOTE = '"'
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_FIRST_CHARACTERS = frozenset((*_FORMULA_STARTS, " "))


def text_cells(texts: Sequence[str]) -> list[str]:
    """Returns each text as a cell of a CSV file."""
    if not _FIRST_CHARACTERS.isdisjoint([text[:1] for text in texts]):
        texts = [f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text for text in texts]
    return [
        f'"{text.replace(_QUOTE, _QUOTE * 2)}"'
        if "," in text or _QUOTE in text or "\n" in text or "\r" in text
        else text
        for text in texts
    ]


def csv_lines(rows: Iterable[Sequence[CellValue]]) -> Iterator[str]:
    return (",".join(map(_cell, row)) for row in rows)


def _cell(value: CellValue) -> str:
    """A number that starts with a minus sign is no formula."""
    if isinstance(value, str):
        return text_cells([value])[0]
    return f"{value:f}" if isinstance(value, Decimal) else str(value or "")
