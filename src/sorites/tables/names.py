"""Gives each row its key. Rows of several tables are one thing if they share a name or an id."""

from collections.abc import Iterator, Mapping, Sequence

from sorites.english.phrases import Name
from sorites.errors import FileError
from sorites.tables.cells import some
from sorites.tables.layout import Table
from sorites.tables.row_names import shown_names
from sorites.tables.sheets import ROW_KEY
from sorites.tables.spellings import by_loose_key, loose_key, name_key


def _precedence(table: Table) -> tuple[bool, bool, int]:
    """Ranks first the tables that say what their rows are, and that name them in more ways. The others join them."""
    return table.key != ROW_KEY, not table.noun, -len(table.naming)


class Names(Mapping[str, Name]):
    """The names of the rows, by key. They are too many to keep as an object each."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._texts: dict[str, str] = {}
        self.aliases: dict[str, str] = {}  # to a key, or to nothing where two rows share one
        self._earlier: list[Table] = []
        self._loose: dict[str, str] | None = None  # the aliases by their loose keys, once one is needed
        order = sorted(range(len(tables)), key=lambda at: _precedence(tables[at]))
        keys = {}
        for at in order:
            keys[at] = self._row_keys(tables[at], joining=at != order[0])
            self._earlier.append(tables[at])
            self._loose = None
        self.row_keys = [keys[at] for at in range(len(tables))]

    def __getitem__(self, key: str) -> Name:
        return Name(key, " ".join(self._texts[key].split()), proper=True)

    def __contains__(self, key: object) -> bool:
        return key in self._texts

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def _row_keys(self, table: Table, joining: bool) -> list[str]:
        """Returns the key of each row. If `joining`, a row may be one that an earlier table has."""
        noun = table.noun or "row"
        if table.key == ROW_KEY and table.naming:
            return self._numbered_keys(table)
        if not table.naming:
            label = f" of {table.sheet.label}" if joining else ""
            if joining and self._adds_to_earlier(table):
                table.notes.append("no column names its rows, so they join no other table; call one 'name' or 'id'")
            return [self.named(f"{noun} {number}{label}") for number in table.numbers]
        columns = [table.cells[place] for place in table.naming]
        texts = shown_names(table, table.cells, table.numbers)
        keys = list(map(name_key, texts))
        if not all(keys):
            place, header = table.place(keys.index("")), table.header[table.naming[0]] or "first"
            raise FileError(f"{place}: its '{header}' cell is empty, so nothing names the row")
        if joining:
            self._join(table, columns if table.key is None else columns[:1], keys)
            self._note_listed_again(table, keys)
        for key, text in zip(keys, texts, strict=True):
            self._texts.setdefault(key, text)
        for column in columns:
            spellings = keys if column == texts and not joining else list(map(name_key, column))
            self._add_column_aliases(table, spellings, keys)
        return keys

    def _numbered_keys(self, table: Table) -> list[str]:
        """Makes each row a thing of its own. It is still shown by its name, and found by it if no other has it."""
        keys = [f"row {number}" for number in table.numbers]
        columns = [table.cells[place] for place in table.naming]
        self._texts.update(zip(keys, shown_names(table, table.cells, table.numbers), strict=True))
        for column in columns:
            self._add_column_aliases(table, list(map(name_key, column)), keys)
        return keys

    def _add_column_aliases(self, table: Table, spellings: list[str], keys: list[str]) -> None:
        self._add_aliases(spellings, keys)
        if table.noun:
            self._add_aliases([one and f"{table.noun} {one}" for one in spellings], keys)

    def _add_aliases(self, spellings: list[str], keys: list[str]) -> None:
        for alias, key in zip(spellings, keys, strict=True):
            if alias and self.aliases.setdefault(alias, key) != key:
                self.aliases[alias] = ""

    def _join(self, table: Table, columns: list[list[str]], keys: list[str]) -> None:
        """Gives each row that an earlier table has the key that it has there."""
        found = [list(map(self.aliases.get, self._spellings(table, column))) for column in columns]
        if all(found[0]) and all(one == found[0] for one in found):  # Every column agrees on every row, as is usual.
            keys[:] = filter(None, found[0])
            return
        apart = {}
        for at, row in enumerate(zip(*columns, strict=True)):
            written = list(filter(None, row))
            if key := self._joined(table, at, written):
                keys[at] = key
            else:
                apart[at] = written
        if apart and self._adds_to_earlier(table):
            self._join_nearly(table, apart, keys)

    def _note_listed_again(self, table: Table, keys: list[str]) -> None:
        """Notes the rows that a table with the same headers has too, as two branches may each have an employee 1."""
        if self._twin(table) is None or table.key is not None:
            return
        if again := [f"'{self._texts[key]}'" for key in dict.fromkeys(keys) if key in self._texts]:
            table.notes.append(f"these are taken to be the same as in an earlier table like it: {some(again)}")

    def _twin(self, table: Table) -> Table | None:
        """Returns the first earlier table that has the same headers, or None."""
        header = set(map(str.casefold, table.header))
        return next((other for other in self._earlier if header == set(map(str.casefold, other.header))), None)

    def _adds_to_earlier(self, table: Table) -> bool:
        """Returns whether `table` says more about earlier rows, rather than listing further things."""
        if self._twin(table) is not None:
            return False
        is_new_kind = bool(table.noun) and all(other.noun not in ("", table.noun) for other in self._earlier)
        return not (is_new_kind and table.columns)

    def _join_nearly(self, table: Table, apart: Mapping[int, list[str]], keys: list[str]) -> None:
        """Joins the rows `apart` to any that differ only in spelling, and notes both these and the rest."""
        taken = {key for at, key in enumerate(keys) if at not in apart}
        near: dict[str, None] = {}
        alone: dict[str, None] = {}
        for at, written in apart.items():
            key = next(filter(None, (self.nearly(one, [table.noun]) for one in written)), None)
            if key is None or key in taken:
                alone[f"'{written[0]}'"] = None
            else:
                keys[at] = key
                near[f"'{written[0]}' for '{self._texts[key]}'"] = None
        if near:
            table.notes.append(f"another spelling is taken as the same row: {some(list(near))}")
        if alone:
            others = " or ".join(other.sheet.label for other in self._earlier[:3])
            table.notes.append(f"these join no row of {others}, and are taken as other things: {some(list(alone))}")

    def _spellings(self, table: Table, written: list[str]) -> list[str]:
        """Returns the alias that each of the naming cells `written` would be. A number is an id among its own kind."""
        return [name_key(f"{table.noun} {one}" if one.isdigit() and table.noun else one) for one in written]

    def _joined(self, table: Table, at: int, written: list[str]) -> str:
        """Returns the key of the earlier table's row that is called the same, or "" if there is none."""
        spellings = self._spellings(table, written)
        met = [self.aliases[one] for one in sorted(spellings, key=str.isalpha) if one in self.aliases]
        if met and not any(met):
            raise FileError(f"{table.place(at)}: '{written[0]}' names more than one row of another table")
        return next(filter(None, met), "")

    def named(self, text: str) -> str:
        """Adds the name `text` if it is new, and returns its key."""
        key = name_key(text)
        self._texts.setdefault(key, text)
        return key

    def part(self, key: str, noun: str) -> str:
        """Adds a name such as "Ann's co-signer" for an object nested in the row `key`, and returns its key."""
        self._texts.setdefault(part := f"{key}'s {noun}", f"{self._texts[key]}'s {noun}")
        return part

    def row(self, key: str, nouns: Sequence[str]) -> str | None:
        """Returns the key of the row that is called `key`, or None. It is sought first among the `nouns`."""
        for noun in nouns:
            if found := self.aliases.get(f"{noun} {key}"):
                return found
        return self.aliases.get(key) or None

    def nearly(self, text: str, nouns: Sequence[str]) -> str | None:
        """Returns the key of the one row that `text` is another spelling of, or None."""
        if self._loose is None:
            self._loose = by_loose_key(self.aliases.items())
        spellings = (*(f"{noun} {text}" for noun in nouns if noun), text)
        return next(filter(None, (self._loose.get(loose_key(one)) for one in spellings)), None)
