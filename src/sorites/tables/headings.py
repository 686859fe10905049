"""What the headers and the titles of tables say, before any rule has been matched to them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from sorites.tables.columns import split_unit
from sorites.tables.sheets import Sheet
from sorites.tables.wordings import plain_words

_IDENTIFYING = ("id", "no", "number", "name", "ref", "code")
_KEY = re.compile(r'"([\w -]+)" ?:')
_SAMPLED = 50


def _header(sheet: Sheet) -> list[str]:
    """Returns the first of the fullest rows at the top. A title may stand above it."""
    rows = [sheet.row(at) for at in islice(sheet.filled(), 5)]
    return max(rows, key=lambda row: sum(map(bool, row)), default=[])


def _nested_headers(sheet: Sheet) -> set[str]:
    """Returns "applicant age" if the first cells under "applicant" hold JSON objects with the key "age"."""
    header = _header(sheet)
    cells = (pair for at in islice(sheet.filled(), _SAMPLED) for pair in zip(header, sheet.row(at), strict=False))
    return {f"{name} {key}" for name, cell in cells if cell.startswith("{") for key in _KEY.findall(cell)}


def _names(header: str) -> Iterator[str]:
    for form in (header, split_unit(header)[0]):
        if said := plain_words(form):
            yield " ".join(said)
            yield " ".join(said[:-1] if said[-1] in _IDENTIFYING and len(said) > 1 else said)


def header_names(sheets: Sequence[Sheet]) -> set[str]:
    headers = (header for sheet in sheets for header in (*_header(sheet), *_nested_headers(sheet)))
    return {name for header in headers for name in _names(header)}


def referring_names(sheets: Sequence[Sheet]) -> set[str]:
    """Returns the names of the columns that may name a row of another table. A first column names its own row."""
    return {name for sheet in sheets for header in _header(sheet)[1:] for name in _names(header)}


def row_nouns(sheets: Sequence[Sheet]) -> set[str]:
    """Returns the words that may say what the rows are: each table's title, and its first header."""
    firsts = [list(_names(header))[-1:] for sheet in sheets for header in _header(sheet)[:1]]
    titles = [plain_words(sheet.title)[-1:] for sheet in sheets]
    return {name for own in (*firsts, *titles) for name in own if name not in _IDENTIFYING and name[-1].isalpha()}
