"""The kernel accepts a bound on a whole relation only if it is one."""

import pickle
import random
from dataclasses import replace
from itertools import product

import pytest
from support.programs import ARITIES, ENTITIES, literal, program, random_theory, reference_for
from support.sizes import sized

from sorites.errors import ProofError
from sorites.kernel import check, judge
from sorites.kernel.steps import Bound, Derivation, LowerBound, Obstacle, Proof, Refutation, UpperBound
from sorites.logic import ANY, Literal, Question

THEORY = program(
    "reach(X,Y) :- link(X,Y). reach(X,Z) :- reach(X,Y), link(Y,Z). up(X) :- reach(X,Y), not reach(Y,X)."
    "link(a,b). link(b,c). link(c,b)."
)
LINKS = {"ab": 0, "bc": 0, "cb": 0}
REACHED = {"ab": 1, "bc": 1, "cb": 1, "ac": 2, "bb": 2, "cc": 2}
UP = Literal("up", (ANY,))


def bound(kind, predicate, depths, *premises, arity=None, tentative=False):
    rows = {}
    for row, depth in depths.items():
        rows.setdefault(tuple(row[1:]), {})[row[0] if row else ()] = depth
    arity = len(next(iter(depths))) if arity is None else arity
    return kind(Literal(predicate, (ANY,) * arity), rows, premises, tentative)


def steps(upper=REACHED, lower=REACHED, at_most="a", at_least="a", links=LINKS):
    return [
        bound(UpperBound, "link", links),
        bound(UpperBound, "reach", upper, 0, 1),
        bound(LowerBound, "link", links),
        bound(LowerBound, "reach", lower, 2, 3),
        bound(UpperBound, "up", dict.fromkeys(at_most, 0), 1, 3, arity=1),
        bound(LowerBound, "up", dict.fromkeys(at_least, 9), 3, 1),
        Refutation(UP, (Obstacle(3, 4),), frozenset([("a",)])),
    ]


def without(depths, row):
    return {other: depth for other, depth in depths.items() if other != row}


def test_bounds_settle_a_list():
    proof = Proof(tuple(steps()), (5, 6))
    assert judge(THEORY, Question(UP), proof).rows == ((("a",), "true"),)
    assert pickle.loads(pickle.dumps(proof)) == proof and hash(proof)


@pytest.mark.parametrize(
    ("wrong", "step"),
    [
        *[({"upper": without(REACHED, row)}, 1) for row in REACHED],
        *[({"lower": REACHED | {row: 5}}, 3) for row in ("aa", "ba", "ca", "az", "zb")],
        *[({"lower": REACHED | {row: depth - 1}}, 3) for row, depth in REACHED.items()],
        *[({"lower": REACHED | {"ab": depth}}, 3) for depth in (2, 1.0, float("-inf"), float("nan"))],
        ({"lower": without(REACHED, "ab")}, 3),
        ({"lower": without(REACHED, "cc")}, 4),
        ({"links": without(LINKS, "ab")}, 0),
        ({"links": LINKS | {"bb": 0}}, 2),
        ({"at_most": ""}, 4),
        ({"at_most": "ab"}, 6),
        ({"at_least": "ab"}, 5),
        ({"upper": REACHED | {"abc": 0}}, 1),
        ({"lower": REACHED | {("a", ANY): 3}}, 3),
    ],
)
def test_a_missing_row_an_extra_row_or_a_wrong_depth_is_rejected(wrong, step):
    with pytest.raises(ProofError, match=f"step {step} "):
        check(THEORY, steps(**wrong))


@pytest.mark.parametrize("index", [1, 3, 4, 5])
def test_each_condition_needs_its_bound(index):
    for dropped in range(2):
        wrong = steps()
        wrong[index] = replace(wrong[index], premises=wrong[index].premises[dropped : dropped + 1])
        with pytest.raises(ProofError, match=f"step {index} "):
            check(THEORY, wrong)


