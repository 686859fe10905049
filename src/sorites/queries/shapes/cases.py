"""Decides one case after another, as a service does, and gives each what a table of that case alone would get."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from threading import Lock
from typing import Any

from sorites.compile.digest import Digest, DigestInputs, possible_names
from sorites.compile.inputs import Inputs
from sorites.compile.results import SentenceReader
from sorites.errors import SoritesError
from sorites.explain.figures import remembering_as_asked
from sorites.kernel.shapes import check_row
from sorites.logic import Value, World
from sorites.logic.traces import MARK, Outcome, replay_once
from sorites.queries.claims import queries_for
from sorites.queries.decisions import Decision, DecisionBatch, decision, with_warnings
from sorites.queries.outcomes import question_of
from sorites.queries.shapes.cells import RowCells, read_cell
from sorites.queries.shapes.solving import RowSolver
from sorites.queries.shapes.templates import NAME, NUMBER, DecidedShape
from sorites.queries.shapes.tree import ShapeTree
from sorites.tables import cells
from sorites.tables.forms import form_of, holds_ages
from sorites.tables.layout import is_plain_row
from sorites.tables.row_names import shown_names, with_and_without_noun
from sorites.tables.sheets import Sheet, record_sheets
from sorites.tables.spellings import loose_key, name_key
from sorites.tables.unused_columns import may_be_objected_to
from sorites.tables.wordings import Holds

_LABEL = "case"
_MOST_COMPILED = 1000  # combinations of the cells that are no figures
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Decider:
    """Made by `Rulebook.decider`. Several threads may share one."""

    def __init__(
        self,
        inputs_with: Callable[[Sheet], Inputs],
        world: World,
        claims: Sequence[str],
        decide_whole: Callable[[Inputs], list[Decision]],
    ) -> None:
        self._inputs_with, self._world, self._claims, self._decide_whole = inputs_with, world, claims, decide_whole
        self._layouts: dict[tuple[str, ...], _Compiled] = {}  # by the keys of a case
        self._compiled: dict[Hashable, _Compiled | None] = {}
        self._lock = Lock()

    def decide(self, case: Mapping[str, Any]) -> list[Decision]:
        """Returns a decision for each claim or figure. `case` is one row, with its columns' headers as the keys."""
        if not isinstance(case, Mapping) or not case:
            raise SoritesError("a case is a dict that has a value for each column, such as {'age': 30}")
        (sheet,) = record_sheets(_LABEL, "", [case])
        with self._lock:
            compiled = self._compiled_for(sheet)
            found = None if compiled is None else compiled.decide(sheet)
            return self._decide_whole(self._inputs_with(sheet)) if found is None else found

    def _compiled_for(self, sheet: Sheet) -> "_Compiled | None":
        headers = tuple(sheet.rows[0])
        layout = self._layouts.get(headers)
        if layout is not None and (key := layout.key(sheet)) in self._compiled:
            return self._compiled[key]
        try:
            compiled = _Compiled(self._inputs_with(sheet), self._world, self._claims, layout.reader if layout else None)
        except SoritesError:  # Reading it whole gives the error, if it is one.
            return None
        if len(self._compiled) >= _MOST_COMPILED:
            self._compiled.clear()
            self._layouts.clear()
        self._compiled[self._layouts.setdefault(headers, compiled).key(sheet)] = compiled
        return compiled


