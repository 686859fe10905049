"""Rows that are decided by their shapes get just what each would get from a proof of its own."""

import random
from collections import Counter

import pytest
from support.books import ROOT, records
from support.random_tables import TODAY, by_shapes, columns_for, in_full, random_rows, row_by_row
from support.sizes import sized

import sorites
from sorites.errors import NotIndependentError, ProofError, SoritesError
from sorites.queries.shapes import batches, solving, tree
from sorites.rulebook import independent_rows_of

TESTS = [
    "their income is at least $1,000",
    "their income is under $2,500",
    "their savings are more than $300",
    "their age is 65 or over",
    "their start date is before 1 March 2030",
    "their savings are greater than their income",
]
SUMS = [
    "4% of their income, rounded to the nearest cent",
    "their income minus their savings",
    "the lesser of their savings and $250",
    "$100 times (their savings divided by their income)",
    "$12",
    "$3 times the number of months from their start date to today",
]
CELLS = {
    "resident": ["yes", "no"],
    "carer": ["yes", "no"],
    "insured": ["yes", "no"],
    "income": ["0", "300", "999.99", "1000", "1000.00", "2499", "2500", "6250", "123456789012345678901.25"],
    "savings": ["0", "12", "250", "300", "300.01", "1000", "-5"],
    "age": ["0", "64", "65", "66", "64.5"],
    "start date": ["2028-02-29", "2030-01-31", "2030-02-28", "2030-03-01", "2031-03-31"],
}


def policy(rng):
    def conditions(*more):
        chosen = rng.sample(
            [*TESTS, *(f"they {one}" for one in ("are a resident", "are not a carer", "are insured")), *more], 2
        )
        return f" {rng.choice(['and', 'and', 'or'])} ".join(chosen)

    first, second = rng.sample(SUMS, 2)
    optional = [
        "Carers need a permit.",
        f"A member's levy is {rng.choice(SUMS)}.",
        "A member's total is their fee plus $7.",
        f"A member's fee is {rng.choice(SUMS)} if they are a carer.",  # This may give some members two fees.
    ]
    sentences = [
        f"A member is eligible if {conditions()}{rng.choice(['', ', unless they are a carer'])}.",
        f"A member's fee is {first} if {conditions('they are eligible')}.",
        *rng.sample(optional, 2),
        f"Any other member's fee is {second}.",
        f"A member is flagged if {conditions('their fee is more than $12', 'their fee is at most $250')}.",
    ]
    if any("divided by" in sentence for sentence in sentences):  # Nothing else may say that both are money.
        sentences.append("A member is thrifty if their savings are more than $300 and their income is under $2,500.")
    return "\n".join(sentences)


def read_with_rows(rng, text, world, count):
    """A column that no rule uses is left out, since it may be taken for one that is missing."""
    used = {header: cells for header, cells in CELLS.items() if header in text.lower()}
    rows = [{"member": row.pop("name"), **row} for row in random_rows(rng, used, count)]
    return sorites.read(text, world, facts=rows, today=TODAY), rows


def but_for_sources(decisions, number):
    return [repr(one).replace(f"record {number}", "record 1") for one in decisions]


@sized(8, 120)
def test_random_policies_with_empty_cells_and_figures_at_their_limits(size):
    answers = Counter()
    for seed in range(size):
        rng = random.Random(seed)
        text, world = policy(rng), rng.choice(["closed", "closed", "open"])
        book, rows = read_with_rows(rng, text, world, 70)
        decided = by_shapes(book)
        assert decided == row_by_row(book), text
        for number in rng.sample(range(1, len(rows) + 1), 2):
            alone = in_full(sorites.read(text, world, facts=[rows[number - 1]], today=TODAY).decide())
            own = [one for one in decided if one[1] == f"table, record {number}"]
            assert but_for_sources(own, number) == but_for_sources(alone, 1), text
        answers.update(one[3] for one in decided)
    assert {"true", "false", "unknown", "contradictory"} <= set(answers)


@sized(40, 3)
def test_the_stored_rulebooks_with_tables_made_for_them(size):
    books = records(
        "calculating.jsonl", "calculating/*.jsonl", "policies.jsonl", "rulebooks.jsonl", "fresh/[e-h].jsonl"
    )
    compared = 0
    for book in books[::size]:
        rng, text, world = random.Random(book["id"]), book["text"], book.get("world", "closed")
        try:
            read = sorites.read(text, world, facts=random_rows(rng, columns_for(rng, text, world), 30), today=TODAY)
            decided = by_shapes(read)
        except SoritesError as error:  # Many of these relate rows, or have conditions that no header can name.
            assert not isinstance(error, ProofError), book["id"]
            continue
        assert decided == row_by_row(read), book["id"]
        compared += 1
    assert compared > len(books[::size]) / 3


def time_off(count):
    rng = random.Random(0)
    columns = {
        "employment type": ["regular full-time", "part-time"],
        "supplemental": ["yes", "no"],
        "hire date": [f"{year}-0{month}-1{month}" for year in range(1995, 2025) for month in range(1, 6)],
        "request date": [f"2024-{month}-{day}" for month in (10, 11, 12) for day in range(10, 30)],
    }
    return sorites.read((ROOT / "examples/time-off.md").read_text(), facts=random_rows(rng, columns, count, 0.01))


