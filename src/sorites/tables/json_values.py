"""Reads the records of a JSON file, and the objects in the cells of a column. No number passes through a float."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import filterfalse, islice
from typing import Any

from sorites.errors import FileError
from sorites.tables.cells import some
from sorites.tables.nesting import says_nothing

_NOT_SPACE = re.compile(r"\S")
_OBJECT_START = re.compile(r'\{\s*["}]')
_SAMPLED = 20
_FAULTS = (ValueError, ArithmeticError, RecursionError)


class _RepeatedKeyError(ValueError):
    """An object gives one key twice. The `json` module would silently keep the last value."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs) and any(found[key] != value for key, value in pairs):
        [(key, _)] = Counter(key for key, value in pairs if found[key] != value).most_common(1)
        raise _RepeatedKeyError(f"an object has two values for '{key}'")
    return found


_DECODER = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_object)


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError | _RepeatedKeyError):
        return str(error)
    return "it is nested too deeply" if isinstance(error, RecursionError) else "it holds too large a number"


def json_records(label: str, text: str) -> list[dict[str, Any]]:
    """Returns the objects in `text`, with the items of a list in its place. Raises FileError."""
    position = 0
    records: list[Any] = []
    while (start := _NOT_SPACE.search(text, position)) is not None:
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except _FAULTS as error:
            raise FileError(f"{label}: it is not valid JSON: {_cause(error)}") from None
        if not records and not _NOT_SPACE.search(text, position):
            value = _unwrapped(value)
        if isinstance(value, list):
            records += value
        else:
            records.append(value)
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise FileError(f"{label}, record {number}: it is not a JSON object")
    return records


def _unwrapped(value: Any) -> Any:
    """Returns the list in an object such as {"applicants": [...]}, and any other value as it is."""
    if not isinstance(value, dict):
        return value
    lists = [one for one in value.values() if isinstance(one, list)]
    if len(lists) == 1 and lists[0] and isinstance(lists[0][0], dict):
        return lists[0]
    return value


def opens_object(cell: str) -> bool:
    return _OBJECT_START.match(cell) is not None


def holds_objects(cells: Iterable[str]) -> bool:
    """Returns whether most of the first cells that say anything are JSON objects."""
    sample = list(islice(filterfalse(says_nothing, filter(None, cells)), _SAMPLED))
    return 2 * sum(map(opens_object, sample)) > len(sample)


def objects_in(cells: Sequence[str], header: str, place: Callable[[int], str], notes: list[str]) -> list[Any]:
    """Returns the cells with each JSON object parsed. Other text becomes unknown, and `notes` gets a warning of it.

    Raises FileError for an object that is broken. `place` says where in the file a position in `cells` is.
    """
    values, others = [], []
    for at, cell in enumerate(cells):
        if cell.startswith("{"):
            try:
                values.append(_DECODER.decode(cell))
            except _FAULTS as error:
                raise FileError(f"{place(at)}, column '{header}': it is not valid JSON: {_cause(error)}") from None
        elif says_nothing(cell):
            values.append(cell)
        else:
            values.append("unknown")
            others.append(f"'{cell[:40]}'")
    if others:
        notes.append(f"under '{header}', these are not JSON objects, and are taken as unknown: {some(others)}")
    return values
