"""Gives each row its key. Rows of several tables are one thing if they share a name or an id."""

from collections.abc import Iterator, Mapping, Sequence

from sorites.english.phrases import Name
from sorites.english.text.lines import plain
from sorites.errors import FileError
from sorites.tables.cells import CellError
from sorites.tables.layout import Table


def name_key(text: str) -> str:
    """The key that the reader gives the same name in a sentence."""
    if text.isascii() and (text.isalnum() or text.replace("-", "").isalnum()):
        return text.lower()
    words = plain(text).casefold().replace(",", " ").split()
    return " ".join(word.replace(".", "") if word.endswith(".") else word for word in words).removeprefix("the ")


class Names(Mapping[str, Name]):
    """By key. They are too many to be an object each."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._texts: dict[str, str] = {}
        self.aliases: dict[str, str] = {}  # to a key, or to nothing where two rows share one
        # Tables that say what their rows are, and that name them in more ways, come first, and the others join them.
        order = sorted(range(len(tables)), key=lambda at: (not tables[at].kind, -len(tables[at].naming)))
        keys = {at: self._row_keys(tables[at], joining=at != order[0]) for at in order}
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
        noun = table.noun or "row"
        if not table.naming:
            label = f" of {table.sheet.label}" if joining else ""
            return [self.named(f"{noun} {number}{label}") for number in table.numbers]
        columns = [table.cells[place] for place in table.naming]
        firsts = columns[0] if all(columns[0]) else [next(filter(None, row), "") for row in zip(*columns, strict=True)]
        texts = [f"{noun} {one}" if one.isdigit() else one for one in firsts]
        keys = list(map(name_key, texts))
        if not all(keys):
            place, header = table.place(keys.index("")), table.header[table.naming[0]] or "first"
            raise FileError(f"{place}: its '{header}' cell is empty, so nothing names the row")
        for at, row in enumerate(zip(*columns, strict=True) if joining else ()):
            keys[at] = self._joined(table, at, list(filter(None, row))) or keys[at]
        for key, text in zip(keys, texts, strict=True):
            self._texts.setdefault(key, text)
        for column in columns:
            spellings = keys if column == texts and not joining else list(map(name_key, column))
            self._add_aliases(spellings, keys)
            if table.kind:
                self._add_aliases([one and f"{noun} {one}" for one in spellings], keys)
        return keys

    def _add_aliases(self, spellings: list[str], keys: list[str]) -> None:
        for alias, key in zip(spellings, keys, strict=True):
            if alias and self.aliases.setdefault(alias, key) != key:
                self.aliases[alias] = ""

    def _joined(self, table: Table, at: int, written: list[str]) -> str:
        """The key of the earlier table's row that is called the same, if there is one."""
        spellings = [
            name_key(f"{table.noun} {one}") if one.isdigit() and table.kind else name_key(one) for one in written
        ]
        met = [self.aliases[one] for one in sorted(spellings, key=str.isalpha) if one in self.aliases]
        if met and not any(met):
            raise FileError(f"{table.place(at)}: '{written[0]}' names more than one row of another table")
        return next(filter(None, met), "")

    def named(self, text: str) -> str:
        self._texts.setdefault(key := name_key(text), text)
        return key

    def referred(self, text: str, nouns: Sequence[str]) -> str:
        """What a cell names. An id is looked for among the rows that are one of `nouns`, and then among all."""
        key = name_key(text)
        found = next(filter(None, map(self.aliases.get, (*(f"{noun} {key}" for noun in nouns), key))), None)
        if found is None and key in self.aliases:
            raise CellError(f"'{text}' names more than one row")
        if found is None and text.isdigit() and any(alias.isdigit() for alias in self.aliases):
            raise CellError(f"no row has the id {text}")
        return found or self.named(text)
