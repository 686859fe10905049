"""Chains forward over bit masks. Numba compiles this for the samplers, and a `Puzzle` runs it as plain Python."""

from typing import Any


def chain_forward(facts: int, query: int, bodies: Any, heads: Any, rules: int, known: Any) -> int:
    """Fires the first `rules` rules in rounds, until a round proves the predicate `query` or adds nothing.

    Returns the number of rounds that added something, and sets `known[n]` to the mask of what holds after n of them.
    """
    true, rounds = facts, 0
    known[0] = true
    while not true >> query & 1:
        derived = true
        for rule in range(rules):  # With a branch in this loop, a sampler takes nearly twice as long.
            derived |= int(bodies[rule] & ~true == 0) << heads[rule]
        if derived == true:
            break
        true, rounds = derived, rounds + 1
        known[rounds] = true
    return rounds
