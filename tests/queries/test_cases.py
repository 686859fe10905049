"""A decider gives each case what a table of that case alone gets, whatever cases came before."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest
from support.books import ROOT
from support.random_tables import in_full
from support.sizes import sized

import sorites
from sorites.queries.shapes import cases

RULES = """An applicant is eligible if they are a resident and their age is 65 or under, unless they are a contractor.
An applicant's grant is 12% of their income if they are eligible and their start date is before 5 March 2031.
Any other applicant's grant is $10. An applicant is flagged if their share is over 20%. Zed is a resident."""
CELLS = {
    "applicant": ["Ann", "Bo Li", "Zed", 7, "Total", "=1+1"],
    "resident": [True, False, "yes", None],
    "age": [30, 65, 66, 65.5, "65.5", None],
    "role": ["Contractor", "Clerk", "Contracter"],
    "income": [0, 1200, 1200.5, Decimal("21.400"), "21.400", "$1,200.50", "n/a", "lots", "€5"],
    "start date": [date(2031, 3, 4), "2031-03-05", "13/03/2031", "03/04/2031", "2031-02-30"],
    "share": [25, 20, "20.5%", 0.25, 1],
    "email": ["a@example.com", "b@example.com", None],
}
CLAIMS = "is eligible", "grant", "is flagged"


def outcome(decide):
    try:
        return in_full(decide())
    except sorites.SoritesError as error:
        return str(error)


@sized(60, 600)
def test_each_case_gets_what_it_would_alone_errors_included(size):
    rng, decider, errors = random.Random(0), sorites.read(RULES).decider(*CLAIMS), 0
    for _ in range(size):
        case = {key: rng.choice(cells if rng.random() < 0.25 else cells[:2]) for key, cells in CELLS.items()}
        alone = outcome(lambda case=case: sorites.read(RULES, facts={"case": [case]}).decide(*CLAIMS))
        assert outcome(lambda case=case: decider.decide(case)) == alone, case
        errors += isinstance(alone, str)
    assert 0 < errors < size / 2


def test_cases_that_differ_only_in_names_and_figures_are_not_compiled_again(monkeypatch):
    compiled, real = [], cases.Digest
    monkeypatch.setattr(cases, "Digest", lambda *given: compiled.append(given) or real(*given))
    decider = sorites.read((ROOT / "examples/time-off.md").read_text()).decider("vacation")
    given = [
        {"name": f"E{years}", "employment_type": "regular full-time", "supplemental": False}
        | {"hire_date": date(2024 - years, 1, 5), "request_date": date(2024, 6, 1)}
        for years in range(30)
    ]
    with ThreadPoolExecutor(4) as pool:
        weeks = [decisions[0].value.amount for decisions in pool.map(decider.decide, given)]
    assert weeks == ["3"] * 10 + ["4"] * 11 + ["5"] * 9 and len(compiled) == 1


def test_a_case_may_be_nested_or_refer_to_another_table():
    text = "A loan is approved if its applicant credit score is over 600."
    decider = sorites.read(text).decider()
    assert [decider.decide({"loan": "L1", "applicant": {"credit_score": one}})[0].answer for one in (640, 600)] == [
        "true",
        "false",
    ]
    staff = {"employees": [{"employee": "Ann", "role": "Director"}, {"employee": "Bo", "role": "Clerk"}]}
    decider = sorites.read("An employee is senior if their manager is a director.", facts=staff).decider("is senior")
    answers = [[one.answer for one in decider.decide({"employee": "Cy", "manager": name})] for name in ("Ann", "Bo")]
    assert answers == [["true"], ["false"]]


def test_a_column_may_be_given_its_meaning():
    decider = sorites.read("Anyone whose income is over $5 is rich.").decider(columns={"salary": "income"})
    assert [decider.decide({"name": "Al", "salary": one})[0].answer for one in (6, 5, None)] == [
        "true",
        "false",
        "unknown",
    ]


@pytest.mark.parametrize("case", [{}, [], "age", None])
def test_what_is_no_case_is_refused(case):
    with pytest.raises(sorites.SoritesError, match="a case is a dict"):
        sorites.read(RULES).decider().decide(case)


ELIGIBLE = "An applicant is eligible if they are a resident and their income is under $100."
WATCHED = "An employee is watched if their manager is a contractor."


@pytest.mark.parametrize(
    ("text", "first", "changed"),
    [
        (f"{ELIGIBLE} Applicant B7 is a resident.", {"applicant": "A6", "income": 5}, {"applicant": "B7"}),
        (f"{ELIGIBLE} Applicant 7 is a resident.", {"id": 6, "name": "Ann", "income": 5}, {"id": 7}),
        ("A parcel is heavy if its weight is over 20 kg.", {"parcel": "A1", "weight": 30, "unit": "kg"}, {"unit": "g"}),
        (ELIGIBLE, {"applicant": "A", "income": 5, "notes": "hello"}, {"notes": "resident"}),
        (WATCHED, {"employee": "E1", "manager": "E-07", "role": "Contractor"}, {"employee": "E7"}),
    ],
)
def test_an_earlier_case_hides_no_sentence_and_no_guard(text, first, changed):
    decider = sorites.read(text).decider()
    earlier, later = outcome(lambda: decider.decide(first)), outcome(lambda: decider.decide(first | changed))
    assert later == outcome(lambda: sorites.read(text, facts={"case": [first | changed]}).decide())
    assert isinstance(later, str) or later[0][3] != earlier[0][3]
