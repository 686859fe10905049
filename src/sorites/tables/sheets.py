"""Opens CSV, TSV, XLSX, JSON and Parquet as rows of text."""

import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from sorites.errors import FileError, LimitError
from sorites.files import decoded
from sorites.tables.delimited import DelimitedRows, delimited_rows
from sorites.tables.delimiters import find_delimiter
from sorites.tables.json_values import json_records
from sorites.tables.large_rows import MAX_CELLS, LargeRows
from sorites.tables.nesting import Field, Flattener
from sorites.tables.workbooks import Merged, grids

_JSON = (".json", ".jsonl", ".ndjson")
_TABLES = (".csv", ".tsv", ".tab", *_JSON)
_PARQUET_MARK = b"PAR1"
_LARGE_TEXT, _LARGE_TABLE = 8_000_000, 10_000  # characters, and rows; past these, cells are made when they are needed
ROW_KEY = "row"  # As a key, this stands for the number of each row.


@dataclass(frozen=True)
class Sheet:
    """The rows of one file, or of one sheet of a workbook."""

    file: str  # how messages name the file that it is in
    label: str  # how messages and proofs name it
    title: str  # which may say what its rows are
    rows: Sequence[list[str]]  # as they are in the file
    delimiter: str = ""  # none, if its numbers were stored as numbers
    row_word: str = "row"
    first: int = 1  # the first row's number
    layouts: dict[Any, Any] = field(default_factory=dict)  # as tables, by their headers
    keys: Sequence[str] = ()  # what the user says identifies a row: headers, or ROW_KEY
    merged: Sequence[Merged] = ()
    stored: Collection[str] = ()  # the cells that the file holds as numbers, whose point is surely a decimal point
    notes: Sequence[str] = ()
    fields: Sequence[Field] = ()  # one for each column, if the file holds records and so surely starts with its header
    kept: Sequence[int] | None = None  # the numbers of its rows, if they are only some of the file's

    @property
    def numbers(self) -> Sequence[int]:
        return range(self.first, self.first + len(self.rows)) if self.kept is None else self.kept

    def between(self, start: int, stop: int) -> "Sheet":
        """Returns this sheet with only the rows at these positions, held as compactly as they are here."""
        rows = self.rows.between(start, stop) if isinstance(self.rows, LargeRows) else self.rows[start:stop]
        return replace(self, rows=rows, kept=self.numbers[start:stop], layouts={})

    def with_rows(self, rows: Mapping[int, list[str]]) -> "Sheet":
        """Returns this sheet with only `rows`, which are keyed by their numbers."""
        numbers = sorted(rows)
        return replace(self, rows=[rows[number] for number in numbers], kept=numbers, layouts={})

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
        from sorites.tables.arrow_values import read_parquet

        return arrow_sheets(label, name.stem, read_parquet(label, data))
    text = decoded(data, path).replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r"\s*(\{|\[\s*\{)", text) or (name.suffix.lower() in _JSON and re.search(r"(?m)^ *[\[{]", text)):
        return record_sheets(label, name.stem, json_records(label, text))
    delimiter = find_delimiter(text, name.suffix.lower() in _TABLES)
    if delimiter is None:
        return text
    if len(text) > _LARGE_TEXT:
        return [Sheet(label, label, name.stem, DelimitedRows(label, text, delimiter), delimiter)]
    rows = _limited(label, delimited_rows(label, io.StringIO(text), delimiter))
    return [Sheet(label, label, name.stem, rows, delimiter)]


def shard_sheets(folder: str) -> list[Sheet]:
    """Returns the one table that the Parquet files of a folder hold, in the order of their names."""
    from sorites.tables.arrow_values import read_parquet

    name, files = Path(folder).resolve().name, sorted(map(str, Path(folder).glob("*.parquet")))
    if not files:
        raise FileError(f"{folder}: this is a folder, and it holds no Parquet file")
    return arrow_sheets(name, PurePath(name).stem, read_parquet(name, files))


def _limited(label: str, rows: Iterable[list[str]]) -> list[list[str]]:
    kept, cells = [], 0
    for row in rows:
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise LimitError(f"{label}: it has more than {MAX_CELLS:,} cells; split it")
        kept.append(row)
    return kept


def record_sheets(label: str, title: str, records: Sequence[Mapping[str, Any]]) -> list[Sheet]:
    """Returns a table with a column for every key. A key that a record lacks is an empty cell."""
    flattener, keys = Flattener(label, MAX_CELLS), dict.fromkeys(key for record in records for key in record)
    columns = [one for key in keys for one in flattener.columns((str(key),), [record.get(key) for record in records])]
    return _typed(label, title, columns)


def arrow_sheets(label: str, title: str, table: Any) -> list[Sheet]:
    from sorites.tables.arrow_values import ArrowRows, is_flat, typed_columns

    if table.num_rows > _LARGE_TABLE and is_flat(table):
        rows = ArrowRows(label, table)
        return [Sheet(label, label, title, rows, row_word="record", first=0, fields=rows.fields)]
    if table.num_rows * table.num_columns > MAX_CELLS:
        raise LimitError(f"{label}: it has more than {MAX_CELLS:,} cells; split it")
    found, flattener = typed_columns(label, table), Flattener(label, MAX_CELLS)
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
