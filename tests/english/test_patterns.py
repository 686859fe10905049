from decimal import Decimal
from itertools import product

from sorites.english.limits import exclude_each_other, implying
from sorites.english.patterns import after, being_a, continued, pattern, plain_word
from sorites.english.phrases import Limit, being
from sorites.logic import Comparator, Value, compares


def test_a_start_matches_however_the_words_are_cut_into_pieces():
    in_one_piece = being(plain_word("considered safe"))
    in_two_pieces = being(plain_word("considered"), plain_word("safe"))
    for phrase in (in_one_piece, in_two_pieces):
        assert after(pattern("be considered"), phrase) == (plain_word("safe"),)


def test_a_start_matches_only_whole_words_with_the_same_operator_and_part():
    start = pattern("be safe")
    assert after(start, pattern("be safe")) == ()
    for other in (pattern("be safer"), pattern("was safe"), pattern("be safe", part="car")):
        assert after(start, other) is None


def test_a_continued_pattern_is_the_predicate_that_the_reader_makes():
    assert continued(pattern("be a"), [plain_word("member")]).key == being_a("member").key


def number(amount):
    return Value(Decimal(amount), "", str(amount))


def within(limit):
    """Returns the samples that keep to `limit`. There is one at, between and beyond the values that limits have."""
    return {amount for amount in range(5) if compares(limit.relation, number(amount), limit.value)}


LIMITS = [Limit(comparator, number(amount)) for comparator in Comparator for amount in (1, 3)]


def test_two_limits_exclude_each_other_exactly_when_no_value_keeps_to_both():
    for one, other in product(LIMITS, repeat=2):
        assert exclude_each_other(one, other) == within(one).isdisjoint(within(other)), (one, other)


def test_an_inequality_implies_a_limit_exactly_when_all_its_values_keep_to_it():
    inequalities = [one for one in LIMITS if one.relation not in (Comparator.EQUAL, Comparator.UNEQUAL)]
    for given, wanted in product(inequalities, LIMITS):
        assert (implying([given], wanted) is not None) == (within(given) <= within(wanted)), (given, wanted)
