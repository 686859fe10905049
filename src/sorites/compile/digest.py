"""Reads a rulebook with only a few rows of a large table, where no row's answers depend on another's.

The digest has each kind of cell, and each row that is named. Those are all that the other rows can depend on.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sorites.compile.compiled import CompiledRulebook
from sorites.compile.driver import compile_with
from sorites.compile.results import SentenceReader
from sorites.compile.today import TODAY
from sorites.document.sentences import Sentence
from sorites.errors import NotIndependentError
from sorites.logic import FromAssumption, Term, World
from sorites.logic.independence import relating_rule
from sorites.logic.traces import MARK
from sorites.tables import cells
from sorites.tables.columns import Column
from sorites.tables.layout import Table
from sorites.tables.sheets import Sheet
from sorites.tables.spellings import name_key
from sorites.tables.wordings import CELL, Holds

_NAME_WORDS = 6  # in the longest name that is sought in a question


class DigestInputs(NamedTuple):
    """All that a digest is read from. It is plain data, which can be sent to another machine."""

    sentences: Sequence[Sentence]
    world: World
    sheet: Sheet
    columns: Mapping[str, str]
    named: frozenset[int] = frozenset()  # the numbers of the rows that a sentence, a question or a cell names


class Digest:
    """Raises NotIndependentError, and whatever reading a rulebook raises."""

    def __init__(self, inputs: DigestInputs, reader: SentenceReader | None = None) -> None:
        """`reader` has parsed the sentences already, for another digest of the same table."""
        self.inputs = inputs
        reader = reader or SentenceReader(inputs.sentences, inputs.world, [inputs.sheet])
        self.reading = compile_with(reader, [inputs.sheet], inputs.columns).whole()
        (self.table,), (self.rows,) = self.reading.tables, self.reading.stated.records.tables
        self.named = {
            number: key for number, key in zip(self.rows.numbers, self.rows.keys, strict=True) if number in inputs.named
        }
        self.unnamed = set(self.rows.keys).difference(self.named.values())

    def names_in(self, compiled: CompiledRulebook) -> set[str]:
        """Returns the names that the rules have, and those that cells give."""
        terms = {term for rule in compiled.theory.written for literal in rule.literals for term in literal.args}
        return {term for term in terms if isinstance(term, str)} | self.names_in_cells(self._naming_columns)

    def names_in_cells(self, columns: Iterable[Column]) -> set[str]:
        """A cell such as "Ann and Bo" is a list only if one of those is a row, so its parts count too."""
        written = (cell for column in columns for cell in self.table.values(column.place))
        return {
            name_key(text)
            for cell in written
            for item in cells.items(cell)
            for text in (cell, item, *cells.parts(item))
        }

    @property
    def _naming_columns(self) -> list[Column]:
        return [column for column in self.table.columns if column.holds is Holds.NAME]

    @cached_property
    def referring_columns(self) -> list[Column]:
        """The columns of names about which the rules ask more than whether each is a particular one."""
        conditions = [literal for rule in self.reading.stated.rules for literal in rule.conditions]
        found = []
        for column in self._naming_columns:
            literal = column.wordings[0].literal
            sought = [one.args[literal.args.index(CELL)] for one in conditions if one.predicate == literal.predicate]
            if not sought or not all(isinstance(term, str) for term in sought):
                found.append(column)
        return found

    def check_table(self) -> None:
        """Raises NotIndependentError if a row's facts do not follow from its own cells, one cell at a time."""
        table = self.table
        if any(map(table.is_object, range(len(table.header)))):
            raise NotIndependentError("it has nested objects")
        for column in self.referring_columns:
            if table.empty(column.place):
                raise NotIndependentError(f"an empty cell under '{column.header}' may name any other row")
        claims = [one.wordings[0].literal for one in table.columns if one.holds in (Holds.TRUTH, Holds.FIGURE)]
        if len(set(claims)) < len(claims) or len({one.header for one in table.columns}) < len(places_used(table)):
            raise NotIndependentError("two of its columns say the same thing")
        texts = (*(one.text for one in self.inputs.sentences), *(cell for row in table.sheet.rows for cell in row))
        if any(MARK in text for text in (*texts, table.sheet.label)):
            raise NotIndependentError("it has a character that is not text")
        if self._assumes_of_strangers():
            raise NotIndependentError("an assumption is about something that may be part of a row's name")

    def _assumes_of_strangers(self) -> bool:
        assumed, known = set[Term](), {TODAY, *self.named.values()}
        for rule in self.reading.stated.rules:
            if isinstance(rule.origin, FromAssumption):
                assumed.update(rule.head.args[:1])
            else:
                known.update(term for literal in rule.literals for term in literal.args if isinstance(term, str))
        return any(isinstance(term, str) for term in assumed - known)

    def check_rules(self, compiled: CompiledRulebook) -> None:
        """Raises NotIndependentError if an answer from `compiled` about one row may depend on another."""
        plain = compiled.as_written
        if (rule := relating_rule(plain.theory, self.unnamed, [one.rule for one in plain.ambiguities])) is not None:
            source = self.reading.sources[rule.sentence - 1].source if rule.sentence else "the wording of a rule"
            raise NotIndependentError(f"{source} relates one row to another")
        if plain.may_reread_cells:
            raise NotIndependentError("the rules compare times of day, or figures that can be read in two ways")
        if plain.has_rivals_beyond(self.rows.keys):
            raise NotIndependentError("a figure that is no row's own is given two values")


def places_used(table: Table) -> list[int]:
    return sorted({column.place for column in table.columns})


def possible_names(question: str) -> set[str]:
    words = [re.sub(r"^\W+|['’]s?\W*$|[?!]+$", "", word) for word in question.split()]
    runs = (words[start : start + size] for start in range(len(words)) for size in range(1, _NAME_WORDS + 1))
    return {name_key(" ".join(run)) for run in runs}
