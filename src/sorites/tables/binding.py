"""Works out what kind of thing a table's rows are, and what each column says of them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from sorites.english.patterns import being_a
from sorites.english.phrases import Vocabulary, Word
from sorites.errors import FileError, UnusedMeaningError
from sorites.logic import Positive, Predicate, Rule
from sorites.tables import cells
from sorites.tables.columns import (
    CATEGORIES,
    IDENTIFYING,
    Column,
    MatchError,
    blank_tests,
    described,
    is_category,
    match,
    may_be_category,
    split_unit,
)
from sorites.tables.keys import apply_key, check_keys, note_shared_names
from sorites.tables.layout import Table, laid_out
from sorites.tables.markers import drop_none_figures, keep_named_values
from sorites.tables.objects import object_columns
from sorites.tables.sheets import Sheet
from sorites.tables.unused_columns import RENAME, check_unused
from sorites.tables.wordings import ColumnWording, Holds, Words, content, plain_words, wordings


class _NoSuchWordingError(MatchError):
    """A column is said to mean something that no condition has."""


class Binder:
    """Matches sheets to one rulebook.

    `meanings` maps a header to the words that it stands for, or to nothing if it is to be left out.
    """

    def __init__(self, rules: Sequence[Rule], vocabulary: Vocabulary, meanings: Mapping[str, str]) -> None:
        self._rules = rules
        self._wordings = wordings(rules, vocabulary)
        self._vocabulary = vocabulary
        self._given = {rule.head.predicate for rule in rules}
        self._concluded = {rule.head.predicate for rule in rules if rule.body}
        self._meanings = {
            header.casefold().strip(): re.sub(r"\bX\b('s)?", "", words) for header, words in meanings.items()
        }
        kinds = [spellings[0].kind for spellings in vocabulary.spellings.values()]
        nouns = [kind.key for kind in kinds if kind is not None] + [one.noun for one in self._wordings if one.noun]
        self._nouns: dict[Words, str] = {content(noun): noun for noun in nouns}  # what a row may be
        self._noun_of_kind: dict[Predicate, str] = {being_a(noun).key: noun for noun in self._nouns.values()}

    def tables(self, sheets: Sequence[Sheet], strict: bool) -> list[Table]:
        """Returns a table for each sheet. If `strict`, a column that cannot be matched raises FileError."""
        tables = [self._table(sheet, strict) for sheet in sheets]
        check_keys(tables)
        self._add_descriptions(tables, strict)
        met = {one.literal.predicate for table in tables for column in table.columns for one in column.wordings}
        met |= {table.kind for table in tables} | self._given
        for table in tables:
            if table.columns and not table.noun:
                self._guess_noun(table, met, strict)
        met |= {table.kind for table in tables}
        unmet = [one for one in self._wordings if one.literal.predicate not in met and not one.indirect]
        for table in tables:
            table.notes += [note for column in table.columns for note in column.notes]
            _widen_categories(table, unmet)
            if strict:
                self._check_repeated(table)
                check_unused(table, self._unused(table), self._wordings, unmet)
                self._note_concluded(table)
                note_shared_names(table)
        self._check_meanings_are_used(tables)
        return tables

    def _meaning(self, header: str) -> str:
        return self._meanings.get(header.casefold(), header).strip()

    def _is_header(self, cell: str) -> bool:
        """Returns whether `cell` would mean something as a header."""
        if cell.casefold() in self._meanings:
            return True
        words = content(cell)
        if words and (words <= IDENTIFYING or words - IDENTIFYING in self._nouns):
            return True
        with suppress(MatchError):
            return match(self._wordings, 0, cell, (), frozenset()) is not None
        return True

    def _table(self, sheet: Sheet, strict: bool) -> Table:
        table = laid_out(sheet, self._is_header)
        self._name_rows(table)
        table.wordings = self._wordings
        meanings = enumerate(map(self._meaning, table.header))
        table.categorical = {place for place, meaning in meanings if may_be_category(self._wordings, meaning)}
        for place in range(len(table.header)):
            if place in table.naming:
                continue
            keep_named_values(table, place, self._meaning(table.header[place]), self._wordings, self._rules)
            try:
                if column := self._column(table, place):
                    table.columns.append(column)
                    if strict and column.holds is Holds.FIGURE:
                        drop_none_figures(table, column)
            except _NoSuchWordingError as error:
                if strict:
                    raise UnusedMeaningError(f"{sheet.label}: {error}; {RENAME}", table.header[place]) from None
            except MatchError as error:
                if strict:
                    raise FileError(f"{sheet.label}: {error}; {RENAME}") from None
        if not table.naming:
            _name_rows_by_first_column(table)
        self._add_blank_tests(table)
        apply_key(table)
        if table.fields:
            self._add_objects(table, strict)
        return table

    def _add_blank_tests(self, table: Table) -> None:
        for place, header in enumerate(table.header):
            table.columns += blank_tests(self._wordings, place, self._meaning(header), content(table.noun))

    def _add_objects(self, table: Table, strict: bool) -> None:
        free = {place for place, header in enumerate(table.header) if header.casefold() not in self._meanings}
        try:
            columns = object_columns(table, self._wordings, free)
        except MatchError as error:
            if not strict:
                return
            raise FileError(f"{table.sheet.label}: {error}; {RENAME}") from None
        for column in columns:
            if strict and column.holds is Holds.FIGURE:
                drop_none_figures(table, column)
        table.columns += columns

    def _add_descriptions(self, tables: Sequence[Table], strict: bool) -> None:
        """Lets a cell such as "pay stub" say that the thing which it names is a pay stub."""
        has_qualities = any(one.is_quality for table in tables for column in table.columns for one in column.wordings)
        for table in tables:
            for column in [one for one in table.columns if one.holds is Holds.NAME and one.wordings[0].refers]:
                try:
                    kinds = described(self._wordings, column, table.values(column.place))
                except MatchError as error:
                    if strict:
                        raise FileError(f"{table.sheet.label}: {error}; {RENAME}") from None
                    continue
                if kinds and (kinds.items or (table.empty(column.place) and not has_qualities)):
                    table.columns.append(kinds)

    def _check_repeated(self, table: Table) -> None:
        """Raises FileError if a condition needs a header that two columns have, under different groups."""
        used = {table.repeated.get(column.place) for column in table.columns}
        for place in self._unused(table):
            shared = table.repeated.get(place)
            if shared is not None and shared not in used and self._is_header(shared):
                headers = [table.header[at] for at, one in table.repeated.items() if one == shared]
                raise FileError(
                    f"{table.sheet.label}: two columns are both called '{shared}' ({', '.join(map(repr, headers))});"
                    f" say which is meant, as with --column '{headers[-1]}={shared}'"
                )

    def _column(self, table: Table, place: int) -> Column | None:
        """Returns what the column at `place` says, or None. Raises MatchError."""
        header = table.header[place]
        meaning = self._meaning(header)
        if not meaning:
            return None
        is_own = meaning == header.strip()
        possible = self._wordings
        if table.is_object(place):
            possible = [one for one in possible if one.holds is Holds.TRUTH and (one.is_having or not is_own)]
        owner = self._owner(table, place) if is_own else frozenset()
        column = match(possible, place, meaning, table.values(place), content(table.noun), owner)
        if is_own:
            return column
        if column is None:
            raise _NoSuchWordingError(f"'{meaning}' is not a wording that a condition of the rulebook has")
        column.unit = column.unit or split_unit(header)[1]
        column.header = f"{header} ({meaning})" if column.holds is Holds.CATEGORY else header
        return column

    def _owner(self, table: Table, place: int) -> Words:
        """Returns the words for the nested object that a column is in, if it is another thing than the row.

        It is one if the rules speak of it or of having it, or if another object has the same key.
        """
        path = table.fields[place].path if place in table.fields else ()
        if len(path) < 2 or content(path[-2]) <= CATEGORIES | content(table.noun):
            return frozenset()
        owner = content(path[-2])
        is_spoken_of = owner in self._nouns or any(owner <= one.words for one in self._wordings)
        has_twin = any(one.path[-1] == path[-1] and one.path != path for one in table.fields.values())
        return owner if is_spoken_of or has_twin else frozenset()

    def _name_rows(self, table: Table) -> None:
        """Finds the columns that name the rows, and what the rows are. A name is shown before a number."""
        table.noun = self._later_noun(table)
        for place, header in enumerate(table.header):
            words = content(self._meaning(header))
            noun = self._nouns.get(words - IDENTIFYING, "")
            if not words or not (words <= IDENTIFYING or noun) or not _holds_names(table, place, words):
                continue
            if (
                noun
                and (table.naming or table.noun)
                and noun != table.noun
                and (table.noun or self._refers(table, place))
            ):
                continue
            table.naming.append(place)
            table.noun = table.noun or noun
        unique = [place for place in table.naming if table.is_unique(place)]
        worded = [place for place in unique if "name" in content(table.header[place])]
        table.naming = list(dict.fromkeys([*worded, *unique, *table.naming]))
        titled = [noun for words, noun in self._nouns.items() if words <= content(table.sheet.title)]
        if not table.noun and len(titled) == 1:
            table.noun = titled[0]
        table.noun = table.noun or self._nested_noun(table)

    def _nested_noun(self, table: Table) -> str:
        """Returns "applicant" if each row has such an object, and the rules are about no other kind. Else ""."""
        objects = [place for place, one in table.fields.items() if one.is_object and len(one.path) == 1]
        if not objects:
            return ""
        subjects = {self._noun_of_kind[kind] for kind in map(self._kind_of_subject, self._rules) if kind}
        nouns = [self._nouns.get(content(table.header[at])) for at in objects if "false" not in table.values(at)]
        return subjects.pop() if len(subjects) == 1 and subjects <= set(nouns) else ""

    def _later_noun(self, table: Table) -> str:
        """Returns "order" for the columns "Customer, Order", if the rules speak of an order's customer. Else ""."""
        found = []
        for place, header in enumerate(table.header):
            words = content(self._meaning(header))
            if (noun := self._nouns.get(words - IDENTIFYING)) and _holds_names(table, place, words):
                found.append((place, noun))
        related = {one.noun for one in self._wordings if one.holds is Holds.NAME}
        if len(found) < 2 or found[0][1] not in related:
            return ""
        if content(found[0][1]) <= content(table.sheet.title) and table.is_unique(found[0][0]):
            return ""
        for place, noun in found[1:]:
            is_singular = set(plain_words(noun)) <= set(plain_words(self._meaning(table.header[place])))
            if noun not in related and is_singular and table.is_unique(place):
                return noun
        return ""

    def _refers(self, table: Table, place: int) -> bool:
        """Returns whether a column such as "manager" names other things than the rows."""
        with suppress(MatchError):
            column = self._column(table, place)
            return (column is not None and column.holds is Holds.NAME) or not table.is_unique(place)
        return True

    def _guess_noun(self, table: Table, met: set[Predicate], strict: bool) -> None:
        """Takes the rows to be what the rules are about, if nothing else is said to be of that kind."""
        subjects = {self._kind_of_subject(rule) for rule in self._rules} - met
        nouns = sorted(noun for kind, noun in self._noun_of_kind.items() if kind in subjects)
        if len(nouns) == 1:
            table.noun = noun = nouns[0]
            table.notes.append(f"each row is taken to be one {noun}; call its first column '{noun}' to say so")
        elif nouns and strict:
            options = " or ".join(f"'{noun}'" for noun in nouns[:4])
            raise FileError(f"{table.sheet.label}: nothing says what its rows are; call its first column {options}")

    def _kind_of_subject(self, rule: Rule) -> Predicate | None:
        """Returns the noun that the rule opens with, past any adjectives: "every regular employee"."""
        for item in rule.body:
            if not isinstance(item, Positive) or item.literal.args != rule.head.args[:1]:
                return None
            if item.literal.predicate in self._noun_of_kind:
                return item.literal.predicate
            phrase = self._vocabulary.find(item.literal.predicate)
            if phrase is None or not isinstance(word := phrase.pieces[0], Word) or not word.adjective:
                return None
        return None

    def _unused(self, table: Table) -> list[int]:
        """Returns the places of the columns that match nothing, and that the user has not left out."""
        used = {*table.naming, *(column.place for column in table.columns)}
        return [place for place, header in enumerate(table.header) if place not in used and self._meaning(header)]

    def _note_concluded(self, table: Table) -> None:
        for column in table.columns:
            if any(one.literal.predicate in self._concluded for one in column.wordings):
                table.notes.append(
                    f"rules also conclude what the column '{column.header}' says; its cells count as facts"
                )

    def _check_meanings_are_used(self, tables: Sequence[Table]) -> None:
        headers = {header.casefold() for table in tables for header in table.header}
        for header in self._meanings:
            if header not in headers:
                raise FileError(f"--column names '{header}', and no table has such a column")