class _Compiled:
    """The rulebook as it is read with one case, which serves for each case that differs only in figures and name."""

    def __init__(self, inputs: Inputs, world: World, claims: Sequence[str], reader: SentenceReader | None) -> None:
        if len(inputs.sheets) > 1:
            raise SoritesError("other tables may say more about the case")
        self._digest = digest = Digest(DigestInputs(inputs.sentences, world, inputs.sheets[0], inputs.columns), reader)
        self.reader = digest.reading.reader
        self._asked = queries_for(digest.reading, claims)
        self._mentioned = {key for claim in claims for key in possible_names(claim)}
        digest.check_table()
        for compiled in (digest.reading.compiled, *(query.compiled for query in self._asked)):
            digest.check_rules(compiled)
            self._mentioned |= digest.names_in(compiled)
        self._table = table = digest.table
        self._referred_to = set(map(loose_key, digest.names_in_cells(digest.referring_columns)))
        if table.header != table.sheet.rows[0] or not table.numbers or self._is_mentioned(table.sheet.rows[1]):
            raise SoritesError("the case is not a plain row")
        self._solver = RowSolver(digest, self._asked)
        self._tree, self._questions = ShapeTree(self._solver), list(map(question_of, self._asked))
        self._as_asked = [remembering_as_asked(query) for query in self._asked]
        self._figures = {column.place: column for column in table.columns if column.holds is Holds.FIGURE}
        self._telling = table.categorical.union(column.place for column in table.columns)

    def _is_mentioned(self, row: Sequence[str]) -> bool:
        (name,) = shown_names(self._table, [[cell] for cell in row], [1])
        keys = with_and_without_noun(self._table, map(name_key, (name, *(row[at] for at in self._table.naming))))
        if not self._mentioned.isdisjoint(keys):
            return True
        return bool(self._referred_to) and not self._referred_to.isdisjoint(map(loose_key, keys))

    def key(self, sheet: Sheet) -> Hashable:
        """Returns all about a case that could change how the rulebook is read with it."""
        header, row = sheet.rows
        return *header, *(self._kind(place, cell, cell in sheet.fields[place].stored) for place, cell in enumerate(row))

    def _kind(self, place: int, cell: str, is_stored: bool) -> Hashable:
        folded = cell.casefold()
        if place in self._figures:
            is_age, has_unit = holds_ages(self._figures[place]), bool(self._figures[place].unit)
            if (cell.isdigit() and not (is_age and has_unit)) or (is_stored and not is_age):
                return int
            return _ISO_DATE if _ISO_DATE.fullmatch(cell) else form_of(cell, is_age)
        if place in self._telling or folded in cells.UNKNOWN_CELLS or folded in cells.TRUTHS or MARK in cell:
            return cell
        if may_be_objected_to(self._table.header[place], cell, self._table.wordings):
            return cell
        return cells.is_figure(cell), cell.startswith("{")

    def decide(self, sheet: Sheet) -> list[Decision] | None:
        """Returns None if the case has to be read with the rulebook anew."""
        row = self._row(sheet)
        if row is None:
            return None
        figures, branch = dict(row.figures), self._tree.root(row.kinds)
        while True:
            if branch.node is None and self._tree.room:
                self._tree.grow([branch], [row])
            if (node := branch.node) is None:
                return self._alone(row)
            outcomes = tuple([self._outcome(number, figures) for number in node.probes])
            if outcomes == node.outcomes:
                return self._alone(row) if node.shape is None else self._filled(node.shape, row, figures)
            branch = node.branch(outcomes)

    def _row(self, sheet: Sheet) -> RowCells | None:
        table, row, kinds, figures = self._table, sheet.rows[1], [], {}
        if self._is_mentioned(row) or not is_plain_row(table, row):
            return None
        for place in self._solver.cells.places:
            cell, reader = row[place], table.readers.get(place)
            own = reader and reader.for_only(cell, cell in sheet.fields[place].stored)
            try:
                kind, value = read_cell(cell, table.empty(place), own)
            except cells.CellError:
                return None
            if not self._solver.cells.knows(place, kind):
                return None
            kinds.append(kind)
            if value is not None:
                figures[place] = value
        (name,) = shown_names(table, [[cell] for cell in row], [1])
        return RowCells(name, "1", tuple(kinds), figures)

    def _outcome(self, number: int, figures: dict[int, Value]) -> Outcome:
        outcome, figure = replay_once(self._solver.probes[number], figures)
        if figure is not None:
            figures[number] = figure
        return outcome

    def _alone(self, row: RowCells) -> list[Decision]:
        batch, source = DecisionBatch.empty(), f"{self._digest.rows.origin} {row.number}"
        for query, question, outcome in zip(self._asked, self._questions, next(self._solver.alone([row])), strict=True):
            batch.add(row.name, source, question, outcome, query)
        return list(batch.decisions())

    def _filled(self, shape: DecidedShape, row: RowCells, figures: Mapping[int, Value]) -> list[Decision]:
        check_row(shape.checked, row.kinds, figures)
        texts = {NAME: row.name, NUMBER: row.number, **{number: one.text for number, one in figures.items()}}
        source, found = f"{self._digest.rows.origin} {row.number}", []
        for question, as_asked, outcome in zip(self._questions, self._as_asked, shape.outcomes, strict=True):
            answer, reason, warnings, own = outcome
            text, *cautions = (template.filled(texts) for template in (reason, *warnings))
            value = figures[own] if isinstance(own, int) else own
            figure = None if value is None else as_asked(value)
            found.append(decision(row.name, source, question, answer, with_warnings(text, cautions), cautions, figure))
        return found
