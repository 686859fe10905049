"""Implements LP2 to LP6. The paper's Table 3 gives each only a property, so these definitions are ours."""

from sorites.problems.simplelogic.compiling import compiled
from sorites.problems.simplelogic.draft import (
    Draft,
    add_rule,
    below,
    between,
    has_rule,
    one_of,
    some_of,
    span,
)
from sorites.problems.simplelogic.layers import (
    conditions_from,
    divide,
    is_sound,
    label_pair,
    labelled_like,
    members,
    mixed_layers,
    support_alike,
    support_mixed,
    toss_labels,
)


@compiled
def disjoint_cycles(draft: Draft) -> None:
    """Draws LP2, which has rings of one-condition rules. A true ring has one fact, and a false ring has none."""
    rings = between(draft, 2, draft.predicates // 2)
    divide(draft, rings, 0, draft.predicates)
    false_ring = below(draft, rings)
    true_ring = (false_ring + between(draft, 1, rings - 1)) % rings
    for ring in range(rings):
        start, stop = draft.starts[ring], draft.starts[ring + 1]
        for head in range(start, stop):
            add_rule(draft, 1 << (head - 1 if head > start else stop - 1), head)
        if ring == true_ring or (ring != false_ring and below(draft, 2)):
            draft.facts |= 1 << start


@compiled
def _reaching_back(draft: Draft, layer: int, leading: int, others: int) -> int:
    """Draws a rule's body: one of `leading` from the layer before, and up to two of `others` from any earlier one.

    The first condition keeps the rule's depth equal to its layer.
    """
    first = 1 << one_of(draft, leading & members(draft, layer - 1))
    return first | some_of(draft, others & span(0, draft.starts[layer]) & ~first, below(draft, 3))


@compiled
def alternative_proofs(draft: Draft) -> None:
    """Draws LP3, which has two or three different rules for each predicate, all from predicates of its own label."""
    # A first layer of four has two predicates of each label, which make three different sets of conditions.
    draft.predicates = max(draft.predicates, 6)
    layers = 1 + between(draft, 1, (draft.predicates - 4) // 2)
    divide(draft, layers - 1, 4, draft.predicates, 1)
    draft.starts[0] = 0
    toss_labels(draft)
    label_pair(draft, 2)
    for layer in range(layers):
        label_pair(draft, draft.starts[layer])
    draft.facts = draft.true & members(draft, 0)
    for layer in range(1, layers):
        for head in range(draft.starts[layer], draft.starts[layer + 1]):
            alike, wanted = labelled_like(draft, head, -1), draft.rules + between(draft, 2, 3)
            while draft.rules < wanted:
                body = _reaching_back(draft, layer, alike, alike)
                if not has_rule(draft, body, head):
                    add_rule(draft, body, head)


@compiled
def abundant_rules(draft: Draft) -> None:
    """Draws LP4, which has two to four times as many rules as predicates, each leading to a later layer."""
    layers = between(draft, 2, draft.predicates // 2)
    mixed_layers(draft, layers)
    support_alike(draft, layers)
    wanted = between(draft, 2 * draft.predicates, 4 * draft.predicates)
    while draft.rules < wanted:
        layer = between(draft, 1, layers - 1)
        head = one_of(draft, members(draft, layer))
        body = _reaching_back(draft, layer, -1, -1)
        if is_sound(draft, body, head):
            add_rule(draft, body, head)


@compiled
def symmetric_labels(draft: Draft) -> None:
    """Draws LP5, in which the false half is a copy of the true half, and lacks only its facts."""
    half = max(3, draft.predicates // 2)
    draft.predicates = 2 * half
    layers = between(draft, 1, half)
    divide(draft, layers, 0, half)
    draft.facts = members(draft, 0)
    for layer in range(1, layers):
        for head in range(draft.starts[layer], draft.starts[layer + 1]):
            body = conditions_from(draft, members(draft, layer - 1))
            add_rule(draft, body, head)
            add_rule(draft, body << half, head + half)


@compiled
def unique_proof(draft: Draft) -> None:
    """Draws LP6, in which no rule concludes a fact, and no two rules conclude the same predicate."""
    layers = between(draft, 2, draft.predicates // 2)
    mixed_layers(draft, layers)
    support_mixed(draft, layers)
