"""The kernel works out every comparison for itself."""

from decimal import Decimal

import pytest

from sorites.errors import ProofError
from sorites.kernel import check, judge
from sorites.kernel.steps import Comparison, Derivation, Obstacle, Proof, Refutation
from sorites.logic import (
    ANY,
    Comparator,
    Compare,
    FromSentence,
    Literal,
    Positive,
    Question,
    Rule,
    Theory,
    Value,
    Variable,
)

X, N = Variable("X"), Variable("N")
ADULT = Literal("adult", ("ann",))


def years(number, dimension="years"):
    return Value(Decimal(number), dimension, str(number))


def aged(term):
    body = (Positive(Literal("age", (X, N))), Compare(Comparator.AT_LEAST, N, years(18)))
    return Theory(
        [Rule(Literal("adult", (X,)), body, FromSentence(1)), Rule(Literal("age", ("ann", term)), (), FromSentence(2))]
    )


def derivation(age, compared, holds):
    test = Comparison(Literal(Comparator.AT_LEAST, (compared, years(18))), holds)
    return [Derivation(Literal("age", ("ann", age)), 2), test, Derivation(ADULT, 1, (0, 1))]


def refutation(age, compared, holds):
    ages = Refutation(Literal("age", ("ann", ANY)), exceptions=frozenset({("ann", age)}))
    test = Comparison(Literal(Comparator.AT_LEAST, (compared, years(18))), holds)
    return [ages, test, Refutation(ADULT, (Obstacle(1, 0), Obstacle(1, 1)))]


@pytest.mark.parametrize(
    ("steps", "age", "compared", "holds"),
    [
        (derivation, years(17), years(17), True),  # a false comparison
        (derivation, years(17), years(17), False),  # a failed one as a premise
        (derivation, years(17), years(19), True),  # a true one about another figure
        (derivation, years(19, "days"), years(19, "days"), True),
        (refutation, years(18), years(18), False),
        (refutation, years(18), years(18), True),
        (refutation, years(18), years(17), False),
    ],
)
def test_a_wrong_use_of_a_comparison_is_rejected(steps, age, compared, holds):
    check(aged(years(18)), derivation(years(18), years(18), True))
    check(aged(years(17)), refutation(years(17), years(17), False))
    with pytest.raises(ProofError):
        check(aged(age), steps(age, compared, holds))


def test_a_list_of_answers_has_to_be_complete():
    everyone = Question(Literal("adult", (ANY,)))
    with pytest.raises(ProofError, match="complete"):
        judge(aged(years(18)), everyone, Proof(tuple(derivation(years(18), years(18), True)), (2,)))
    with pytest.raises(ProofError, match="rule out"):
        judge(aged(years(18)), everyone, Proof((Refutation(everyone.goal),), (0,)))
