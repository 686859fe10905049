"""The kernel works each calculation out again, and takes an aggregate only with the whole list of its members."""

import random
from collections import Counter
from decimal import Decimal

import pytest
from support.figure_programs import (
    TEAMS,
    A,
    M,
    N,
    X,
    Y,
    calculation,
    needs,
    number,
    numbered,
    random_figure_rules,
    random_number,
    rule,
)
from support.figures_reference import FiguresReference, must_hold, plain
from support.reference import fits
from support.sizes import sized

from sorites.engine.prover import Prover
from sorites.english.lexicon.units import PLAIN
from sorites.errors import ProofError
from sorites.kernel import check, judge
from sorites.kernel.steps import Comparison, Computation, Derivation, Obstacle, Proof, Refutation
from sorites.logic import (
    ANY,
    UNDEFINED,
    Absent,
    Aggregate,
    Comparator,
    Compare,
    Compute,
    Literal,
    Positive,
    Question,
    Value,
)
from sorites.logic.expressions import Operation, Operator
from sorites.logic.functions import Aggregation, Fold
from sorites.logic.values import Inexact, UnknownValue

GOALS = [Literal(name, (team,)) for name in ("wins", "loses", "rich") for team in TEAMS]
GOALS += [Literal("total", ("t", ANY)), Literal("bonus", (ANY, ANY)), Literal("total", ("u", number(2)))]


def is_sound(step, reference):
    literal = plain(step.literal)
    if isinstance(step, Comparison):
        return must_hold(literal.predicate, *literal.args) == step.holds
    if isinstance(step, Computation):
        return reference.result(literal.predicate, literal.args[:-1]) == literal.args[-1]
    if isinstance(step, Derivation):
        return literal in (reference.possible if step.tentative else reference.true)
    if any(type(one) is Value and one != number(one.amount) for one in step.literal.args):
        return True  # The reference does not tell spellings apart.
    excepted = {plain(step.literal.at(row)) for row in step.exceptions}
    return all(
        one in excepted for one in (reference.true if step.tentative else reference.possible) if fits(one, literal)
    )


def with_figure(step, old, new):
    """Returns the step with one figure in place of another, wherever it has it."""

    def changed(row):
        return tuple(new if term == old else term for term in row)

    step = step._replace(literal=step.literal.at(changed(step.literal.args)))
    return step._replace(exceptions=frozenset(map(changed, step.exceptions))) if type(step) is Refutation else step


def forgeries(rng, steps):
    """Yields wrong proofs, with their kind. In each, all the later steps go along with the change."""
    for index, step in enumerate(steps):
        if not isinstance(step, Computation):
            continue
        result = step.literal.args[-1]

        def replaced(edits, new=result, index=index, result=result):
            edited = [edits.get(place, one) for place, one in enumerate(steps)]
            return (*edited[:index], *(with_figure(one, result, new) for one in edited[index:]))

        if (other := random_number(rng)) != result:
            yield "changed figure", replaced({}, other)
        yield "figure of another class", replaced({}, (Value if type(result) is Inexact else UnknownValue)(*result))
        members = [one for one in step.premises if isinstance(steps[one], Derivation)]
        if not members:
            continue
        member, listing = rng.choice(members), steps[step.premises[0]]
        rest = listing.exceptions - {steps[member].literal.row}
        sure = {steps[one].literal.row for one in members if not steps[one].tentative}
        shorter = step._replace(premises=tuple(one for one in step.premises if one != member))
        lesser = step.literal.predicate.apply(sure & rest, rest) or result
        yield "dropped member", replaced({index: shorter}, lesser)
        yield "doubled member", replaced({index: step._replace(premises=(*step.premises, member))})
        yield "no list", replaced({index: step._replace(premises=step.premises[1:])})
        yield "incomplete list", replaced({index: shorter, step.premises[0]: listing._replace(exceptions=rest)}, lesser)
        if len(sure) < len(members):
            only_sure = step._replace(premises=(step.premises[0], *(m for m in members if not steps[m].tentative)))
            tentative = listing._replace(exceptions=frozenset(sure), tentative=True)
            edits = {index: only_sure, step.premises[0]: tentative}
            yield "undefined members left out", replaced(edits, step.literal.predicate.apply(sure, sure) or result)


@sized(25, 500)
def test_honest_proofs_agree_with_the_reference_and_forged_ones_are_rejected(size):
    rejected = Counter()
    for seed in range(size):
        rng = random.Random(f"figures {seed}")
        rules = random_figure_rules(rng)
        prover, reference = Prover(numbered(rules)), FiguresReference(rules)
        for ours, theirs in (prover.model.sure, reference.true), (prover.model.possible, reference.possible):
            assert {plain(Literal(name, row)) for (name, _, _), rows in ours.items() for row in rows} == theirs
        for goal in GOALS:
            steps = prover.answer(Question(goal)).proof.steps
            assert all(is_sound(step, reference) for step in steps)
            for kind, forged in forgeries(rng, steps):
                with pytest.raises(ProofError):
                    check(prover.theory, forged)
                rejected[kind, type(steps[-1])] += 1
    assert len(rejected) == 14 and min(rejected.values()) > size / 5, rejected


