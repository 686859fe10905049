"""What the engine does only past a size: bounds on whole relations, ground programs and extreme rows."""

import random
from decimal import Decimal
from itertools import product

import pytest
from support.programs import (
    ENTITIES,
    FIGURES,
    all_goals,
    literal,
    program,
    random_program,
    random_theory,
    reference_for,
    theory_of,
)
from support.reference import Program, Reference
from support.sizes import sized

from sorites.engine.clause import CompiledRule
from sorites.engine.grounding import GroundProgram
from sorites.engine.model import Model
from sorites.engine.prover import Prover
from sorites.kernel.steps import Bound, Derivation, LowerBound, UpperBound
from sorites.logic import (
    ANY,
    UNKNOWN_VALUE,
    Absent,
    Comparator,
    Compare,
    FromLink,
    FromSentence,
    Literal,
    Positive,
    Question,
    Rule,
    Value,
    Variable,
    World,
)

UPSTREAM = "reach(X,Y) :- link(X,Y). reach(X,Z) :- reach(X,Y), link(Y,Z). up(X) :- reach(X,Y), not reach(Y,X)."


@pytest.fixture(params=[0, 2])
def everything_is_large(request, monkeypatch):
    for module in ("certificate", "clause", "instances", "model", "prover", "relation", "transitivity"):
        monkeypatch.setattr(f"sorites.engine.{module}.WIDE", request.param)
    monkeypatch.setattr("sorites.engine.prover._EXAMPLES", 1)
    monkeypatch.setattr("sorites.engine.clause._FEW", 2)
    monkeypatch.setattr("sorites.kernel.bounds._FEWER", request.param // 2)


def agreed_steps(prover, reference, goals, patterns, thorough=False):
    """Checks the answers and the depths against the reference, and returns the kinds of step that proved them."""
    checked = prover.answer_each(goals, thorough)
    assert [one.answer for one in checked] == list(map(reference.answer, goals))
    steps = list(checked[0].proof.steps)
    for pattern in patterns:
        listed = prover.answer(Question(pattern))
        assert dict(listed.rows) == reference.answers(pattern)
        steps += listed.proof.steps
    for goal, depth in reference.true.items():
        assert prover.model.sure[goal.signature][goal.row] == depth
    return {(type(step), step.tentative) for step in steps}


@sized(200, 1500)
def test_random_programs_agree_with_the_naive_model(everything_is_large, size):
    kinds, patterns = set(), [Literal("p", (ANY,)), Literal("s", ("a", ANY)), Literal("t", (ANY, ANY))]
    for seed in range(size):
        drawn = random_program(random.Random(f"large {seed}"))
        kinds |= agreed_steps(Prover(theory_of(drawn)), Reference(drawn), list(all_goals()), patterns, seed % 2 == 0)
    assert kinds >= set(product([LowerBound, UpperBound], [False, True]))


@sized(100, 1000)
def test_programs_of_any_arity_agree_with_the_naive_model(everything_is_large, monkeypatch, size):
    monkeypatch.setattr("support.programs.ARITIES", {"p": 0, "q": 3, "r": 1, "s": 2, "t": 3, "u": 2})
    patterns = [Literal("q", (ANY, "a", ANY)), Literal("u", (ANY, ANY)), Literal("t", (ANY, ANY, ANY))]
    for seed in range(size):
        theory = random_theory(random.Random(f"large arities {seed}"), stratified=seed % 2 == 0)
        agreed_steps(Prover(theory), reference_for(theory), list(all_goals()), patterns)


@pytest.mark.parametrize("chaining", ["r(X,Y), s(Y,Z)", "s(X,Y), r(Y,Z)", "r(X,Y), r(Y,Z)"])
@sized(10, 100)
def test_closures_with_undefined_links_agree_with_the_naive_model(everything_is_large, chaining, size):
    rules = f"u :- not u. r(X,Y) :- s(X,Y). r(X,Z) :- {chaining}. up(X) :- r(X,Y), not r(Y,X)."
    names = [f"n{number}" for number in range(6)]
    goals = [Literal("r", pair) for pair in product(names, repeat=2)]
    for seed in range(size):
        rng = random.Random(f"closures {seed}")
        links = [f"s({one},{rng.choice(names)}){rng.choice(['', '', ' :- u'])}." for one in [*names, *names[:2]]]
        theory = program(rules + " ".join(links))
        agreed_steps(Prover(theory), reference_for(theory), goals, [Literal("up", (ANY,)), Literal("r", (ANY, "n0"))])


@sized(60, 600)
def test_games_with_circular_support_agree_with_the_naive_model(everything_is_large, size):
    rules = "won(X) :- move(X,Y), not won(Y). won(X) :- copies(X,Y), won(Y). won(X) :- maybe(X), u. u :- not u."
    names = [f"n{number}" for number in range(9)]
    for seed in range(size):
        rng = random.Random(f"games {seed}")
        facts = [f"{rng.choice(['move', 'copies'])}({rng.choice(names)},{rng.choice(names)})." for _ in range(14)]
        theory = program(rules + " ".join(facts) + rng.choice(["", "", "maybe(n0).", "won(n1)."]))
        goals = [Literal("won", (name,)) for name in names]
        agreed_steps(Prover(theory), reference_for(theory), goals, [Literal("won", (ANY,))], seed % 2 == 0)


def outdoing(comparator, by_team=False):
    x, y, own, other, team = map(Variable, "XYNMT")
    body = [Literal("size", (x, own)), Literal("size", (y, other))]
    body += [Literal("team", (x, team)), Literal("team", (y, team))] if by_team else []
    return Rule(Literal("p", (x,)), (*map(Positive, body), Compare(comparator, own, other)), FromSentence(1))


@sized(40, 300)
def test_comparing_with_only_the_extremes_changes_no_answer(everything_is_large, size):
    lacking = Rule(Literal("q", (Variable("X"),)), (Absent(literal("p(X)")),), FromSentence(2))
    goals = [Literal(predicate, (name,)) for predicate in "pq" for name in ENTITIES]
    for seed in range(size):
        rng = random.Random(f"extremes {seed}")
        facts = [Literal("size", (name, rng.choice([*FIGURES, "a"]))) for name in rng.choices(ENTITIES, k=6)]
        facts += [Literal("team", (name, rng.choice("ab"))) for name in ENTITIES]
        rules = [outdoing(rng.choice(list(Comparator)), seed % 4 == 0), lacking]
        rules += [Rule(fact, (), FromSentence(number)) for number, fact in enumerate(facts, 3)]
        unknown = [Rule(Literal("size", ("c", UNKNOWN_VALUE)), (), FromLink("unknown"))] if seed % 3 == 0 else []
        drawn = Program(rules, World.CLOSED, ENTITIES, [], unknown)
        agreed_steps(Prover(theory_of(drawn)), Reference(drawn), goals, [Literal("q", (ANY,))])


def calls_of(monkeypatch, owner, name):
    calls, function = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or function(*args))
    return calls