def test_a_large_table_needs_few_proofs(monkeypatch):
    proved, real = [], solving.outcomes
    monkeypatch.setattr(solving, "outcomes", lambda parts: proved.append(len(parts[0][1])) or real(parts))
    assert sum(1 for _ in time_off(3000).decide()) == 6 * 3000
    assert 10 < sum(proved) < 150


@pytest.mark.parametrize(
    "limits",
    [
        {(tree, "MOST_SHAPES"): 3},
        {(batches, "_MANY_SHAPES"): 0},
        {(batches, "_LEAST_ROWS"): 17, (batches, "_DECISIONS"): 1},
    ],
)
def test_no_limit_on_shapes_or_batches_changes_a_decision(monkeypatch, limits):
    book = time_off(80)
    for (module, name), value in limits.items():
        monkeypatch.setattr(module, name, value)
    assert by_shapes(book) == row_by_row(book)


def test_workers_change_nothing(monkeypatch):
    monkeypatch.setattr(batches, "_LEAST_ROWS", 200)
    monkeypatch.setattr(batches, "_DECISIONS", 1)
    book = time_off(700)
    assert in_full(book.decide("vacation", workers=2)) == in_full(book.decide("vacation"))


def test_warnings_and_refusals_name_their_own_rows():
    text = "An applicant is eligible if they are certified. Anyone who is insured is certifed."
    text += " Anyone who is banned can appeal. Anyone who may appeal is heard."
    rng, columns = random.Random(1), {header: ["yes", "no"] for header in ("insured", "banned")}
    rows = [{**row, "name": f"{row['name']} {{0}} Inc."} for row in random_rows(rng, columns, 120)]
    book = sorites.read(text, facts={"applicants": rows})
    decided = by_shapes(book, ["is eligible", "is heard"])
    assert decided == row_by_row(book, ["is eligible", "is heard"])
    assert any(one[5] for one in decided) and any(one[3] is None for one in decided)


def test_a_failed_test_with_nothing_more_to_say_is_not_worded_as_met():
    row = {"name": "Ann", "employment type": "regular full-time", "supplemental": "no"}
    row |= {"hire date": "2010-01-01", "request date": "2024-01-01"}
    (vacation,) = sorites.read((ROOT / "examples/time-off.md").read_text(), facts=[row]).decide("vacation")
    assert vacation.value.text == "4 weeks" and "; an earlier case gives" not in vacation.reason


PEOPLE = [
    {"member": f"M{number}", "age": 20 + number, "insured": number % 2 == 0, "carer": number % 3 == 0}
    for number in range(80)
]


@pytest.mark.parametrize(
    "rule",
    [
        "If X is a member and Y is a member and X's age is greater than Y's age, then X is senior.",
        "The club is open if someone is insured and is a carer. Every member is happy if the club is open.",
        "The club is open if someone is over 98. Every member is happy if the club is open.",
        "The turnout is the number of members who are insured. A member is happy if the turnout is over 39.",
        "Every member is happy if nobody is insured and is a carer.",
        "Anyone who is insured and is a carer needs a guide. If X is a member and Y is a guide, then X is happy.",
    ],
)
def test_rules_that_relate_rows_are_not_decided_by_shape(rule):
    with pytest.raises(NotIndependentError, match="relates one row to another"):
        independent_rows_of(sorites.read(rule, facts=PEOPLE), ())


@pytest.mark.parametrize(
    ("rule", "claim"),
    [
        ("If X is a member and X's age is greater than M75's age, then X is senior.", "is senior"),
        ("The club is open if someone is a carer. Every member is happy if the club is open.", "is happy"),
        ("Anyone who is insured and is over 90 needs a guide. M70 is a carer.", "needs a guide"),
        ("A member is happy if they are insured and M77 is not a carer. M71 is happy.", "is happy"),
        ("If X is a carer and M72 is a carer, then X helps M72.", "helps M72"),
    ],
)
def test_rules_about_named_rows_or_one_column_are(rule, claim):
    book = sorites.read(rule, facts=PEOPLE)
    decided = by_shapes(book, [claim])
    assert decided == row_by_row(book, [claim]) and any(one[3] == "true" for one in decided)


def test_a_figure_that_one_row_lacks_gives_no_warning_about_another():
    text = "The net cost of an installation is the lower of its quoted cost and $12,000."
    text += " An installation is capped if its quoted cost is greater than its net cost."
    rows = [{"name": "Barn", "is an installation": "no"}, {"name": "Porch", "is an installation": ""}]
    book = sorites.read(text, facts=[{**row, "quoted cost": "$2,100"} for row in rows])
    assert [(one.answer, one.warnings) for one in book.decide("is capped")] == [("false", [])] * 2


def test_a_ratio_whose_divisor_no_row_has_is_unknown():
    text = "A member's fee is $100 times (their savings divided by their income)."
    (fee,) = sorites.read(text, facts=[{"member": "Ann", "savings": "$300", "income": ""}]).decide()
    assert (fee.answer, fee.reason) == ("unknown", "the 'income' cell of Ann is empty")
