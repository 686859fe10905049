"""Extends the checked answers about one row of a table to other rows. logic/traces.py says why that is sound."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import InitVar, dataclass
from typing import TYPE_CHECKING

from sorites.errors import ProofError
from sorites.kernel.answers import CheckedAnswer
from sorites.logic import Theory, Value
from sorites.logic.independence import relating_rule
from sorites.logic.traces import Outcome, Probe, Trace, replay_once

if TYPE_CHECKING:
    from sorites.logic.columns import Objects, ValueColumn

_SEAL = object()


@dataclass(frozen=True, slots=True)
class CheckedShape:
    """Holds what a row must be like to have the `answers`, with its own name and figures in place of the stand-ins."""

    seal: InitVar[object]
    answers: tuple[CheckedAnswer, ...]
    kinds: tuple[Hashable, ...]  # of the cells: each is the cell itself, or only says that it is a figure
    probes: tuple[tuple[int, Probe, Outcome], ...]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only the kernel makes a checked shape")


class ShapeJudge:
    """Makes shapes of the answers in some theories. Raises ProofError if the `rows` of any are not independent."""

    def __init__(self, theories: Sequence[Theory], rows: Collection[str]) -> None:
        for theory in theories:
            if (rule := relating_rule(theory, rows)) is not None:
                raise ProofError(f"sentence {rule.sentence} relates rows, so no row's proof serves for another")
        self._theories = theories

    def shape(self, answers: Sequence[CheckedAnswer], kinds: Sequence[Hashable], trace: Trace) -> CheckedShape:
        """`answers` are about the row whose cells are of these `kinds`, and whose figures have this `trace`."""
        if not trace.is_complete or any(answer.theory not in self._theories for answer in answers):
            raise ProofError("the proof rests on more about this row than its trace has")
        probes = tuple((number, trace.probes[number], outcome) for number, outcome in trace.outcomes.items())
        return CheckedShape(_SEAL, tuple(answers), tuple(kinds), probes)


def check_row(shape: CheckedShape, kinds: Sequence[Hashable], figures: Mapping[int, Value]) -> None:
    """Raises ProofError unless the row has the shape. `figures` has its cells' figures, and each that is worked out."""
    if tuple(kinds) != shape.kinds:
        raise ProofError("a cell is not like that of the row which was proved")
    for number, probe, outcome in shape.probes:
        if replay_once(probe, figures) != (outcome, figures.get(number)):
            raise ProofError("a comparison or a calculation does not come out as it says")


def check_rows(
    shape: CheckedShape, kinds: Sequence["Objects"], figures: Mapping[int, "ValueColumn"], size: int
) -> None:
    """Does as `check_row` for `size` rows, whose kinds and figures come column by column."""
    from sorites.logic.columns import replay  # Only a large table is worth loading NumPy for.

    for column, kind in zip(kinds, shape.kinds, strict=True):
        if len(column) != size or set(column.tolist()) != {kind}:
            raise ProofError("a cell is not like that of the row which was proved")
    if any(len(part) != size for column in figures.values() for part in column.amounts):
        raise ProofError("a column does not have one figure for each row")
    for number, probe, outcome in shape.probes:
        codes, outcomes, results = found = replay(probe, figures, size)
        if not found.is_uniform or outcomes[codes[0]] != outcome:
            raise ProofError("a comparison or a calculation does not come out as it says")
        if results is not None and not (number in figures and results.is_like(figures[number])):
            raise ProofError("a calculation does not come out as it says")
