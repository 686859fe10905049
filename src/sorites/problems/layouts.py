"""Defines the file layouts of problems and grades. Records are packed a block at a time, so that workers can do it."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

from sorites.errors import SoritesError
from sorites.files import write_lines

Records = Sequence[Mapping[str, Any]]


class Layout(Enum):
    LINES = (".jsonl", ".jsonl.gz")
    LIST = (".json", ".json.gz")
    PARQUET = (".parquet",)

    @classmethod
    def of(cls, path: str) -> "Layout":
        if path.lower().endswith((".csv", ".tsv", ".parquet.gz")):
            raise SoritesError(f"{path}: records are not written in that format; end the name with .jsonl")
        return next((layout for layout in cls if path.lower().endswith(layout.value)), cls.LINES)

    def pack(self, records: Records, as_table: Callable[[Records], Any]) -> Any:
        """Returns `records` as one block of a file. For Parquet, the block is the table that `as_table` makes."""
        if self is Layout.PARQUET:
            return as_table(records)
        return ("\n" if self is Layout.LINES else ",\n").join(map(json.dumps, records))

    def write(self, path: str, blocks: Iterable[Any]) -> None:
        if self is Layout.PARQUET:
            from sorites.problems.parquet import write_tables

            write_tables(path, blocks)
        else:
            write_lines(path, blocks if self is Layout.LINES else _bracketed(iter(blocks)))


def _bracketed(blocks: Iterator[str]) -> Iterator[str]:
    yield "["
    held = next(blocks, "")
    for block in blocks:
        yield f"{held},"
        held = block
    yield from (held, "]")
