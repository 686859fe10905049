import random

import clingo
import pytest
from support.programs import all_goals, program, random_program, random_theory, reference_for, theory_of
from support.reference import Reference
from support.sizes import sized

from sorites.engine.prover import Prover
from sorites.kernel import judge
from sorites.kernel.steps import Comparison, Derivation
from sorites.logic import ANY, Absent, Choice, Literal, Question, Theory, Variable, World


@pytest.fixture(autouse=True)
def loops_for_large_relations_too(monkeypatch):
    monkeypatch.setattr("sorites.engine.clause._FEW", 2)


def atom(literal):
    args = ",".join(term.name if isinstance(term, Variable) else term for term in literal.args)
    return f"{'neg_' if literal.negated else ''}{literal.predicate}({args})"


def clingo_model(theory):
    lines = [f"entity({name})." for name in theory.entities]
    for rule in theory.rules:
        body = [("not " if isinstance(item, Absent) else "") + atom(item.literal) for item in rule.body]
        body += [f"entity({variable.name})" for literal in rule.literals for variable in literal.variables]
        lines.append(f"{atom(rule.head)} :- {', '.join(body) or '#true'}.")
    control = clingo.Control(["0", "--warn=none"])
    control.add("\n".join(lines))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        (only,) = [{str(symbol) for symbol in model.symbols(atoms=True)} for model in models]
    return only


@sized(150, 1000)
def test_stratified_programs_agree_with_clingo(size):
    for seed in range(size):
        theory = random_theory(random.Random(f"clingo {seed}"), stratified=True, world=World.OPEN)
        prover, expected = Prover(theory), clingo_model(theory)
        for goal in all_goals():
            answer = prover.answer(Question(goal)).answer
            assert (answer in ("true", "contradictory")) == (atom(goal) in expected)
            assert (answer in ("false", "contradictory")) == (atom(goal.complement()) in expected)


@sized(300, 2000)
def test_any_program_agrees_with_the_naive_well_founded_model(size):
    undefined = 0
    for seed in range(size):
        rng = random.Random(f"naive {seed}")
        theory = random_theory(rng, world=rng.choice(list(World)))
        prover, reference = Prover(theory), reference_for(theory)
        sure, possible = reference.true, reference.possible
        undefined += len(possible) > len(sure)
        for goal in all_goals():
            question = Question(goal)
            proof = prover.prove(question)
            assert judge(theory, question, proof).answer == reference.answer(goal)
            if goal in sure:
                assert depth_of(proof) == sure[goal]
    assert undefined > size // 20, "the sample should exercise negation cycles"


@sized(150, 1000)
def test_programs_with_figures_tables_and_unknown_facts_agree_with_the_naive_model(size):
    compared = 0
    for seed in range(size):
        drawn = random_program(random.Random(f"comparisons {seed}"))
        prover, reference, goals = Prover(theory_of(drawn)), Reference(drawn), list(all_goals())
        checked = prover.answer_each(goals, thorough=seed % 2 == 0)
        assert [one.answer for one in checked] == list(map(reference.answer, goals))
        for pattern in Literal("p", (ANY,)), Literal("s", ("a", ANY)), Literal("size", (ANY, ANY)):
            assert dict(prover.answer(Question(pattern)).rows) == reference.answers(pattern)
        compared += any(isinstance(step, Comparison) for step in checked[0].proof.steps)
    assert compared > size // 4


@sized(150, 1500)
def test_excusing_the_alternatives_of_an_or_changes_no_answer(size):
    """The choices are drawn at random, so most are untrue, and the certificate has to fall back on excused items."""
    changed = 0
    for seed in range(size):
        rng = random.Random(f"choices {seed}")
        drawn = random_program(rng)
        bodies = [rule.body[:1] for rule in drawn.rules if rule.body and not rule.body[0].literal.is_comparison]
        chosen = [
            rule._replace(choices=(Choice((rng.choice(rule.body),), (rng.choice(bodies),)),)) if rule.body else rule
            for rule in drawn.rules
        ]
        plain, excusing = Prover(theory_of(drawn)), Prover(theory_of(drawn._replace(rules=chosen)))
        one, other = (prover.answer_each(list(all_goals()), thorough=seed % 2 == 0) for prover in (plain, excusing))
        assert [checked.answer for checked in one] == [checked.answer for checked in other]
        changed += one[0].proof != other[0].proof
    assert changed > size // 10


