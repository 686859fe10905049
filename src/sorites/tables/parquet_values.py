"""Reads the columns of a Parquet file as exact Python values. Only a run that opens one imports this."""

from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from sorites.errors import FileError, LimitError
from sorites.tables.nesting import Shape


class ParquetColumn(NamedTuple):
    name: str
    values: list[Any]
    shape: Shape


def parquet_columns(label: str, data: bytes, max_cells: int) -> list[ParquetColumn]:
    """Returns the columns of the file. Raises FileError or LimitError."""
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        if file.metadata.num_rows * file.metadata.num_columns > max_cells:
            raise LimitError(f"{label}: it has more than {max_cells:,} cells; split it")
        table = file.read(use_threads=False)
        return [
            ParquetColumn(name, [value for chunk in column.chunks for value in _values(chunk)], _shape(column.type))
            for name, column in zip(table.column_names, table.columns, strict=True)
        ]
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise FileError(f"{label}: it cannot be opened as a Parquet file ({str(error).strip()})") from None


def _shape(kind: pa.DataType) -> Shape:
    return {one.name: _shape(one.type) for one in kind} if pa.types.is_struct(kind) else {}


def _values(array: pa.Array) -> list[Any]:
    kind = array.type
    if pa.types.is_dictionary(kind):
        return _values(array.dictionary_decode())
    if pa.types.is_struct(kind):
        keys = [one.name for one in kind]
        rows = zip(*map(_values, array.flatten()), strict=True)
        objects = (dict(zip(keys, row, strict=True)) for row in rows)
        return [one if is_there else None for one, is_there in zip(objects, array.is_valid().to_pylist(), strict=True)]
    if pa.types.is_map(kind):
        return [None if one.values is None else _mapping(one.values) for one in array]
    if pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        return [None if one.values is None else _values(one.values) for one in array]
    return _scalars(array)


def _mapping(pairs: pa.StructArray) -> dict[str, Any]:
    keys, values = map(_values, pairs.flatten())
    return dict(zip(map(str, keys), values, strict=True))


def _scalars(array: pa.Array) -> list[Any]:
    kind = array.type
    if pa.types.is_float32(kind):  # Widened to Python's float, 0.1 would become 0.10000000149011612.
        return [text and Decimal(text) for text in array.cast(pa.string()).to_pylist()]
    if pa.types.is_timestamp(kind):  # Python's own type has no nanoseconds.
        return list(array.cast(pa.string()).to_pylist())
    values: list[Any] = array.to_pylist()
    if pa.types.is_duration(kind):
        return [None if value is None else _duration(value) for value in values]
    if pa.types.is_binary(kind) or pa.types.is_large_binary(kind) or pa.types.is_fixed_size_binary(kind):
        return [None if value is None else value.decode(errors="backslashreplace") for value in values]
    return values


def _duration(length: timedelta) -> str:
    return f"{Decimal(length // timedelta(microseconds=1)).scaleb(-6).normalize():f} seconds"
