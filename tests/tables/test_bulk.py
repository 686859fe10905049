"""The short cuts that large tables take change nothing."""

import random

import pytest

from sorites.english.lexicon.quantities import amount_at
from sorites.logic import ANY, Literal, Theory
from sorites.logic.facts import Facts
from sorites.tables.figures import Figures


@pytest.mark.parametrize("limit", ["18", "£16,000", "$2k", "18 years", "2.5 kg", "30 hours a week", "5 miles", "40%"])
def test_each_number_of_a_column_is_read_as_it_would_be_alone(limit):
    rng = random.Random(0)
    cells = [f"{rng.randrange(2, 10 ** rng.randint(1, 7))}{rng.choice(['', '', '', '.5', '.25'])}" for _ in range(300)]
    figures = Figures(cells, "", "", {amount_at(limit, 0)}, ".", is_age=limit == "18")
    assert [term for cell in cells for term in figures.terms(cell)] == list(map(figures.value, cells))


def test_tabled_facts_are_found_as_written_ones_are():
    rng, facts = random.Random(0), Facts()
    for sentence in range(1, 40):
        row = rng.choices("abc", k=rng.randint(1, 3))
        facts.add(("p", len(row), rng.random() < 0.2), [[term] for term in row], [sentence], "header")
    gone = rng.sample(list(facts.rules()), 5)
    tabled, written = Theory((), tabled=facts.without(gone)), Theory(set(facts.rules()).difference(gone))
    assert tabled.constants == written.constants and len(written.rules) > 10
    for _ in range(500):
        pattern = Literal("p", tuple(rng.choices([*"abcd", ANY, ANY], k=rng.randint(1, 3))), rng.random() < 0.2)
        assert sorted(tabled.concluding(pattern)) == sorted(written.concluding(pattern))
