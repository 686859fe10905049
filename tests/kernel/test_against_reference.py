"""Whatever the kernel accepts is so by the plain reference, which shares no code with it or with the engine."""

import random
from collections import Counter

import pytest
from support.programs import ENTITIES, FIGURES, all_goals, random_program, theory_of
from support.reference import Reference, fits, holds
from support.sizes import sized

from sorites.engine.prover import Prover
from sorites.errors import ProofError
from sorites.kernel import judge
from sorites.kernel.steps import Comparison, Derivation, Obstacle, Proof, Refutation
from sorites.logic import ANY, UNDEFINED, UNKNOWN_VALUE, Comparator, Literal, Question, Theory
from sorites.logic.values import OPERATIONS

GOALS = list(all_goals())
PATTERNS = [Literal("p", (ANY,)), Literal("s", ("a", ANY)), Literal("size", ("b", ANY)), Literal("size", (ANY, ANY))]
TERMS = [*ENTITIES, ANY, *FIGURES, UNKNOWN_VALUE]


def with_another_term(rng, terms):
    place = rng.randrange(len(terms) or 1)
    return (*terms[:place], rng.choice(TERMS), *terms[place + 1 :])


def edits_of(rng, step, other_index):
    literal, sentence = step.literal, rng.randint(0, 20)
    yield step._replace(literal=rng.choice(GOALS))
    yield step._replace(literal=literal.complement())
    yield step._replace(literal=literal.at(with_another_term(rng, literal.args)))
    if isinstance(step, Comparison):
        yield step._replace(holds=not step.holds)
        yield step._replace(literal=literal._replace(predicate=rng.choice(list(Comparator))))
        yield Comparison(literal.at(literal.args[::-1]), rng.random() < 0.5)
        yield Derivation(literal, sentence)
        return
    yield step._replace(tentative=not step.tentative)
    if isinstance(step, Derivation):
        yield step._replace(sentence=sentence)
        yield step._replace(premises=step.premises[1:])
        yield step._replace(premises=step.premises[:-1], tentative=False)
        yield step._replace(premises=(other_index, *step.premises[1:]))
        yield step._replace(premises=step.premises[::-1])
        yield Refutation(literal, tuple(Obstacle(0, premise) for premise in step.premises))
    else:
        yield step._replace(obstacles=step.obstacles[1:])
        yield step._replace(obstacles=(*step.obstacles[:-1], Obstacle(0, other_index)))
        yield step._replace(exceptions=frozenset(sorted(step.exceptions)[1:]))
        yield step._replace(exceptions=step.exceptions | {tuple(rng.choices(ENTITIES, k=len(literal.args)))})
        yield Derivation(literal, sentence, step.premises)


def mutate(rng, steps):
    """Returns the steps with one edit to one of them, and that step as it was. Sometimes two also change places."""
    steps, index = list(steps), rng.randrange(len(steps))
    step = steps[index]
    steps[index] = rng.choice(list(edits_of(rng, step, rng.randrange(-1, len(steps) + 1))))
    if rng.random() < 0.1:
        steps[index], steps[0] = steps[0], steps[index]
    return tuple(steps), step


def is_sound(step, steps, reference):
    """Whether what the step claims is so, and a derivation is an instance of its sentence."""
    if isinstance(step, Comparison):
        return holds(step.literal.predicate, *step.literal.args) == step.holds
    if step.literal == UNDEFINED:
        return step.tentative
    if isinstance(step, Refutation):
        held = reference.true if step.tentative else reference.possible
        return all(literal.args in step.exceptions for literal in held if fits(literal, step.literal))
    premises = [steps[index] for index in step.premises]
    positive = tuple(one.literal for one in premises if isinstance(one, Derivation) and one.literal != UNDEFINED)
    negative = tuple(one.literal for one in premises if isinstance(one, Refutation))
    is_unknown = any(one.literal == UNDEFINED for one in premises)
    is_instance = (step.literal, positive, negative, step.sentence, is_unknown) in reference.instances
    return is_instance and step.literal in (reference.possible if step.tentative else reference.true)


