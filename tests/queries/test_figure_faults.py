"""What `check` finds in a rulebook's figures, and the look-alikes that it must leave alone."""

import json
import random
from contextlib import suppress

import pytest
from support.books import records
from support.command import sorites as run
from support.sizes import sized, slow

import sorites
from sorites.queries.findings import Inspector
from sorites.rulebook import reading_of


def findings(text, world="closed"):
    found = Inspector(reading_of(sorites.read(text, world))).findings()
    return [(kind, ", ".join(sources), message) for kind, message, sources in found if kind != "unmet"]


def table(figure, *bands):
    rows = "".join(f"| {band} | ${place} |\n" for place, band in enumerate(bands, 1))
    return f"A customer's fee is given by this table:\n\n| {figure} | Fee |\n|---|---|\n{rows}"


def bands(condition, *limits):
    return "\n".join(f"A customer's fee is ${place} if {condition.format(one)}." for place, one in enumerate(limits, 1))


ORDERS = "the number of orders that the customer placed is {}"
PLACED = " Ann is a customer. Ann placed Order1. Order1 is an order."
DELAY = "the number of days from the customer's start date to the customer's end date is {}"
SCORE = "the customer's score is {}"
ROUNDED = "A customer's score is the customer's mark, rounded to the nearest whole number.\n"
ZONES = (
    "A parcel's fee is $1 if it is local and its weight is at most 2 kg.\n"
    "A parcel's fee is $2 if it is local and its weight is more than 2 kg.\n"
    "A parcel's fee is $3 if it is foreign and its weight is at most 1 kg.\n"
    "A parcel's fee is $4 if it is foreign and its weight is more than {} kg."
)
DUTY = (
    "If a buyer's price is at most $100, the buyer's duty is 10% of the price.\n"
    "If a buyer's price is at least $100, the buyer's duty is ${} plus 20% of the part of the price above $100."
)
CHART = (
    "An employee's total is the employee's salary plus the sum of the totals of the employees who report to the"
    " employee.\nAnn and Bob are employees. Bob reports to Ann. Ann's salary is $5. Bob's salary is $6."
)


@pytest.mark.parametrize(
    ("text", "kind", "sources", "shown"),
    [
        (table("Weight", "up to 5 kg", "6 kg or more"), "gap", "line 5, line 6", "the weight is 5.5 kg"),
        (table("Weight", "under 500 g", "1 kg or more"), "gap", "line 5, line 6", "the weight is 500 g"),
        (table("Weight", "up to 5 kg", "5 kg or more"), "overlap", "line 5, line 6", "the weight is 5 kg"),
        (table("Income", "$0 to $999", "$1,000 or more"), "gap", "line 5, line 6", "the income is $999.01"),
        (table("Age", "0 to 9", "11 to 19", "20 or more"), "gap", "line 5, line 6", "the age is 10"),
        (table("Age", "0 to 9", "10 to 20", "20 or more"), "overlap", "line 6, line 7", "the age is 20"),
        (bands("the customer is {}", "under 18", "over 18"), "gap", "line 1, line 2", "18"),
        (bands(SCORE, "at most 49", "at least 50"), "gap", "line 1, line 2", "the score is 49.5"),
        (bands(ORDERS, "at most 9", "more than 10"), "gap", "line 1, line 2", "it placed 10"),
        (bands(ORDERS, "at most 9", "more than 10") + PLACED, "gap", "line 1, line 2", "placed is 10"),
        (bands(DELAY, "at most 10", "at least 10"), "overlap", "line 1, line 2", "10 days"),
        (ZONES.format(2), "gap", "line 3, line 4", "the weight is 1.5 kg and it is foreign"),
        (DUTY.format(11), "overlap", "line 1, line 2", "the price is $100"),
        ("Ann's age is 17.\nAnn's age is 19. Anyone over 18 can vote.", "two-values", "line 1, line 2", "17 and 19"),
        (
            "A box's size is its width times 2.\nTin is a box. Tin's width is 3.\nTin's size is 7.",
            "two-values",
            "line 1, line 3",
            "Tin's size has more than one value: 6 and 7",
        ),
        (
            table("Weight", "up to 5 kg", "over 5 kg and up to 9 kg") + "\nAnn is a customer. Ann's weight is 10 kg.",
            "no-value",
            "line 5, line 6",
            "no rule gives Ann's fee",
        ),
        (
            "A member's fee is $5 if the member is keen.\nA member's bill is their fee plus $1. Ann is a member.",
            "no-value",
            "line 1",
            "no rule gives Ann's fee",
        ),
        (
            "A team's rating is the mean of the scores of the players who belong to the team. Red is a team.",
            "no-value",
            "line 1",
            "Red's rating",
        ),
        (
            "Tin is a box. Tin's width is 7. Tin's depth is 0.\nA box's size is its width divided by its depth.",
            "no-value",
            "line 2",
            "divides by zero",
        ),
    ],
)
def test_a_fault_is_found_with_its_lines_and_a_figure_that_shows_it(text, kind, sources, shown):
    (found,) = findings(text)
    assert found[:2] == (kind, sources) and shown in found[2]


