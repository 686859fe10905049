"""Numbers and dates as terms, and the comparisons between terms.

A value is a marked string, so rows stay tuples of strings. It keeps its spelling, and so two terms may be equal values.
"""

import operator
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

_MARK = "\x1f"  # no name can hold it

COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


class Value(NamedTuple):
    amount: Decimal  # in the base unit of its dimension
    dimension: str  # only values of one dimension compare
    text: str

    @property
    def term(self) -> str:
        return value_term(*self)


def value_term(amount: Decimal | str, dimension: str, text: str) -> str:
    return f"{_MARK}{dimension}{_MARK}{amount!s}{_MARK}{text}"


# Stands for a value that nobody knows, and passes every comparison. It must never be part of a firm claim.
UNKNOWN_VALUE = Value(Decimal(0), "?", "an unknown value").term


def is_value(term: object) -> bool:
    return isinstance(term, str) and term[:1] == _MARK


@lru_cache(maxsize=1 << 18)
def value_of(term: str) -> Value:
    _, dimension, amount, text = term.split(_MARK)
    return tuple.__new__(Value, (Decimal(amount), dimension, text))


def compares(relation: str, left: str, right: str) -> bool:
    """Entities are only the same or different. Values of unlike dimensions stand in no relation."""
    if left[:1] != _MARK or right[:1] != _MARK:
        return relation in ("=", "!=") and (left == right) == (relation == "=")
    if UNKNOWN_VALUE in (left, right):
        return True
    one, other = value_of(left), value_of(right)
    return one.dimension == other.dimension and COMPARISONS[relation](one.amount, other.amount)


def comparing(relation: str, right: str) -> Callable[[str], bool]:
    """`compares`, for a `right` that many figures are held to."""
    if not is_value(right) or right == UNKNOWN_VALUE:
        return lambda left: compares(relation, left, right)
    (limit, dimension, _), holds = value_of(right), COMPARISONS[relation]
    start = len(prefix := f"{_MARK}{dimension}{_MARK}")
    return lambda left: (
        holds(Decimal(left[start : left.index(_MARK, start)]), limit)
        if left.startswith(prefix)
        else compares(relation, left, right)
    )
