"""Decides a large table a batch at a time: groups the rows by shape, has the kernel check each group, and words it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from sorites.compile.digest import Digest
from sorites.compile.questions import Query
from sorites.explain.figures import remembering_as_asked
from sorites.kernel.shapes import check_rows
from sorites.logic.columns import Objects, Positions, ValueColumn, groups_of, objects, replay
from sorites.queries.decisions import DecisionBatch, with_warnings
from sorites.queries.outcomes import Outcome, question_of
from sorites.queries.shapes.cells import RowCells
from sorites.queries.shapes.columns import CellColumn, ColumnReader
from sorites.queries.shapes.solving import RowSolver
from sorites.queries.shapes.templates import NAME, NUMBER, DecidedShape, OutcomeTemplate
from sorites.queries.shapes.tree import Branch, ShapeNode, ShapeTree
from sorites.tables.layout import Table
from sorites.tables.row_names import shown_names
from sorites.tables.sheets import Sheet
from sorites.tables.survey import part_of

_DECISIONS, _LEAST_ROWS = 25_000, 8000  # in a batch
# Where there are many new shapes, one of very few rows may never come again, and is not worth tracing.
_MANY_SHAPES, _FEW_ROWS = 200, 2


class _Group(NamedTuple):
    """Rows that nothing has told apart so far."""

    branch: Branch
    rows: Positions
    figures: Mapping[int, ValueColumn] | None = None  # those of its cells, and those worked out on the way


class _Batch:
    """The cells of some rows, and their decisions so far."""

    def __init__(self, part: Table, names: list[str], cells: Mapping[int, CellColumn], questions: int) -> None:
        self.cells, self.names, self.numbers = cells, objects(names), objects(map(str, part.numbers))
        self.answers, self.reasons, self.warnings, self.values = np.empty((4, len(names), questions), object)
        self.warnings.fill(())

    def kinds(self, at: int) -> tuple[Hashable, ...]:
        return tuple([column.kinds[column.codes[at]] for column in self.cells.values()])

    def row(self, at: int) -> RowCells:
        values = {place: column.values[column.codes[at]] for place, column in self.cells.items()}
        figures = {place: value for place, value in values.items() if value is not None}
        return RowCells(self.names[at], self.numbers[at], self.kinds(at), figures)

    def figures(self, rows: Positions) -> dict[int, ValueColumn]:
        return {place: own for place, column in self.cells.items() if (own := column.figures(rows)) is not None}


class PartDecider:
    """Decides any part of the table that `digest` was made from, and remembers the shapes that it proves."""

    def __init__(self, digest: Digest, asked: Sequence[Query]) -> None:
        self._digest, self._solver = digest, RowSolver(digest, asked)
        self.questions, self._writer = list(map(question_of, asked)), asked[0].writer
        self._tree = ShapeTree(self._solver)
        self._readers = {place: ColumnReader(digest, self._solver.cells, place) for place in self._solver.cells.places}
        self._as_asked = list(map(remembering_as_asked, asked))

    def decide(self, part: Table) -> DecisionBatch:
        if not part.numbers:
            return DecisionBatch.empty()
        cells = {place: reader.column(part) for place, reader in self._readers.items()}
        batch = _Batch(part, shown_names(self._digest.table, part.cells, part.numbers), cells, len(self.questions))
        is_named = np.isin(np.array(part.numbers), list(self._digest.named))
        if named := np.flatnonzero(is_named).tolist():
            keys = [self._digest.named[part.numbers[at]] for at in named]
            batch.names[named] = objects(map(self._writer.term, keys))
            self._enter(batch, named, self._solver.named(keys))
        _, by_kinds = groups_of([is_named, *(column.kind_codes[column.codes] for column in cells.values())])
        roots = [_Group(self._tree.root(batch.kinds(rows[0])), rows) for rows in _members(by_kinds)]
        alone = self._decide_by_shape(batch, [group for group in roots if not is_named[group.rows[0]]])
        self._enter(batch, alone, self._solver.alone(list(map(batch.row, alone))))
        return self._listed(batch)

    def _decide_by_shape(self, batch: _Batch, groups: list[_Group]) -> list[int]:
        """Takes the groups down the tree, a level at a time. Returns the rows that need proofs of their own."""
        alone: list[int] = []
        while groups:
            self._prove_new(batch, groups)
            deeper = []
            for group in groups:
                if (node := group.branch.node) is None:
                    alone += group.rows.tolist()
                    continue
                for has_its_shape, smaller in self._split(batch, group, node):
                    if not has_its_shape:
                        deeper.append(smaller)
                    elif node.shape is None:
                        alone += smaller.rows.tolist()
                    else:
                        self._fill(batch, smaller, node.shape)
            groups = deeper
        return alone

    def _prove_new(self, batch: _Batch, groups: Sequence[_Group]) -> None:
        new = [group for group in groups if group.branch.node is None]
        if len(new) > _MANY_SHAPES:
            new = [group for group in new if len(group.rows) > _FEW_ROWS]
        new = sorted(new, key=lambda group: -len(group.rows))[: self._tree.room]
        self._tree.grow([group.branch for group in new], [batch.row(group.rows[0]) for group in new])

    def _split(self, batch: _Batch, group: _Group, node: ShapeNode) -> Iterator[tuple[bool, _Group]]:
        """Parts the group by how the node's probes come out, and says of each part whether that is as at the node."""
        size, replays = len(group.rows), []
        figures = batch.figures(group.rows) if group.figures is None else dict(group.figures)
        for number in node.probes:
            replays.append(found := replay(self._solver.probes[number], figures, size))
            if found.figures is not None:
                figures[number] = found.figures
        telling = [one.codes for one in replays if not one.is_uniform]
        for members in _members(groups_of(telling)[1]) if telling else [np.arange(size)]:
            outcomes = tuple([one.outcomes[one.codes[members[0]]] for one in replays])
            own = {number: column.at(members) for number, column in figures.items()} if telling else figures
            yield outcomes == node.outcomes, _Group(node.branch(outcomes), group.rows[members], own)

    def _fill(self, batch: _Batch, group: _Group, shape: DecidedShape) -> None:
        rows, figures = group.rows, group.figures or {}
        kinds = [column.kinds[column.codes[rows]] for column in batch.cells.values()]
        check_rows(shape.checked, kinds, figures, len(rows))

        @cache
        def texts(number: int) -> Sequence[str]:
            if number in (NAME, NUMBER):
                return list((batch.names if number == NAME else batch.numbers)[rows].tolist())
            return list(map(attrgetter("text"), figures[number].values))

        for question, outcome in enumerate(shape.outcomes):
            batch.answers[rows, question] = objects([outcome.answer])
            batch.reasons[rows, question], batch.warnings[rows, question] = _worded(outcome, texts, len(rows))
            if outcome.value is not None:
                values = figures[outcome.value].values if isinstance(outcome.value, int) else [outcome.value]
                batch.values[rows, question] = objects(map(self._as_asked[question], values))

    def _enter(self, batch: _Batch, rows: Sequence[int], found: Iterator[Sequence[Outcome]]) -> None:
        for at, own in zip(rows, found, strict=True):
            for question, outcome in enumerate(own):
                batch.answers[at, question], batch.warnings[at, question] = outcome.answer, outcome.warnings
                batch.reasons[at, question] = with_warnings(outcome.reason, outcome.warnings)
                if (value := outcome.value) is not None:
                    batch.values[at, question] = self._as_asked[question](value)

    def _listed(self, batch: _Batch) -> DecisionBatch:
        sources = f"{self._digest.rows.origin} " + batch.numbers
        names, sources = (column.repeat(len(self.questions)).tolist() for column in (batch.names, sources))
        results = (one.ravel().tolist() for one in (batch.answers, batch.reasons, batch.warnings, batch.values))
        return DecisionBatch(names, sources, self.questions * len(batch.names), *results)