def mutated(rng, steps):
    steps, index = list(steps), rng.randrange(len(steps))
    step, other = steps[index], rng.randrange(len(steps))
    edits = [with_figure(step, one, random_number(rng)) for one in step.literal.args if isinstance(one, Value)]
    if isinstance(step, Refutation):
        edits += [step._replace(exceptions=frozenset(sorted(step.exceptions)[1:]))]
        edits += [step._replace(obstacles=(*step.obstacles[1:], Obstacle(0, other)))]
    elif not isinstance(step, Comparison):
        edits += [step._replace(premises=(*step.premises[:-1], other)), Refutation(step.literal)]
    if isinstance(step, Derivation | Refutation):
        edits += [step._replace(tentative=not step.tentative)]
    steps[index] = rng.choice([*edits, Computation(step.literal, step.premises), steps[other]])
    return tuple(steps)


@sized(8, 400)
def test_whatever_edited_or_stale_proof_the_kernel_accepts_is_sound(size):
    outcomes = Counter()
    for seed in range(size):
        rng = random.Random(f"edited figures {seed}")
        rules = random_figure_rules(rng)
        place = rng.choice([place for place, one in enumerate(rules) if one.head.predicate in ("plays", "size")])
        fewer = [*rules[:place], rules[0], *rules[place + 1 :]]
        books = [(Prover(numbered(each)), FiguresReference(each)) for each in (rules, fewer)]
        for (prover, _), goal in ((book, goal) for book in books for goal in GOALS):
            steps = prover.prove(Question(goal)).steps
            for proposed in (steps, *(mutated(rng, steps) for _ in range(6))):
                for other, reference in books:
                    try:
                        check(other.theory, proposed)
                    except ProofError:
                        outcomes["rejected"] += 1
                    else:
                        outcomes["accepted"] += 1
                        assert all(is_sound(step, reference) for step in proposed)
    assert min(outcomes["rejected"], outcomes["accepted"]) > 20 * size


COUNT = Aggregation(Fold.COUNT, "member", 2, PLAIN)
MEMBERS, MEMBER = Literal("member", (ANY, ANY)), Literal("member", ("a", number(1)))


@pytest.mark.parametrize("fold", [Fold.COUNT, Fold.MEAN])
def test_members_that_are_only_not_true_do_not_make_an_empty_list(fold):
    total = Aggregate(Aggregation(fold, "member", 2, PLAIN), (N,))
    theory = numbered([rule(*MEMBER[:2], Positive(UNDEFINED)), rule("total", (N,), total)])
    steps = [
        Derivation(UNDEFINED, 3, (1,), tentative=True),
        Refutation(UNDEFINED, (Obstacle(3, 0),), tentative=True),
        Refutation(MEMBERS, (Obstacle(1, 1),), tentative=True),
    ]
    check(theory, steps)
    (row,) = Prover(theory).model.sure["total", 1, False]
    with pytest.raises(ProofError, match="step 3 does not rule out sentence 2"):
        check(theory, [*steps, Refutation(Literal("total", row), (Obstacle(2, 2),), tentative=True)])


def test_no_step_may_cite_across_a_computation():
    theory = numbered([rule("total", (N,), Aggregate(COUNT, (N,)))])
    counted = [Refutation(MEMBERS), Computation(Literal(COUNT, (number(0),)), (0,)), Refutation(MEMBER)]
    check(theory, counted)
    with pytest.raises(ProofError, match="a step before it cites step 3"):
        check(theory, [counted[0], Refutation(MEMBER, (Obstacle(0, 3),), tentative=True), *counted[1:]])


def test_a_figure_cannot_be_passed_off_as_unknown_to_meet_a_comparison():
    five, nine = number(5), number(9)
    theory = numbered([rule("size", (five,)), rule("big", (), needs("size", N), Compare(Comparator.GREATER, N, nine))])
    passed = Comparison(Literal(Comparator.GREATER, (UnknownValue(*five), nine)), True)
    steps = (Derivation(Literal("size", (five,)), 1), passed, Derivation(Literal("big", ()), 2, (0, 1)))
    with pytest.raises(ProofError):
        judge(theory, Question(Literal("big", ())), Proof(steps, (2,)))


POWER = calculation(Operation(Operator.POWER, (number(2), A)), A)


def test_a_result_out_of_range_is_a_wrong_step():
    with pytest.raises(ProofError):
        check(numbered([]), [Computation(Literal(POWER, (number(5000), Value(Decimal(1), "", "1"))))])


@pytest.mark.parametrize("guard", [[needs("owns", X, Y), needs("kept", Y)], [Compare(Comparator.LESS, N, number(9))]])
def test_a_number_is_not_too_large_in_a_case_that_the_rule_is_not_about(guard):
    facts = [rule("size", ("a", number(3))), rule("size", ("b", number(5000))), rule("size", ("c", number(5000)))]
    facts += [rule("owns", ("a", "t")), rule("owns", ("b", "u")), rule("kept", ("t",)), rule("kept", ("v",))]
    body = (needs("size", X, N), *guard, Compute(POWER, (N, M)), Absent(Literal("banned", (X,))))
    prover = Prover(numbered([*facts, rule("power", (X, M), *body), rule("some", (M,), *body)]))
    assert prover.answer(Question(Literal("power", (ANY, ANY)))).rows == ((("a", number(8)), "true"),)
    assert prover.answer(Question(Literal("some", (number(8),)))).answer == "true"
