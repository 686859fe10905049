"""Holds the figures of many rows as columns, and replays a probe on them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorites.logic.expressions import as_amount
from sorites.logic.functions import Calculation, Notation
from sorites.logic.rationals import Evaluation, Rationals, cross_products
from sorites.logic.traces import Ending, Operand, Outcome, Probe, replay_once
from sorites.logic.values import DATE, OPERATIONS, Comparator, Value, compares, may_compare

Positions = NDArray[np.intp]
Objects = NDArray[np.object_]


def objects(items: Iterable[object]) -> Objects:
    """Returns an array of `items`. NumPy's own constructor would take each tuple among them for a row."""
    return np.fromiter(items, object)


def groups_of(columns: Sequence[NDArray[Any]]) -> tuple[Positions, Positions]:
    """Groups the rows that are equal in every column. Returns one row of each group, and each row's group."""
    codes, count = np.zeros(len(columns[0]), np.int64), 1
    for column in columns:
        if column.dtype == object or int(column.max()) - int(column.min()) >= 1 << 31:
            column = np.unique(column, return_inverse=True)[1]
        column = column.astype(np.int64)
        least, span = int(column.min()), int(column.max()) - int(column.min()) + 1
        if count * span >= 1 << 62:
            codes, count = np.unique(codes, return_inverse=True)[1], len(codes)
        codes, count = codes * span + (column - least), count * span
    _, firsts, groups = np.unique(codes, return_index=True, return_inverse=True)
    return firsts, groups


class ValueColumn:
    """Exact figures of one dimension. They are spelt as cells wrote them, or else by a notation."""

    def __init__(self, amounts: Rationals, dimension: str, spelling: Objects | Notation) -> None:
        self.amounts, self.dimension, self._spelling = amounts, dimension, spelling

    def at(self, rows: Positions) -> "ValueColumn":
        spelling = self._spelling[rows] if isinstance(self._spelling, np.ndarray) else self._spelling
        return ValueColumn(self.amounts.at(rows), self.dimension, spelling)

    def is_like(self, other: "ValueColumn") -> bool:
        """Returns whether the two have the same amounts, of the same dimension."""
        return self.dimension == other.dimension and all(map(np.array_equal, self.amounts, other.amounts))

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.amounts.denominators == 1).all())

    @cached_property
    def values(self) -> Objects:
        if isinstance(self._spelling, np.ndarray):
            return self._spelling
        firsts, groups = groups_of(self.amounts)
        ratios = zip(*(part.tolist() for part in self.amounts.at(firsts)), strict=True)
        spell = _speller(self._spelling)
        return objects(spell(*ratio) for ratio in ratios)[groups]


@lru_cache(maxsize=256)
def _speller(notation: Notation) -> Any:
    @lru_cache(maxsize=1 << 14)
    def spelt(numerator: int, denominator: int) -> Value:
        amount = as_amount(Fraction(numerator, denominator))
        return Value(amount, notation.dimension, notation.spell(amount, amount))

    return spelt


class Replay(NamedTuple):
    """How a probe comes out for many rows."""

    codes: NDArray[Any]  # of each row's outcome, among the `outcomes`
    outcomes: Sequence[Outcome]
    figures: ValueColumn | None = None  # A row whose outcome is no figure has an arbitrary one here.

    @property
    def is_uniform(self) -> bool:
        return not np.count_nonzero(self.codes != self.codes[0])


def replay(probe: Probe, columns: Mapping[int, ValueColumn], size: int) -> Replay:
    """Returns what `replay_once` would for each of `size` rows."""
    head, *rest = probe.inputs
    if any(type(one) is Operand and one.number not in columns for one in probe.inputs):
        return Replay(np.zeros(size, np.intp), [None])
    exact = [column for one in rest if (column := _as_column(one, columns)) is not None]
    if probe.function is Calculation.apply and isinstance(head, Calculation):
        return _calculated(probe, head, exact, columns, size)
    if probe.function in (compares, may_compare) and len(exact) == 2 and exact[0].dimension == exact[1].dimension:
        assert isinstance(head, Comparator)
        operation: Any = OPERATIONS[head]
        left, right = exact
        if left.is_whole and right.is_whole:
            passes = operation(left.amounts.numerators, right.amounts.numerators)
        else:
            passes = operation(*cross_products(left.amounts, right.amounts))
        return Replay(passes.view(np.uint8), [False, True])
    outcomes, _ = _one_by_one(probe, columns, np.arange(size))
    return _coded(outcomes, None)


def _as_column(term: object, columns: Mapping[int, ValueColumn]) -> ValueColumn | None:
    if type(term) is Operand:
        return columns[term.number]
    return _constant(term) if type(term) is Value else None


@lru_cache(maxsize=1 << 12)
def _constant(value: Value) -> ValueColumn:
    return ValueColumn(Rationals.of([value.amount]), value.dimension, objects([value]))


def _calculated(
    probe: Probe, function: Calculation, exact: Sequence[ValueColumn], columns: Mapping[int, ValueColumn], size: int
) -> Replay:
    dimension = function.notation.dimension
    if len(exact) == len(function.parameters):
        evaluation = Evaluation({name: one.amounts for name, one in zip(function.parameters, exact, strict=True)}, size)
        amounts = evaluation.result(function.expression)
        if dimension == DATE:
            evaluation.days(amounts)
        (unusual,) = np.nonzero(evaluation.unusual)
    else:
        amounts, unusual = Rationals(np.ones(size, np.int64), np.ones(size, np.int64)), np.arange(size)
    if not len(unusual):
        return Replay(np.zeros(size, np.intp), [Ending.FIGURE], ValueColumn(amounts, dimension, function.notation))
    outcomes, wide = objects([Ending.FIGURE] * size), Rationals(*(part.astype(object) for part in amounts))
    outcomes[unusual], figures = _one_by_one(probe, columns, unusual)
    worked_out = Rationals.of_ratios([(1, 1) if one is None else one.amount.as_integer_ratio() for one in figures])
    wide.numerators[unusual], wide.denominators[unusual] = worked_out
    amounts = Rationals.of_ratios(list(zip(*wide, strict=True)))
    return _coded(outcomes, ValueColumn(amounts, dimension, function.notation))


def _one_by_one(probe: Probe, columns: Mapping[int, ValueColumn], rows: Positions) -> tuple[Objects, Objects]:
    """Returns the outcome and the figure for each of the `rows`. Rows with the same inputs share the work."""
    numbers = [one.number for one in probe.inputs if type(one) is Operand]
    inputs = list(zip(*(columns[number].at(rows).values for number in numbers), strict=True))
    found = {each: replay_once(probe, dict(zip(numbers, each, strict=True))) for each in set(inputs)}
    return objects(found[each][0] for each in inputs), objects(found[each][1] for each in inputs)


def _coded(outcomes: Objects, figures: ValueColumn | None) -> Replay:
    codes = {outcome: code for code, outcome in enumerate(dict.fromkeys(outcomes))}
    return Replay(np.fromiter(map(codes.__getitem__, outcomes), np.intp), list(codes), figures)
