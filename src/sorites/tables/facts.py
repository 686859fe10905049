"""Turns the rows of tables into facts. An empty cell gives a claim that is neither true nor false."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, count, filterfalse, repeat
from typing import TypeVar

from sorites.english.patterns import being_a
from sorites.english.phrases import AGE, Vocabulary
from sorites.english.resolve.evidence import Seen, Sign
from sorites.english.writer import Writer
from sorites.errors import FileError, LimitError
from sorites.logic import (
    UNKNOWN_VALUE,
    Constant,
    EmptyCell,
    FromCell,
    FromLink,
    Literal,
    Positive,
    Predicate,
    Rule,
    Unknown,
    Value,
    Variable,
)
from sorites.logic.facts import Facts
from sorites.tables import cells
from sorites.tables.columns import IDENTIFYING, Column
from sorites.tables.figures import Figures, decimal_mark
from sorites.tables.identity import check_identities
from sorites.tables.keys import ADVICE
from sorites.tables.layout import Table
from sorites.tables.names import Names
from sorites.tables.records import Records, Rows
from sorites.tables.references import References
from sorites.tables.wordings import CELL, ROW, ColumnWording, Holds, asked_of_cell, content, sought_names

Said = TypeVar("Said", Constant, Literal)  # by a cell: a term for the column's wording, or a whole claim
Limits = Mapping[tuple[str, int], Sequence[Value]]  # by predicate and argument, the values that rules compare it with

_UNKNOWN_NAME = "an unknown one"
_EMPTY_CELL = FromLink("empty cell")
_LISTED_NAMES = 50  # With more, one rule says that an empty cell may name anything, in place of a rule for each name.
MAX_UNKNOWN_PAIRS = 2_000_000  # an empty cell that could hold a name stands for each name that it might be


def signs(tables: Sequence[Table], vocabulary: Vocabulary) -> frozenset[Sign]:
    """Returns what the tables state, for the reader to choose among a sentence's meanings."""
    columns = [column for table in tables for column in table.columns]
    phrases = [vocabulary.phrase(one.literal.predicate) for column in columns for one in column.wordings]
    keys = {table.kind for table in tables if table.kind} | {phrase.key for phrase in phrases}
    keys |= {phrase.shape for phrase in phrases} - {"have"}
    return frozenset((seen, key) for key in keys for seen in (Seen.STATED, Seen.PREDICATE))


