"""Decisions about the rows of tables: one by one, and column by column in batches."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

from sorites.compile.questions import Query
from sorites.compile.reading import Reading
from sorites.explain.figures import FigureValue, as_asked
from sorites.logic import Answer
from sorites.parallel import forked_map
from sorites.queries.claims import said_of_subject
from sorites.queries.outcomes import IN_ONE_PROOF, Outcome, outcomes, question_of

Rendered = TypeVar("Rendered")


class Decision(NamedTuple):
    name: str
    source: str  # such as "people.csv, row 7"
    question: str
    answer: Answer | None  # None, if it hangs on how some wording is meant
    reason: str  # It ends with the warnings, if there are any.

    @property
    def warnings(self) -> list[str]:
        """What may bear on this answer and played no part in it."""
        return []

    @property
    def value(self) -> FigureValue | None:
        """The figure that was asked for, if the answer is `true`."""
        return None


class _FullerDecision(Decision):
    """Keeps its warnings and its figure beside the tuple, whose five fields callers unpack."""

    found: list[str]
    figure: FigureValue | None

    @property
    def warnings(self) -> list[str]:
        return self.found

    @property
    def value(self) -> FigureValue | None:
        return self.figure


def decision(
    name: str,
    source: str,
    question: str,
    answer: Answer | None,
    reason: str,
    warnings: Sequence[str],
    value: FigureValue | None,
) -> Decision:
    if not warnings and value is None:
        return Decision(name, source, question, answer, reason)
    fuller = _FullerDecision(name, source, question, answer, reason)
    fuller.found, fuller.figure = list(warnings), value
    return fuller


def with_warnings(reason: str, warnings: Sequence[str]) -> str:
    if not warnings:
        return reason
    return ". ".join(part.removesuffix(".") for part in [reason, *(f"Warning: {one}" for one in warnings)])


class DecisionBatch(NamedTuple):
    """The decisions about some rows, as a list for each field."""

    names: list[str]
    sources: list[str]
    questions: list[str]
    answers: list[Answer | None]
    reasons: list[str]
    warnings: list[Sequence[str]]
    values: list[FigureValue | None]

    @classmethod
    def empty(cls) -> "DecisionBatch":
        return cls([], [], [], [], [], [], [])

    def add(self, name: str, source: str, question: str, outcome: Outcome, query: Query) -> None:
        value = None if outcome.value is None else as_asked(outcome.value, query)
        reason = with_warnings(outcome.reason, outcome.warnings)
        self.names.append(name)
        self.sources.append(source)
        self.questions.append(question)
        self.answers.append(outcome.answer)
        self.reasons.append(reason)
        self.warnings.append(outcome.warnings)
        self.values.append(value)

    def decisions(self) -> Iterator[Decision]:
        return map(decision, *self)


class Batches(Protocol):
    """Decides the rows of some tables, a batch at a time and in any order. There is always one batch at least."""

    @property
    def questions(self) -> Sequence[str]: ...

    def __len__(self) -> int: ...

    def batch(self, number: int) -> DecisionBatch: ...


def rendered(batches: Batches, render: Callable[[DecisionBatch], Rendered], workers: int) -> Iterator[Rendered]:
    """Yields each batch in order, as `render` gives it. That is done by the worker, so that less has to be sent."""
    yield render(batches.batch(0))  # This solves the rulebook, before there are several processes to do so.
    yield from forked_map(lambda number: render(batches.batch(number)), range(1, len(batches)), workers)


def each_decision(batches: Batches, workers: int = 1) -> Iterator[Decision]:
    for batch in rendered(batches, lambda batch: batch, workers):
        yield from batch.decisions()


class _Row(NamedTuple):
    key: str
    sentence: int
    kind: str


class WholeTables:
    """Decides rows in the model of all the tables. A claim is put only to the kinds of row that its rules are about."""

    def __init__(self, reading: Reading, asked: Sequence[Query]) -> None:
        self._reading, self._asked = reading, asked
        self.questions = list(map(question_of, asked))
        first_rows: dict[str, _Row] = {}
        for table in reading.stated.records.tables:
            for sentence, key in enumerate(table.keys, table.first):
                first_rows.setdefault(key, _Row(key, sentence, table.kind))
        self._rows = list(first_rows.values())
        kinds = {row.kind for row in self._rows}
        self._kinds = [(len(kinds) > 1 and said_of_subject(query, kinds)) or kinds for query in asked]

    def __len__(self) -> int:
        return max(1, -(-len(self._rows) // IN_ONE_PROOF))

    def batch(self, number: int) -> DecisionBatch:
        rows = self._rows[number * IN_ONE_PROOF : (number + 1) * IN_ONE_PROOF]
        keys = [[row.key for row in rows if row.kind in kinds] for kinds in self._kinds]
        found = outcomes(list(zip(self._asked, keys, strict=True)))
        columns = [dict(zip(its, own, strict=True)) for its, own in zip(keys, found, strict=True)]
        batch, writer = DecisionBatch.empty(), self._asked[0].writer
        for row in rows:
            name, source = writer.term(row.key), self._reading.sources[row.sentence - 1].source
            for query, question, column in zip(self._asked, self.questions, columns, strict=True):
                if row.key in column:
                    batch.add(name, source, question, column[row.key], query)
        return batch
