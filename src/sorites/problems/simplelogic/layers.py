"""Labelled layers of predicates, on which every Label-Priority sampler builds."""

from sorites.problems.simplelogic.draft import Draft, add_rule, below, between, compiled, size, some_of, span


@compiled
def divide(draft: Draft, layers: int, start: int, stop: int, first: int = 0) -> None:
    """Into layers of like width, numbered from `first`. Those after the first take a spare predicate each."""
    width, spare = divmod(stop - start, layers)
    for layer in range(layers + 1):
        draft.starts[first + layer] = start + layer * width + min(max(layer - 1, 0), spare)


@compiled
def members(draft: Draft, layer: int) -> int:
    return span(draft.starts[layer], draft.starts[layer + 1])


@compiled
def labelled_like(draft: Draft, predicate: int, mask: int) -> int:
    return int(mask & (draft.true if draft.true >> predicate & 1 else ~draft.true))


@compiled
def toss_labels(draft: Draft) -> None:
    draft.true = below(draft, 1 << draft.predicates)


@compiled
def label_pair(draft: Draft, first: int) -> None:
    """Makes one predicate false and the next true."""
    draft.true = draft.true & ~(1 << first) | 2 << first


@compiled
def mixed_layers(draft: Draft, layers: int) -> None:
    """Each has a false and a true predicate, and the true ones of the first are the facts."""
    divide(draft, layers, 0, draft.predicates)
    toss_labels(draft)
    for layer in range(layers):
        label_pair(draft, draft.starts[layer])
    if layers == 1:
        label_pair(draft, 2)
    draft.facts = draft.true & members(draft, 0)


@compiled
def conditions_from(draft: Draft, mask: int) -> int:
    return some_of(draft, mask, between(draft, 1, min(3, size(mask))))


@compiled
def is_sound(draft: Draft, body: int, head: int) -> bool:
    """Whether the rule leaves the labels as they are."""
    return bool(body & ~draft.true or draft.true >> head & 1)


@compiled
def support_alike(draft: Draft, layers: int) -> None:
    """One rule for each predicate, from predicates of its own label in the layer before."""
    for layer in range(1, layers):
        for head in range(draft.starts[layer], draft.starts[layer + 1]):
            add_rule(draft, conditions_from(draft, labelled_like(draft, head, members(draft, layer - 1))), head)


@compiled
def support_mixed(draft: Draft, layers: int) -> None:
    """Likewise, but a false predicate's rule may have true conditions beside a false one."""
    for layer in range(1, layers):
        before = members(draft, layer - 1)
        for head in range(draft.starts[layer], draft.starts[layer + 1]):
            pool = before & draft.true if draft.true >> head & 1 else before
            count = between(draft, 1, min(3, size(pool)))
            body = some_of(draft, pool, count)
            while not is_sound(draft, body, head):
                body = some_of(draft, pool, count)
            add_rule(draft, body, head)