class Loader:
    """Reads the cells of tables whose columns have been matched to a rulebook."""

    def __init__(self, tables: Sequence[Table], rules: Sequence[Rule], vocabulary: Vocabulary, limits: Limits) -> None:
        self._tables = tables
        self._rules = rules
        self._vocabulary = vocabulary
        self._limits = limits
        self._names = Names(tables)
        self._facts = Facts()
        self._unknowns: list[Unknown] = []
        self._said: dict[Literal, dict[str, tuple[Sequence[Constant | Literal], Table, int]]] = {}
        # Only then can two cells say different things of one row. So far, every name is a row's.
        self._rows_recur = sum(map(len, self._names.row_keys)) > len(self._names)
        if self._rows_recur:
            check_identities(tables, self._names.row_keys)

    def records(self, first: int) -> Records:
        """Returns all that the tables say. Their rows are numbered from `first`, after the sentences."""
        runs = []
        for table, keys in zip(self._tables, self._names.row_keys, strict=True):
            rows = Rows(keys, first, table.kind, f"{table.sheet.label}, {table.sheet.row_word}", table.numbers)
            runs.append(rows)
            self._add_table(table, rows)
            first += len(keys)
        samples = [rule for rule in self._facts.samples(1) if not isinstance(rule.head.predicate, EmptyCell)]
        unsure = {one.rule.head.predicate: one.rule.head for one in self._unknowns}
        samples += [Rule(head, (), FromCell(first - 1, None)) for head in unsure.values()]
        entries = [self._vocabulary.phrase(rule.head.predicate) for rule in samples]
        names, stated = self._names, signs(self._tables, self._vocabulary)
        return Records(runs, self._facts, self._unknowns, samples, entries, names, names.aliases, stated)

    def _add_table(self, table: Table, rows: Rows) -> None:
        if table.noun and rows.keys:
            self._vocabulary.add(being_a(table.noun))
            numbers = range(rows.first, rows.first + len(rows.keys))
            self._state(Literal(table.kind, (ROW,)), {ROW: rows.keys}, numbers, None)
        figures = (_typed_cells(table, column.place) for column in table.columns if column.holds is Holds.FIGURE)
        mark = decimal_mark(chain.from_iterable(figures), table.sheet.delimiter)
        objects: dict[int, Rows] = {}
        for column in table.columns:
            if column.holds is Holds.OBJECT:
                objects[column.place] = self._add_objects(table, column, rows)
                continue
            if column.tells_blanks:
                self._add_blanks(table, column, rows)
                continue
            its_table, its_rows = table, rows
            if column.holder is not None:
                its_table, its_rows = table.where_present(column.place, column.holder), objects[column.holder]
            self._add_column(its_table, column, its_rows, mark)
            self._add_empty_cells(its_table, column, its_rows)

    def _add_objects(self, table: Table, column: Column, rows: Rows) -> Rows:
        """Relates each row to its nested object, and returns `rows` with the objects' keys in place of their own."""
        written, noun = table.cells[column.place], column.wordings[0].noun
        pairs = zip(rows.keys, written, strict=True)
        keys = ["" if cell == "false" else self._names.part(key, noun) for key, cell in pairs]
        sure = [at for at, cell in enumerate(written) if cell == "true"]
        filling = {ROW: [rows.keys[at] for at in sure], CELL: [keys[at] for at in sure]}
        for wording in column.wordings:
            if sure:
                self._state(wording.literal, filling, [rows.first + at for at in sure], column.header)
            blank = Literal(EmptyCell(column.header, wording.literal.predicate), (ROW,))
            self._state_claims(dict.fromkeys(table.empty(column.place), (blank,)), written, rows, column.header)
            for row, key in ((rows.keys[at], keys[at]) for at, cell in enumerate(written) if not cell):
                head = wording.literal.pattern({ROW: row, CELL: key})
                self._unknowns.append(Unknown(Rule(head, (Positive(blank.at((row,))),), _EMPTY_CELL)))
        return rows._replace(keys=keys)

    def _add_blanks(self, table: Table, column: Column, rows: Rows) -> None:
        written, empty, blank = table.cells[column.place], table.empty(column.place), column.wordings[0].literal
        claims = {cell: (blank if cell in empty else blank.complement(),) for cell in set(written)}
        self._state_claims(claims, written, rows, column.header)

    def _add_column(self, table: Table, column: Column, rows: Rows, mark: str) -> None:
        written = table.cells[column.place]
        if column.holds is Holds.NAME:
            kinds = self._ungiven_kinds(column)
            references = self._references(table, column, kinds)
            terms = self._read(table, column, rows, references.keys)
            self._state_terms(column, list(map(terms.get, written, repeat(()))), rows)
            table.notes += references.notes()
            self._state_kinds(table, column, rows, terms, kinds)
        elif column.holds is Holds.FIGURE:
            table.readers[column.place] = figures = self._figures(table, column, mark)
            terms = self._read(table, column, rows, figures.terms)
            self._state_terms(column, list(map(terms.get, written, repeat(()))), rows)
        else:
            self._state_claims(self._read(table, column, rows, _claim_reader(column)), written, rows, column.header)

    def _add_empty_cells(self, table: Table, column: Column, rows: Rows) -> None:
        """States which cells of `column` are empty, and makes unknown whatever each might have said."""
        written, empty = table.cells[column.place], table.empty(column.place)
        if not empty:
            return
        blank = [Literal(EmptyCell(column.header, one.literal.predicate), (ROW,)) for one in column.wordings]
        self._state_claims(dict.fromkeys(empty, blank), written, rows, column.header)
        blanks = sum(map(empty.__contains__, written))
        for wording, literal in dict(zip(column.wordings, blank, strict=True)).items():
            for head in self._possible(table, column, wording, blanks):
                self._unknowns.append(Unknown(Rule(head, (Positive(literal),), _EMPTY_CELL)))

    def _read(
        self, table: Table, column: Column, rows: Rows, read: Callable[[str], Sequence[Said]]
    ) -> dict[str, Sequence[Said]]:
        """Returns what each distinct cell of `column` says. Raises FileError for one that cannot be read."""
        said: dict[str, Sequence[Said]] = {}
        for cell in table.values(column.place):
            try:
                said[cell] = read(cell)
            except cells.CellError as error:
                place = table.place(table.cells[column.place].index(cell))
                raise FileError(f"{place}, column '{column.header}': {error}") from None
        if column.holds in (Holds.TRUTH, Holds.FIGURE):
            self._refuse_clashes(table, column, rows.keys, said)
        return said

    def _state_claims(
        self, claims: Mapping[str, Sequence[Literal]], written: list[str], rows: Rows, header: str
    ) -> None:
        """States of each row the `claims` that its cell makes."""
        keys: defaultdict[str, list[str]] = defaultdict(list)
        numbers: defaultdict[str, list[int]] = defaultdict(list)
        for cell, key, number in zip(written, rows.keys, count(rows.first)):
            keys[cell].append(key)
            numbers[cell].append(number)
        for cell, literals in claims.items():
            for literal in literals:
                self._state(literal, {ROW: keys[cell]}, numbers[cell], header)

    def _state_terms(self, column: Column, terms: list[Sequence[Constant]], rows: Rows) -> None:
        """States the column's wording of each row, once for each of the row's `terms`."""
        keys = rows.keys
        numbers = list(range(rows.first, rows.first + len(terms)))
        counts = list(map(len, terms))
        if set(counts) != {1}:
            keys = list(chain.from_iterable(map(repeat, keys, counts)))
            numbers = list(chain.from_iterable(map(repeat, numbers, counts)))
        filling = {ROW: keys, CELL: list(chain.from_iterable(terms))}
        self._state(column.wordings[0].literal, filling, numbers, column.header)

    def _state(
        self,
        literal: Literal,
        filling: Mapping[Variable, Sequence[Constant]],
        numbers: Sequence[int],
        header: str | None,
    ) -> None:
        terms = [filling[term] if isinstance(term, Variable) else repeat(term, len(numbers)) for term in literal.args]
        self._facts.add(literal.signature, terms, numbers, header)

    def _refuse_clashes(
        self, table: Table, column: Column, keys: Sequence[str], known: Mapping[str, Sequence[Said]]
    ) -> None:
        """Raises FileError if two cells say different things of one row."""
        literal = column.wordings[0].literal
        columns = [other for other_table in self._tables for other in other_table.columns]
        alike = [other for other in columns if other.wordings and other.wordings[0].literal == literal]
        if not self._rows_recur and len(alike) == 1:
            return
        earlier = self._said.setdefault(literal, {})
        for at, (cell, key) in enumerate(zip(table.cells[column.place], keys, strict=True)):
            if (said := known.get(cell)) is None:
                continue
            first_said, first_table, first_at = earlier.setdefault(key, (said, table, at))
            if first_said is not said and list(map(_unspelt, first_said)) != list(map(_unspelt, said)):
                if first_table is table and first_at == at:
                    raise FileError(f"{table.place(at)}: {_two_columns(table, column)}, and their cells differ")
                raise FileError(
                    f"{table.place(at)}: {self._names[key].text} has another '{column.header}' in"
                    f" {first_table.place(first_at)}; if they are two, {ADVICE}"
                )

    def _possible(self, table: Table, column: Column, wording: ColumnWording, blanks: int) -> list[Literal]:
        """Returns the claims that an empty cell might have made. The column has `blanks` such cells."""
        literal = wording.literal
        if column.holds is not Holds.NAME:
            return [_filled(literal, UNKNOWN_VALUE)]
        place = literal.args.index(CELL)
        conditions = [one for rule in self._rules for one in rule.conditions]
        sought = {one.args[place] for one in conditions if one.predicate == literal.predicate}
        names = {term for term in sought if isinstance(term, str)}
        if is_any := names != sought or not sought:
            stated = (term for rule in self._rules if not rule.body for term in rule.head.args[:1])
            names |= {self._names.named(_UNKNOWN_NAME), *self._names, *map(str, stated)}
        if blanks * len(names) > MAX_UNKNOWN_PAIRS:
            raise LimitError(
                f"{table.sheet.label}: each of the {blanks:,} empty cells under '{column.header}' may stand for any of"
                f" {len(names):,} names, which is too many; write 'none' where there is none"
            )
        if is_any and len(names) > _LISTED_NAMES:  # The variable ranges over every entity.
            return [_filled(literal, _UNKNOWN_NAME), literal]
        return [_filled(literal, name) for name in sorted(names)]

    def _ungiven_kinds(self, column: Column) -> list[Literal]:
        """Returns what the rules ask the thing in a cell to be, where no column says that of any row."""
        given: set[Predicate] = {table.kind for table in self._tables}
        given |= {one.literal.predicate for table in self._tables for other in table.columns for one in other.wordings}
        asked = asked_of_cell(self._rules, column.wordings[0].literal)
        phrases = {one: self._vocabulary.find(one.predicate) for one in asked if one.predicate not in given}
        return [one for one, phrase in phrases.items() if phrase and len(one.args) == 1 and not one.negated]

    def _state_kinds(
        self, table: Table, column: Column, rows: Rows, keys: Mapping[str, Sequence[Constant]], kinds: Sequence[Literal]
    ) -> None:
        """States that what a cell calls "pay stub" is a pay stub. An empty cell may name one too."""
        for kind in kinds:
            words = content(Writer(self._vocabulary).clause(kind).replace(CELL.name, ""))
            pairs = ((key, cell) for cell, named in keys.items() for key in named)
            if not any(word[-1].isdigit() for word in words):  # Then no id can be it, and ids may be very many.
                pairs = ((key, cell) for key, cell in pairs if not str(key)[-1:].isdigit())
            cited = {key: cell for key, cell in pairs if content(str(key)) == words}
            for key, cell in cited.items():
                number = rows.first + table.cells[column.place].index(cell)
                self._state(kind, {CELL: [key]}, [number], column.header)
            if table.empty(column.place):
                blank = Literal(EmptyCell(column.header, column.wordings[0].literal.predicate), (ROW,))
                head = _filled(kind, self._names.named(_UNKNOWN_NAME))
                self._unknowns.append(Unknown(Rule(head, (Positive(blank),), _EMPTY_CELL)))

    def _references(self, table: Table, column: Column, kinds: Sequence[Literal]) -> References:
        literal = column.wordings[0].literal
        nouns = [column.wordings[0].noun, *sorted(content(column.header) - IDENTIFYING), *self._nouns(literal)]
        mentioned = {
            term for rule in self._rules for one in rule.literals for term in one.args if isinstance(term, str)
        }
        expects_rows = column.wordings[0].refers or len(asked_of_cell(self._rules, literal)) > len(kinds)
        sought = sought_names(self._rules, literal)
        return References(table, column, self._names, nouns, sought, mentioned, expects_rows)

    def _figures(self, table: Table, column: Column, mark: str) -> Figures:
        literal = column.wordings[0].literal
        limits = set(self._limits.get((literal.key, literal.args.index(CELL)), ()))
        is_age = self._vocabulary.phrase(literal.predicate).part == AGE
        values, stored = table.values(column.place), table.stored(column.place)
        return Figures(values, column.unit, column.rate, limits, mark, is_age, stored)

    def _nouns(self, literal: Literal) -> list[str]:
        """Returns the nouns that the rules take the thing in the cell to be."""
        place = literal.args.index(CELL)
        nouns = []
        for rule in self._rules:
            things = [(subgoal.args[place],) for subgoal in rule.positive if subgoal.predicate == literal.predicate]
            for subgoal in rule.positive:
                phrase = self._vocabulary.find(subgoal.predicate)
                if subgoal.args in things and phrase is not None and phrase.kind is not None:
                    nouns.append(phrase.kind.key)
        return nouns


