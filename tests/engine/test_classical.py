"""The classical search is held to truth tables, to all small models, and to clingo."""

from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from support.first_order import answer_of, formulas, is_satisfiable, truth_values, written
from support.sizes import sized

import sorites
from sorites.errors import LimitError


def answer(premises, claim):
    """The proof is written too, so that no explanation can fail unseen."""
    verdict = sorites.read("\n".join(premises), reader="formulas").prove(claim)
    assert verdict.checked and verdict.text().count("\n") > 2
    return verdict.answer


def agreeing(atoms, is_quantified, examples, check):
    one = formulas(atoms, is_quantified=is_quantified)

    @settings(max_examples=examples, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(st.lists(one, min_size=1, max_size=4), one)
    def run(premises, claim):
        check(premises, claim)

    run()


@sized(150, 1500)
def test_propositional_answers_are_those_of_the_truth_table(size):
    atoms = dict.fromkeys("PQRS", 0)

    def check(premises, claim):
        assert answer(map(written, premises), written(claim)) == answer_of(truth_values(premises, claim, atoms, [1]))

    agreeing(atoms, False, size, check)


@sized(40, 300)
def test_monadic_answers_are_those_of_all_models(size):
    """With two predicates and no equality, whatever has a model has one of at most four elements."""
    atoms = {"P": 1, "Q": 1}

    def check(premises, claim):
        try:
            found = answer(map(written, premises), written(claim))
        except LimitError:
            assume(False)
        assert found == answer_of(truth_values(premises, claim, atoms, [1, 2, 3, 4]))

    agreeing(atoms, True, size, check)


@sized(60, 500)
def test_no_small_model_refutes_an_answer_about_relations_and_equality(size):
    atoms = {"P": 1, "R": 2, "=": 2}
    allowed = {"true": {True}, "false": {False}, "contradictory": set(), "unknown": {True, False}}

    def check(premises, claim):
        try:
            found = answer(map(written, premises), written(claim))
        except LimitError:
            assume(False)
        assert truth_values(premises, claim, atoms, [1, 2]) <= allowed[found]

    agreeing(atoms, True, size, check)


@sized(15, 100)
def test_hard_clauses_get_the_answer_of_clingo(size):
    answers = set()
    for seed in range(size):
        rng = Random(seed)
        clauses = [[rng.choice((-1, 1)) * one for one in rng.sample(range(1, 31), 3)] for _ in range(125)]
        lines = [" | ".join(f"{'-' * (one < 0)}P{abs(one)}" for one in clause) for clause in clauses]
        expected = answer_of({truth for truth in (True, False) if is_satisfiable([*clauses, [1 if truth else -1]])})
        assert answer(lines, "P1") == expected
        answers.add(expected)
    assert len(answers) > 2


@pytest.mark.parametrize(
    ("premises", "claim", "expected"),
    [
        (["∃x ∀y Loves(x, y)"], "∀y ∃x Loves(x, y)", "true"),
        (["∀y ∃x Loves(x, y)"], "∃x ∀y Loves(x, y)", "unknown"),
        (["P"], "∃x (Drinks(x) → ∀y Drinks(y))", "true"),
        (["∃x ∀y (Shaves(x, y) ↔ ¬Shaves(y, y))"], "P", "contradictory"),
        (["a = b", "b = c", "Red(a)"], "Red(c)", "true"),
        (["Red(a)", "¬Red(b)"], "a ≠ b", "true"),
        (["Red(a)"], "a = b", "unknown"),
        (["∀x (x = a ∨ x = b)", "Red(a)", "Red(b)"], "∀x Red(x)", "true"),
    ],
)
def test_well_known_arguments(premises, claim, expected):
    assert answer(premises, claim) == expected


def test_a_text_with_only_infinite_models_is_refused_and_not_unknown():
    order = ["∀x ∃y Less(x, y)", "∀x ¬Less(x, x)", "∀x ∀y ∀z (Less(x, y) ∧ Less(y, z) → Less(x, z))"]
    with pytest.raises(LimitError, match="neither a proof nor a model"):
        answer(order, "P")