def _members(groups: Positions) -> list[Positions]:
    """Returns the rows of each group, given the group of each row."""
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])


def _worded(outcome: OutcomeTemplate, texts: Callable[[int], Sequence[str]], size: int) -> tuple[Objects, Objects]:
    """Returns the reason and the warnings for each of `size` rows."""
    reasons = outcome.reason.filled_for_each(texts, size)
    if not outcome.warnings:
        return objects(reasons), objects([()])
    warnings = list(zip(*(template.filled_for_each(texts, size) for template in outcome.warnings), strict=True))
    return objects(map(with_warnings, reasons, warnings)), objects(warnings)


class IndependentRows:
    """Decides all the rows of `sheet`, holding only one batch of them as text."""

    def __init__(self, sheet: Sheet, digest: Digest, asked: Sequence[Query]) -> None:
        self.sheet, self.digest, self._decider = sheet, digest, PartDecider(digest, asked)
        self.questions = self._decider.questions
        self.starts = range(digest.table.written.last + 1, len(sheet.rows), max(_LEAST_ROWS, _DECISIONS // len(asked)))

    def __len__(self) -> int:
        return len(self.starts)

    def batch(self, number: int) -> DecisionBatch:
        start = self.starts[number]
        return self._decider.decide(part_of(self.sheet, self.digest.table, start, start + self.starts.step))
