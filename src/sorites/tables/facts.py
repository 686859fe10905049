"""Turns the rows of tables into facts. An empty cell gives a claim that is neither true nor false."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count, repeat
from typing import TypeVar

from sorites.english.links.units import Units
from sorites.english.meaning.evidence import Seen, Sign
from sorites.english.phrases import AGE, Kind, Nominal, Vocabulary, Word, being
from sorites.english.records import BLANK, UNKNOWN, UNKNOWN_RULE, Records, Rows
from sorites.errors import FileError, LimitError
from sorites.logic import UNKNOWN_VALUE, Condition, Literal, Rule, Variable, is_value, value_of
from sorites.logic.facts import Facts
from sorites.tables import cells
from sorites.tables.columns import IDENTIFYING, Column
from sorites.tables.layout import Table
from sorites.tables.names import Names
from sorites.tables.wordings import CELL, ROW, Holds, Wording, content

Said = TypeVar("Said", str, Literal)  # by a cell: a term for the column's wording, or a whole claim

MAX_UNKNOWN_PAIRS = 2_000_000  # an empty cell that could hold a name stands for each name that it might be


def signs(tables: Sequence[Table], vocabulary: Vocabulary) -> frozenset[Sign]:
    """What the tables state, for the reader to choose among a sentence's meanings."""
    phrases = [
        vocabulary.phrase(one.literal.predicate) for table in tables for its in table.columns for one in its.wordings
    ]
    keys = {table.kind for table in tables if table.kind} | {phrase.key for phrase in phrases}
    keys |= {phrase.shape for phrase in phrases} - {"have"}
    return frozenset((seen, key) for key in keys for seen in (Seen.STATED, Seen.PREDICATE))


