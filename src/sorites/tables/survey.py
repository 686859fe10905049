"""Goes once through a large table, and picks the few rows that show every kind of cell which it has.

A rulebook that is read with those rows matches the columns, and links the wordings, as it would with them all.
"""

import re
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Sequence
from itertools import compress, repeat
from operator import itemgetter
from typing import Any

import numpy as np

from sorites.errors import NotIndependentError
from sorites.tables.cells import UNKNOWN_CELLS
from sorites.tables.figures import may_be_fractions
from sorites.tables.forms import form_of, holds_ages
from sorites.tables.layout import Table, table_of
from sorites.tables.row_names import with_and_without_noun
from sorites.tables.sheets import ROW_KEY, Sheet
from sorites.tables.spellings import loose_key, name_key
from sorites.tables.wordings import Holds

HEAD = 60  # rows at the top, which always have the header among them

_PART = 25_000  # rows that are held as text at once
_MOST_KINDS = 2000  # of the cells of a column that rules use
_SAMPLED = 200  # distinct cells of any other column, which is as many as are looked at to tell what it holds


def part_of(sheet: Sheet, head: Table, start: int, stop: int) -> Table:
    """Returns the rows of `sheet` from `start` to `stop`, laid out as `head` is."""
    part = table_of(sheet, head.written, sheet.rows[start:stop], sheet.numbers[start:stop])
    if part.header != head.header:
        raise NotIndependentError("some of its cells hold JSON objects")
    return part


class _Kinds:
    """Finds the first row with each kind of cell in one column, until there are more than `most` kinds."""

    def __init__(self, most: int, kind_of: Callable[[str], Hashable] | None) -> None:
        self._most, self._kind_of = most, kind_of
        self.first_rows: dict[Hashable, int] = {}
        self.is_complete = True

    def note(self, cells: Sequence[str], numbers: Sequence[int]) -> None:
        if not self.is_complete:
            return
        new = sorted(self.rows_in(cells, numbers, self.first_rows).items(), key=itemgetter(1))
        room = self._most - len(self.first_rows)
        self.is_complete = len(new) <= room
        self.first_rows.update(new[:room])

    def rows_in(self, cells: Sequence[str], numbers: Sequence[int], known: Container[Hashable]) -> dict[Hashable, int]:
        """Returns the number of the first row of each kind that is not `known`."""
        distinct = dict.fromkeys(cells)
        # Going backwards leaves each kind with the first cell that has it.
        kinds = map(self._kind_of, reversed(distinct)) if self._kind_of else reversed(distinct)
        first_cells = dict(zip(kinds, reversed(distinct), strict=True))
        if not (new := [kind for kind in first_cells if kind not in known]):
            return {}
        first_rows = dict(zip(reversed(cells), reversed(numbers), strict=True))
        return {kind: first_rows[first_cells[kind]] for kind in new}


