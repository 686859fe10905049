"""Implements Rule-Priority and Label-Priority, both as in the paper's Algorithms 1 and 2 and as in its code."""

from sorites.problems.simplelogic.compiling import compiled
from sorites.problems.simplelogic.draft import (
    Draft,
    add_rule,
    below,
    between,
    has_rule,
    one_of,
    some_of,
    some_of_all,
    span,
)
from sorites.problems.simplelogic.layers import (
    conditions_from,
    divide,
    is_sound,
    labelled_like,
    members,
    mixed_layers,
    support_alike,
    support_mixed,
    toss_labels,
)


@compiled
def _how_many(draft: Draft, most: int, chance: float) -> int:
    """Draws a count from 0 to `most`. It is binomial with probability `chance`, or uniform if that is negative."""
    if chance < 0:
        return between(draft, 0, most)
    count = 0
    for _ in range(most):
        count += below(draft, 1 << 30) < chance * (1 << 30)
    return count


@compiled
def rule_priority(draft: Draft, released: bool, fact_p: float, rule_p: float) -> None:
    wanted = _how_many(draft, 4 * draft.predicates, rule_p)
    while draft.rules < wanted:
        body, head = some_of_all(draft, between(draft, 1, 3)), below(draft, draft.predicates)
        while released and body >> head & 1:
            head = below(draft, draft.predicates)
        if not (released and has_rule(draft, body, head)):
            add_rule(draft, body, head)
    draft.facts = some_of_all(draft, _how_many(draft, draft.predicates, fact_p))


@compiled
def label_priority(draft: Draft) -> None:
    wanted, layers = between(draft, 0, 4 * draft.predicates), between(draft, 1, draft.predicates // 2)
    divide(draft, layers, 0, draft.predicates)
    toss_labels(draft)
    for layer in range(1, layers):
        before = members(draft, layer - 1)
        for head in range(draft.starts[layer], draft.starts[layer + 1]):
            if not labelled_like(draft, head, before):  # The paper is silent on a label that nothing can support.
                draft.true ^= 1 << head
            add_rule(draft, some_of(draft, labelled_like(draft, head, before), between(draft, 1, 3)), head)
    while draft.rules < wanted:
        body, head = some_of_all(draft, between(draft, 1, 3)), below(draft, draft.predicates)
        if is_sound(draft, body, head):
            add_rule(draft, body, head)
    draft.facts = draft.true & members(draft, 0)


@compiled
def released_label_priority(draft: Draft) -> None:
    layers = between(draft, 1, draft.predicates // 2)
    mixed_layers(draft, layers)
    support_alike(draft, layers)
    false = span(0, draft.predicates) & ~draft.true
    wanted = draft.rules + between(draft, 0, 3 * draft.predicates)
    while draft.rules < wanted:
        head = below(draft, draft.predicates)
        body = _conditions_besides(draft, head)
        while not is_sound(draft, body, head):
            body = _conditions_besides(draft, head)
        add_rule(draft, body, head)
        if not body & false:  # This keeps true predicates from being mentioned more often than false ones.
            head = one_of(draft, false)
            add_rule(draft, conditions_from(draft, false & ~(1 << head)), head)


@compiled
def _conditions_besides(draft: Draft, head: int) -> int:
    count = between(draft, 1, 3)
    body = some_of_all(draft, count)
    while body >> head & 1:
        body = some_of_all(draft, count)
    return body


@compiled
def label_priority_star(draft: Draft) -> None:
    layers = between(draft, 2, draft.predicates // 2)
    mixed_layers(draft, layers)
    support_mixed(draft, layers)
    for _ in range(between(draft, 0, 3 * draft.predicates)):
        layer = below(draft, layers - 1)
        head = one_of(draft, draft.true & members(draft, layer))
        add_rule(draft, conditions_from(draft, span(draft.starts[layer], draft.predicates) & ~(1 << head)), head)
