"""The functions that a rule may apply. As predicates, they hold of their inputs and then their result."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from fractions import Fraction
from typing import Protocol, cast

from sorites.logic.expressions import Expression, as_amount, day_of, enclose, evaluate, limited
from sorites.logic.terms import ANY, Auxiliary, Literal, Predicate, Row, Term, Variable
from sorites.logic.values import (
    DATE,
    INFINITY,
    UNKNOWN_VALUE,
    Amount,
    Comparator,
    Constant,
    Inexact,
    UnknownValue,
    Value,
    bounds,
    may_compare,
    trace_among,
)


class Notation(Hashable, Protocol):
    """Gives a result its dimension and its spelling. It has no say in the amount."""

    @property
    def dimension(self) -> str: ...

    def spell(self, least: Amount, most: Amount) -> str: ...


def _value(least: Amount, most: Amount, notation: Notation) -> Value:
    if least == most:
        if notation.dimension == DATE:
            day_of(Fraction(least))  # This raises OutOfRangeError if the calendar has no such day.
        return Value(least, notation.dimension, notation.spell(least, most))
    return Inexact(least, notation.dimension, notation.spell(least, most), most)


class Function(Auxiliary):
    """The base of the predicates that are worked out, and that no rule concludes."""

    __slots__ = ()


@dataclass(frozen=True)
class Calculation(Function):
    parameters: tuple[Variable, ...]
    expression: Expression
    notation: Notation
    written: Expression = field(compare=False)  # as the sentence has it, with no conversions between units
    source: str = field(default="", compare=False)  # where a reader finds that sentence, such as "line 4"

    def apply(self, *inputs: Constant) -> Value | None:
        """Division by zero gives a result that may be anything. Raises OutOfRangeError."""
        values = [one for one in inputs if isinstance(one, Value)]
        if len(values) != len(inputs):
            return None
        if any(type(value) is UnknownValue for value in values):
            return UNKNOWN_VALUE
        if (trace := trace_among(*values)) is not None:
            return trace.run(Calculation.apply, self, *values)
        if isinstance(self.expression, Variable):
            return _value(*bounds(values[self.parameters.index(self.expression)]), self.notation)
        try:
            return _value(*self._ends(dict(zip(self.parameters, values, strict=True))), self.notation)
        except ZeroDivisionError:
            return _value(-INFINITY, INFINITY, self.notation)

    def _ends(self, values: dict[Variable, Value]) -> tuple[Amount, Amount]:
        """Returns the least and the most that the result may be."""
        if Inexact not in map(type, values.values()):
            amount = as_amount(evaluate(self.expression, {name: Fraction(one.amount) for name, one in values.items()}))
            return amount, amount
        ends = {name: bounds(one) for name, one in values.items()}
        if any(least == -INFINITY or most == INFINITY for least, most in ends.values()):
            return -INFINITY, INFINITY
        found = enclose(self.expression, {name: (Fraction(low), Fraction(high)) for name, (low, high) in ends.items()})
        return (-INFINITY, INFINITY) if found is None else (as_amount(found[0]), as_amount(found[1]))


@dataclass(frozen=True)
class Possibly(Function):
    """Gives its first input if the two may compare as it says, and else nothing. Only an unknown fact uses it."""

    comparator: Comparator

    def apply(self, *inputs: Constant) -> Value | None:
        left, right = inputs
        if isinstance(left, Value) and isinstance(right, Value) and may_compare(self.comparator, left, right):
            return left
        return None


class Fold(StrEnum):
    COUNT = auto()
    SUM = auto()
    MEAN = auto()
    LEAST = auto()
    GREATEST = auto()


@dataclass(frozen=True)
class Aggregation(Function):
    """Folds the rows of `members` that start with its inputs. The rest of a row is one member, and then its value."""

    fold: Fold
    members: Predicate
    width: int  # the number of terms after the inputs
    notation: Notation
    source: str = field(default="", compare=False)

    def pattern(self, inputs: Sequence[Term]) -> Literal:
        return Literal(self.members, (*inputs, *[ANY] * self.width))

    def apply(self, sure: Collection[Row], possible: Collection[Row]) -> Value | None:
        """`possible` has the `sure` rows too. The mean, the least and the greatest of nothing have no value."""
        certain = {row[:-1] for row in sure}
        ranges: dict[Row, tuple[Amount, Amount]] = {}
        for row in possible:
            if (trace := trace_among(*row)) is not None:
                trace.is_complete = False  # A fold is not replayed.
            least, most = bounds(cast(Value, row[-1]))
            other_least, other_most = ranges.get(row[:-1], (least, most))
            ranges[row[:-1]] = min(least, other_least), max(most, other_most)
        if not ranges and self.fold not in (Fold.COUNT, Fold.SUM):
            return None
        return _value(*self._folded(ranges, certain), self.notation)

    def _folded(self, ranges: dict[Row, tuple[Amount, Amount]], certain: set[Row]) -> tuple[Amount, Amount]:
        """Returns the least and the most that the result may be, if the members that are not `certain` may be none."""
        lows, highs = [low for low, _ in ranges.values()], [high for _, high in ranges.values()]
        if self.fold is Fold.COUNT:
            return as_amount(Fraction(len(certain))), as_amount(Fraction(len(ranges)))
        if self.fold is Fold.SUM:
            lows = [low for member, (low, _) in ranges.items() if member in certain or low < 0]
            highs = [high for member, (_, high) in ranges.items() if member in certain or high > 0]
            return _share(lows, 1), _share(highs, 1)
        if not certain:
            return -INFINITY, INFINITY
        if self.fold is Fold.LEAST:
            return min(lows), min(ranges[member][1] for member in certain)
        if self.fold is Fold.GREATEST:
            return max(ranges[member][0] for member in certain), max(highs)
        # The mean is least when just the lowest few of the other members are in, and greatest with the highest few.
        others = [ends for member, ends in ranges.items() if member not in certain]
        lowest = _means([ranges[member][0] for member in certain], sorted(low for low, _ in others))
        highest = _means([ranges[member][1] for member in certain], sorted((high for _, high in others), reverse=True))
        return min(lowest), max(highest)


def _means(amounts: Sequence[Amount], further: Sequence[Amount]) -> Iterator[Amount]:
    """Yields the mean of the `amounts`, and then again as each of the `further` ones is added to them."""
    total = _share(amounts, 1)
    yield _share([total], len(amounts))
    for count, amount in enumerate(further, len(amounts) + 1):
        total = _share([total, amount], 1)
        yield _share([total], count)


def _share(amounts: Sequence[Amount], parts: int) -> Amount:
    """Returns the sum of the amounts, divided into `parts`."""
    for amount in amounts:
        if amount in (INFINITY, -INFINITY):
            return amount
    return as_amount(limited(sum((Fraction(amount) for amount in amounts), Fraction(0)) / parts))
