"""Opens CSV, TSV, XLSX, JSON and Parquet as rows of text."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from sorites.errors import FileError, LimitError
from sorites.files import decoded
from sorites.tables.delimiters import find_delimiter
from sorites.tables.json_values import json_records
from sorites.tables.nesting import Field, Flattener
from sorites.tables.workbooks import Merged, grids

MAX_CELLS = 20_000_000

_JSON = (".json", ".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".tab", *_JSON)
_PARQUET_MARK = b"PAR1"
ROW_KEY = "row"  # As a key, this stands for the number of each row.


@dataclass(frozen=True)
class Sheet:
    """The rows of one file, or of one sheet of a workbook."""

    file: str  # how messages name the file that it is in
    label: str  # how messages and proofs name it
    title: str  # which may say what its rows are
    rows: list[list[str]]  # as they are in the file
    delimiter: str = ""  # none, if its numbers were stored as numbers
    row_word: str = "row"
    first: int = 1  # the first row's number
    layouts: dict[Any, Any] = field(default_factory=dict)  # as tables, by their headers
    keys: Sequence[str] = ()  # what the user says identifies a row: headers, or ROW_KEY
    merged: Sequence[Merged] = ()
    stored: Collection[str] = ()  # the cells that the file holds as numbers, whose point is surely a decimal point
    notes: Sequence[str] = ()
    fields: Sequence[Field] = ()  # one for each column, if the file holds records and so surely starts with its header

    def row(self, at: int) -> list[str]:
        return list(map(str.strip, self.rows[at]))

    def filled(self) -> Iterator[int]:
        """Returns the positions of the rows that are not empty."""
        return (at for at in range(len(self.rows)) if any(self.row(at)))


def sheets(path: str, data: bytes) -> list[Sheet] | str:
    """Returns the tables in a file, or its text if it holds sentences."""
    name = PurePath(re.sub(r"(?i)\.gz$", "", path))
    label = "standard input" if path == "-" else name.name
    if data.startswith(b"PK\x03\x04"):
        return list(_workbook(label, name.stem, data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"{path}: this is an old or a password-protected workbook; save it as .xlsx or .csv")
    if name.suffix.lower() == ".parquet" or (data.startswith(_PARQUET_MARK) and b"\0" in data):
        return _parquet(label, name.stem, data)
    text = decoded(data, path).replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r"\s*(\{|\[\s*\{)", text) or (name.suffix.lower() in _JSON and re.search(r"(?m)^ *[\[{]", text)):
        return _json(label, name.stem, text)
    delimiter = find_delimiter(text, name.suffix.lower() in _TABLES)
    if delimiter is None:
        return text
    return [Sheet(label, label, name.stem, _limited(label, _delimited(label, text, delimiter)), delimiter)]


def _limited(label: str, rows: Iterable[list[str]]) -> list[list[str]]:
    kept, cells = [], 0
    for row in rows:
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise LimitError(f"{label}: it has more than {MAX_CELLS:,} cells; split it")
        kept.append(row)
    return kept


def _delimited(label: str, text: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    number = 1
    try:
        for row in rows:
            yield row
            number += 1
    except csv.Error as error:
        raise FileError(f"{label}, row {number}: {error}; check its quotation marks") from None


def _json(label: str, title: str, text: str) -> list[Sheet]:
    """Returns a table with a column for every key. A key that a record lacks is an empty cell."""
    records, flattener = json_records(label, text), Flattener(label, MAX_CELLS)
    keys = dict.fromkeys(key for record in records for key in record)
    columns = [one for key in keys for one in flattener.columns((key,), [record.get(key) for record in records])]
    return _typed(label, title, columns)


def _parquet(label: str, title: str, data: bytes) -> list[Sheet]:
    from sorites.tables.parquet_values import parquet_columns

    found, flattener = parquet_columns(label, data, MAX_CELLS), Flattener(label, MAX_CELLS)
    columns = [one for name, values, shape in found for one in flattener.columns((name,), values, shape)]
    return _typed(label, title, columns)


def _typed(label: str, title: str, columns: Sequence[tuple[Field, list[str]]]) -> list[Sheet]:
    """Returns the one sheet that has these columns, or none if there are no columns."""
    if not columns:
        return []
    fields, cells = zip(*columns, strict=True)
    rows = [[one.header for one in fields], *map(list, zip(*cells, strict=True))]
    return [Sheet(label, label, title, rows, row_word="record", first=0, fields=fields)]


def _workbook(label: str, stem: str, data: bytes) -> Iterator[Sheet]:
    for grid in grids(label, data, MAX_CELLS):
        if grid.is_alone:
            its_label, title = label, f"{grid.title} {stem}"
        else:
            its_label, title = f"{label}, sheet {grid.title}", grid.title
        yield Sheet(label, its_label, title, grid.rows, merged=grid.merged, stored=grid.stored, notes=grid.notes)
