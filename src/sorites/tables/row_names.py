"""Says what each row of a table is called in answers and reasons."""

from collections.abc import Iterable, Sequence

from sorites.tables.layout import Table
from sorites.tables.sheets import ROW_KEY


def shown_names(table: Table, cells: Sequence[Sequence[str]], numbers: Sequence[int]) -> list[str]:
    """Returns the names of the rows with these `cells` and `numbers`, which are laid out and named as `table` is."""
    noun = table.noun or "row"
    if not table.naming:
        return [f"{noun} {number}" for number in numbers]
    columns = [cells[place] for place in table.naming]
    if table.key == ROW_KEY:
        noun = table.noun or table.header[table.naming[0]]
        names = [name or f"row {number}" for name, number in zip(columns[0], numbers, strict=True)]
    elif all(columns[0]):
        names = list(columns[0])
    else:
        names = [next(filter(None, row), "") for row in zip(*columns, strict=True)]
    return [f"{noun} {name}" if name.isdigit() else " ".join(name.split()) for name in names]


def with_and_without_noun(table: Table, keys: Iterable[str]) -> set[str]:
    """Returns each key as it is, and as it may also be written: a row may be called "7" or "employee 7"."""
    noun = table.noun or "row"
    return {form for key in keys for form in (key, key.removeprefix(f"{noun} "), f"{noun} {key}")}