class Loader:
    def __init__(self, tables: Sequence[Table], rules: Sequence[Rule], vocabulary: Vocabulary, units: Units) -> None:
        self._tables, self._rules, self._vocabulary, self._units = tables, rules, vocabulary, units
        self._names = Names(tables)
        self._facts = Facts()
        self._unknowns: list[Rule] = []
        self._said: dict[Literal, dict[str, tuple[Sequence[str | Literal], Table, int]]] = {}
        # Only then can two cells say different things of one row. So far, every name is a row's.
        self._rows_recur = sum(map(len, self._names.row_keys)) > len(self._names)

    def records(self, first: int) -> Records:
        """The rows are numbered from `first`, after the sentences."""
        runs = []
        for table, keys in zip(self._tables, self._names.row_keys, strict=True):
            rows = Rows(keys, first, table.kind, f"{table.sheet.label}, {table.sheet.row_word}", table.numbers)
            runs.append(rows)
            if table.kind and keys:
                self._vocabulary.add(being(Kind(Nominal((), Word(table.noun, table.noun)))))
                self._state(Literal(table.kind, (ROW,)), {ROW: keys}, range(first, first + len(keys)))
            figures = (table.values(column.place) for column in table.columns if column.holds is Holds.FIGURE)
            mark = cells.decimal_mark((cell for values in figures for cell in values), table.sheet.delimiter)
            for column in table.columns:
                self._add_column(table, column, rows, mark)
            first += len(keys)
        unknowns = [UNKNOWN_RULE, *self._unknowns] if self._unknowns else []
        samples = [rule for rule in self._facts.samples(1) if not rule.head.predicate.startswith(BLANK)]
        samples += {rule.head.predicate: Rule(rule.head, (), first - 1) for rule in self._unknowns}.values()
        entries = [self._vocabulary.phrase(rule.head.predicate) for rule in samples]
        names, stated = self._names, signs(self._tables, self._vocabulary)
        return Records(runs, self._facts, unknowns, samples, entries, names, names.aliases, stated)

    def _add_column(self, table: Table, column: Column, rows: Rows, mark: str) -> None:
        written = table.cells[column.place]
        if column.holds in (Holds.NAME, Holds.FIGURE):
            terms = self._read(table, column, rows, self._term_reader(table, column, mark))
            self._state_terms(column.wordings[0].literal, list(map(terms.get, written, repeat(()))), rows)
        else:
            self._state_claims(self._read(table, column, rows, _claim_reader(column)), written, rows)
        if empty := table.empty(column.place):
            blank = [Literal(f"{BLANK}|{column.header}|{one.literal.predicate}", (ROW,)) for one in column.wordings]
            self._state_claims(dict.fromkeys(empty, blank), written, rows)
            blanks = sum(map(empty.__contains__, written))
            for wording, literal in dict(zip(column.wordings, blank, strict=True)).items():
                body = (Condition(literal), Condition(UNKNOWN))
                self._unknowns += [Rule(head, body) for head in self._possible(table, column, wording, blanks)]

    def _read(
        self, table: Table, column: Column, rows: Rows, read: Callable[[str], Sequence[Said]]
    ) -> dict[str, Sequence[Said]]:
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

    def _state_claims(self, claims: Mapping[str, Sequence[Literal]], written: list[str], rows: Rows) -> None:
        keys: defaultdict[str, list[str]] = defaultdict(list)
        numbers: defaultdict[str, list[int]] = defaultdict(list)
        for cell, key, number in zip(written, rows.keys, count(rows.first)):
            keys[cell].append(key)
            numbers[cell].append(number)
        for cell, literals in claims.items():
            for literal in literals:
                self._state(literal, {ROW: keys[cell]}, numbers[cell])

    def _state_terms(self, literal: Literal, terms: list[Sequence[str]], rows: Rows) -> None:
        """Each row has any number of `terms`."""
        keys, numbers, counts = rows.keys, list(range(rows.first, rows.first + len(terms))), list(map(len, terms))
        if set(counts) != {1}:
            keys = list(chain.from_iterable(map(repeat, keys, counts)))
            numbers = list(chain.from_iterable(map(repeat, numbers, counts)))
        self._state(literal, {ROW: keys, CELL: list(chain.from_iterable(terms))}, numbers)

    def _state(self, literal: Literal, filling: Mapping[Variable, Sequence[str]], numbers: Sequence[int]) -> None:
        terms = [repeat(term, len(numbers)) if isinstance(term, str) else filling[term] for term in literal.args]
        self._facts.add(literal.signature, terms, numbers)

    def _refuse_clashes(
        self, table: Table, column: Column, keys: Sequence[str], known: Mapping[str, Sequence[Said]]
    ) -> None:
        literal = column.wordings[0].literal
        alike = [
            one for its in self._tables for one in its.columns if one.wordings and one.wordings[0].literal == literal
        ]
        if not self._rows_recur and len(alike) == 1:
            return
        earlier = self._said.setdefault(literal, {})
        for at, (cell, key) in enumerate(zip(table.cells[column.place], keys, strict=True)):
            if (said := known.get(cell)) is None:
                continue
            old = earlier.setdefault(key, (said, table, at))
            if old[0] is not said and list(map(_unspelt, old[0])) != list(map(_unspelt, said)):
                raise FileError(
                    f"{table.place(at)}: {self._names[key].text} has another '{column.header}' in"
                    f" {old[1].place(old[2])}; if they are two, give each a name or an id of its own"
                )

    def _possible(self, table: Table, column: Column, wording: Wording, blanks: int) -> list[Literal]:
        """What an empty cell might have said."""
        literal = wording.literal
        if column.holds is not Holds.NAME:
            return [_filled(literal, UNKNOWN_VALUE)]
        place = literal.args.index(CELL)
        sought = {one.args[place] for rule in self._rules for one, _ in rule.body if one.predicate == literal.predicate}
        names = {term for term in sought if isinstance(term, str)}
        if names != sought or not sought:
            stated = (term for rule in self._rules if not rule.body for term in rule.head.args[:1])
            names |= {self._names.named("an unknown one"), *self._names, *map(str, stated)}
        if blanks * len(names) > MAX_UNKNOWN_PAIRS:
            raise LimitError(
                f"{table.sheet.label}: each of the {blanks:,} empty cells under '{column.header}' may stand for any of"
                f" {len(names):,} names, which is too many; write 'none' where there is none"
            )
        return [_filled(literal, name) for name in sorted(names)]

    def _term_reader(self, table: Table, column: Column, mark: str) -> Callable[[str], Sequence[str]]:
        literal = column.wordings[0].literal
        if column.holds is Holds.NAME:
            nouns = [column.wordings[0].noun, *sorted(content(column.header) - IDENTIFYING), *self._nouns(literal)]
            return lambda cell: [self._names.referred(one, nouns) for one in cells.items(cell)]
        limits = set(self._units.at((literal.predicate, literal.args.index(CELL))).limits)
        is_age = self._vocabulary.phrase(literal.predicate).part == AGE
        return cells.Figures(table.values(column.place), column.unit, column.rate, limits, mark, is_age).terms

    def _nouns(self, literal: Literal) -> list[str]:
        """What the rules take the thing in the cell to be."""
        place, found = literal.args.index(CELL), []
        for rule in self._rules:
            things = [(need.args[place],) for need in rule.needs if need.predicate == literal.predicate]
            found += [need.predicate.removeprefix("be a ") for need in rule.needs if need.args in things]
        return found


def _claim_reader(column: Column) -> Callable[[str], Sequence[Literal]]:
    if column.holds is Holds.CATEGORY:
        return lambda cell: [column.items[one].literal for one in cells.items(cell, ";|,\n") if one in column.items]
    literal = column.wordings[0].literal
    counting = literal.predicate.startswith("do have")
    return lambda cell: [literal if cells.truth(cell, counting) else literal.complement()]


def _filled(literal: Literal, term: str) -> Literal:
    """With what a cell holds in its place, if it has one."""
    return literal.at(tuple([term if one == CELL else one for one in literal.args]))


def _unspelt(said: str | Literal) -> object:
    return value_of(str(said))[:2] if is_value(said) else said
