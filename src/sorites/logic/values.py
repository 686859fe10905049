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


def value_term(amount: Decimal, dimension: str, text: str) -> str:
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
    # The right is usually a limit, and the left one of too many figures to be worth caching.
    (_, its_dimension, one, _), (other, dimension, _) = left.split(_MARK), value_of(right)
    return its_dimension == dimension and COMPARISONS[relation](Decimal(one), other)
