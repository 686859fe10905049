from decimal import Decimal
from itertools import product

from sorites.logic.values import COMPARISONS, UNKNOWN_VALUE, compares, comparing, value_term


def test_a_prepared_comparison_comes_out_as_the_kernels_does():
    amounts = ["-1", "2", "2.0", "2.00000000000000000001", "1E+1"]
    figures = [value_term(Decimal(one), unit, one) for one in amounts for unit in ("", "$", "$ per year")]
    terms = [*figures, UNKNOWN_VALUE, "ann", "2"]
    for relation, left, right in product(COMPARISONS, terms, terms):
        assert comparing(relation, right)(left) is compares(relation, left, right)