@pytest.mark.parametrize(
    "text",
    [
        table("Weight", "up to 5 kg", "over 5 kg"),
        table("Age", "0 to 9", "10 to 19", "20 or more"),
        table("Delay", "0 to 9 days", "10 to 19 days"),
        table("Income", "$0 to $999.99", "$1,000 or more"),
        table("Score", "1", "5", "9"),
        bands(ORDERS, "at most 9", "at least 10"),
        bands(ORDERS, "at most 9", "at least 10") + PLACED,
        bands(DELAY, "at most 9", "at least 10"),
        bands("the customer has {} cars", "at most 2", "at least 3"),
        ROUNDED + bands(SCORE, "at most 49", "at least 50"),
        bands(SCORE, "less than 5", "more than 9") + "\nOtherwise, a customer's fee is $7.",
        bands(SCORE, "at most 5", "at least 5").replace("$2", "$1"),
        "Rule 1. A customer's fee is $1 if the customer's score is at least 5.\n"
        "Rule 2. Despite rule 1, a customer's fee is $2 if the customer's score is at least 9.",
        "A member is a senior if the member is at least 65.\nA senior's fee is $1.\n"
        "A member's fee is $2 if the member is under 18.\nA member's fee is $3 if the member is over 79.".replace(
            "$3", "$1"
        )
        + "\nA member's fee is $4 if the member is at least 18 and the member is under 65.",
        ZONES.format(1),
        DUTY.format(10),
        CHART,
    ],
)
@pytest.mark.parametrize("world", ["closed", slow("open")])
def test_nothing_is_found_in_a_sound_rulebook(text, world):
    assert findings(text, world) == []


@sized(4, 120)
def test_random_bands_against_trying_each_half_unit(size):
    for seed in range(size):
        rng = random.Random(f"bands {seed}")
        spans = [
            (low, low + rng.randint(1, 4), rng.random() < 0.5, rng.random() < 0.5) for low in rng.sample(range(9), 3)
        ]
        rows = [
            f"{'at least' if has_low else 'more than'} {low} kg but {'at most' if has_high else 'less than'} {high} kg"
            for low, high, has_low, has_high in spans
        ]
        depths = "".join(
            str(sum(2 * low - has_low < half < 2 * high + has_high for low, high, has_low, has_high in spans))
            for half in range(26)
        ).strip("0")
        expected = {"gap"} if "0" in depths else set()
        expected |= {"overlap"} if max(depths) > "1" else set()
        assert {kind for kind, _, _ in findings(table("Weight", *rows))} == expected, rows


@pytest.mark.parametrize(
    ("text", "kind", "sources"),
    [
        ("Tin's width is 3 kg. Tin's price is $2.\nA box's size is its width plus its price.", "units", ["line 2"]),
        ("A box's size is its width plus 1.\nA box's width is its size plus 1.", "cycle", ["line 1", "line 2"]),
        (f"{CHART} Ann reports to Bob.", "cycle", ["line 1"]),
    ],
)
def test_what_refuses_the_rulebook_is_a_finding_that_cannot_be_allowed(text, kind, sources):
    result = run("check", "-", "--json", "--allow", kind, stdin=f"{text} Tin is a box.")
    assert [(one["kind"], one["sources"]) for one in json.loads(result.stdout)["findings"]] == [(kind, sources)]
    assert result.returncode == 1


@pytest.mark.slow
def test_the_samples_have_no_fault_in_their_figures():
    kinds, read = set(), 0
    for book in records("calculating.jsonl"):
        with suppress(sorites.ReadError):
            kinds.update(kind for kind, _, _ in findings(book["text"], book["world"]))
            read += 1
    assert kinds <= {"near-duplicate"} and read > 30
