"""Arranges predicates in labelled layers, on which every Label-Priority sampler builds."""

from sorites.problems.simplelogic.compiling import compiled
from sorites.problems.simplelogic.draft import Draft, add_rule, below, between, size, some_of, span


@compiled
def divide(draft: Draft, layers: int, start: int, stop: int, first: int = 0) -> None:
    """Divides the predicates from `start` to `stop` into `layers` layers of like width, numbered from `first`.

    Any spare predicates go one each to the layers after the first.
    """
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
    """Labels predicate `first` false, and the next one true."""
    draft.true = draft.true & ~(1 << first) | 2 << first


@compiled
def mixed_layers(draft: Draft, layers: int) -> None:
    """Makes layers that each have a false and a true predicate. The true ones in the first layer are the facts."""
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
    """Returns whether the rule from `body` to `head` leaves the labels as they are."""
    return bool(body & ~draft.true or draft.true >> head & 1)


@compiled
def support_alike(draft: Draft, layers: int) -> None:
    """Gives each predicate above the first layer one rule, with conditions of its own label from the layer before."""
    for layer in range(1, layers):
        for head in range(draft.starts[layer], draft.starts[layer + 1]):
            add_rule(draft, conditions_from(draft, labelled_like(draft, head, members(draft, layer - 1))), head)


@compiled
def support_mixed(draft: Draft, layers: int) -> None:
    """Adds rules as `support_alike` does, but a false predicate's rule may have true conditions beside a false one."""
    for layer in range(1, layers):
        before = members(draft, layer - 1)
        for head in range(draft.starts[layer], draft.starts[layer + 1]):
            pool = before & draft.true if draft.true >> head & 1 else before
            count = between(draft, 1, min(3, size(pool)))
            body = some_of(draft, pool, count)
            while not is_sound(draft, body, head):
                body = some_of(draft, pool, count)
            add_rule(draft, body, head)
