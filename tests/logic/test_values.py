from decimal import Decimal
from itertools import permutations, product

from sorites.engine.join import comparing
from sorites.logic import UNKNOWN_VALUE, Comparator, Value, compares


def test_a_prepared_comparison_comes_out_as_the_kernels_does():
    amounts = ["-1", "2", "2.0", "2.00000000000000000001", "1E+1"]
    figures = [Value(Decimal(one), unit, one) for one in amounts for unit in ("", "$", "$ per year")]
    terms = [*figures, UNKNOWN_VALUE, "ann", "2"]
    for relation, left, right in product(Comparator, terms, terms):
        assert comparing(relation, right)(left) is compares(relation, left, right)


def test_values_sort_by_amount_and_before_names():
    nine, ten = (Value(Decimal(amount), "", amount) for amount in ("9", "10"))
    for terms in permutations(["ann", ten, "1", nine]):
        assert sorted(terms) == [nine, ten, "1", "ann"]
