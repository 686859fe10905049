"""Notices a conversion that a rule does itself, as in "the years of service are the days employed divided by 365"."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from sorites.compile.calculation.dimensions import Typed
from sorites.english.lexicon import quantities
from sorites.english.lexicon.units import named
from sorites.logic import Value
from sorites.logic.expressions import Expression, Operation, Operator

# The length of each dimension's base unit in days, near enough to recognise 30, 52 and 365.25.
_IN_DAYS = {"hours": Fraction(1, 86400), "days": Fraction(1), quantities.MONTHS: Fraction(365, 12)}
_TOLERANCE = Fraction(3, 100)


def as_converted_by_hand(typed: Typed, written: Expression, name: str) -> Typed:
    """Returns the result in the unit that its name has, if one of its constants converts to that unit."""
    source = typed.unit.sole
    for word in (word for word in name.split() if len(word) > 1 and quantities.unit(word)):
        target = (unit := named(word)).sole
        if source is None or target is None or source == target:
            continue
        factor = source.size / target.size
        if {source.dimension, target.dimension} <= _IN_DAYS.keys():
            factor *= _IN_DAYS[source.dimension] / _IN_DAYS[target.dimension]
        elif source.dimension != target.dimension:
            continue
        if any(abs(one / factor - 1) <= _TOLERANCE for one in _factors(written)):
            return replace(typed, unit=unit)
    return typed


def _factors(expression: Expression) -> Iterator[Fraction]:
    """Yields each plain number that the expression multiplies by, and the inverse of each that it divides by."""
    if not isinstance(expression, Operation):
        return
    for place, operand in enumerate(expression.operands):
        if isinstance(operand, Value) and not operand.dimension and operand.amount:
            if expression.operator is Operator.MULTIPLY:
                yield Fraction(operand.amount)
            elif expression.operator is Operator.DIVIDE and place:
                yield 1 / Fraction(operand.amount)
        yield from _factors(operand)
