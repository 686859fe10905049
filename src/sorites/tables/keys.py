"""Applies `--key`, by which the user says what tells the rows of a table apart."""

from collections.abc import Sequence

from sorites.errors import FileError
from sorites.tables.layout import Table
from sorites.tables.sheets import ROW_KEY
from sorites.tables.spellings import name_key
from sorites.tables.wordings import Holds

ADVICE = f"say what identifies a row with --key COLUMN or --key {ROW_KEY}"


def apply_key(table: Table) -> None:
    """Makes the first of the sheet's keys that the table has its first naming column."""
    headers = [header.casefold() for header in table.header]
    named = [headers.index(key.casefold()) for key in table.sheet.keys if key != ROW_KEY and key.casefold() in headers]
    if not named:
        table.key = ROW_KEY if ROW_KEY in table.sheet.keys else None
        return
    table.key = place = named[0]
    table.naming = list(dict.fromkeys([place, *table.naming]))
    table.columns = [column for column in table.columns if column.place != place or column.holds is Holds.FIGURE]


def check_keys(tables: Sequence[Table]) -> None:
    """Raises FileError for a key that no table has, or that does not tell its rows apart."""
    headers = {header.casefold() for table in tables for header in table.header}
    for table in tables:
        for key in table.sheet.keys:
            if key != ROW_KEY and key.casefold() not in headers:
                raise FileError(f"--key names '{key}', and no table has such a column")
        if isinstance(table.key, int):
            _check_distinct(table, table.key)


def _check_distinct(table: Table, place: int) -> None:
    advice = f"so '{table.header[place]}' cannot be the key; choose another column, or use --key {ROW_KEY}"
    first_rows: dict[str, int] = {}
    for at, cell in enumerate(table.cells[place]):
        if cell in table.empty(place):
            raise FileError(f"{table.place(at)}: its cell is empty, {advice}")
        if (first := first_rows.setdefault(name_key(cell), at)) != at:
            raise FileError(f"{table.place(at)}: '{cell}' is also in {table.place(first)}, {advice}")


def note_shared_names(table: Table) -> None:
    """Warns of rows that are taken for one thing, unless the table only lists what each thing is related to."""
    if table.key is not None or not table.naming or table.is_unique(table.naming[0]):
        return
    if all(column.holds is Holds.NAME for column in table.columns):
        return
    seen: set[str] = set()
    for cell in filter(None, table.cells[table.naming[0]]):
        if cell.casefold() in seen:
            table.notes.append(
                f"the rows that are called '{cell}' are taken to be one thing; if they are not, {ADVICE}"
            )
            return
        seen.add(cell.casefold())
