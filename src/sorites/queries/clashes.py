"""Finds two conditions of one rule that nothing can meet together."""

from itertools import combinations, product

from sorites.english.limits import exclude_each_other, opposite
from sorites.english.phrases import Bound, Limit, Vocabulary
from sorites.logic import Absent, Body, BodyItem


def first_clash(body: Body, vocabulary: Vocabulary) -> tuple[BodyItem, BodyItem] | None:
    """Returns the first two items of `body` that exclude each other, or None."""
    for one, other in combinations(body, 2):
        if isinstance(one, Absent) and isinstance(other, Absent):
            continue
        if _are_opposed(one, other) or _have_disjoint_bounds(one, other, vocabulary):
            return one, other
    return None


def _are_opposed(one: BodyItem, other: BodyItem) -> bool:
    """Returns whether one item needs a claim, and the other needs its absence or its denial."""
    if isinstance(one, Absent) or isinstance(other, Absent):
        return one.literal == other.literal
    return one.literal == other.literal.complement()


def _have_disjoint_bounds(one: BodyItem, other: BodyItem, vocabulary: Vocabulary) -> bool:
    """Returns whether the items put bounds on the same figure that no value keeps to."""
    first, second = vocabulary.find(one.literal.predicate), vocabulary.find(other.literal.predicate)
    if first is None or second is None or len(first.bounds) != 1 or len(second.bounds) != 1:
        return False
    if one.literal.args != other.literal.args or first.frame.key != second.frame.key:
        return False
    pairs = product(_required(one, first.bounds[0]), _required(other, second.bounds[0]))
    return any(exclude_each_other(*pair) for pair in pairs)


def _required(item: BodyItem, bound: Bound) -> list[Limit]:
    """Returns the limits that a figure keeps to if it meets `item`. The denial of a range sets none."""
    if not isinstance(item, Absent) and not item.literal.negated:
        return list(bound.limits)
    if len(bound.limits) == 1:
        return [opposite(bound.limits[0])]
    return []
