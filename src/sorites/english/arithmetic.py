"""The operations that English has words for, beyond those of plain arithmetic, and how an expression is written."""

from collections.abc import Callable
from enum import StrEnum, auto

from sorites.logic import Term, Value
from sorites.logic.expressions import Expression, Operation, Operator


class Sense(StrEnum):
    """What each comes to depends on the units of its operands. A step is an amount, such as "1 hour" or "$5"."""

    SHARE = auto()  # 4% of x
    FOR_EACH = auto()  # a rate, for each of a number of things
    STEPS = auto()  # how many times x holds a step
    INCREASED = auto()  # x by an amount, or by a percentage of itself
    REDUCED = auto()
    AS_PERCENT = auto()
    IN_UNIT = auto()  # x in the unit of a step
    NEAREST = auto()  # x, rounded to a step
    UPWARDS = auto()
    DOWNWARDS = auto()
    AFTER = auto()  # a date, and a length of time
    BEFORE = auto()
    ELAPSED = auto()  # from one date to another, in the unit of a step
    END_OF_MONTH = auto()
    END_OF_YEAR = auto()


_SUM, _PRODUCT, _ATOM = 1, 2, 3  # how tightly each binds; 0 is for words, which always take brackets
_INFIX: dict[StrEnum, tuple[str, int]] = {
    Operator.ADD: ("+", _SUM),
    Operator.SUBTRACT: ("-", _SUM),
    Sense.INCREASED: ("+", _SUM),
    Sense.REDUCED: ("-", _SUM),
    Sense.AFTER: ("+", _SUM),
    Sense.BEFORE: ("-", _SUM),
    Operator.MULTIPLY: ("×", _PRODUCT),
    Sense.FOR_EACH: ("×", _PRODUCT),
    Sense.SHARE: ("of", _PRODUCT),
    Operator.DIVIDE: ("÷", _PRODUCT),
    Sense.STEPS: ("÷", _PRODUCT),
}
_WORDED: dict[StrEnum, str] = {
    Operator.POWER: "{0} to the power of {1}",
    Operator.ABSOLUTE: "{0} without its sign",
    Operator.ROUND: "{0} rounded",
    Operator.ROUND_UP: "{0} rounded up",
    Operator.ROUND_DOWN: "{0} rounded down",
    Operator.YEAR_OF: "the year of {0}",
    Operator.START_OF_YEAR: "the first day of the year of {0}",
    Operator.START_OF_MONTH: "the first day of the month of {0}",
    Sense.END_OF_YEAR: "the last day of the year of {0}",
    Sense.END_OF_MONTH: "the last day of the month of {0}",
    Sense.AS_PERCENT: "{0} as a percentage",
    Sense.NEAREST: "{0} rounded to the nearest {1}",
    Sense.UPWARDS: "{0} rounded up to a multiple of {1}",
    Sense.DOWNWARDS: "{0} rounded down to a multiple of {1}",
    Sense.ELAPSED: "the time from {0} to {1}",
}
_CHOOSING: dict[StrEnum, tuple[str, str]] = {
    Operator.GREATEST: ("greater", "greatest"),
    Operator.LEAST: ("lesser", "least"),
}


def applied(operator: StrEnum, *operands: Expression) -> Operation:
    return Operation(operator, operands)


def written(expression: Expression, term: Callable[[Term], str]) -> str:
    """Returns the expression as a worked sum shows it. `term` gives the words for each variable and value."""
    return _written(expression, term)[0]


def _written(expression: Expression, term: Callable[[Term], str]) -> tuple[str, int]:
    if not isinstance(expression, Operation):
        return expression.text if isinstance(expression, Value) else term(expression), _ATOM
    operator, parts = expression.operator, [_written(operand, term) for operand in expression.operands]
    if operator is Sense.IN_UNIT:
        return parts[0]
    if operator in _INFIX:
        sign, level = _INFIX[operator]
        later = level if sign in "+×" else level + 1
        return f" {sign} ".join([_bracketed(parts[0], level), *(_bracketed(one, later) for one in parts[1:])]), level
    texts = [_bracketed(part, _ATOM) for part in parts]
    if operator in _CHOOSING:
        return f"the {_CHOOSING[operator][len(texts) > 2]} of {', '.join(texts[:-1])} and {texts[-1]}", 0
    return _WORDED[operator].format(*texts), 0


def _bracketed(part: tuple[str, int], level: int) -> str:
    return part[0] if part[1] >= level else f"({part[0]})"
