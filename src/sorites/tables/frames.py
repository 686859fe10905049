"""Takes tables that a program holds: those of pandas, Polars and Arrow, and lists of dicts."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sorites.errors import FileError, SoritesError
from sorites.files import HeldFile
from sorites.tables.sheets import Sheet, arrow_sheets, record_sheets


def sources_in(facts: Any) -> Iterator[str | HeldFile | Sheet]:
    """Yields each path in `facts`, and a sheet for each table. A mapping gives its tables their names."""
    if isinstance(facts, Mapping):
        for name, table in facts.items():
            if not _is_table(table):
                raise SoritesError("facts maps names to tables; to give one row, put its dict in a list")
            yield from _sheets(str(name), str(name), table)
        return
    if _is_frame(facts):
        given = [facts]
    elif not isinstance(facts, Iterable):
        raise _unfit(facts)
    else:
        given = list(facts)
        given = [given] if given and _is_table(given) else given
    several = sum(map(_is_table, given)) > 1
    for number, one in enumerate(given, 1):
        if isinstance(one, str | os.PathLike):
            yield os.fspath(one)
        elif isinstance(one, HeldFile):
            yield one
        elif _is_table(one):
            yield from _sheets(f"table {number}" if several else "table", "", one)
        else:
            raise _unfit(one)


def _unfit(given: object) -> SoritesError:
    return SoritesError(f"facts are paths, data frames, Arrow tables or lists of dicts, and not {type(given).__name__}")


def _is_of_pandas(given: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(given, pandas.DataFrame)


def _is_frame(given: object) -> bool:
    return hasattr(given, "__arrow_c_stream__") or _is_of_pandas(given)


def _is_table(given: object) -> bool:
    return _is_frame(given) or (isinstance(given, list | tuple) and all(isinstance(row, Mapping) for row in given))


def _sheets(label: str, title: str, table: Any) -> list[Sheet]:
    found = (
        arrow_sheets(label, title, _as_arrow(label, table)) if _is_frame(table) else record_sheets(label, title, table)
    )
    if not found:
        raise FileError(f"{label}: it holds no facts")
    return found


def _as_arrow(label: str, frame: Any) -> Any:
    import pyarrow as pa

    try:
        if not _is_of_pandas(frame):
            return pa.table(frame)
        return pa.Table.from_pandas(_with_telling_index(frame), preserve_index=False)
    except (pa.ArrowException, TypeError, ValueError, OverflowError) as error:
        raise FileError(f"{label}: it cannot be taken as a table ({'; '.join(map(str, error.args))})") from None


def _with_telling_index(frame: Any) -> Any:
    """Makes the index the first column, if it has a name or holds names. Bare numbers are only positions."""
    if any(frame.index.names) and not set(frame.index.names) & set(frame.columns):
        return frame.reset_index()
    if not any(frame.index.names) and frame.index.inferred_type == "string":
        return frame.reset_index(names="")
    return frame