def depth_of(proof):
    depths = []
    for step in proof.steps:
        firm = isinstance(step, Derivation) and not step.tentative
        depths.append(max((depths[premise] + 1 for premise in step.premises), default=0) if firm else 0)
    return depths[proof.conclusions[-1]]


def test_ties_go_to_the_earliest_sentence():
    for seed in range(300):
        theory = random_theory(random.Random(f"ties {seed}"))
        prover, reference = Prover(theory), reference_for(theory)
        sure, possible = reference.true, reference.possible
        firing = [rule for rule in reference.instances if not any(bar in possible for bar in rule.negative)]
        for goal, depth in sure.items():
            shallowest = [
                rule.sentence
                for rule in firing
                if rule.head == goal
                and (depth or not (rule.positive or rule.negative))
                and all(sure.get(n, 99) < depth for n in rule.positive)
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
            assert one.answer(question).answer == other.answer(question).answer


@sized(300, 1500)
def test_every_row_of_any_arity_has_its_shallowest_depth(monkeypatch, size):
    monkeypatch.setattr("support.programs.ARITIES", {"p": 0, "q": 3, "r": 1, "s": 2, "t": 3, "u": 2})
    for seed in range(size):
        theory = random_theory(random.Random(f"arities {seed}"), stratified=seed % 2 == 0)
        prover, reference = Prover(theory), reference_for(theory)
        sure, possible = reference.true, reference.possible
        for ours, expected in ((prover.model.sure, sure), (prover.model.possible, possible)):
            rows = {Literal(name, row, negated): its[row] for (name, _, negated), its in ours.items() for row in its}
            assert rows.keys() == set(expected) and sum(map(len, ours.values())) == len(rows)
            assert rows == expected or ours is prover.model.possible
        goals = random.Random(seed).sample(list(all_goals()), 20)
        expected = [reference.answer(goal) for goal in goals]
        assert [one.answer for one in prover.answer_each(goals)] == expected


@pytest.mark.parametrize("chaining", ["r(X,Y), s(Y,Z)", "s(X,Y), r(Y,Z)", "r(Y,Z), r(X,Y)", "r(X,Y), t(Y,Z)"])
@pytest.mark.parametrize("most_bits", [0, 100])
@sized(20, 150)
def test_chains_have_the_depths_that_firing_the_rule_gives(monkeypatch, most_bits, chaining, size):
    monkeypatch.setattr("sorites.engine.transitivity._MOST_BITS", most_bits)
    for seed in range(size):
        rng = random.Random(f"chains {most_bits} {seed}")
        kinds = rng.choice(["s", "s", "t", "st", "sssr"])
        facts = (
            f"{rng.choice(kinds)}(n{n},n{rng.choice([n + 1, n + 1, rng.randrange(8)])})." for n in [*range(7), 2, 5]
        )
        theory = program(f"r(X,Y) :- s(X,Y). s(X,Y) :- t(X,Y). r(X,Z) :- {chaining}. {' '.join(facts)}")
        prover, sure = Prover(theory), reference_for(theory).true
        for pair in [(f"n{rng.randrange(9)}", f"n{rng.randrange(9)}") for _ in range(4)]:
            proof = prover.prove(question := Question(Literal("r", pair)))
            assert judge(theory, question, proof).answer == ("true" if question.goal in sure else "false")
            assert depth_of(proof) == sure.get(question.goal, 0)
        for pattern in Literal("r", (ANY, "n5")), Literal("r", ("n2", ANY)):
            fitting = {one.args for one in sure if one.predicate == "r" and pattern.match(one.args, {}) is not None}
            assert {row for row, _ in prover.answer(Question(pattern)).rows} == fitting
        ours = prover.model.sure["r", 2, False]
        assert dict(ours) == {one.args: depth for one, depth in sure.items() if one.predicate == "r"}
        assert len(ours) == len(dict(ours))
