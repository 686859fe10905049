"""Draws theories with no planted shape, by redrawing one sentence at a time until some proof is deep.

RuleTaker's own theories are random ones that happened to be deep, so their proofs wander between entities, and their
rules form cycles. A prover that has seen only planted chains forgets how to follow those.
"""

from collections.abc import Sequence
from random import Random

from sorites.engine.model import Model
from sorites.logic import Literal, Rule, Theory, World
from sorites.problems.samplers.theories import SentenceSampler, is_among, is_settled, short_chain

_MOST_MOVES = 250
_MOVES_AT_THE_TOP = 8  # Without these, every theory would have only just reached its depth.


def climbed(rng: Random, sentences: SentenceSampler, facts: int, rules: int, depth: int) -> list[Rule]:
    """Returns a settled theory of the closed world. It falls short of the sizes or the depth if the moves run out."""
    stated = [sentences.fact() for _ in range(facts)]
    theory = list({(fact.head.key, fact.head.args): fact for fact in stated}.values())  # None denies another.
    size, reached, at_top = len(theory) + rules, 0, 0
    for _ in range(_MOST_MOVES):
        place = len(theory) if len(theory) < size else rng.randrange(size)
        drawn = sentences.fact() if place < len(theory) and not theory[place].body else sentences.rule()
        if is_among(drawn, theory):
            continue
        changed = [*theory[:place], drawn, *theory[place + 1 :]]
        # While the theory still grows, a new rule may make it shallower.
        if (found := min(_deepest(changed), depth)) >= (reached if len(theory) == size else 0):
            theory, reached = changed, found
            at_top += reached == depth and len(theory) == size
        if at_top == _MOVES_AT_THE_TOP:
            break
    return theory


def undermined(theory: Sequence[Rule]) -> list[Rule]:
    """Returns the theory without the fact whose loss gives its deepest conclusion the longest failure chain.

    Long failure chains are rare in random theories, and RuleTaker asks for as many of them as of long proofs.
    """
    model = Model(Theory(theory, World.CLOSED))
    depths = {
        Literal(predicate, row): depth
        for (predicate, _, negated), relation in model.sure.items()
        for row, depth in relation.items()
        if not negated
    }
    facts = [rule for rule in theory if not rule.body]
    if not depths or len(facts) < 2:
        return list(theory)
    goal = max(depths, key=depths.__getitem__)
    choices = [list(theory), *([rule for rule in theory if rule != fact] for fact in facts)]
    return max(choices, key=lambda rules: _chain_length(rules, goal))


def _chain_length(rules: Sequence[Rule], goal: Literal) -> int:
    model = Model(Theory(rules, World.CLOSED))
    return 0 if model.is_true(goal) or not is_settled(model) else len(short_chain(model, goal) or ())


def _deepest(rules: Sequence[Rule]) -> int:
    """Returns the depth of the theory's deepest conclusion, or -1 if it is not settled."""
    model = Model(Theory(rules, World.CLOSED))
    if not is_settled(model):
        return -1
    return max((depth for relation in model.sure.values() for depth in relation.values()), default=0)
