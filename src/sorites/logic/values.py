"""Numbers and dates as terms, and the comparisons between terms."""

import operator
from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from sorites.logic.traces import Trace

Amount = Decimal | Fraction  # It is a fraction only if it was worked out, and does not end as a decimal.


class Value(NamedTuple):
    """A number or a date. It keeps its spelling so that a proof can quote it, and no comparison looks at that."""

    amount: Amount  # in the base unit of its dimension
    dimension: str  # only values of one dimension compare
    text: str
    upper: Amount = Decimal(0)  # Only an Inexact has one.

    @property
    def decimal(self) -> Decimal:
        """The amount, for code that meets only the values that were written."""
        assert isinstance(self.amount, Decimal)
        return self.amount

    # Rows are sorted so that output is repeatable, and one place may hold both values and names. Values come first.
    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Value):
            return True
        if type(self.text) is Placeholder or type(other.text) is Placeholder:
            return _trace_of(self, other).precedes(self, other)
        return tuple.__lt__(self, other)

    def __gt__(self, other: object) -> bool:
        return isinstance(other, Value) and Value.__lt__(other, self)


class Placeholder(str):
    """The spelling of a value that stands for a whole column. Whatever looks at its amount must go through `trace`."""

    trace: "Trace"
    number: int  # of the column
    real: Value  # as it is spelt in the row that is being traced


def trace_among(*terms: object) -> "Trace | None":
    """Returns the trace of the first of `terms` that stands for a column, or None if none does."""
    for term in terms:
        if isinstance(term, Value) and type(term.text) is Placeholder:
            return term.text.trace
    return None


def _trace_of(left: Value, right: Value) -> "Trace":
    trace = trace_among(left, right)
    assert trace is not None
    return trace


class UnknownValue(Value):
    """A value that nobody knows, so that any comparison of it may hold. Only an unknown fact may state one."""

    __slots__ = ()

    # As tuples, values of different classes could be equal, and a proof could pass one off as the other.
    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


class Inexact(UnknownValue):
    """A result of which it is known only that it lies from `amount` to `upper`. Either may be infinite."""

    __slots__ = ()


UNKNOWN_VALUE = UnknownValue(Decimal(0), "?", "an unknown value")

INFINITY = Decimal("Infinity")
DATE = "date"  # the dimension of a value that is the number of a day

Constant = str | Value  # an entity is a plain string, so that most rows hash at the speed of strings


class Comparator(StrEnum):
    LESS = "<"
    AT_MOST = "<="
    GREATER = ">"
    AT_LEAST = ">="
    EQUAL = "="
    UNEQUAL = "!="


# Each holds of two like values exactly when its key does not.
OPPOSITES: dict[str, Comparator] = {
    Comparator.LESS: Comparator.AT_LEAST,
    Comparator.AT_MOST: Comparator.GREATER,
    Comparator.GREATER: Comparator.AT_MOST,
    Comparator.AT_LEAST: Comparator.LESS,
    Comparator.EQUAL: Comparator.UNEQUAL,
    Comparator.UNEQUAL: Comparator.EQUAL,
}
OPERATIONS: dict[Comparator, Callable[[Amount, Amount], bool]] = {
    Comparator.LESS: operator.lt,
    Comparator.AT_MOST: operator.le,
    Comparator.GREATER: operator.gt,
    Comparator.AT_LEAST: operator.ge,
    Comparator.EQUAL: operator.eq,
    Comparator.UNEQUAL: operator.ne,
}


def compares(comparator: Comparator, left: Constant, right: Constant) -> bool:
    """Entities are only the same or different, and values of unlike dimensions stand in no relation at all."""
    if isinstance(left, str) or isinstance(right, str):
        return comparator is (Comparator.EQUAL if left == right else Comparator.UNEQUAL)
    if type(left) is UnknownValue or type(right) is UnknownValue:
        return True
    if type(left.text) is Placeholder or type(right.text) is Placeholder:
        return _trace_of(left, right).run(compares, comparator, left, right)
    if type(left) is Inexact or type(right) is Inexact:
        return left.dimension == right.dimension and not may_compare(OPPOSITES[comparator], left, right)
    return left.dimension == right.dimension and OPERATIONS[comparator](left.amount, right.amount)


def may_compare(comparator: Comparator, left: Value, right: Value) -> bool:
    """Returns whether some of the amounts that the two may have stand as the comparator says."""
    if (trace := trace_among(left, right)) is not None:
        return trace.run(may_compare, comparator, left, right)
    (least, most), (other_least, other_most) = bounds(left), bounds(right)
    if comparator is Comparator.EQUAL:
        return least <= other_most and other_least <= most
    return OPERATIONS[comparator](least, other_most) or OPERATIONS[comparator](most, other_least)


def bounds(value: Value) -> tuple[Amount, Amount]:
    """Returns the least and the most that a value may be."""
    if type(value) is UnknownValue:
        return -INFINITY, INFINITY
    return value.amount, value.upper if type(value) is Inexact else value.amount