def _holds_names(table: Table, place: int, header_words: Words) -> bool:
    """Returns False for an empty column, and for one such as "member" whose cells say yes or no."""
    values = table.values(place)
    if not values or table.is_object(place):
        return False
    if (holder := table.holder(place)) is not None:  # Only the name or id of an object that every row has will do.
        return content(table.fields[place].path[-1]) <= IDENTIFYING and "false" not in table.values(holder)
    if not cells.are_truths(values) or header_words & IDENTIFYING:
        return True
    return place == 0 and table.is_unique(0)


def _name_rows_by_first_column(table: Table) -> None:
    """Lets the first filled column name the rows, if it says nothing else and can tell them apart."""
    first = next((place for place in range(len(table.header)) if table.values(place)), 0)
    if table.is_object(first) or any(column.place == first for column in table.columns):
        return
    only_relates = all(column.holds is Holds.NAME for column in table.columns)
    if table.is_unique(first) or only_relates:
        table.naming = [first]


def _widen_categories(table: Table, unmet: Sequence[ColumnWording]) -> None:
    """Lets an empty cell under "role" stand for any quality that nothing gives. Drops a column that says nothing."""
    for column in list(table.columns):
        if column.holds is not Holds.CATEGORY or column.owner or not is_category(column.header):
            continue
        column.wordings += [one for one in unmet if one.is_quality]
        if not column.items and all(table.cells[column.place]):
            table.columns.remove(column)
