"""Evaluates an expression for many rows at once, exactly, as expressions.py does for one.

Numerators and denominators are 64-bit integers until an operation might overflow, and then Python's own.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorites.logic.expressions import MAX_DIGITS, Expression, Operator
from sorites.logic.terms import Variable
from sorites.logic.values import Amount, Value

Integers = NDArray[Any]  # One of length 1 stands for as many of its integer as are needed.
Mask = NDArray[np.bool_]

_WIDE = 1 << 62  # Any two integers below this can be added in 64 bits.
_LARGE = 1 << 40
_TOO_LARGE = 10**MAX_DIGITS
_EPOCH, _LAST_DAY = date(1970, 1, 1).toordinal(), date.max.toordinal()
_FIRST_MONTH, _LAST_MONTH = 12 * (1 - 1970), 12 * (9999 - 1970) + 11  # counted from NumPy's epoch


class Rationals(NamedTuple):
    """Numbers with positive denominators. They are in their lowest terms, except in the middle of an evaluation."""

    numerators: Integers
    denominators: Integers

    @classmethod
    def of(cls, amounts: Sequence[Amount]) -> "Rationals":
        return cls.of_ratios([amount.as_integer_ratio() for amount in amounts])

    @classmethod
    def of_ratios(cls, ratios: Sequence[tuple[int, int]]) -> "Rationals":
        return cls(*map(_integers, zip(*ratios, strict=True)))

    def at(self, rows: NDArray[Any]) -> "Rationals":
        return Rationals(self.numerators[rows], self.denominators[rows])


def _integers(numbers: Sequence[int]) -> Integers:
    return np.array(numbers, np.int64 if max(max(numbers), -min(numbers)) < _WIDE else object)


def _largest(integers: Integers) -> int:
    return int(np.abs(integers).max())


def _narrowed(integers: Integers) -> Integers:
    return integers.astype(np.int64) if integers.dtype == object and _largest(integers) < _WIDE else integers


def _times(left: Integers, right: Integers) -> Integers:
    if len(right) == 1 and right[0] == 1:  # Most denominators are.
        return left
    if left.dtype != object and right.dtype != object and _largest(left) * _largest(right) >= _WIDE:
        left = left.astype(object)
    product: Integers = left * right
    return product


def _plus(left: Integers, right: Integers) -> Integers:
    total: Integers = left + right
    return total.astype(object) if total.dtype != object and _largest(total) >= _WIDE else total


@lru_cache(maxsize=1 << 12)
def _constant(amount: Amount) -> Rationals:
    return Rationals.of([amount])


def _whole(integers: Integers) -> Rationals:
    return Rationals(_narrowed(integers), np.ones(1, np.int64))


def _lowest(number: Rationals) -> Rationals:
    if _largest(number.denominators) == 1:
        return _whole(number.numerators)
    common = np.gcd(*number)
    return Rationals(_narrowed(number.numerators // common), _narrowed(number.denominators // common))


def _ratio(numerators: Integers, denominators: Integers) -> Rationals:
    """Finding common factors is the slowest step, so it waits until the integers grow."""
    number = Rationals(numerators, denominators)
    return number if max(_largest(numerators), _largest(denominators)) < _LARGE else _lowest(number)


def cross_products(left: Rationals, right: Rationals) -> tuple[Integers, Integers]:
    """Returns integers that compare as `left` and `right` do."""
    return _times(left.numerators, right.denominators), _times(right.numerators, left.denominators)


def _add(left: Rationals, right: Rationals) -> Rationals:
    return _ratio(_plus(*cross_products(left, right)), _times(left.denominators, right.denominators))


def _negative(number: Rationals) -> Rationals:
    return Rationals(-number.numerators, number.denominators)


def _multiply(left: Rationals, right: Rationals) -> Rationals:
    return _ratio(_times(left.numerators, right.numerators), _times(left.denominators, right.denominators))


def _greater(left: Rationals, right: Rationals) -> Rationals:
    is_left = np.greater(*cross_products(left, right))
    return Rationals(*(np.where(is_left, one, other) for one, other in zip(left, right, strict=True)))


def _floor(number: Rationals) -> Rationals:
    return _whole(number.numerators // number.denominators)


def _round(number: Rationals) -> Rationals:
    size = Rationals(np.abs(number.numerators), number.denominators)
    rounded = _floor(_add(size, _constant(Fraction(1, 2)))).numerators
    return _whole(np.where(number.numerators < 0, -rounded, rounded))


def _sum(*terms: Rationals) -> Rationals:
    return reduce(_add, terms)


def _product(*factors: Rationals) -> Rationals:
    return reduce(_multiply, factors)


def _greatest(*numbers: Rationals) -> Rationals:
    return reduce(_greater, numbers)


def _least(*numbers: Rationals) -> Rationals:
    return _negative(_greatest(*map(_negative, numbers)))


_TOTAL: dict[str, Callable[..., Rationals]] = {  # These operations have a result whatever their operands are.
    Operator.ADD: _sum,
    Operator.SUBTRACT: lambda left, right: _add(left, _negative(right)),
    Operator.MULTIPLY: _product,
    Operator.GREATEST: _greatest,
    Operator.LEAST: _least,
    Operator.ABSOLUTE: lambda number: Rationals(np.abs(number.numerators), number.denominators),
    Operator.ROUND: _round,
    Operator.ROUND_UP: lambda number: _negative(_floor(_negative(number))),
    Operator.ROUND_DOWN: _floor,
}


def _start(days: Integers, period: str) -> Integers:
    """Returns the month ("M") or the year ("Y") of each day, counted from NumPy's epoch."""
    return (days - _EPOCH).astype("datetime64[D]").astype(f"datetime64[{period}]").astype(np.int64)


