"""Draws until each depth has its share, and gives the draws that are kept their order and their words."""

from typing import Any, NamedTuple

import numpy as np

from sorites.problems.simplelogic import priority, probes
from sorites.problems.simplelogic.compiling import compiled
from sorites.problems.simplelogic.draft import NONE, Draft, below, between, lowest, scrambled, shuffle, size
from sorites.problems.simplelogic.settings import SAMPLERS, SPLITS
from sorites.problems.simplelogic.solving import solve, trace_chain

_RP, _LP, _LP_STAR, _LP2, _LP3, _LP4, _LP5, _LP6 = range(len(SAMPLERS))
_SPLITS = len(SPLITS)
_WORK_OF_A_DRAW = 200  # in steps of the search for failing branches, which is exponential on dense rules
_NAMINGS = 100  # tried before a draw is given up as belonging to another split


class Recipe(NamedTuple):
    """Holds one sampler's `Settings` as numbers, for compiled code. A setting that is not given is NONE."""

    sampler: int
    released: bool
    fact_p: float
    rule_p: float
    fewest_predicates: int
    most_predicates: int
    max_sentences: int
    chain_limit: int
    split: int


@compiled
def _draw(draft: Draft, recipe: Recipe) -> None:
    draft.predicates = between(draft, recipe.fewest_predicates, recipe.most_predicates)
    draft.rules = draft.facts = 0
    draft.first_rule[:] = NONE
    if recipe.sampler == _RP:
        priority.rule_priority(draft, recipe.released, recipe.fact_p, recipe.rule_p)
    elif recipe.sampler == _LP and recipe.released:
        priority.released_label_priority(draft)
    elif recipe.sampler == _LP:
        priority.label_priority(draft)
    elif recipe.sampler == _LP_STAR:
        priority.label_priority_star(draft)
    elif recipe.sampler == _LP2:
        probes.disjoint_cycles(draft)
    elif recipe.sampler == _LP3:
        probes.alternative_proofs(draft)
    elif recipe.sampler == _LP4:
        probes.abundant_rules(draft)
    elif recipe.sampler == _LP5:
        probes.symmetric_labels(draft)
    elif recipe.sampler == _LP6:
        probes.unique_proof(draft)
    draft.query = below(draft, draft.predicates)


@compiled
def fill(scratch: Any, recipe: Recipe, cell_of: Any, kept: Any, counts: Any, word_keys: Any, draws: int) -> None:
    """Adds draws to `kept[cell]` until each cell is full, or until the work of `draws` draws has been done.

    `cell_of[depth, label]` is NONE for what is not wanted.
    """
    draft, lacking = scratch[0], kept.size - counts.sum()
    draft.work = 0
    while lacking and draft.work < draws * _WORK_OF_A_DRAW:
        draft.work += _WORK_OF_A_DRAW
        _draw(draft, recipe)
        too_long = recipe.max_sentences != NONE and draft.rules + size(draft.facts) > recipe.max_sentences
        if too_long or not recipe.fewest_predicates <= draft.predicates <= recipe.most_predicates:
            continue
        label = solve(draft, recipe.chain_limit)
        cell = cell_of[draft.depth, int(label)]
        if cell == NONE or counts[cell] == kept.shape[1]:
            continue
        kept[cell, counts[cell]] = draft
        example = kept[cell, counts[cell]]
        # The example gets its own random stream, so that the next draw does not depend on how many are wanted.
        example.random = scrambled(draft.random ^ np.uint64(1))
        if _name(example, word_keys, recipe.split):
            _order(example)
            if not label:
                trace_chain(example)
            counts[cell] += 1
            lacking -= 1


@compiled
def _name(draft: Draft, word_keys: Any, split: int) -> bool:
    """Draws words for the predicates until the problem falls in `split`, and returns whether it did.

    The words decide the split, so no problem is in two splits, and each split has the same logic.
    """
    for _ in range(_NAMINGS):
        named = 0
        while named < draft.predicates:
            draft.words[named] = word = below(draft, len(word_keys))
            named += 1
            for earlier in range(named - 1):
                if draft.words[earlier] == word:
                    named -= 1
        if split == NONE or _fingerprint(draft, word_keys) % np.uint64(_SPLITS) == split:
            return True
    return False


@compiled
def _fingerprint(draft: Draft, word_keys: Any) -> np.uint64:
    """Returns a hash of the problem. It is made of sums, so the order of sentences and conditions does not count."""
    total = scrambled(_keys(draft, word_keys, draft.facts)) + word_keys[draft.words[draft.query]]
    for rule in range(draft.rules):
        conditions = scrambled(_keys(draft, word_keys, draft.bodies[rule]))
        total += scrambled(conditions + word_keys[draft.words[draft.heads[rule]]])
    return scrambled(total)


@compiled
def _keys(draft: Draft, word_keys: Any, mask: int) -> np.uint64:
    total = np.uint64(0)
    while mask:
        total += word_keys[draft.words[lowest(mask)]]
        mask &= mask - 1
    return total


@compiled
def _order(draft: Draft) -> None:
    for rule in range(1, draft.rules):
        other = below(draft, rule + 1)
        draft.bodies[rule], draft.bodies[other] = draft.bodies[other], draft.bodies[rule]
        draft.heads[rule], draft.heads[other] = draft.heads[other], draft.heads[rule]
    draft.first_rule[:] = NONE
    for rule in range(draft.rules - 1, -1, -1):
        draft.next_rule[rule], draft.first_rule[draft.heads[rule]] = draft.first_rule[draft.heads[rule]], rule
        _list_shuffled(draft, draft.bodies[rule], draft.conditions[rule])
    _list_shuffled(draft, draft.facts, draft.fact_order)


@compiled
def _list_shuffled(draft: Draft, mask: int, places: Any) -> None:
    places[:] = NONE
    count = size(mask)
    for place in range(count):
        places[place] = lowest(mask)
        mask &= mask - 1
    shuffle(draft, places[:count])