def _typed_cells(table: Table, place: int) -> Iterable[str]:
    """Returns the cells of a column that the file holds as text, which alone can show its decimal mark."""
    values, stored = table.values(place), table.stored(place)
    return filterfalse(stored.__contains__, values) if stored else values


def _two_columns(table: Table, column: Column) -> str:
    """Says which other column of `table` gives what `column` does."""
    wording = column.wordings[0]
    other = next(one for one in table.columns if one.wordings[:1] and one.wordings[0].literal == wording.literal)
    if other.header.casefold() == column.header.casefold():
        return f"two columns are both called '{column.header}'"
    return f"the columns '{other.header}' and '{column.header}' both say '{wording.text}'"


def _claim_reader(column: Column) -> Callable[[str], Sequence[Literal]]:
    if column.holds is Holds.CATEGORY:
        return lambda cell: [one.literal for item in cells.items(cell, ";|,\n") for one in column.items.get(item, ())]
    wording = column.wordings[0]
    literal, counting = wording.literal, wording.is_having
    return lambda cell: [literal if cells.truth(cell, counting) else literal.complement()]


def _filled(literal: Literal, term: Constant) -> Literal:
    """Returns `literal` with `term` in the place of the cell, if it has one."""
    return literal.at(tuple([term if one == CELL else one for one in literal.args]))


def _unspelt(said: Constant | Literal) -> object:
    """Returns what a cell says, without the spelling of a figure."""
    return (said.amount, said.dimension) if isinstance(said, Value) else said