class Survey:
    """Surveys `sheet`, whose first rows are laid out and matched to the rules in `head`."""

    def __init__(self, sheet: Sheet, head: Table) -> None:
        if not head.numbers:
            raise NotIndependentError("its first rows hold nothing to decide")
        self._sheet, self._head = sheet, head
        self._kinds = {place: self._kinds_for(place) for place in range(len(head.header)) if place not in head.naming}
        self._shown = set(sheet.numbers[:HEAD])
        numbers, keys = [], {place: list[Any]() for place in head.naming}
        for part in self._parts():
            self._note(part)
            numbers.append(np.array(part.numbers, np.int64))
            for place, hashes in keys.items():
                hashes.append(_hashes(self._bare(map(name_key, part.cells[place]))))
        self.numbers = np.concatenate(numbers)  # of the rows that are no note, total or blank
        self._keys = {place: np.concatenate(hashes) for place, hashes in keys.items()}
        self._loose_keys: list[Any] = []
        self._repeating = {place for place, hashes in self._keys.items() if self._shows_repeat(hashes)}
        self._shown.update(number for kinds in self._kinds.values() for number in kinds.first_rows.values())

    def _kinds_for(self, place: int) -> _Kinds:
        own = [column for column in self._head.columns if column.place == place]
        if not (figures := [column for column in own if column.holds is Holds.FIGURE]):
            return _Kinds(_MOST_KINDS if own or place in self._head.categorical else _SAMPLED, None)
        is_age, stored = holds_ages(figures[0]), self._head.stored(place)
        if is_age or stored:
            return _Kinds(_MOST_KINDS, lambda cell: (form_of(cell, is_age), cell in stored))
        return _Kinds(_MOST_KINDS, form_of)

    def _bare(self, keys: Iterable[str]) -> Iterable[str]:
        """A row called "7" and one called "employee 7" are one."""
        return map(str.removeprefix, keys, repeat(f"{self._head.noun or 'row'} "))

    def _parts(self) -> Iterator[Table]:
        for start in range(self._head.written.last + 1, len(self._sheet.rows), _PART):
            part = part_of(self._sheet, self._head, start, start + _PART)
            if part.notes:  # The rows that are left out are shown, so that the user is told of them.
                self._shown.update(set(self._sheet.numbers[start : start + _PART]).difference(part.numbers))
            yield part

    def _note(self, part: Table) -> None:
        for place, kinds in self._kinds.items():
            kinds.note(part.cells[place], part.numbers)
        self._check_complete(self._head)
        for column in (part.cells[place] for place in self._head.naming):
            for marker in UNKNOWN_CELLS.intersection(map(str.casefold, column)):
                self._shown.add(part.numbers[list(map(str.casefold, column)).index(marker)])

    def _shows_repeat(self, hashes: Any) -> bool:
        """Returns whether two rows have one name, and then shows two that do."""
        ordered = np.sort(hashes)
        if not len(repeated := ordered[1:][ordered[1:] == ordered[:-1]]):
            return False
        self._shown.update(self.numbers[hashes == repeated[0]][:2].tolist())
        return True

    def sheet(self, named: Collection[int]) -> Sheet:
        """Returns the sheet of the rows that were picked, and those with the `named` numbers."""
        numbers = sorted({*self._shown, *named, *self._stand_ins(named)})
        return self._sheet.with_rows({number: self._sheet.rows[number - self._sheet.first] for number in numbers})

    def _stand_ins(self, named: Collection[int]) -> list[int]:
        """Returns another row for each kind that a named one shows, since a sentence may say more about that one."""
        shown = {
            place: {kind for kind, number in kinds.first_rows.items() if number not in named}
            for place, kinds in self._kinds.items()
            if kinds.is_complete
        }
        found: list[int] = []
        parts = self._parts()
        while lacking := [place for place, known in shown.items() if len(known) < len(self._kinds[place].first_rows)]:
            if (part := next(parts, None)) is None:
                break
            unnamed = [number not in named for number in part.numbers]
            for place in lacking:
                cells, numbers = list(compress(part.cells[place], unnamed)), list(compress(part.numbers, unnamed))
                rows = self._kinds[place].rows_in(cells, numbers, shown[place])
                shown[place].update(rows)
                found += rows.values()
        return found

    def check(self, table: Table) -> None:
        """Raises NotIndependentError unless `table`, which was made from these rows, stands for the whole."""
        if table.written != self._head.written or not set(table.naming) <= set(self._head.naming):
            raise NotIndependentError("its first rows do not show how it is laid out")
        naming = table.naming[:1] if table.key != ROW_KEY else []
        if any(place in self._repeating or not table.is_unique(place) for place in naming):
            raise NotIndependentError("some of its rows share a name, and so are one thing")
        figures = {column.place for column in table.columns if column.holds is Holds.FIGURE}
        if any(column.holds is Holds.FIGURE and column.place not in figures for column in self._head.columns):
            raise NotIndependentError("its first rows do not show which columns hold figures")
        self._check_complete(table)
        for place, reader in table.readers.items():
            if reader.holds_percentages and any(may_be_fractions([cell]) for cell in table.values(place)):
                cells = {cell for part in self._parts() for cell in part.cells[place]} - table.empty(place)
                if may_be_fractions(cells):
                    raise NotIndependentError(f"the figures under '{table.header[place]}' may be fractions")

    def _check_complete(self, table: Table) -> None:
        for place in sorted({column.place for column in table.columns} | table.categorical.difference(table.naming)):
            if place not in self._kinds or not self._kinds[place].is_complete:
                raise NotIndependentError(f"the column '{table.header[place]}' names too many different things")

    def rows_called(self, table: Table, keys: Collection[str], loosely: Collection[str] = ()) -> set[int]:
        """Returns the numbers of the rows that may have one of the `keys`, or another spelling of one of `loosely`.

        `table` was made from these rows, and shows how they are named.
        """
        found = _among(self.numbers, self._keys.values(), self._bare(with_and_without_noun(table, keys)))
        if loosely:
            found |= _among(self.numbers, self._loose_hashes(), map(loose_key, with_and_without_noun(table, loosely)))
        if not table.naming or table.key == ROW_KEY:
            numbered = (re.fullmatch(rf"(?:row|{re.escape(table.noun)}) (\d{{1,15}})", key) for key in keys)
            found.update(self.numbers[np.isin(self.numbers, [int(one[1]) for one in numbered if one])].tolist())
        return found

    def _loose_hashes(self) -> list[Any]:
        if not self._loose_keys:
            parts = [[_hashes(map(loose_key, part.cells[place])) for place in self._keys] for part in self._parts()]
            self._loose_keys = list(map(np.concatenate, zip(*parts, strict=True)))
        return self._loose_keys


def _hashes(keys: Iterable[str]) -> Any:
    return np.fromiter(map(hash, keys), np.int64)


def _among(numbers: Any, columns: Iterable[Any], keys: Iterable[str]) -> set[int]:
    sought = _hashes(keys)
    return {number for hashes in columns for number in numbers[np.isin(hashes, sought)].tolist()}
