import random

import pytest
from support.programs import all_goals, literal, program, random_theory, reference_for

from sorites.engine.prover import Prover
from sorites.errors import ProofError
from sorites.kernel import judge
from sorites.kernel.steps import Proof, Refutation
from sorites.logic import Question
from sorites.prooftree.benchmark import benchmark_tree
from sorites.prooftree.binding import BadStepError, check_tree
from sorites.prooftree.codec import decode
from sorites.prooftree.tree import HYPOTHESIS, NAF, Tree, chain_of

THEORY = program("q(a). q(b). r(b). p(X) :- q(X), not r(X). u(c) :- p(X). t(X) :- s(X). s(X) :- w(X). -v(a).")


def describe(one):
    return f"{one.predicate}({','.join(term if isinstance(term, str) else '_' for term in one.args)})"


def checked(goal, text, theory=THEORY):
    return check_tree(theory, Question(literal(goal)), decode(text), Prover(theory).certify, describe).answer


@pytest.mark.parametrize(
    ("goal", "text", "answer"),
    [
        ("u(c)", "(hypothesis(sent5(sent4(sent1)(NAF))))", "true"),
        ("v(a)", "(hypothesis(sent8))", "false"),
        ("t(a)", "(hypothesis(sent6(sent7(FAIL))))", "false"),
        ("p(b)", "(hypothesis(sent4(FAIL)))", "false"),
    ],
)
def test_bindings_are_found(goal, text, answer):
    assert checked(goal, text) == answer


@pytest.mark.parametrize(
    ("goal", "text", "complaint"),
    [
        ("u(c)", "(hypothesis(sent5(sent4(sent2)(NAF))))", "sent4: NAF does not hold for r(b)"),
        ("u(c)", "(hypothesis(sent5(sent4(sent1))))", "sent4: no NAF stands for the absence of r(a)"),
        ("u(c)", "(hypothesis(sent5(sent1)))", "sent5: no premise shows p(_)"),
        ("u(c)", "(hypothesis(sent5(sent99)))", "sent99: there is no such sentence"),
        ("q(a)", "(hypothesis(sent1(sent2)))", "sent1: a fact takes no premises"),
        ("q(a)", "(hypothesis(sent2))", "sent2: proves q(b), which does not settle the hypothesis"),
        ("q(a)", "(hypothesis(FAIL))", "FAIL: q(a) does not fail"),
        ("t(a)", "(hypothesis(sent7(FAIL)))", "sent7: it concludes nothing that fails at this point of the chain"),
        ("p(a)", "(hypothesis(sent4(sent1)(FAIL)))", "FAIL: can only end a single chain of rules"),
        ("p(a)", "(sent4(sent1)(NAF))", "sent4: a proof starts with the hypothesis and has at least one step under it"),
    ],
)
def test_the_first_bad_step_is_named(goal, text, complaint):
    with pytest.raises(BadStepError) as raised:
        checked(goal, text)
    assert str(raised.value) == complaint


def test_a_lying_certifier_is_caught():
    def lie(literals):
        steps = tuple(map(Refutation, literals))
        return Proof(steps, tuple(range(len(steps))))

    with pytest.raises(ProofError):
        check_tree(THEORY, Question(literal("p(b)")), decode("(hypothesis(sent4(sent2)(NAF)))"), lie)


def conclusions(node, instances, possible):
    """By brute force over ground rules: all that `node` proves."""
    offers = [conclusions(child, instances, possible) for child in node.children if child != Tree(NAF)]
    nafs = len(node.children) - len(offers)
    return {
        rule.head
        for rule in instances
        if rule.sentence == node.label
        and len(offers) <= len(rule.positive)
        and bool(rule.negative) <= nafs <= len(rule.negative)
        and not any(bar in possible for bar in rule.negative)
        and all(any(subgoal in offer for offer in offers) for subgoal in rule.positive)
        and all(offer.intersection(rule.positive) for offer in offers)
    }


def mutated(rng, node, sentences):
    children = list(node.children)
    label = rng.choice([NAF, *range(1, sentences + 2)])
    if children and (node.label == HYPOTHESIS or rng.random() < 0.5):
        children.append(mutated(rng, children.pop(rng.randrange(len(children))), sentences))
        return Tree(node.label, children)
    edits = [Tree(label, children), Tree(node.label, children[1:]), Tree(node.label, [*children, Tree(label)])]
    return rng.choice([*edits, Tree(label, [node]), *children[:1]])


def test_a_mutated_tree_is_accepted_exactly_when_it_is_still_valid():
    outcomes = {True: 0, False: 0}
    for seed in range(400):
        rng = random.Random(f"tree {seed}")
        theory = random_theory(rng)
        prover, reference = Prover(theory), reference_for(theory)
        instances, possible = reference.instances, reference.possible
        for question in map(Question, all_goals()):
            proof = prover.prove(question)
            tree = benchmark_tree(prover.model, question, proof)
            if tree is None:
                continue
            assert check_tree(theory, question, tree, prover.certify).answer == judge(theory, question, proof).answer
            for _ in range(6 if chain_of(tree) is None and len(tree.children) == 1 else 0):
                edited = mutated(rng, tree, len(theory.rules))
                proved = conclusions(edited.children[0], instances, possible)
                valid = question.goal in proved or question.goal.complement() in proved
                outcomes[valid] += 1
                if valid:
                    check_tree(theory, question, edited, prover.certify)
                else:
                    with pytest.raises(BadStepError):
                        check_tree(theory, question, edited, prover.certify)
    assert min(outcomes.values()) > 100