def assert_agrees(checked, reference):
    goal, steps = checked.question.goal, checked.proof.steps
    if checked.rows is None:
        assert checked.answer == reference.answer(goal)
    else:
        assert all(
            fits(goal.at(row), goal) and answer == reference.answer(goal.at(row)) for row, answer in checked.rows
        )
        assert dict(checked.rows).keys() >= reference.answers(goal).keys()
    assert all(is_sound(step, steps, reference) for step in steps)


def features_of(step, drawn):
    yield type(step).__name__
    if isinstance(step, Derivation) and any(cell.sentence == step.sentence for cell in drawn.cells):
        yield "table fact"
    if UNKNOWN_VALUE in step.literal.args:
        yield "unknown value"
    if step.tentative:
        yield "tentative"


def run_mutations(seeds):
    """Returns how many mutations were rejected, by what was mutated."""
    rejected = Counter()
    for seed in range(seeds):
        rng = random.Random(f"mutate {seed}")
        drawn = random_program(rng)
        prover, reference = Prover(theory_of(drawn)), Reference(drawn)
        for question in map(Question, [*GOALS, *PATTERNS]):
            assert_agrees(honest := prover.answer(question), reference)
            for _ in range(4 * min(len(honest.proof.steps), 8)):
                steps, original = mutate(rng, honest.proof.steps)
                try:
                    checked = judge(prover.theory, question, Proof(steps, honest.proof.conclusions))
                except ProofError:
                    rejected.update(features_of(original, drawn))
                else:
                    assert_agrees(checked, reference)
    return rejected


@sized(80, 600)
def test_no_mutation_that_makes_a_proof_invalid_gets_through(size):
    rejected = run_mutations(size)
    for feature in ("Derivation", "Refutation", "Comparison", "table fact", "unknown value", "tentative"):
        assert rejected[feature] > 2 * size, feature


@sized(80, 500)
def test_a_proof_made_for_a_slightly_different_theory_never_gives_a_wrong_answer(size):
    rejected = 0
    for seed in range(size):
        rng = random.Random(f"stale {seed}")
        drawn = random_program(rng)
        part = rng.choice([name for name in ("rules", "cells", "unknown") if getattr(drawn, name)])
        rules = getattr(drawn, part)
        smaller = drawn._replace(**{part: rng.sample(rules, len(rules) - 1)})
        for source, target in ((drawn, smaller), (smaller, drawn)):
            prover, theory, reference = Prover(theory_of(source)), theory_of(target), Reference(target)
            for question in map(Question, [*GOALS, *PATTERNS]):
                try:
                    checked = judge(theory, question, prover.prove(question))
                except ProofError:
                    rejected += 1
                else:
                    assert_agrees(checked, reference)
    assert rejected > 2 * size


def _overlooks_tables(monkeypatch):
    concluding = Theory.concluding
    monkeypatch.setattr(
        Theory, "concluding", lambda *args: [one for one in concluding(*args) if one in args[0].written]
    )
    monkeypatch.setattr("sorites.engine.relation.Relation.state_all", _only_entities)


def _only_entities(relation, subjects, *objects):
    for subject in subjects if isinstance(subjects, frozenset) else ():
        relation.state((subject,))


def _confuses_two_comparators(monkeypatch):
    monkeypatch.setitem(OPERATIONS, Comparator.AT_LEAST, OPERATIONS[Comparator.GREATER])


@pytest.mark.parametrize("fault", [_overlooks_tables, _confuses_two_comparators])
def test_the_reference_shows_a_fault_on_which_the_engine_and_the_kernel_agree(monkeypatch, fault):
    fault(monkeypatch)
    with pytest.raises(AssertionError):
        run_mutations(80)
