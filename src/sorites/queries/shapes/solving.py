"""Decides a few rows in the usual way, by adding them to the digest: for themselves, or to stand for their shapes."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from sorites.compile.compiled import CompiledRulebook
from sorites.compile.digest import Digest
from sorites.compile.questions import Query
from sorites.document.sentences import Sentence
from sorites.english.phrases import Name, Vocabulary
from sorites.kernel.shapes import ShapeJudge
from sorites.logic.traces import MARK, Probes, Trace
from sorites.queries.claims import asks_for_figure
from sorites.queries.outcomes import IN_ONE_PROOF, Outcome, outcomes
from sorites.queries.shapes.cells import CellFacts, RowCells
from sorites.queries.shapes.templates import NAME, NUMBER, DecidedShape, OutcomeTemplate


class RowSolver:
    def __init__(self, digest: Digest, asked: Sequence[Query]) -> None:
        self._digest, self._asked = digest, asked
        self.cells, self.probes = CellFacts(digest), Probes(len(digest.table.header))
        self._labels = count()

    def named(self, keys: Sequence[str]) -> Iterator[Sequence[Outcome]]:
        """Yields the outcome of each question for each of some rows of the digest itself."""
        return _by_row(self._asked, keys)

    def alone(self, rows: Sequence[RowCells]) -> Iterator[Sequence[Outcome]]:
        """Yields the outcome of each question for each row."""
        for start in range(0, len(rows), IN_ONE_PROOF):
            keys, asked = self._with_rows(rows[start : start + IN_ONE_PROOF])
            yield from _by_row(_held_to_one_value(asked), keys)

    def shapes(self, rows: Sequence[RowCells]) -> Iterator[tuple[Trace, DecidedShape | None]]:
        """Yields each row's trace, and its shape unless its proof can serve for no other row."""
        for start in range(0, len(rows), IN_ONE_PROOF):
            yield from self._shapes(rows[start : start + IN_ONE_PROOF])

    def _shapes(self, rows: Sequence[RowCells]) -> Iterator[tuple[Trace, DecidedShape | None]]:
        traces = [Trace(self.probes, next(self._labels)) for _ in rows]
        keys, asked = self._with_rows(list(map(_standing_in, rows, traces)))
        rulebooks = list({id(query.compiled): query.compiled for query in asked}.values())
        judge = ShapeJudge([compiled.theory for compiled in rulebooks], self._digest.unnamed.union(keys))
        # Whether two values of one figure agree is not asked through a trace.
        torn = set().union(*(compiled.with_several_values() for compiled in rulebooks))
        found = list(_by_row(asked, keys))
        for row, key, trace, own in zip(rows, keys, traces, found, strict=True):
            templates = [OutcomeTemplate.of(outcome, trace) for outcome in own]
            if key in torn or not trace.is_complete:
                yield trace, None
            else:
                yield trace, DecidedShape(judge.shape([one.checked for one in own], row.kinds, trace), templates)

    def _with_rows(self, rows: Sequence[RowCells]) -> tuple[list[str], list[Query]]:
        """Returns a key for each of the `rows`, and the questions as they are put to the digest with those added."""
        reading, origin = self._digest.reading, self._digest.rows.origin
        keys, facts = [f"{MARK}{at}" for at in range(len(rows))], reading.stated.records.facts.copy()
        for sentence, (key, row) in enumerate(zip(keys, rows, strict=True), len(reading.sources) + 1):
            for signature, terms, header in self.cells.facts(key, row):
                facts.add(signature, [[term] for term in terms], [sentence], header)
        names = {key: Name(key, row.name, proper=True) for key, row in zip(keys, rows, strict=True)}
        sources = _Cited(reading.sources, [Sentence("", ((0, 0, 1),), f"{origin} {row.number}") for row in rows])
        rulebooks: dict[int, CompiledRulebook] = {}
        asked = []
        for query in self._asked:
            if id(plain := query.compiled.as_written) not in rulebooks:
                theory = plain.theory.with_tables(facts, keys)
                rulebooks[id(plain)] = plain.with_theory(theory, _knowing(plain.vocabulary, names))
            vocabulary = _knowing(query.vocabulary, names)
            asked.append(query._replace(compiled=rulebooks[id(plain)], vocabulary=vocabulary, sources=sources))
        return keys, asked


def _by_row(asked: Sequence[Query], keys: Sequence[str]) -> Iterator[Sequence[Outcome]]:
    return zip(*outcomes([(query, keys) for query in asked]), strict=True)


def _held_to_one_value(asked: Sequence[Query]) -> list[Query]:
    """The figures are held together, since one proof has them all."""
    goals = [query.question.goal for query in asked if asks_for_figure(query)]
    held, shared = [], None
    for query in asked:
        if asks_for_figure(query):
            compiled = shared = shared or query.compiled.held_to_one_value(*goals)
        else:
            compiled = query.compiled.held_to_one_value(query.question.goal)
        held.append(query._replace(compiled=compiled))
    return held


def _standing_in(row: RowCells, trace: Trace) -> RowCells:
    figures = {place: trace.stand_in(place, value) for place, value in row.figures.items()}
    return RowCells(trace.mark(NAME), trace.mark(NUMBER), row.kinds, figures)


def _knowing(vocabulary: Vocabulary, names: dict[str, Name]) -> Vocabulary:
    return replace(vocabulary, names=ChainMap(names, vocabulary.names))


class _Cited(Sequence[Sentence]):
    """What the proofs of the digest cite, and then the rows that were added to it."""

    def __init__(self, earlier: Sequence[Sentence], added: Sequence[Sentence]) -> None:
        self._earlier, self._added, self._count = earlier, added, len(earlier)

    def __len__(self) -> int:
        return self._count + len(self._added)

    def __getitem__(self, index: Any) -> Any:
        return self._earlier[index] if index < self._count else self._added[index - self._count]
