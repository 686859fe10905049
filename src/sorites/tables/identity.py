"""Checks that rows which are taken for one thing do not have two names, two ids or two email addresses."""

from collections.abc import Iterator, Sequence

from sorites.errors import FileError
from sorites.tables import cells
from sorites.tables.columns import IDENTIFYING
from sorites.tables.keys import ADVICE
from sorites.tables.layout import Table
from sorites.tables.spellings import loose_key
from sorites.tables.wordings import content, plain_words

_Identifier = tuple[Table, int, Sequence[str]]  # a table, the place of a column, and the keys of its rows

_NAME, _EMAIL = "name", "email"
_OWN = frozenset({"address", "e", "email", "mail"})


def check_identities(tables: Sequence[Table], row_keys: Sequence[Sequence[str]]) -> None:
    """Raises FileError if rows of two tables are joined and surely differ. Notes any lesser difference."""
    by_sort: dict[str, list[_Identifier]] = {}
    for table, keys in zip(tables, row_keys, strict=True):
        for sort, place in dict(_identifiers(table)).items():
            by_sort.setdefault(sort, []).append((table, place, keys))
    for sort, columns in by_sort.items():
        if not _agree(columns):
            _report(sort, columns)


def _agree(columns: Sequence[_Identifier]) -> bool:
    """Returns whether each thing has the very same cell throughout, as in nearly all tables. This is the quick test."""
    last: dict[str, str] = {}
    for table, place, keys in columns:
        last.update(zip(keys, table.cells[place], strict=True))
    return all(list(map(last.get, keys)) == table.cells[place] for table, place, keys in columns)


def _report(sort: str, columns: Sequence[_Identifier]) -> None:
    earlier: dict[str, tuple[str, Table, int]] = {}
    for table, place, keys in columns:
        notes = []
        for at, (key, cell) in enumerate(zip(keys, table.cells[place], strict=True)):
            if cell.casefold() in cells.UNKNOWN_CELLS:
                continue
            first, other, other_at = earlier.setdefault(key, (cell, table, at))
            if first == cell or loose_key(first) == loose_key(cell):
                continue
            clash = f"{other.place(other_at)}, but its '{table.header[place]}' is '{cell}' here and '{first}' there"
            if _surely_differ(sort, (table, cell), (other, first)):
                raise FileError(f"{table.place(at)}: it would be one thing with {clash}; correct one, or {ADVICE}")
            notes.append(f"{table.sheet.row_word} {table.numbers[at]} is taken to be one thing with {clash}")
        if notes:
            more = f" (and so for {len(notes) - 1:,} more)" if len(notes) > 1 else ""
            table.notes.append(f"{notes[0]}{more}; if they are two, {ADVICE}")


def _identifiers(table: Table) -> Iterator[tuple[str, int]]:
    """Yields each column that tells who a row is, after its sort. Only columns of one sort are compared."""
    for place, header in enumerate(table.header):
        if place in table.naming:
            words = content(header) & IDENTIFYING - {"full", "person", "entity"}
            if not words:
                words = frozenset(["id" if any(map(str.isdigit, "".join(table.values(place)[:1]))) else _NAME])
            yield _NAME if _NAME in words else "id" if words & {"id", "no", "number"} else min(words), place
        elif "mail" in header.casefold() and set(plain_words(header)) <= _OWN | content(table.noun):
            yield _EMAIL, place


def _surely_differ(sort: str, one: tuple[Table, str], other: tuple[Table, str]) -> bool:
    """Returns False where one thing may well have both, as with "A. Lee" and "Ann Lee", or two kinds of id."""
    (table, cell), (other_table, other_cell) = one, other
    if table is other_table or table.key is not None or sort == _EMAIL:
        return False
    if sort == _NAME:
        shorter, longer = sorted(
            (loose_key(cell).split(), loose_key(other_cell).split()), key=lambda x: len("".join(x))
        )
        return not all(any(word.startswith(start) for word in longer) for start in shorter)
    return not (table.noun and other_table.noun and table.noun != other_table.noun)
