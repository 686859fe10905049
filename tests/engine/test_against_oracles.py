import random

import clingo
import pytest
from support.programs import all_goals, ground, program, random_theory, reference_answer, well_founded, with_comparisons

from sorites.engine.prover import Prover
from sorites.logic import ANY, Literal, Question, Theory, Variable, World
from sorites.proof.kernel import judge, judge_each, judge_pattern
from sorites.proof.steps import Comparison, Derivation


@pytest.fixture(autouse=True)
def loops_for_large_relations_too(monkeypatch):
    monkeypatch.setattr("sorites.engine.clause._FEW", 2)


def atom(literal):
    args = ",".join(term.name if isinstance(term, Variable) else term for term in literal.args)
    return f"{'neg_' if literal.negated else ''}{literal.predicate}({args})"


def clingo_model(theory):
    lines = [f"entity({name})." for name in theory.entities]
    for rule in theory.rules:
        body = [("not " if absent else "") + atom(literal) for literal, absent in rule.body]
        body += [f"entity({variable.name})" for literal in rule.literals for variable in literal.variables]
        lines.append(f"{atom(rule.head)} :- {', '.join(body) or '#true'}.")
    control = clingo.Control(["0", "--warn=none"])
    control.add("\n".join(lines))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        (only,) = [{str(symbol) for symbol in model.symbols(atoms=True)} for model in models]
    return only


@pytest.mark.parametrize("block", range(10))
def test_stratified_programs_agree_with_clingo(block):
    for seed in range(100):
        theory = random_theory(random.Random(f"clingo {block} {seed}"), stratified=True, world=World.OPEN)
        prover, expected = Prover(theory), clingo_model(theory)
        for goal in all_goals():
            answer = judge(theory, Question(goal), prover.prove(Question(goal)))
            assert (answer in ("true", "contradictory")) == (atom(goal) in expected)
            assert (answer in ("false", "contradictory")) == (atom(goal.complement()) in expected)


@pytest.mark.parametrize("block", range(10))
def test_any_program_agrees_with_the_naive_well_founded_model(block):
    undefined = 0
    for seed in range(200):
        rng = random.Random(f"naive {block} {seed}")
        theory = random_theory(rng, world=rng.choice(list(World)))
        prover, (sure, possible) = Prover(theory), well_founded(theory)
        undefined += len(possible) > len(sure)
        for goal in all_goals():
            question = Question(goal)
            proof = prover.prove(question)
            assert judge(theory, question, proof) == reference_answer(goal, sure, possible, theory.world)
            if goal in sure:
                assert depth_of(proof) == sure[goal]
    assert undefined > 10, "the sample should exercise negation cycles"


def test_programs_with_comparisons_agree_with_the_naive_model():
    compared = 0
    for seed in range(400):
        rng = random.Random(f"comparisons {seed}")
        theory = with_comparisons(rng, random_theory(rng, world=rng.choice(list(World))))
        prover, (sure, possible) = Prover(theory), well_founded(theory)
        goals = list(all_goals())
        proof = prover.prove_each(goals, thorough=seed % 2 == 0)
        expected = [reference_answer(goal, sure, possible, theory.world) for goal in goals]
        assert judge_each(theory, list(map(Question, goals)), proof) == expected
        pattern = Literal("p", (ANY,))
        assert set(judge_pattern(theory, pattern, prover.enumerate(pattern))) == {
            one.args for one in possible if one.signature == pattern.signature
        }
        compared += any(isinstance(step, Comparison) for step in proof.steps)
    assert compared > 100


def depth_of(proof):
    depths = []
    for step in proof.steps:
        firm = isinstance(step, Derivation) and not step.tentative
        depths.append(max((depths[premise] + 1 for premise in step.premises), default=0) if firm else 0)
    return depths[proof.conclusions[-1]]


