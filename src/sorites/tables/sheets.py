"""Opens CSV, TSV, XLSX and JSON Lines as rows of text."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import PurePath
from typing import Any

from sorites.errors import FileError, LimitError
from sorites.files import decoded

MAX_CELLS = 20_000_000
MAX_UNPACKED = 2_000_000_000  # bytes of a workbook

_DELIMITERS = ",;\t|"
_TABLES = (".csv", ".tsv", ".tab", ".jsonl", ".ndjson", ".json")
_NOTES = ("about", "contents", "cover", "instructions", "notes", "read me", "readme")  # sheets that hold no rows
_SNIFFED = 50  # lines


@dataclass(frozen=True)
class Sheet:
    label: str  # how messages and proofs name it
    title: str  # which may say what its rows are
    rows: list[list[str]]  # as they are in the file
    delimiter: str = ""  # none, if its numbers were stored as numbers
    row_word: str = "row"
    first: int = 1  # the first row's number
    layouts: dict[int, Any] = field(default_factory=dict)  # as tables, by where the header is

    def row(self, at: int) -> list[str]:
        return list(map(str.strip, self.rows[at]))

    def filled(self) -> Iterator[int]:
        """Where the rows are that are not empty."""
        return (at for at in range(len(self.rows)) if any(self.row(at)))


def sheets(path: str, data: bytes) -> list[Sheet] | str:
    """The tables in a file, or its text if it holds sentences."""
    name = PurePath(path.removesuffix(".gz"))
    label = "standard input" if path == "-" else name.name
    if data.startswith(b"PK\x03\x04"):
        return list(_workbook(label, name.stem, data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"{path}: this is an old or a password-protected workbook; save it as .xlsx or .csv")
    text = decoded(data, path).replace("\r\n", "\n").replace("\r", "\n")
    if re.match(r"\s*(\{|\[\s*\{)", text):
        return [Sheet(label, name.stem, _limited(label, _json_rows(label, text)), row_word="record", first=0)]
    delimiter = _delimiter(text, name.suffix.lower() in _TABLES)
    if delimiter is None:
        return text
    return [Sheet(label, name.stem, _limited(label, _delimited(label, text, delimiter)), delimiter)]


def _limited(label: str, rows: Iterable[list[str]]) -> list[list[str]]:
    kept, cells = [], 0
    for row in rows:
        if (cells := cells + (len(row) or 1)) > MAX_CELLS:
            raise LimitError(f"{label}: it has more than {MAX_CELLS:,} cells; split it")
        kept.append(row)
    return kept


def _delimiter(text: str, is_table: bool) -> str | None:
    """The one that cuts the most lines into the same number of cells."""
    if declared := re.match(r"(?i)sep=(.)\n", text):
        return declared[1]
    lines = [line[:10_000] for line in text.split("\n", _SNIFFED)[:_SNIFFED] if line.strip()]
    scores = {}
    for delimiter in _DELIMITERS:
        widths = Counter(len(re.sub(r'"[^"]*"', "", line).split(delimiter)) for line in lines)
        scores[delimiter] = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
    best = max(scores, key=scores.__getitem__)
    prose = any(line.rstrip().endswith((".", ":")) or line.startswith(("#", "- ")) for line in lines[:3])
    return best if is_table or (not prose and 1 < scores[best][0] >= 0.8 * len(lines)) else None


def _delimited(label: str, text: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    number = 1
    try:
        for row in rows:
            yield row
            number += 1
    except csv.Error as error:
        raise FileError(f"{label}, row {number}: {error}; check its quotation marks") from None


def _json_rows(label: str, text: str) -> Iterator[list[str]]:
    """A key that a record lacks is an empty cell."""
    decoder, position = json.JSONDecoder(parse_float=Decimal), 0
    records: list[Any] = []
    while (start := re.compile(r"\S").search(text, position)) is not None:
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise FileError(f"{label}: it is not valid JSON: {error}") from None
        lists = [one for one in value.values() if isinstance(one, list)] if isinstance(value, dict) else []
        if (
            len(lists) == 1
            and lists[0]
            and isinstance(lists[0][0], dict)
            and not text[position:].strip()
            and not records
        ):
            value = lists[0]  # {"applicants": [...]}
        records += value if isinstance(value, list) else [value]
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise FileError(f"{label}, record {number}: it is not a JSON object")
    flat = [dict(_flattened(record)) for record in records]
    keys = list({key: None for record in flat for key in record})
    yield keys
    yield from ([_text(record.get(key)) for key in keys] for record in flat)


def _flattened(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        yield from (
            ((f"{key} {inner}", its) for inner, its in value.items()) if isinstance(value, dict) else [(key, value)]
        )


def _workbook(label: str, stem: str, data: bytes) -> Iterator[Sheet]:
    import openpyxl

    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
            raise LimitError(f"{label}: it unpacks to more than {MAX_UNPACKED:,} bytes; split it")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no data
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in [one for one in visible if one.title.casefold() not in _NOTES] or visible:
                sheet.reset_dimensions()  # some programs write them wrong
                its_label = label if len(visible) == 1 else f"{label}, sheet {sheet.title}"
                rows = _limited(its_label, (list(map(_cell, row)) for row in sheet.iter_rows()))
                if any(cell.strip() for row in rows for cell in row):
                    yield Sheet(its_label, f"{sheet.title} {stem}" if len(visible) == 1 else sheet.title, rows)
    except LimitError:
        raise
    except Exception as error:  # a damaged workbook fails in its ZIP, its XML or its parts, each in its own way
        raise FileError(f"{label}: it cannot be opened as an .xlsx workbook ({error})") from None


def _cell(cell: Any) -> str:
    """A percentage is stored as a fraction, and a currency only in the cell's format."""
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return _text(value)
    shown = cell.number_format or ""
    if "%" in re.sub(r'"[^"]*"|\\.', "", shown):
        return f"{(Decimal(f'{value:.15g}') * 100).normalize():f}%"
    currency = re.search(r"[$£€¥₹]", shown.replace("[$", "["))
    return (currency[0] if currency else "") + _text(value)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, list):
        return "; ".join(map(str, value)) or "none"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
