"""Defines the record that the compiled samplers work in, and makes their random choices.

Predicates are numbers, and a set of them is a bit mask. One flat record keeps a draw free of allocation.
"""

from typing import Any

import numpy as np

from sorites.problems.simplelogic.compiling import compiled
from sorites.problems.simplelogic.settings import MAX_DEPTH, MAX_PREDICATES

Draft = Any  # a record of DRAFT

NONE = -1
_RULES = 4 * MAX_PREDICATES
_BRANCH = MAX_DEPTH + 2

DRAFT = np.dtype(
    [
        ("random", np.uint64),
        *((name, np.int64) for name in ("predicates", "rules", "facts", "true", "query", "depth")),
        ("work", np.int64),  # steps of search since this was last cleared
        ("bodies", np.int32, _RULES),
        ("heads", np.int8, _RULES),
        ("starts", np.int8, MAX_PREDICATES + 1),  # each layer's first predicate, and then the end of the last
        ("first_rule", np.int8, MAX_PREDICATES),  # of those that conclude a predicate; `next_rule` links the rest
        ("next_rule", np.int8, _RULES),
        ("known", np.int32, MAX_PREDICATES + 1),  # what holds after each round of forward chaining
        ("branch_rules", np.int8, _BRANCH),  # the stack of the search for failing branches
        ("branch_goals", np.int8, _BRANCH),
        ("branch_pending", np.int32, _BRANCH),
        # The rest is filled in only for a draw that is kept.
        ("words", np.int32, MAX_PREDICATES),
        ("fact_order", np.int8, MAX_PREDICATES),
        ("conditions", np.int8, (_RULES, 3)),
        ("chain", np.int8, _BRANCH),
    ],
    align=True,
)


@compiled
def scrambled(value: np.uint64) -> np.uint64:
    """Applies the output function of SplitMix64 (Steele, Lea and Flood). No library's release can change its stream."""
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return value ^ (value >> np.uint64(31))


@compiled
def below(draft: Draft, bound: int) -> int:
    draft.random += np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(scrambled(draft.random) >> np.uint64(32))) * bound >> 32


@compiled
def between(draft: Draft, low: int, high: int) -> int:
    """Returns a random integer from `low` to `high`, including both."""
    return low + below(draft, high - low + 1)


@compiled
def shuffle(draft: Draft, items: Any) -> None:
    for place in range(1, len(items)):
        other = below(draft, place + 1)
        items[place], items[other] = items[other], items[place]


@compiled
def size(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@compiled
def lowest(mask: int) -> int:
    return size((mask & -mask) - 1)


@compiled
def span(start: int, stop: int) -> int:
    return (1 << stop) - (1 << start)


@compiled
def one_of(draft: Draft, mask: int) -> int:
    start = lowest(mask)
    if (mask + (1 << start)) & mask == 0:  # The mask has no gaps.
        return start + below(draft, size(mask))
    for _ in range(below(draft, size(mask))):
        mask &= mask - 1
    return lowest(mask)


@compiled
def some_of(draft: Draft, mask: int, count: int) -> int:
    """Returns a random subset of `mask` with `count` members, or all of `mask` if it has no more than that."""
    chosen = 0
    for _ in range(min(count, size(mask))):
        chosen |= 1 << one_of(draft, mask & ~chosen)
    return chosen


@compiled
def some_of_all(draft: Draft, count: int) -> int:
    """Returns a random set of `count` predicates. It is faster than `some_of` with a mask of them all."""
    chosen = 0
    while size(chosen) < count:
        chosen |= 1 << below(draft, draft.predicates)
    return chosen


@compiled
def add_rule(draft: Draft, body: int, head: int) -> None:
    draft.bodies[draft.rules], draft.heads[draft.rules] = body, head
    draft.next_rule[draft.rules], draft.first_rule[head] = draft.first_rule[head], draft.rules
    draft.rules += 1


@compiled
def has_rule(draft: Draft, body: int, head: int) -> bool:
    rule = draft.first_rule[head]
    while rule != NONE and draft.bodies[rule] != body:
        rule = draft.next_rule[rule]
    return bool(rule != NONE)