def _first_day(periods: Integers, period: str) -> Integers:
    return periods.astype(f"datetime64[{period}]").astype("datetime64[D]").astype(np.int64) + _EPOCH


def _same_day_in(days: Integers, months: Integers) -> Integers:
    """Returns the same day of each of the `months`, or its last day if it is too short."""
    moved = _first_day(months, "M") + days - _first_day(_start(days, "M"), "M")
    days_there: Integers = np.minimum(moved, _first_day(months + 1, "M") - 1)
    return days_there


def _months_between(first: Integers, second: Integers) -> Integers:
    start, end = np.minimum(first, second), np.maximum(first, second)
    months = _start(end, "M") - _start(start, "M") - (_same_day_in(start, _start(end, "M")) > end)
    signed: Integers = np.where(second < first, -months, months)
    return signed


class Evaluation:
    """Evaluates for `size` rows. Those that it marks `unusual` get no true result, and are worked out one by one."""

    def __init__(self, amounts: Mapping[Variable, Rationals], size: int) -> None:
        self._amounts = amounts
        self._known: dict[int, Rationals] = {}  # by the identity of an operation, since one may be used twice
        self.unusual: Mask = np.zeros(size, bool)

    def result(self, expression: Expression) -> Rationals:
        return Rationals(*(np.broadcast_to(part, self.unusual.shape) for part in _lowest(self._of(expression))))

    def days(self, number: Rationals) -> Integers:
        return self._within(number, 1, _LAST_DAY)

    def _within(self, number: Rationals, least: int, most: int) -> Integers:
        number = _lowest(number)
        is_unusual = (number.denominators != 1) | (number.numerators < least) | (number.numerators > most)
        self.unusual |= is_unusual
        return np.where(is_unusual, least, number.numerators).astype(np.int64)

    def _of(self, expression: Expression) -> Rationals:
        if isinstance(expression, Variable):
            return self._amounts[expression]
        if isinstance(expression, Value):
            return _constant(expression.amount)
        if id(expression) in self._known:
            return self._known[id(expression)]
        operands = [self._of(operand) for operand in expression.operands]
        operator = expression.operator
        result = _TOTAL[operator](*operands) if operator in _TOTAL else self._partial(operator, operands)
        for part in result:
            if part.dtype == object:
                self.unusual |= np.abs(part) >= _TOO_LARGE
        self._known[id(expression)] = result
        return result

    def _partial(self, operator: str, operands: Sequence[Rationals]) -> Rationals:
        """Applies an operation that some operands are not fit for."""
        first, last = operands[0], operands[-1]
        match operator:
            case Operator.DIVIDE:
                self.unusual |= last.numerators == 0
                above = np.where(last.numerators < 0, -last.denominators, last.denominators)
                return _multiply(first, Rationals(above, np.maximum(np.abs(last.numerators), 1)))
            case Operator.ADD_MONTHS:
                days = self.days(first)
                months = self._within(_add(_whole(_start(days, "M")), last), _FIRST_MONTH, _LAST_MONTH)
                return _whole(_same_day_in(days, months))
            case Operator.MONTHS_BETWEEN:
                return _whole(_months_between(self.days(first), self.days(last)))
            case Operator.YEAR_OF:
                return _whole(_start(self.days(first), "Y") + 1970)
            case Operator.START_OF_YEAR:
                return _whole(_first_day(_start(self.days(first), "Y"), "Y"))
            case Operator.START_OF_MONTH:
                return _whole(_first_day(_start(self.days(first), "M"), "M"))
        self.unusual[:] = True  # A power may be of any size.
        return _whole(np.ones(1, np.int64))
