"""Arithmetic against Python's fractions, and the calendar against dateutil."""

import random
from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from support.figure_programs import A, B, number, random_expression, random_number
from support.figures_reference import worked_out
from support.sizes import sized

from sorites.logic.expressions import MAX_DIGITS, Operation, Operator, OutOfRangeError, as_amount, enclose, evaluate


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except ZeroDivisionError:
        return None


@sized(600, 40_000)
def test_random_expressions_come_out_as_fractions_do(size):
    rng = random.Random("expressions")
    for _ in range(size):
        expression = random_expression(rng, [A, B], 4)
        numbers = {name: Fraction(random_number(rng).amount) for name in (A, B)}
        result = outcome(evaluate, expression, numbers)
        assert result == outcome(worked_out, expression, numbers)
        if result is not None:
            assert Fraction(as_amount(result)) == result
            assert isinstance(as_amount(result), Decimal) == (10**400 % result.denominator == 0)


@sized(300, 20_000)
def test_an_interval_holds_every_result_that_its_inputs_allow(size):
    rng, enclosed = random.Random("intervals"), 0
    for _ in range(size):
        expression = random_expression(rng, [A, B], 3)
        intervals = {name: tuple(sorted(Fraction(random_number(rng).amount) for _ in "12")) for name in (A, B)}
        if (found := outcome(enclose, expression, intervals)) is not None:
            enclosed += 1
            for _ in range(6):
                point = {name: low + (high - low) * rng.randint(0, 4) / 4 for name, (low, high) in intervals.items()}
                assert found[0] <= worked_out(expression, point) <= found[1]
    assert enclosed > size / 2


def random_day(rng):
    """Returns a day that is often near the end of a month, and often in a February."""
    first = date(rng.choice([1900, 2000, 2100, *range(2019, 2026)]), rng.choice([3, 3, *range(1, 13)]), 1)
    return number(first.toordinal() - rng.choice([0, 1, 1, 2, 3, rng.randrange(31)]))


@sized(600, 50_000)
def test_dates_come_out_as_dateutil_has_them(size):
    rng = random.Random("dates")
    for _ in range(size):
        day, months = random_day(rng), number(rng.choice([1, 12]) * rng.randint(-50, 50))
        expressions = [Operation(Operator.ADD_MONTHS, (day, months))]
        expressions += [Operation(Operator.MONTHS_BETWEEN, (day, random_day(rng)))]
        expressions += [Operation(Operator[name], (day,)) for name in ("YEAR_OF", "START_OF_YEAR", "START_OF_MONTH")]
        for expression in expressions:
            assert evaluate(expression, {}) == worked_out(expression, {})


def test_a_number_may_have_just_so_many_digits():
    assert evaluate(Operation(Operator.POWER, (number(10), number(MAX_DIGITS - 1))), {}) == 10 ** (MAX_DIGITS - 1)
    for base, exponent in (10, MAX_DIGITS), (10, -MAX_DIGITS), (2, 10**17), ("1.5", 10**17):
        with pytest.raises(OutOfRangeError):
            evaluate(Operation(Operator.POWER, (number(base), number(exponent))), {})
