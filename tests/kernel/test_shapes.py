"""The kernel takes one row's proof for other rows only if each of their cells fits it."""

from decimal import Decimal

import numpy as np
import pytest

import sorites
from sorites.errors import ProofError
from sorites.kernel.shapes import CheckedShape, ShapeJudge, check_row, check_rows
from sorites.logic import Value
from sorites.logic.columns import ValueColumn, objects
from sorites.logic.rationals import Rationals
from sorites.logic.traces import Probes, Trace
from sorites.queries.shapes import batches
from sorites.rulebook import independent_rows_of, reading_of

RULES = """A member's fee is 3% of their income plus $5 if they are a resident and their income is at least $1,000.
A member is flagged if their fee is more than $50."""
ROWS = [{"member": f"M{number}", "resident": "yes", "income": 2000 + 7 * number} for number in range(40)]
RESIDENT, INCOME = 0, 2  # among the kinds, and among the figures


@pytest.fixture(scope="module")
def batch():
    """Returns the arguments with which the kernel accepted all of the rows."""
    seen = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batches, "check_rows", lambda *given: seen.append(given) or check_rows(*given))
        independent_rows_of(sorites.read(RULES, facts=ROWS), ["fee", "is flagged"]).batch(0)
    ((shape, kinds, figures, size),) = seen
    assert size == len(ROWS) and len(figures) == 2
    return shape, kinds, figures, size


def with_cell(column, row, amount):
    values = list(column.values)
    values[row] = Value(Decimal(amount), column.dimension, f"${amount}")
    return ValueColumn(Rationals.of([one.amount for one in values]), column.dimension, objects(values))


@pytest.mark.parametrize("row", [0, 17, 39])
def test_one_wrong_figure_in_any_column_is_rejected(batch, row):
    shape, kinds, figures, size = batch
    for number, column in figures.items():
        for amount in (column.values[row].amount + Decimal("0.01"), 999, 10**25):
            with pytest.raises(ProofError, match="does not come out"):
                check_rows(shape, kinds, {**figures, number: with_cell(column, row, amount)}, size)


@pytest.mark.parametrize(("income", "fee", "fits"), [(1501, "50.03", True), (1500, 50, False), (999, "34.97", False)])
def test_a_row_whose_sum_is_right_has_to_pass_the_same_tests(batch, income, fee, fits):
    shape, kinds, figures, size = batch
    changed = {number: with_cell(column, 5, income if number == INCOME else fee) for number, column in figures.items()}
    one = {number: column.values[5] for number, column in changed.items()}
    for check in (lambda: check_rows(shape, kinds, changed, size), lambda: check_row(shape, shape.kinds, one)):
        if fits:
            check()
        else:
            with pytest.raises(ProofError, match="does not come out"):
                check()


def test_one_cell_of_another_kind_is_rejected(batch):
    shape, kinds, figures, size = batch
    changed = [column.copy() for column in kinds]
    changed[RESIDENT][9] = "no"
    with pytest.raises(ProofError, match="is not like"):
        check_rows(shape, changed, figures, size)
    with pytest.raises(ProofError, match="is not like"):
        check_row(shape, [column[9] for column in changed], {at: one.values[9] for at, one in figures.items()})


def test_a_column_that_is_missing_short_or_of_another_dimension_is_rejected(batch):
    shape, kinds, figures, size = batch
    for number, column in figures.items():
        others = {at: one for at, one in figures.items() if at != number}
        euros = ValueColumn(column.amounts, "€", objects(one._replace(dimension="€") for one in column.values))
        for changed in (others, {**others, number: column.at(np.arange(1))}, {**others, number: euros}):
            with pytest.raises(ProofError):
                check_rows(shape, kinds, changed, size)


def test_a_shape_needs_a_whole_trace_its_own_theory_and_independent_rows(batch):
    shape = batch[0]
    judge, trace = ShapeJudge([one.theory for one in shape.answers], ["m1"]), Trace(Probes(3), 0)
    with pytest.raises(ProofError, match="rests on more"):
        ShapeJudge([], []).shape(shape.answers, shape.kinds, trace)
    trace.is_complete = False
    with pytest.raises(ProofError, match="rests on more"):
        judge.shape(shape.answers, shape.kinds, trace)
    rule = "If X is a member and Y is a member and X's income is greater than Y's income, then X is rich."
    related = sorites.read(rule, facts=ROWS)
    with pytest.raises(ProofError, match="sentence 1 relates rows"):
        ShapeJudge([reading_of(related).compiled.theory], ["m1", "m2"])
    with pytest.raises(TypeError, match="only the kernel"):
        CheckedShape(object(), shape.answers, shape.kinds, ())
