"""Three published policies, as the rulebooks in examples/ have them, against the labels that came with them."""

import csv
import gzip
import io
import json
from decimal import Decimal

import pytest
from support.books import ROOT, SHARED_DATA
from support.command import sorites as run

import sorites

EXAMPLES = ROOT / "examples"
LEAVE = ("years of service", "fixed holidays", "personal choice holidays", "vacation", "sick time", "total leave")
LOAN_LABELS = ("--column", "eligibility=", "--column", "interest_rate=", "--column", "reason=")


def published(*parts):
    if not (path := SHARED_DATA.joinpath(*parts)).exists():
        pytest.skip(f"set SORITES_DATA to a folder with {'/'.join(parts)}")
    return path


def decided(*arguments):
    """Returns each row of `decide --wide`, under headers without their units."""
    result = run("decide", *arguments, "--wide")
    assert result.returncode == 0, result.stderr
    rows = csv.DictReader(io.StringIO(result.stdout))
    return [{header.partition(" (")[0]: cell for header, cell in row.items()} for row in rows]


def test_time_off_gives_all_six_figures_but_for_three_halves_that_the_labels_round_down():
    folder = published("policy-corpus", "time-off")
    rows = decided(EXAMPLES / "time-off.md", *LEAVE, "--facts", folder / "requests.csv", "--key", "row")
    with (folder / "decisions.csv").open(encoding="utf-8") as file:
        labels = [row[5:] for row in list(csv.reader(file))[1:]]
    differences = [
        (name, Decimal(row[name]) - Decimal(label))
        for row, own in zip(rows, labels, strict=True)
        for name, label in zip(LEAVE, own, strict=True)
        if Decimal(row[name]) != Decimal(label)
    ]
    assert len(rows) == 1000 and differences == [("total leave", Decimal("0.01"))] * 3


def loans_that_differ(today):
    """Returns each case whose eligibility or rate is not as labelled."""
    path = published("policy-corpus", "loan", "cases.csv.gz")
    arguments = ("is eligible", "rate", "--facts", path, "--key", "row", "--today", today, *LOAN_LABELS)
    with gzip.open(path, "rt", encoding="utf-8") as file:
        labels = list(csv.DictReader(file))
    assert len(labels) == 1000
    found = []
    for row, label in zip(decided(EXAMPLES / "loans.md", *arguments), labels, strict=True):
        is_right = row["is eligible"] == label["eligibility"].lower()
        if is_right and row["is eligible"] == "true":  # The labels' rates have floating-point noise.
            is_right = Decimal(row["rate"]) == round(Decimal(label["interest_rate"]), 9)
        if not is_right:
            found.append(label)
    return found


def test_loans_get_their_labels_on_a_day_that_fits_the_ages():
    assert loans_that_differ("2025-03-08") == []


@pytest.mark.slow
def test_sixteen_loans_turn_on_whether_someone_has_just_turned_18():
    cases = loans_that_differ("2025-03-03")
    assert len(cases) == 16 and all("2007-03-08" in case["applicant"] + case["co_signer"] for case in cases)


@pytest.mark.slow
def test_all_airline_totals(tmp_path):
    with gzip.open(published("rulearena", "airline-problems.jsonl.gz"), "rt", encoding="utf-8") as file:
        problems = [json.loads(line) for line in file]
    trips = ["trip,ticket price,cabin,region,outbound"]
    bags = ["bag,trip,item number,length (inches),width (inches),height (inches),weight (lb)"]
    for number, trip in enumerate((problem["info"] for problem in problems), 1):
        outbound = "no" if trip["direction"] else "yes"
        trips.append(f"T{number},${trip['base_price']},{trip['customer_class']},{trip['routine']},{outbound}")
        for bag in trip["bag_list"]:
            cells = (f"B{number}-{bag['id']}", f"T{number}", bag["id"], *bag["size"], bag["weight"])
            bags.append(",".join(map(str, cells)))
    (tmp_path / "trips.csv").write_text("\n".join(trips))
    (tmp_path / "bags.csv").write_text("\n".join(bags))
    tables = [tmp_path / "trips.csv", tmp_path / "bags.csv", *sorted(published("rulearena", "fees").iterdir())]
    rows = decided(EXAMPLES / "airline-bags.md", "total", *(part for one in tables for part in ("--facts", one)))
    assert [Decimal(row["total"]) for row in rows] == [problem["total"] for problem in problems]
    assert len(rows) == 300


def test_time_off_for_a_new_hire_without_the_published_data():
    facts = (
        'Noor is an employee. Noor\'s employment type is "regular full-time". '
        "Noor's hire date is 1 January 2032. Noor's request date is 2 July 2032."
    )
    book = sorites.read(f"{(EXAMPLES / 'time-off.md').read_text(encoding='utf-8')}\n{facts}")
    amounts = [book.prove(f"What is Noor's {name}?").value.amount for name in LEAVE]
    assert list(map(Decimal, amounts)) == [0, 8, 4, 3, 24, 30]
