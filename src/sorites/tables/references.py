"""Reads a column whose cells name things: other rows, or values such as "French" that a rule names."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

from sorites.tables import cells
from sorites.tables.columns import Column
from sorites.tables.layout import Table
from sorites.tables.names import Names
from sorites.tables.spellings import by_loose_key, loose_key, may_abbreviate, name_key
from sorites.tables.wordings import content

_NOTHING = frozenset(["0", "n", "false", "zero", "clean", "clear", "never", "negative", "nka", "nkda", "not any"])
_DENIALS = frozenset(["no", "not", "non", "none", "never", "without", "except"])
_EMPHASIS = content("known current previous prior other outstanding recorded reported declared on record file to date")
_WORD = re.compile(r"[^\W_]+")
_SAMPLED = 200


class References:
    """Turns the cells of one column into keys, and keeps what the user should be told about them.

    The rules seek the names `sought` in this column, and mention all of `mentioned` somewhere. An id is looked up first
    among the rows that are one of `nouns`. If `expects_rows`, the rules ask what only another row could say.
    """

    def __init__(
        self,
        table: Table,
        column: Column,
        names: Names,
        nouns: Sequence[str],
        sought: Collection[str],
        mentioned: Collection[str],
        expects_rows: bool,
    ) -> None:
        self._table, self._column, self._names, self._nouns = table, column, names, nouns
        self._sought, self._mentioned = sought, mentioned
        self._sought_in_order = sorted(sought)
        self._expects_rows = expects_rows
        self._near: list[str] = []
        self._lists: list[str] = []
        self._doubtful: list[str] = []
        self._dangling: list[str] = []
        self._abbreviated: list[str] = []

    def keys(self, cell: str) -> list[str]:
        """Returns the key of each thing that `cell` names. Raises CellError for an id that no row has."""
        if (key := self._exact(cell)) is not None:
            return [key]
        return [key for item in cells.items(cell) for key in self._item(item)]

    def _exact(self, text: str) -> str | None:
        key = name_key(text)
        if text.casefold() in cells.NONE_CELLS and key not in self._sought:
            return None
        if (row := self._names.row(key, self._nouns)) is not None:
            return row
        if key in self._names.aliases:
            raise cells.CellError(f"'{text}' names more than one row")
        return self._names.named(text) if key in self._mentioned else None

    def _known(self, text: str) -> str | None:
        """Returns the key of the row or the rulebook's name that `text` is, in whatever spelling, or None."""
        if (key := self._exact(text)) is not None or not (self._sought or self._names_rows):
            return key
        key = self._loosely_sought.get(loose_key(text))
        if not key and self._names_rows:
            key = self._names.nearly(text, self._nouns)
        if key:
            self._near.append(f"'{text}' for '{self._names[key].text if key in self._names else key}'")
        return key or None

    def _item(self, item: str) -> list[str]:
        if (key := self._known(item)) is not None:
            return [key]
        if self._says_none(item):
            return []
        parts = cells.parts(item)
        if len(parts) > 1 and any(known := list(map(self._known, parts))) and not self._denies(item):
            self._lists.append(f"'{item}'")
            return [key or self._other(part) for key, part in zip(known, parts, strict=True)]
        return [self._other(item)]

    def _other(self, text: str) -> str:
        """Returns the key of a name that nothing else has."""
        if re.fullmatch(r"\d+(\.0+)?", text) and self._has_ids:
            raise cells.CellError(f"no row has the id {text}")
        key = self._names.named(text)
        if not key.isalnum():
            spaced = f" {' '.join(_WORD.findall(key))} "
            is_had = self._column.wordings[0].indirect and self._denies(text)
            if is_had or any(f" {name} " in spaced for name in self._sought):
                self._doubtful.append(f"'{text}'")
        for name in self._sought_in_order:
            # A key has lost its capitals, so only the shortest are taken for abbreviations.
            if may_abbreviate(text, name) or (len(name) == 2 and may_abbreviate(name.upper(), text)):
                self._abbreviated.append(f"'{text}' and '{name.upper() if len(name) == 2 else name.title()}'")
        if self._names_rows and not self._is_described:
            self._dangling.append(f"'{text}'")
        return key

    def _says_none(self, item: str) -> bool:
        """Returns whether `item` is such as "no known allergies", under "allergy"."""
        wording, folded = self._column.wordings[0], item.casefold()
        if folded in _NOTHING:
            return wording.indirect
        first, _, rest = folded.partition(" ")
        if first == "never":
            return wording.indirect
        if first not in ("no", "none", "nil", "nothing", "zero", "0", "without"):
            return False
        return first == "none" or content(rest) <= wording.words | content(self._column.header) | _EMPHASIS

    def _denies(self, text: str) -> bool:
        return not _DENIALS.isdisjoint(_WORD.findall(text.casefold()))

    @cached_property
    def _loosely_sought(self) -> dict[str, str]:
        return by_loose_key((name, self._names.aliases.get(name) or name) for name in self._sought)

    @cached_property
    def _has_ids(self) -> bool:
        return any(alias.isdigit() for alias in self._names.aliases)

    @cached_property
    def _is_described(self) -> bool:
        """Whether the cells also say what kind of thing each is, as "pay stub" does, and so need name no row."""
        return sum(one.place == self._column.place and bool(one.wordings) for one in self._table.columns) > 1

    @cached_property
    def _names_rows(self) -> bool:
        """Whether the column is meant to name rows, because a rule asks more about them or some cells do name one."""
        sample = self._table.values(self._column.place)[:_SAMPLED]
        return self._expects_rows or any(
            name_key(cell) in self._names.aliases or (cell[0].isdigit() and self._has_ids) for cell in sample
        )

    def notes(self) -> list[str]:
        kinds = [
            (self._near, "another spelling is taken as the same name: {}"),
            (self._lists, "these are taken as lists: {}"),
            (self._doubtful, "each of these is taken whole, as one name: {}; part the items of a list with semicolons"),
            (self._abbreviated, "these are kept apart, though one may be short for the other: {}"),
            (self._dangling, "these name no row, so nothing is known about them: {}"),
        ]
        return [f"under '{self._column.header}', {text.format(cells.some(found))}" for found, text in kinds if found]
