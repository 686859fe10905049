"""Arithmetic on columns gives each row what the arithmetic on single figures gives it."""

import random
from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from support.sizes import sized

from sorites.english.lexicon import units
from sorites.logic import Comparator, Value, Variable, compares
from sorites.logic.columns import ValueColumn, groups_of, objects, replay
from sorites.logic.expressions import Operation, Operator
from sorites.logic.functions import Calculation
from sorites.logic.rationals import Rationals
from sorites.logic.traces import Ending, Operand, Probe, replay_once
from sorites.logic.values import INFINITY, Inexact, may_compare

VARIABLES = tuple(map(Variable, "ABC"))
UNARY = "absolute round round_up round_down year_of start_of_year start_of_month".split()
DAYS = [date(*day).toordinal() for day in [(1, 1, 1), (2028, 2, 29), (2031, 1, 31), (2031, 2, 28), (9999, 12, 31)]]
EDGES = [0, 1, -1, 2, 12, -13, 2**31, 2**62 - 1, -(2**62), 2**63, 10**27, *DAYS]


def number(rng):
    if rng.random() < 0.6:
        return Value(Decimal(rng.choice([rng.choice(EDGES), rng.randrange(700_000, 760_000)])), "", "n")
    return Value(Decimal(rng.randrange(-5000, 5000)) / rng.choice([2, 10, 1000, 10**12]), "", "n")


def expression(rng, depth):
    if not depth:
        return rng.choice(VARIABLES) if rng.random() < 0.8 else number(rng)
    operator = rng.choice(list(Operator))
    count = 1 if operator in UNARY else rng.choice([2, 3]) if operator in "add multiply greatest least" else 2
    return Operation(operator, tuple(expression(rng, rng.randrange(depth)) for _ in range(count)))


def column(values):
    return ValueColumn(Rationals.of([one.amount for one in values]), values[0].dimension, objects(values))


def assert_replays(probe, cells):
    size = len(cells[0])
    codes, outcomes, figures = replay(probe, dict(enumerate(map(column, cells))), size)
    for row, own in enumerate(zip(*cells, strict=True)):
        outcome, figure = replay_once(probe, dict(enumerate(own)))
        assert outcomes[codes[row]] == outcome, (probe, own)
        assert figure is None or figures.values[row] == figure, (probe, own)
    return {outcome if isinstance(outcome, Ending) else type(outcome) for outcome in outcomes}


@sized(300, 4000)
def test_a_calculation_on_columns_is_that_on_each_row(size):
    rng, seen = random.Random(size), set()
    as_date = units.Unit(((units.Factor("date", Fraction(1), "date"), 1),))
    for _ in range(size):
        worked = expression(rng, 3)
        function = Calculation(VARIABLES, worked, rng.choice([units.PLAIN, units.PLAIN, as_date]), worked)
        last = rng.choice([Operand(2), Operand(2), number(rng), Inexact(Decimal(1), "", "range", Decimal(5))])
        cells = [[number(rng) for _ in range(8)] for _ in VARIABLES]
        seen |= assert_replays(Probe(Calculation.apply, (function, Operand(0), Operand(1), last)), cells)
    assert seen == {Ending.FIGURE, Ending.OUT_OF_RANGE, Inexact}


@pytest.mark.parametrize("operator", [Operator.ADD_MONTHS, Operator.MONTHS_BETWEEN])
def test_months_are_counted_alike_around_the_ends_of_months(operator):
    days = [date(year, 1, 27).toordinal() + shift for year in (2027, 2028) for shift in (*range(7), *range(30, 37), 63)]
    seconds = days if operator is Operator.MONTHS_BETWEEN else range(-14, 15)
    cells = zip(*((first, second) for first in days for second in seconds), strict=True)
    worked = Operation(operator, VARIABLES[:2])
    probe = Probe(Calculation.apply, (Calculation(VARIABLES[:2], worked, units.PLAIN, worked), Operand(0), Operand(1)))
    assert assert_replays(probe, [[Value(Decimal(one), "", "n") for one in own] for own in cells]) == {Ending.FIGURE}


@pytest.mark.parametrize("function", [compares, may_compare])
@pytest.mark.parametrize("comparator", Comparator)
def test_a_comparison_on_columns_is_that_on_each_row(function, comparator):
    rng = random.Random(comparator)
    cells = [[number(rng) for _ in range(60)] for _ in range(2)]
    cells[1][:10] = cells[0][:10]
    ranges = [Inexact(Decimal(0), "", "range", most) for most in (Decimal(12), INFINITY)]
    for right in (Operand(1), cells[0][0], Value(Decimal(1), "$", "$1"), *ranges):
        assert assert_replays(Probe(function, (comparator, Operand(0), right)), cells) == {bool}


def test_rows_are_grouped_by_all_of_many_wide_columns():
    rng = np.random.default_rng(0)
    columns = [rng.choice([0, 2**30, -(2**30) + 1, 2**61], 40)[rng.integers(40, size=500)] for _ in range(3)]
    columns += [rng.integers(2, size=500) * (np.arange(500) < 3) for _ in range(70)]
    columns.append(objects([10**30 * (row % 2) for row in range(500)]))
    firsts, groups = groups_of(columns)
    rows = list(zip(*columns, strict=True))
    assert len(firsts) == len(set(rows)) and [rows[firsts[group]] for group in groups] == rows
