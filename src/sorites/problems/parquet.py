"""Sorites' own problems as Parquet: the fields of a JSON line as columns, with `generator` as JSON text."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sorites.errors import FileError
from sorites.files import replacing

_SCHEMA = pa.schema(
    {
        "version": pa.int32(),
        "id": pa.string(),
        "sentences": pa.list_(pa.string()),
        "question": pa.string(),
        "world": pa.string(),
        "answer": pa.string(),
        "depth": pa.int32(),
        "proof": pa.string(),
        "chain_limit": pa.int32(),
        "generator": pa.string(),
    }
)


def as_table(records: Sequence[Mapping[str, Any]]) -> pa.Table:
    return pa.Table.from_pylist([{**one, "generator": json.dumps(one["generator"])} for one in records], _SCHEMA)


def write_tables(path: str, tables: Iterable[pa.Table]) -> None:
    with replacing(Path(path)) as scratch, scratch.open("wb") as file, pq.ParquetWriter(file, _SCHEMA) as writer:
        for table in tables:
            writer.write_table(table)


def read_records(data: bytes, path: str) -> list[Any]:
    try:
        return list(pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False).to_pylist())
    except (pa.ArrowException, OSError, ValueError) as error:
        raise FileError(f"{path}: this Parquet file is damaged ({error})") from error
