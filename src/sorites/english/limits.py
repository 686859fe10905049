"""Reasons about the limits of bounds, such as "at least 18" and "under 65"."""

from collections.abc import Iterable

from sorites.english.phrases import Bound, Limit
from sorites.logic import OPPOSITES, Comparator, Compare, compares

_STRICT = {Comparator.AT_LEAST: Comparator.GREATER, Comparator.AT_MOST: Comparator.LESS}
_INCLUSIVE = {strict: inclusive for inclusive, strict in _STRICT.items()}


def is_lower(limit: Limit) -> bool:
    return limit.relation in (Comparator.GREATER, Comparator.AT_LEAST)


def is_upper(limit: Limit) -> bool:
    return limit.relation in (Comparator.LESS, Comparator.AT_MOST)


def is_inclusive(limit: Limit) -> bool:
    """Returns whether the limit is an "at least" or an "at most"."""
    return limit.relation in _STRICT


def opposite(limit: Limit) -> Limit:
    """Returns the limit that a value keeps to exactly when it does not keep to `limit`."""
    return Limit(OPPOSITES[limit.relation], limit.value)


def strictly(limit: Limit) -> Limit:
    """Returns the limit without its end: "over 18" for "at least 18"."""
    return Limit(_STRICT.get(limit.relation, limit.relation), limit.value)


def sure_limits(bound: Bound) -> list[Limit]:
    """Returns the limits within which a value meets `bound`, whether or not the ends of a vague range count."""
    if bound.vague:
        return [strictly(limit) for limit in bound.limits]
    return list(bound.limits)


def implying(limits: Iterable[Limit], wanted: Limit) -> Compare | None:
    """Returns a true comparison which shows that whatever keeps to `limits` keeps to `wanted`, if there is one."""
    for limit in limits:
        if not _can_imply(limit, wanted):
            continue
        comparator = strictly(limit).relation
        if is_inclusive(wanted) or not is_inclusive(limit):
            comparator = _INCLUSIVE[comparator]
        if compares(comparator, limit.value, wanted.value):
            return Compare(comparator, limit.value, wanted.value)
    return None


def _can_imply(limit: Limit, wanted: Limit) -> bool:
    if wanted.relation is Comparator.UNEQUAL:
        return is_lower(limit) or is_upper(limit)
    return (is_lower(limit) and is_lower(wanted)) or (is_upper(limit) and is_upper(wanted))


def exclude_each_other(one: Limit, other: Limit) -> bool:
    """Returns whether no value keeps to both limits."""
    if one.relation is Comparator.EQUAL:
        return not compares(other.relation, one.value, other.value)
    if other.relation is Comparator.EQUAL:
        return not compares(one.relation, other.value, one.value)
    if is_lower(one) and is_upper(other):
        return _leave_no_room(one, other)
    return is_lower(other) and is_upper(one) and _leave_no_room(other, one)


def _leave_no_room(lower: Limit, upper: Limit) -> bool:
    if is_inclusive(lower) and is_inclusive(upper):
        return compares(Comparator.GREATER, lower.value, upper.value)
    return compares(Comparator.AT_LEAST, lower.value, upper.value)