def test_ties_go_to_the_earliest_sentence():
    for seed in range(300):
        theory = random_theory(random.Random(f"ties {seed}"))
        prover, (sure, possible) = Prover(theory), well_founded(theory)
        firing = [rule for rule in ground(theory) if not any(bar in possible for bar in rule.bars)]
        for goal, depth in sure.items():
            shallowest = [
                rule.sentence
                for rule in firing
                if rule.head == goal and (depth or not rule.body) and all(sure.get(n, 99) < depth for n in rule.needs)
            ]
            assert prover.certify([goal]).steps[-1].sentence == min(shallowest)


def test_the_order_of_rules_and_conditions_changes_no_answer():
    for seed in range(300):
        rng = random.Random(f"shuffle {seed}")
        theory = random_theory(rng)
        rules = [rule._replace(body=tuple(rng.sample(rule.body, len(rule.body)))) for rule in theory.rules]
        shuffled = Theory(rng.sample(rules, len(rules)), theory.world, theory.entities)
        one, other = Prover(theory), Prover(shuffled)
        for question in map(Question, all_goals()):
            assert judge(theory, question, one.prove(question)) == judge(shuffled, question, other.prove(question))


def test_every_row_of_any_arity_has_its_shallowest_depth(monkeypatch):
    monkeypatch.setattr("support.programs.ARITIES", {"p": 0, "q": 3, "r": 1, "s": 2, "t": 3, "u": 2})
    for seed in range(1500):
        theory = random_theory(random.Random(f"arities {seed}"), stratified=seed % 2 == 0)
        prover, (sure, possible) = Prover(theory), well_founded(theory)
        for ours, expected in ((prover.model.sure, sure), (prover.model.possible, possible)):
            rows = {Literal(name, row, negated): its[row] for (name, _, negated), its in ours.items() for row in its}
            assert rows.keys() == set(expected) and sum(map(len, ours.values())) == len(rows)
            assert rows == expected or ours is prover.model.possible
        goals = random.Random(seed).sample(list(all_goals()), 20)
        expected = [reference_answer(goal, sure, possible, theory.world) for goal in goals]
        assert judge_each(theory, list(map(Question, goals)), prover.prove_each(goals)) == expected


@pytest.mark.parametrize("chaining", ["r(X,Y), s(Y,Z)", "s(X,Y), r(Y,Z)", "r(Y,Z), r(X,Y)", "r(X,Y), t(Y,Z)"])
@pytest.mark.parametrize("most_bits", [0, 100])
def test_chains_have_the_depths_that_firing_the_rule_gives(monkeypatch, most_bits, chaining):
    monkeypatch.setattr("sorites.engine.transitivity._MOST_BITS", most_bits)
    for seed in range(50):
        rng = random.Random(f"chains {most_bits} {seed}")
        kinds = rng.choice(["s", "s", "t", "st", "sssr"])
        facts = (
            f"{rng.choice(kinds)}(n{n},n{rng.choice([n + 1, n + 1, rng.randrange(8)])})." for n in [*range(7), 2, 5]
        )
        theory = program(f"r(X,Y) :- s(X,Y). s(X,Y) :- t(X,Y). r(X,Z) :- {chaining}. {' '.join(facts)}")
        prover, (sure, _) = Prover(theory), well_founded(theory)
        for pair in [(f"n{rng.randrange(9)}", f"n{rng.randrange(9)}") for _ in range(4)]:
            proof = prover.prove(question := Question(Literal("r", pair)))
            assert judge(theory, question, proof) == ("true" if question.goal in sure else "false")
            assert depth_of(proof) == sure.get(question.goal, 0)
        for pattern in Literal("r", (ANY, "n5")), Literal("r", ("n2", ANY)):
            fitting = {one.args for one in sure if one.predicate == "r" and pattern.match(one.args, {}) is not None}
            assert set(judge_pattern(theory, pattern, prover.enumerate(pattern))) == fitting
        ours = prover.model.sure["r", 2, False]
        assert dict(ours) == {one.args: depth for one, depth in sure.items() if one.predicate == "r"}
        assert len(ours) == len(dict(ours))
