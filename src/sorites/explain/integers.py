"""Arithmetic for clingo, which has only 32-bit integers. Each figure is multiplied by the scale of its dimension."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from sorites.errors import LimitError
from sorites.logic import Value, Variable
from sorites.logic.expressions import Expression, Operation, Operator, evaluate, variables_of

LARGEST = 2**31 - 1  # of clingo's integers
_NUMBER = Variable("N")
_LACKING: dict[str, str] = {
    Operator.DIVIDE: "division by a figure",
    Operator.POWER: "a power of a figure",
    Operator.ADD_MONTHS: "adding months or years to a date",
    Operator.MONTHS_BETWEEN: "the months or years between two dates",
    Operator.YEAR_OF: "the year of a date",
    Operator.START_OF_YEAR: "the start or end of a year",
    Operator.START_OF_MONTH: "the start or end of a month",
}


class UnexportableError(LimitError):
    """Its text is the name of something that clingo cannot hold."""


class Scaled(NamedTuple):
    """A term for clingo that is `scale` times the number that it stands for. `each` is what it is in each case.

    Multiplying by a constant changes only the scale, so constants cancel before they can overflow.
    """

    text: str
    scale: Fraction | int
    each: Sequence[int]


class IntegerWriter:
    """Writes the expressions of one rule. Each step is tried on all the cases that the rule meets, for overflow."""

    def __init__(self) -> None:
        self.assignments: list[str] = []  # the items that the rule's body needs first
        self._names: Iterator[str] = (f"T'{number}" for number in count(1))

    def name(self) -> str:
        return next(self._names)

    def result(self, expression: Expression, inputs: Mapping[Variable, Scaled], scale: int, cases: int) -> str:
        """Returns a term for the expression times `scale`, which has to be a whole number in each case."""
        found = self._term(expression, inputs, cases)
        larger = _rescaled(found, _common(found.scale, scale))
        return larger.text if larger.scale == scale else f"{larger.text} / {within_range(larger.scale // scale)}"

    def _term(self, expression: Expression, inputs: Mapping[Variable, Scaled], cases: int) -> Scaled:
        if isinstance(expression, Variable):
            return inputs[expression]
        if isinstance(expression, Value) or not any(variables_of(expression)):
            return _constant(_evaluated(expression), cases)
        operator, operands = expression.operator, expression.operands
        if operator is Operator.DIVIDE and not any(variables_of(operands[1])):
            if not (divisor := _evaluated(operands[1])):
                raise UnexportableError("division by zero")
            return _product(self._term(operands[0], inputs, cases), _constant(1 / divisor, cases))
        if operator in _LACKING:
            raise UnexportableError(_LACKING[operator])
        first, *rest = (self._term(operand, inputs, cases) for operand in operands)
        if operator is Operator.ABSOLUTE:
            return _checked(f"|{first.text}|", first.scale, abs, first)
        if operator in (Operator.ROUND, Operator.ROUND_UP, Operator.ROUND_DOWN):
            return self._rounded(Operator(operator), first)
        for other in rest:
            first = self._joined(Operator(operator), first, other)
        return first

    def _joined(self, operator: Operator, left: Scaled, right: Scaled) -> Scaled:
        if operator is Operator.MULTIPLY:
            return _product(left, right)
        scale = _common(left.scale, right.scale)
        left, right = _rescaled(left, scale), _rescaled(right, scale)
        if operator is Operator.ADD:
            return _checked(f"({left.text} + {right.text})", scale, int.__add__, left, right)
        if operator is Operator.SUBTRACT:
            return _checked(f"({left.text} - {right.text})", scale, int.__sub__, left, right)
        function, chosen = ("#max", max) if operator is Operator.GREATEST else ("#min", min)
        name = self.name()
        self.assignments.append(f"{name} = {function} {{ {left.text}; {right.text} }}")
        return _checked(name, scale, chosen, left, right)

    def _rounded(self, operator: Operator, number: Scaled) -> Scaled:
        """Clingo's division drops the fraction, and its remainder has the sign of the number."""
        name, scale = self.name(), number.scale.numerator
        number = _rescaled(number, scale)
        if scale == 1:
            return number
        self.assignments.append(f"{name} = {number.text}")
        within_range(2 * (max(map(abs, number.each), default=0) + scale))
        text = {
            Operator.ROUND: f"(2 * {name} / {scale} - {name} / {scale})",
            Operator.ROUND_DOWN: f"(({name} - ({name} \\ {scale} + {scale}) \\ {scale}) / {scale})",
            Operator.ROUND_UP: f"(({name} + ({scale} - {name} \\ {scale}) \\ {scale}) / {scale})",
        }[operator]
        rounding = Operation(operator, (_NUMBER,))
        return _checked(text, 1, lambda one: int(evaluate(rounding, {_NUMBER: Fraction(one, scale)})), number)


def _evaluated(expression: Expression) -> Fraction:
    try:
        return evaluate(expression, {})
    except ZeroDivisionError:
        raise UnexportableError("division by zero") from None


def _constant(number: Fraction, cases: int) -> Scaled:
    sign = (number > 0) - (number < 0)
    return Scaled("(-1)" if sign < 0 else str(sign), 1 / abs(number) if sign else 1, [sign] * cases)


def _common(scale: Fraction | int, other: Fraction | int) -> Fraction:
    """Returns the least scale that is a whole multiple of both."""
    return Fraction(math.lcm(scale.numerator, other.numerator), math.gcd(scale.denominator, other.denominator))


def _product(left: Scaled, right: Scaled) -> Scaled:
    text = " * ".join(one.text for one in (left, right) if one.text != "1") or "1"
    return _checked(f"({text})" if " * " in text else text, left.scale * right.scale, int.__mul__, left, right)


def _rescaled(number: Scaled, scale: Fraction | int) -> Scaled:
    factor = within_range(scale // number.scale)
    if factor == 1:
        return number
    text = str(within_range(int(number.text) * factor)) if number.text.isdigit() else f"({number.text} * {factor})"
    return _checked(text, scale, lambda one: one * factor, number)


def _checked(text: str, scale: Fraction | int, function: Callable[..., int], *operands: Scaled) -> Scaled:
    each = [within_range(function(*case)) for case in zip(*(one.each for one in operands), strict=True)]
    return Scaled(text, scale, each)


def within_range(number: int) -> int:
    if abs(number) > LARGEST:
        raise UnexportableError(f"a figure that is over {LARGEST:,} once it is scaled to a whole number")
    return number
