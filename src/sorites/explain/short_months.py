"""Tells whether counting months ran into one that is too short, as a month from 31 January does.

The test is itself a calculation, so that it can be replayed for a whole column of dates like any other.
"""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache

from sorites.english.arithmetic import applied
from sorites.english.lexicon.units import PLAIN
from sorites.logic import Comparator, Row, Value, compares
from sorites.logic.expressions import Expression, Operation, Operator
from sorites.logic.functions import Calculation

_ZERO, _ONE, _LAST_DAY = (
    Value(Decimal(number), PLAIN.dimension, str(number)) for number in (0, 1, date.max.toordinal())
)


def meets_short_month(function: Calculation, inputs: Row) -> bool:
    test = _test_for(function)
    result = None if test is None else test.apply(*inputs)
    return result is not None and compares(Comparator.GREATER, result, _ZERO)


@lru_cache(maxsize=1 << 10)
def _test_for(function: Calculation) -> Calculation | None:
    """Returns a calculation whose result is positive just if a month is too short, or None if none can be."""
    if not (tests := tuple(_tests(function.expression))):
        return None
    expression = applied(Operator.GREATEST, *tests)
    return Calculation(function.parameters, expression, PLAIN, expression)


def _tests(expression: Expression) -> Iterator[Expression]:
    if not isinstance(expression, Operation):
        return
    if expression.operator in (Operator.ADD_MONTHS, Operator.MONTHS_BETWEEN):
        start, end = expression.operands
        if expression.operator is Operator.ADD_MONTHS:
            end = expression
        starts_later = applied(Operator.SUBTRACT, _days_into_month(start), _days_into_month(end))
        next_day = applied(Operator.LEAST, applied(Operator.ADD, end, _ONE), _LAST_DAY)
        ends_its_month = applied(Operator.SUBTRACT, _ONE, _days_into_month(next_day))
        yield applied(Operator.LEAST, starts_later, ends_its_month)
    for operand in expression.operands:
        yield from _tests(operand)


def _days_into_month(day: Expression) -> Expression:
    return applied(Operator.SUBTRACT, day, applied(Operator.START_OF_MONTH, day))
