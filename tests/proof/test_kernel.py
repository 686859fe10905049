import random

import pytest
from support.programs import (
    ENTITIES,
    all_goals,
    ask,
    ground,
    literal,
    program,
    random_theory,
    reference_answer,
    well_founded,
)

from sorites.engine.prover import Prover
from sorites.errors import ProofError
from sorites.logic import ANY, Condition, Literal, Question, Rule, Theory, World
from sorites.proof.kernel import check, judge
from sorites.proof.steps import Derivation, Obstacle, Proof, Refutation


def mutate(rng, steps, sentences):
    """One edit to one step, or to the order of two."""
    steps, index = list(steps), rng.randrange(len(steps))
    step, other = steps[index], rng.randrange(-1, len(steps) + 1)
    goal = rng.choice(list(all_goals()))
    place = rng.randrange(len(step.literal.args))
    args = (*step.literal.args[:place], rng.choice([*ENTITIES, ANY]), *step.literal.args[place + 1 :])
    edits = [
        step._replace(literal=goal),
        step._replace(literal=step.literal.complement()),
        step._replace(literal=step.literal.at(args)),
        step._replace(tentative=not step.tentative),
    ]
    if isinstance(step, Derivation):
        edits += [
            step._replace(sentence=rng.randint(1, sentences)),
            step._replace(premises=step.premises[1:]),
            step._replace(premises=(other, *step.premises[1:])),
            step._replace(premises=step.premises[::-1]),
            Refutation(step.literal, tuple(Obstacle(0, premise) for premise in step.premises)),
        ]
    else:
        edits += [
            step._replace(obstacles=step.obstacles[1:]),
            step._replace(obstacles=(*step.obstacles[:-1], Obstacle(0, other))),
            step._replace(exceptions=frozenset(sorted(step.exceptions)[1:])),
            Derivation(step.literal, rng.randint(1, sentences), step.premises),
        ]
    steps[index] = rng.choice(edits)
    if rng.random() < 0.1:
        steps[index], steps[0] = steps[0], step
    return steps


def is_sound(step, steps, instances, sure, possible):
    """By brute force: a derivation is an instance of its sentence, and whatever a step claims is so."""
    if isinstance(step, Derivation):
        body = tuple(Condition(steps[p].literal, isinstance(steps[p], Refutation)) for p in step.premises)
        return Rule(step.literal, body, step.sentence) in instances and step.literal in (
            possible if step.tentative else sure
        )
    return not any(
        held.signature == step.literal.signature
        and held.match(step.literal.args, {}) is not None
        and held.args not in step.exceptions
        for held in (sure if step.tentative else possible)
    )


@pytest.mark.parametrize("block", range(8))
def test_no_mutation_that_makes_a_proof_invalid_gets_through(block):
    rejected = 0
    for seed in range(60):
        rng = random.Random(f"mutate {block} {seed}")
        theory = random_theory(rng, world=rng.choice(list(World)))
        prover, (sure, possible), instances = Prover(theory), well_founded(theory), set(ground(theory))
        for question in map(Question, all_goals()):
            proof = prover.prove(question)
            for _ in range(4 * min(len(proof.steps), 8)):
                steps = mutate(rng, proof.steps, len(theory.rules))
                try:
                    answer = judge(theory, question, Proof(tuple(steps), proof.conclusions))
                except ProofError:
                    rejected += 1
                    continue
                assert answer == reference_answer(question.goal, sure, possible, theory.world)
                assert all(is_sound(step, steps, instances, sure, possible) for step in steps)
    assert rejected > 5000


def test_a_proof_made_for_a_slightly_different_theory_never_gives_a_wrong_answer():
    rejected = 0
    for seed in range(400):
        rng = random.Random(f"stale {seed}")
        theory = random_theory(rng)
        rules = list(theory.rules)
        rules.pop(rng.randrange(len(rules)))
        smaller = Theory(rules, theory.world, theory.entities)
        for source, target in ((theory, smaller), (smaller, theory)):
            prover, (sure, possible) = Prover(source), well_founded(target)
            for goal in all_goals():
                try:
                    answer = judge(target, Question(goal), prover.prove(Question(goal)))
                except ProofError:
                    rejected += 1
                else:
                    assert answer == reference_answer(goal, sure, possible, target.world)
    assert rejected > 1000


P, Q = literal("p(a)"), literal("q(a)")


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("p(a) :- p(a).", [Derivation(P, 1, (0,))]),
        ("p(a) :- p(a).", [Derivation(P, 1, (0,), tentative=True)]),
        ("p(a) :- not q(a). q(a) :- not p(a).", [Refutation(Q, (Obstacle(2, 1),)), Derivation(P, 1, (0,))]),
        ("p(a) :- not q(a). q(a) :- not p(a).", [Derivation(P, 1, (1,)), Refutation(Q, (Obstacle(2, 0),))]),
        ("p(a) :- not q(a). q(a).", [Refutation(Q), Derivation(P, 1, (0,))]),
        ("p(a) :- not q(a). q(a).", [Refutation(Q, exceptions=frozenset({("a",)})), Derivation(P, 1, (0,))]),
        ("p(a) :- not q(X). q(a).", [Refutation(literal("q(nobody)")), Derivation(P, 1, (0,))]),
        ("p(X) :- q(X). q(a).", [Refutation(Literal("p", (ANY,)), exceptions=frozenset({(ANY,)}))]),
    ],
)
def test_forged_steps_are_rejected(text, steps):
    with pytest.raises(ProofError):
        check(program(text), steps)


def test_a_true_answer_must_rule_out_a_contradiction():
    with pytest.raises(ProofError, match="does not settle"):
        judge(program("p(a). -p(a)."), Question(P), Proof((Derivation(P, 1),), (0,)))


def test_a_proof_of_something_else_settles_nothing():
    theory = program("p(a) :- q(a). q(a).")
    with pytest.raises(ProofError, match="does not settle"):
        judge(theory, Question(P), ask(theory, "q(a)")[1])