@pytest.mark.parametrize("loop", ["", "won(X) :- move(X,Y), won(X)."])
def test_a_long_chain_of_negation_is_settled_in_one_pass(monkeypatch, loop):
    firings, searches = calls_of(monkeypatch, CompiledRule, "fire"), calls_of(monkeypatch, GroundProgram, "_unfounded")
    moves = " ".join(f"move(n{number},n{number + 1})." for number in range(1000))
    prover = Prover(program(f"won(X) :- move(X,Y), not won(Y). {loop} {moves}"))
    assert len(firings) < 20 and sum(len(atoms) for _, atoms in searches) <= 2000
    assert [prover.answer(Question(literal(goal))).answer for goal in ("won(n0)", "won(n1)")] == ["false", "true"]


def test_a_ground_program_that_is_too_large_is_solved_in_rounds(monkeypatch):
    monkeypatch.setattr("sorites.engine.clause.MAX_ROWS", 100)
    moves = " ".join(f"move(n{one},n{other})." for one in range(20) for other in range(one))
    model = Model(program(f"won(X) :- move(X,Y), not won(Y). {moves}"))
    assert set(model.possible["won", 1, False]) == {(f"n{number}",) for number in range(1, 20)}


def test_a_list_over_a_closure_has_no_step_for_each_row_of_it():
    ring = " ".join(f"link(n{number},n{(number + 1) % 150}). link(m{number},n0)." for number in range(150))
    checked = Prover(program(f"{UPSTREAM} {ring}")).answer(Question(Literal("up", (ANY,))))
    assert dict(checked.rows) == {(f"m{number}",): "true" for number in range(150)}
    assert len(checked.proof.steps) < 500
    assert any(isinstance(checked.proof.steps[index], Derivation) for index in checked.proof.conclusions)


def test_a_short_list_has_no_bound():
    checked = Prover(program(f"{UPSTREAM} link(a,b). link(b,c). link(c,b).")).answer(Question(Literal("up", (ANY,))))
    assert not any(isinstance(step, Bound) for step in checked.proof.steps)


@pytest.mark.parametrize("ages", [range(400), range(400, 0, -1), [18, 19] * 200])
def test_comparing_each_row_with_every_other_takes_linear_work(monkeypatch, ages):
    matches = calls_of(monkeypatch, Literal, "match")
    facts = [Literal("size", (f"n{at}", Value(Decimal(age), "", str(age)))) for at, age in enumerate(ages)]
    rules = [outdoing(Comparator.GREATER), *(Rule(fact, (), FromSentence(2)) for fact in facts)]
    goals = [Literal("p", fact.args[:1]) for fact in facts]
    checked = Prover(theory_of(Program(rules, World.CLOSED))).answer_each(goals, thorough=True)
    assert [one.answer == "true" for one in checked] == [age > min(ages) for age in ages]
    assert len(matches) < 40 * len(facts)
