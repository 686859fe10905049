"""Works out what kind of thing a table's rows are, and what each column says of them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches

from sorites.english import quantities
from sorites.english.phrases import Vocabulary
from sorites.errors import FileError
from sorites.logic import Rule
from sorites.tables import cells
from sorites.tables.columns import IDENTIFYING, Column, MatchError, is_category, is_quality, match, split_unit
from sorites.tables.layout import Table, laid_out
from sorites.tables.sheets import Sheet
from sorites.tables.wordings import Holds, Wording, content, wordings

_RENAME = "rename it, or say what it means with --column 'HEADER=WORDING'"
_NO_MEASURES = IDENTIFYING | {"phone", "postcode", "zip"}
_SAMPLED = 200


class Binder:
    """`meanings` maps a header to the words that it stands for, or to nothing if it is to be left out."""

    def __init__(self, rules: Sequence[Rule], vocabulary: Vocabulary, meanings: Mapping[str, str]) -> None:
        self._rules, self._wordings = rules, wordings(rules, vocabulary)
        self._given = {rule.head.predicate for rule in rules}
        self._concluded = {rule.head.predicate for rule in rules if rule.body}
        self._meanings = {
            header.casefold().strip(): re.sub(r"\bX\b('s)?", "", words) for header, words in meanings.items()
        }
        kinds = (known[0].kind for known in vocabulary.spellings.values())
        self._kinds = {content(kind.key): f"be a {kind.key}" for kind in kinds if kind is not None}
        self._kinds |= {content(one.noun): f"be a {one.noun}" for one in self._wordings if one.noun}

    def tables(self, sheets: Sequence[Sheet], strict: bool) -> list[Table]:
        """Only if `strict` does it raise FileError for what it cannot match."""
        tables = [self._table(sheet, strict) for sheet in sheets]
        met = {one.literal.predicate for table in tables for column in table.columns for one in column.wordings}
        kinds = {table.kind for table in tables}
        for table in (table for table in tables if table.columns and not table.kind):
            self._guess_kind(table, met | kinds, strict)
        met |= {table.kind for table in tables} | self._given
        unmet = [one for one in self._wordings if one.literal.predicate not in met and not one.indirect]
        for table in tables:
            for column in [one for one in table.columns if one.holds is Holds.CATEGORY and is_category(one.header)]:
                column.wordings += filter(is_quality, unmet)  # an empty cell may have said any of these
                if not column.items and all(table.cells[column.place]):
                    table.columns.remove(column)
            if strict:
                self._check_unused(table, unmet)
        headers = {header.casefold() for table in tables for header in table.header}
        for header in (header for header in self._meanings if header not in headers):
            raise FileError(f"--column names '{header}', and no table has such a column")
        return tables

    def _meaning(self, header: str) -> str:
        return self._meanings.get(header.casefold(), header).strip()

    def _is_header(self, cell: str) -> bool:
        words = content(cell)
        if cell.casefold() in self._meanings or (
            words and (words <= IDENTIFYING or words - IDENTIFYING in self._kinds)
        ):
            return True
        with suppress(MatchError):
            return match(self._wordings, 0, cell, (), frozenset()) is not None
        return True

    def _table(self, sheet: Sheet, strict: bool) -> Table:
        table = laid_out(sheet, self._is_header)
        self._name_rows(table)
        for place in (place for place in range(len(table.header)) if place not in table.naming):
            try:
                table.columns += filter(None, [self._column(table, place)])
            except MatchError as error:
                if strict:
                    raise FileError(f"{sheet.label}: {error}; {_RENAME}") from None
        first = next((place for place in range(len(table.header)) if table.values(place)), 0)
        relating = all(column.holds is Holds.NAME for column in table.columns)
        unclaimed = all(column.place != first for column in table.columns)
        if not table.naming and unclaimed and (table.is_unique(first) or relating):
            table.naming = [first]
        return table

    def _column(self, table: Table, place: int) -> Column | None:
        header = table.header[place]
        meaning = self._meaning(header)
        column = match(self._wordings, place, meaning, table.values(place), content(table.noun)) if meaning else None
        if column is None and meaning not in ("", header.strip()):
            raise MatchError(f"'{meaning}' is not a wording that a condition of the rulebook has")
        if column is not None and meaning != header.strip():
            column.unit = column.unit or split_unit(header)[1]
            column.header = header if column.holds is not Holds.CATEGORY else f"{header} ({meaning})"
        return column

    def _name_rows(self, table: Table) -> None:
        """Of the columns that tell the rows apart, a name is shown before a number."""
        titled = [key for words, key in self._kinds.items() if words <= content(table.sheet.title)]
        for place, header in enumerate(table.header):
            words = content(self._meaning(header))
            kind = self._kinds.get(words - IDENTIFYING, "")
            values = table.values(place) if words and (words <= IDENTIFYING or kind) else []
            answers = all(value.casefold() in cells.TRUTHS for value in values)
            if not values or (answers and not words & IDENTIFYING and not (place == 0 and table.is_unique(0))):
                continue
            if kind and table.naming and (kind != table.kind and (table.kind or self._refers(table, place))):
                continue
            table.naming.append(place)
            table.kind = table.kind or kind
        unique = [place for place in table.naming if table.is_unique(place)]
        worded = [place for place in unique if "name" in content(table.header[place])]
        table.naming = list(dict.fromkeys([*worded, *unique, *table.naming]))
        table.kind = table.kind or (titled[0] if len(titled) == 1 else "")

    def _refers(self, table: Table, place: int) -> bool:
        """Whether a column such as "manager" names other things than the rows."""
        with suppress(MatchError):
            column = self._column(table, place)
            return (column is not None and column.holds is Holds.NAME) or not table.is_unique(place)
        return True

    def _guess_kind(self, table: Table, met: set[str], strict: bool) -> None:
        """The rows are what the rules are about, if nothing else is said to be of that kind."""
        subjects = {
            rule.body[0].literal.predicate
            for rule in self._rules
            if rule.body and not rule.body[0].absent and rule.body[0].literal.args == rule.head.args[:1]
        }
        nouns = sorted(subjects.intersection(self._kinds.values()) - self._given - met)
        if len(nouns) == 1:
            table.kind = nouns[0]
            table.notes.append(
                f"each row is taken to be one {table.noun}; call its first column '{table.noun}' to say so"
            )
        elif nouns and strict:
            options = " or ".join(f"'{noun.removeprefix('be a ')}'" for noun in nouns[:4])
            raise FileError(f"{table.sheet.label}: nothing says what its rows are; call its first column {options}")

    def _check_unused(self, table: Table, unmet: list[Wording]) -> None:
        """A column that is left out must not be one that a condition was waiting for."""
        used = {*table.naming, *(column.place for column in table.columns)}
        unused = [place for place, header in enumerate(table.header) if place not in used and self._meaning(header)]
        for place in unused:
            header, values = table.header[place], table.values(place)[:_SAMPLED]
            leave_out = f"leave it out with --column '{header}='"
            if content(header) <= {"currency", "unit"} and not self._are_in_rulebooks_units(values):
                raise FileError(f"{table.sheet.label}: put each row's {header} beside its figure, or {leave_out}")
            for one in (one for one in unmet if _may_be_meant(header, values, one)):
                raise FileError(
                    f"{table.sheet.label}: nothing gives '{one.text}', and the column '{header}' matches nothing."
                    f" If it says that, {_RENAME}; if not, {leave_out}"
                )
        if unused:
            table.notes.append(f"no condition uses the columns {', '.join(repr(table.header[at]) for at in unused)}")
        for column in table.columns:
            if any(one.literal.predicate in self._concluded for one in column.wordings):
                table.notes.append(
                    f"rules also conclude what the column '{column.header}' says; its cells count as facts"
                )

    def _are_in_rulebooks_units(self, spellings: list[str]) -> bool:
        dimensions = {(one.dimension or "").partition(" per ")[0] for one in self._wordings}
        units = [quantities.unit(spelling) for spelling in spellings]
        return len(spellings) < 2 and all(unit is not None and unit[0] in dimensions and unit[1] == 1 for unit in units)


def _may_be_meant(header: str, values: list[str], wording: Wording) -> bool:
    words = content(split_unit(header)[0])
    if (
        wording.holds is Holds.FIGURE
        and values
        and all(map(cells.is_figure, values))
        and words.isdisjoint(_NO_MEASURES)
    ):
        return True
    spelt_alike = get_close_matches(" ".join(sorted(words)), [" ".join(sorted(wording.words))], cutoff=0.8)
    overlapping = bool(words and wording.words) and (words <= wording.words or wording.words <= words)
    said = (content(value) for value in values if value.casefold() not in cells.TRUTHS and not cells.is_figure(value))
    return (
        bool(spelt_alike)
        or overlapping
        or (wording.holds is Holds.TRUTH and any(one and one <= wording.words for one in said))
    )