@pytest.mark.parametrize(
    ("rules", "wrong"),
    [
        ("p(X) :- p(X). q(a).", [bound(LowerBound, "p", {"a": 1}, 0)]),
        ("p(X) :- p(X). q(a).", [bound(LowerBound, "p", {"a": 1}, 0, tentative=True)]),
        ("p(a) :- not p(a).", [bound(LowerBound, "p", {"a": 1}, 1), bound(UpperBound, "p", {}, 0, arity=1)]),
        ("p(a) :- not p(a).", [bound(UpperBound, "p", {}, 1, arity=1), bound(LowerBound, "p", {"a": 1}, 0)]),
        ("p(a) :- q(a).", [bound(LowerBound, "q", {"a": 0}, tentative=True), bound(LowerBound, "p", {"a": 1}, 0)]),
        ("p(a) :- q(a).", [bound(UpperBound, "q", {"a": 0}), bound(LowerBound, "p", {"a": 1}, 0)]),
        ("p(a) :- q(a).", [bound(UpperBound, "q", {"a": 0}), Derivation(literal("p(a)"), 1, (0,))]),
        ("p(a) :- q(a). q(a).", [Refutation(literal("q(b)")), bound(UpperBound, "p", {}, 0, arity=1)]),
        ("p(a).", [bound(UpperBound, "q", {}, arity=1), Refutation(literal("p(a)"), (Obstacle(1, 0),))]),
        ("p(a).", [bound(LowerBound, "p", {}, arity=1), Refutation(literal("p(a)"), (Obstacle(1, 0),))]),
        ("p(a).", [UpperBound(literal("p(b)"), {})]),
        ("p(a).", [bound(Bound, "p", {"a": 0})]),
    ],
)
def test_a_circle_or_a_bound_of_the_wrong_kind_is_rejected(rules, wrong):
    with pytest.raises(ProofError):
        check(program(rules), wrong)


def test_only_a_firm_lower_bound_proves_an_answer():
    for step in bound(UpperBound, "p", {"a": 0}), bound(LowerBound, "p", {"a": 0}, tentative=True):
        with pytest.raises(ProofError, match="does not settle"):
            judge(program("p(a)."), Question(literal("p(a)")), Proof((step,), (0,)))


def bounds_of(kind, depths, first, tentative=False, cited=()):
    """Returns a bound on each predicate, from step `first` on. They cite each other, and the `cited` steps."""
    signatures = list(product(ARITIES.items(), [False, True]))
    premises, found = (*range(first, first + len(signatures)), *cited), []
    for (name, arity), negated in signatures:
        own = {one.args: depth for one, depth in depths.items() if (one.predicate, one.negated) == (name, negated)}
        step = bound(kind, name, own, *premises, arity=arity, tentative=tentative)
        found.append(replace(step, literal=step.literal._replace(negated=negated)))
    return found


@sized(150, 1500)
def test_the_model_is_accepted_and_no_bound_beyond_it(size):
    """The bounds are tentative, so that they may cite each other across negation."""
    count = 2 * len(ARITIES)

    def is_accepted(theory, at_most, at_least):
        upper = bounds_of(UpperBound, at_most, 0, True, range(count, 2 * count))
        try:
            check(theory, upper + bounds_of(LowerBound, at_least, count, True, range(count)))
        except ProofError:
            return False
        return True

    for seed in range(size):
        rng = random.Random(f"bounds {seed}")
        theory = random_theory(rng, stratified=True)
        true = reference_for(theory).true
        assert is_accepted(theory, true, true)
        row, name = rng.choice(list(true)), rng.choice(list(ARITIES))
        extra = Literal(name, tuple(rng.choices(ENTITIES, k=ARITIES[name])))
        assert not is_accepted(theory, without(true, row), true)
        assert not is_accepted(theory, without(true, row), without(true, row))
        assert extra in true or not is_accepted(theory, true, true | {extra: 99})
        assert extra in true or not is_accepted(theory, true | {extra: 99}, true | {extra: 99})
