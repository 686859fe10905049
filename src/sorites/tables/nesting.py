"""Turns typed values into the text of cells, and nested objects into columns of their own."""

from collections.abc import Container, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from sorites.errors import LimitError
from sorites.tables.cells import NONE_CELLS, UNKNOWN_CELLS

MAX_DEPTH = 20

_MAX_PLACES = 20  # A number whose first digit is further from the point than this keeps its exponent.
_MAX_EXPONENT = 99  # No figure may have a larger one.
_MAX_BITS = 4000  # Python refuses to write a much longer int in decimal.
_KEPT_DECIMALS = 6  # Beyond these, a fixed-point type's zeros are only padding.
_NAMING = ("id", "name")  # These stand for the object itself, so an absent one has none.
_ABSENT = NONE_CELLS | {"", "null", "false"}

Shape = Mapping[str, "Shape"]  # The keys that a schema gives an object, each with its own.


class _Everything(Container[str]):
    def __contains__(self, cell: object) -> bool:
        return True


EVERY_CELL = _Everything()


class Field(NamedTuple):
    """Where a column of typed values lies in its record."""

    path: tuple[str, ...]  # The keys that lead to it.
    is_object: bool  # Its cells say only whether there is an object.
    stored: Container[str]  # The cells that were numbers, whose point is surely a decimal point.

    @property
    def header(self) -> str:
        return " ".join(self.path)


class Flattener:
    """Makes the columns of one table, and raises LimitError once they have over `max_cells` cells."""

    def __init__(self, label: str, max_cells: int) -> None:
        self._label, self._max_cells = label, max_cells
        self._cells = 0

    def columns(
        self, path: tuple[str, ...], values: Sequence[Any], shape: Shape | None = None
    ) -> Iterator[tuple[Field, list[str]]]:
        """Yields the column that has one of `values` in each row, and then a column for each key of its objects."""
        self._cells += len(values)
        if self._cells > self._max_cells:
            raise LimitError(f"{self._label}: it has more than {self._max_cells:,} cells; split it")
        if len(path) > MAX_DEPTH:
            raise LimitError(f"{self._label}: the objects under '{path[0]}' are nested more than {MAX_DEPTH} deep")
        objects = [value for value in values if isinstance(value, dict)]
        stored: set[str] = set()
        texts = ["" if isinstance(value, dict) else cell_text(value, stored) for value in values]
        is_object = bool(objects or shape) and all(map(says_nothing, set(texts)))
        if is_object:
            texts = list(map(_presence, values, texts))
        yield Field(path, is_object, frozenset(stored)), texts
        shape = shape or {}
        for key in dict.fromkeys([*shape, *(key for one in objects for key in one)]):
            inner = [value.get(key) if isinstance(value, dict) else None for value in values]
            if is_object and key.casefold() in _NAMING:
                inner = ["none" if text == "false" else one for one, text in zip(inner, texts, strict=True)]
            yield from self.columns((*path, key), inner, shape.get(key))


def says_nothing(cell: str) -> bool:
    """Returns whether `cell` may stand in a column of objects, for one that is absent or is not known."""
    return cell.casefold() in _ABSENT or cell.casefold() in UNKNOWN_CELLS


def _presence(value: object, text: str) -> str:
    """Returns whether there is an object, as a cell. Some programs write a hollow one for none, so that is unknown."""
    if isinstance(value, dict):
        return "" if _is_hollow(value) else "true"
    return "false" if text.casefold() in _ABSENT else ""


def _is_hollow(value: object, depth: int = 0) -> bool:
    if isinstance(value, dict) and depth < MAX_DEPTH:
        return all(_is_hollow(one, depth + 1) for one in value.values())
    return value is None or value == ""


def cell_text(value: object, stored: set[str]) -> str:
    """Returns the cell for `value`. A number with a point is added to `stored`."""
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        value = Decimal(repr(float(value)))  # NumPy's floats have their type's name in theirs.
    if isinstance(value, int) and value.bit_length() > _MAX_BITS:
        value = Decimal(value)
    if isinstance(value, Decimal):
        return _number(value, stored)
    if isinstance(value, list):
        return "; ".join(str(one) if isinstance(one, list) else cell_text(one, stored) for one in value) or "none"
    return str(value)


def _number(number: Decimal, stored: set[str]) -> str:
    if not number.is_finite() or abs(number.adjusted()) > _MAX_EXPONENT:
        return str(number)
    text = f"{number:f}" if abs(number.adjusted()) <= _MAX_PLACES else f"{number:e}"
    if "e" not in text and len(text.partition(".")[2]) > _KEPT_DECIMALS:
        text = text.rstrip("0").removesuffix(".")
    stored.add(text)
    return text
