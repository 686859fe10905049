"""Computes a draw's label and depth. Neither is taken from the labels that a sampler intended."""

from sorites.problems.simplelogic.chaining import chain_forward
from sorites.problems.simplelogic.compiling import compiled
from sorites.problems.simplelogic.draft import NONE, Draft, lowest

_chain_forward = compiled(chain_forward)


@compiled
def solve(draft: Draft, limit: int) -> bool:
    """Sets `true` and `depth`, and returns the label. A failing branch is followed for at most `limit` rules."""
    rounds = _chain_forward(draft.facts, draft.query, draft.bodies, draft.heads, draft.rules, draft.known)
    draft.true = draft.known[rounds]
    label = bool(draft.true >> draft.query & 1)
    draft.depth = rounds if label else 0
    while not label and draft.depth < limit and _fails_deeply(draft, draft.query, draft.depth + 1, 0):
        draft.depth += 1
    return label


@compiled
def _try_rule(draft: Draft, level: int, rule: int) -> None:
    draft.branch_rules[level] = rule
    if rule != NONE:
        draft.branch_pending[level] = draft.bodies[rule] & ~draft.true


@compiled
def _fails_deeply(draft: Draft, goal: int, depth: int, above: int) -> bool:
    """Returns whether a false goal is at least `depth` deep.

    It is if it has a rule whose false conditions are all at least `depth - 1` deep.

    A goal that is already `above` on the branch has depth 0. Numba cannot cache a recursive function, hence the stack.
    """
    if depth == 0 or above >> goal & 1:
        return depth == 0
    level, above, draft.branch_goals[0] = 0, above | 1 << goal, goal
    _try_rule(draft, 0, draft.first_rule[goal])
    while True:
        draft.work += 1
        rule, pending = draft.branch_rules[level], draft.branch_pending[level]
        if rule == NONE or pending == 0 or level + 1 == depth:
            if level == 0:
                return bool(rule != NONE)
            above ^= 1 << draft.branch_goals[level]
            level -= 1
            if rule == NONE:
                _try_rule(draft, level, draft.next_rule[draft.branch_rules[level]])
            else:
                draft.branch_pending[level] &= draft.branch_pending[level] - 1
        elif pending & above:
            _try_rule(draft, level, draft.next_rule[rule])
        else:
            level, goal = level + 1, lowest(pending)
            above, draft.branch_goals[level] = above | 1 << goal, goal
            _try_rule(draft, level, draft.first_rule[goal])


@compiled
def _shallow_condition(draft: Draft, rule: int, depth: int, above: int) -> int:
    """Returns the first false condition of `rule` that is less than `depth` deep, or NONE."""
    for condition in draft.conditions[rule]:
        if condition != NONE and not draft.true >> condition & 1 and not _fails_deeply(draft, condition, depth, above):
            return int(condition)
    return NONE


@compiled
def trace_chain(draft: Draft) -> None:
    """Sets `chain` to the failing branch that gives a false query its depth.

    Ties go to the first rule, and then to the first condition.
    """
    goal, above = draft.query, 0
    for step in range(draft.depth):
        above |= 1 << goal
        rule, left = draft.first_rule[goal], draft.depth - step
        while _shallow_condition(draft, rule, left - 1, above) != NONE:
            rule = draft.next_rule[rule]
        draft.chain[step], goal = rule, _shallow_condition(draft, rule, left, above)
