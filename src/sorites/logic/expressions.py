"""Arithmetic, exactly, on rationals. A date is the number of its day, and units are settled before it gets here."""

import math
from calendar import monthrange
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import product

from sorites.errors import LimitError
from sorites.logic.terms import Variable
from sorites.logic.values import Amount, Value

MAX_DIGITS = 2000  # of a numerator or a denominator: enough for 40 years of monthly compound interest
_TOO_LARGE = 10**MAX_DIGITS
_HALF = Fraction(1, 2)


class Operator(StrEnum):
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    POWER = auto()  # to a whole number
    GREATEST = auto()
    LEAST = auto()
    ABSOLUTE = auto()
    ROUND = auto()  # to a whole number, with halves away from zero
    ROUND_UP = auto()
    ROUND_DOWN = auto()
    ADD_MONTHS = auto()  # It stops at the month's last day.
    MONTHS_BETWEEN = auto()  # those that are completed from the first date to the second
    YEAR_OF = auto()
    START_OF_YEAR = auto()
    START_OF_MONTH = auto()


@dataclass(frozen=True, slots=True)
class Operation:
    operator: StrEnum  # An expression that is to be evaluated has only those of Operator.
    operands: tuple["Expression", ...]


Expression = Operation | Value | Variable
Interval = tuple[Fraction, Fraction]  # the least and the most that a number may be
_MAX_CORNERS = 256


class OutOfRangeError(LimitError):
    """A number has too many digits, or a date is outside the calendar."""


def variables_of(expression: Expression) -> Iterator[Variable]:
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from variables_of(operand)
    elif isinstance(expression, Variable):
        yield expression


def evaluate(expression: Expression, amounts: Mapping[Variable, Fraction]) -> Fraction:
    """Raises ZeroDivisionError, and OutOfRangeError."""
    if isinstance(expression, Variable):
        return amounts[expression]
    if isinstance(expression, Value):
        return Fraction(expression.amount)
    operands = [evaluate(operand, amounts) for operand in expression.operands]
    return limited(Fraction(_OPERATIONS[expression.operator](*operands)))


def enclose(expression: Expression, intervals: Mapping[Variable, Interval]) -> Interval | None:
    """Returns an interval that holds the result whatever the inputs are in theirs, or None. Raises as `evaluate` does.

    Most operations only rise or only fall with each operand, and so have their extremes at the operands' ends.
    """
    if isinstance(expression, Variable):
        return intervals[expression]
    if isinstance(expression, Value):
        return Fraction(expression.amount), Fraction(expression.amount)
    found = [enclose(operand, intervals) for operand in expression.operands]
    ends, operator = [set(one) for one in found if one is not None], expression.operator
    corners = math.prod(map(len, ends))
    if len(ends) < len(found) or corners > _MAX_CORNERS:
        return None
    if corners > 1 and operator in (Operator.POWER, Operator.ABSOLUTE):
        return None
    if operator is Operator.DIVIDE and min(ends[1]) <= 0 <= max(ends[1]):
        return None
    results = [limited(Fraction(_OPERATIONS[operator](*corner))) for corner in product(*ends)]
    return min(results), max(results)


def limited(number: Fraction) -> Fraction:
    if abs(number.numerator) >= _TOO_LARGE or number.denominator >= _TOO_LARGE:
        raise OutOfRangeError(f"a number would have more than {MAX_DIGITS:,} digits")
    return number


def as_amount(number: Amount) -> Amount:
    """Returns the number as a decimal with no zeros at its end, if it ends as one."""
    numerator, denominator = number.as_integer_ratio()
    if (places := _decimal_places(denominator)) is None:
        return number
    return Decimal(f"{numerator * 10**places // denominator}E-{places}")  # No context rounds a string.


@lru_cache(maxsize=1 << 10)
def _decimal_places(denominator: int) -> int | None:
    return next((places for places in range(denominator.bit_length()) if 10**places % denominator == 0), None)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1:
        raise OutOfRangeError("a power would not be a whole number")
    if abs(exponent) * (max(abs(base.numerator), base.denominator).bit_length() - 1) > _TOO_LARGE.bit_length():
        raise OutOfRangeError(f"a number would have more than {MAX_DIGITS:,} digits")
    return base**exponent.numerator


def day_of(number: Fraction) -> date:
    if number.denominator != 1 or not 1 <= number <= date.max.toordinal():
        raise OutOfRangeError("a date would not be a whole day from the year 1 to the year 9999")
    return date.fromordinal(number.numerator)


def _add_months(day: Fraction, months: Fraction) -> int:
    start = day_of(day)
    year, month = divmod(12 * start.year + start.month - 1 + months.numerator, 12)
    if months.denominator != 1 or not 1 <= year <= date.max.year:
        raise OutOfRangeError("a date would not be a whole number of months away, from the year 1 to the year 9999")
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1])).toordinal()


def _months_between(first: Fraction, second: Fraction) -> int:
    if second < first:
        return -_months_between(second, first)
    start, end = day_of(first), day_of(second)
    months = 12 * (end.year - start.year) + end.month - start.month
    return months - (_add_months(first, Fraction(months)) > second)


_OPERATIONS: dict[StrEnum, Callable[..., Fraction | int]] = {
    Operator.ADD: lambda *terms: sum(terms),
    Operator.SUBTRACT: lambda left, right: left - right,
    Operator.MULTIPLY: lambda *factors: math.prod(factors),
    Operator.DIVIDE: lambda left, right: left / right,
    Operator.POWER: _power,
    Operator.GREATEST: lambda *numbers: max(numbers),
    Operator.LEAST: lambda *numbers: min(numbers),
    Operator.ABSOLUTE: abs,
    Operator.ROUND: lambda number: math.floor(number + _HALF) if number >= 0 else math.ceil(number - _HALF),
    Operator.ROUND_UP: math.ceil,
    Operator.ROUND_DOWN: math.floor,
    Operator.ADD_MONTHS: _add_months,
    Operator.MONTHS_BETWEEN: _months_between,
    Operator.YEAR_OF: lambda day: day_of(day).year,
    Operator.START_OF_YEAR: lambda day: day_of(day).replace(month=1, day=1).toordinal(),
    Operator.START_OF_MONTH: lambda day: day_of(day).replace(day=1).toordinal(),
}
