"""A formula is the same in either world, and its rules say what it does."""

import random
from itertools import product

import pytest
from support.programs import literal
from support.reference import Program, Reference

from sorites.english.candidates import parse
from sorites.logic import Absent, Choice, FromSentence, Positive, Rule, World
from sorites.logic.formulas import And, Conclusion, Implication, NoneOf, Not, Or, Unless
from sorites.lowering.alternatives import LoweringError
from sorites.lowering.rules import lower_assertions

ATOMS = [literal(f"{name}(a)") for name in "pqrs"]
GOAL = literal("goal(a)")


def rules_of(condition, world=World.CLOSED, exception=None):
    return lower_assertions([Implication((Conclusion((GOAL,)),), condition, exception)], world).rules


@pytest.mark.parametrize(
    "sentence",
    [
        "A member can vote if they are a student or a carer, unless they are not a full-time employee.",
        "A driver is safe if and only if they do not own any car that is red.",
        "A student graduates if they have passed every exam and their score exceeds their target.",
    ],
)
def test_a_sentence_has_one_formula_and_different_rules_in_each_world(sentence):
    closed, opened = (parse(sentence, world).outcome[0].meaning for world in World)
    assert closed.formulas == opened.formulas and closed.rules != opened.rules


def test_a_plain_not_is_absence_in_a_closed_world_and_a_proved_negation_in_an_open_one():
    p, q, *_ = ATOMS
    assert rules_of(Not(p), World.CLOSED, q)[0].body == (Absent(p), Absent(q))
    assert rules_of(Not(p), World.OPEN, q)[0].body == (Positive(p.complement()), Absent(q))


def test_each_rule_of_an_or_remembers_the_other_alternatives():
    p, q, r = map(Positive, ATOMS[:3])
    first, second = rules_of(And((Or((p.literal, q.literal)), r.literal)))
    assert (first.body, first.choices) == ((p, r), (Choice((p,), ((q,),)),))
    assert (second.body, second.choices) == ((q, r), (Choice((q,), ((p,),)),))


def random_formula(rng, depth):
    if depth == 0:
        return rng.choice([*ATOMS, *map(Not, ATOMS)])
    kind = rng.choice([And, And, Or, Or, Unless, NoneOf])
    if kind in (And, Or):
        return kind(tuple(random_formula(rng, rng.randrange(depth)) for _ in range(2)))
    return kind(random_formula(rng, depth - 1))


def holds(formula, facts):
    if isinstance(formula, And | Or):
        return (all if isinstance(formula, And) else any)(holds(part, facts) for part in formula.parts)
    if isinstance(formula, Not | NoneOf | Unless):
        return not holds(formula.body, facts)
    return formula in facts


def test_in_a_closed_world_the_rules_have_the_formulas_truth_table():
    for seed in range(150):
        formula = random_formula(random.Random(seed), 4)
        rules = rules_of(formula)
        for chosen in product([False, True], repeat=len(ATOMS)):
            facts = [atom for atom, is_stated in zip(ATOMS, chosen, strict=True) if is_stated]
            stated = [Rule(fact, (), FromSentence(2)) for fact in facts]
            assert (GOAL in Reference(Program([*rules, *stated], "closed")).true) == holds(formula, facts)


def test_too_many_alternatives_are_refused():
    with pytest.raises(LoweringError, match="more than 1024 rules"):
        rules_of(And((Or(tuple(ATOMS)),) * 6))
