import dataclasses

import pytest
from support.programs import ask, literal, program

from sorites.engine.prover import Prover
from sorites.errors import ProofError
from sorites.kernel import CheckedAnswer, check, judge
from sorites.kernel.steps import Derivation, Obstacle, Proof, Refutation
from sorites.logic import ANY, Answer, Literal, Question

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


def test_a_list_cannot_hold_a_row_that_does_not_fit_its_pattern():
    theory, owned = program("owns(ana,van). owns(ben,car)."), Literal("owns", ("ana", ANY))
    facts = Derivation(literal("owns(ana,van)"), 1), Derivation(literal("owns(ben,car)"), 2)

    def listing(*rows):
        return Proof((Refutation(owned, exceptions=frozenset(rows)), *facts), (0, 1, 2))

    assert judge(theory, Question(owned), listing(("ana", "van"))).rows == ((("ana", "van"), "true"),)
    with pytest.raises(ProofError, match="not instances of its pattern"):
        judge(theory, Question(owned), listing(("ana", "van"), ("ben", "car")))


def test_the_domain_of_a_list_is_part_of_the_question():
    prover, anything = Prover(program("p(a). p(b).")), Literal("p", (ANY,))
    narrow = Question(anything, excluded=frozenset("b"))
    assert prover.answer(narrow).rows == ((("a",), "true"),)
    assert prover.answer(Question(anything, excluded=frozenset("ab"))).answer == "false"
    with pytest.raises(ProofError, match="does not settle"):
        judge(prover.theory, Question(anything), prover.prove(narrow))


def test_nothing_but_the_kernel_makes_or_changes_a_checked_answer():
    checked = Prover(program("p(a).")).answer(Question(P))
    with pytest.raises(TypeError, match="only the kernel"):
        CheckedAnswer(object(), checked.theory, checked.question, Answer.FALSE, checked.proof, None)
    with pytest.raises((ValueError, TypeError), match="seal"):
        dataclasses.replace(checked, answer=Answer.FALSE)
    with pytest.raises(dataclasses.FrozenInstanceError):
        checked.answer = Answer.FALSE
