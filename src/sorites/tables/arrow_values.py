"""Reads Parquet files and Arrow tables as exact Python values. Only a run that has one imports this."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from sorites.errors import FileError
from sorites.tables.large_rows import LargeRows
from sorites.tables.nesting import EVERY_CELL, Field, Shape, cell_text

_FAULTS = (pa.ArrowException, OSError, ValueError, OverflowError)
_FLAT = (
    pa.types.is_boolean,
    pa.types.is_date,
    pa.types.is_decimal128,
    pa.types.is_float32,
    pa.types.is_float64,
    pa.types.is_integer,
    pa.types.is_large_string,
    pa.types.is_null,
    pa.types.is_string,
    pa.types.is_timestamp,
)


class TypedColumn(NamedTuple):
    name: str
    values: list[Any]
    shape: Shape


def read_parquet(label: str, source: bytes | Sequence[str]) -> pa.Table:
    """Returns the table in a file's bytes, or that of several files, one under another. Raises FileError."""
    try:
        files = [pa.BufferReader(source)] if isinstance(source, bytes) else source
        return pa.concat_tables(pq.ParquetFile(file).read(use_threads=False) for file in files)
    except _FAULTS as error:
        raise FileError(f"{label}: it cannot be opened as a Parquet file ({str(error).strip()})") from None


def typed_columns(label: str, table: pa.Table) -> list[TypedColumn]:
    try:
        return [
            TypedColumn(name, [value for chunk in column.chunks for value in _values(chunk)], _shape(column.type))
            for name, column in zip(table.column_names, table.columns, strict=True)
        ]
    except _FAULTS as error:
        raise _unreadable(label, error) from None


def _unreadable(label: str, error: Exception) -> FileError:
    return FileError(f"{label}: a value in it cannot be read ({str(error).strip()})")


def _plain_type(kind: pa.DataType) -> pa.DataType:
    """Returns the type that holds the same values without a dictionary, and with strings in one buffer."""
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return pa.large_string() if pa.types.is_string_view(kind) else kind


def is_flat(table: pa.Table) -> bool:
    """Returns whether each cell holds one plain value."""
    return all(any(is_of(_plain_type(field.type)) for is_of in _FLAT) for field in table.schema)


class ArrowRows(LargeRows):
    """The rows of a flat table, after its header if it `has_header`."""

    def __init__(self, label: str, table: pa.Table, has_header: bool = True) -> None:
        super().__init__(label, has_header + table.num_rows, table.num_columns)
        self.table, self._above = table, int(has_header)

    @property
    def fields(self) -> list[Field]:
        has_point = (pa.types.is_floating(one.type) or pa.types.is_decimal(one.type) for one in self.table.schema)
        stored = (EVERY_CELL if is_number else () for is_number in has_point)
        return [Field((name,), False, its) for name, its in zip(self.table.column_names, stored, strict=True)]

    def _part(self, start: int, stop: int) -> pa.Table:
        return self.table.slice(max(0, start - self._above), stop - max(self._above, start))

    def between(self, start: int, stop: int) -> "ArrowRows":
        part = self._part(start, stop)
        # A slice shares the whole table's buffers, and would take them along.
        return ArrowRows(
            self._label, pa.table(list(map(_copied, part.columns)), part.column_names), start < self._above
        )

    def _between(self, start: int, stop: int) -> list[list[str]]:
        header, part = [self.table.column_names] if start < self._above else [], self._part(start, stop)
        try:
            return [*header, *map(list, zip(*map(_texts, part.columns), strict=True))]
        except _FAULTS as error:
            raise _unreadable(self._label, error) from None


def _texts(column: pa.ChunkedArray) -> list[str]:
    """Returns the cells of a flat column. Each distinct value is written once."""
    if column.null_count == len(column):
        return [""] * len(column)
    encoded = _copied(column).dictionary_encode(null_encoding="encode")
    texts = [cell_text(value, set()) for value in _values(encoded.dictionary)]
    return list(map(texts.__getitem__, encoded.indices.to_numpy().tolist()))


def _copied(column: pa.ChunkedArray) -> pa.Array:
    return pa.concat_arrays([_decoded(chunk) for chunk in column.chunks])


def _decoded(array: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(array.type):
        return _decoded(array.dictionary).take(array.indices)
    return array.cast(_plain_type(array.type))


def _shape(kind: pa.DataType) -> Shape:
    return {one.name: _shape(one.type) for one in kind} if pa.types.is_struct(kind) else {}


def _values(array: pa.Array) -> list[Any]:
    kind = array.type
    if pa.types.is_dictionary(kind):
        return _values(_decoded(array))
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
