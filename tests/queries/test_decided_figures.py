"""`decide` writes figures, and a spreadsheet may be a look-up table."""

import csv
import io
import json
from datetime import datetime

import pytest
from openpyxl import Workbook, load_workbook
from support.command import invoke

import sorites
from sorites.engine.model import Model

RULES = """An employee's base pay is their hourly rate times their hours.
An employee's bonus is given by the table in bonus.csv, by their region and their grade.
An employee's net pay is their base pay plus their bonus minus $500.
An employee's net pay is capped at $1,000.
An employee whose net pay is over $900 is senior.
An employee's review date is 3 months after their start date.
"""
STAFF = """name,hourly rate,hours,region,grade,start date
Ann,$18.50,7,North,Gold,2024-11-30
Bob,$20,,South,Silver,2023-01-05
Cy,$10,7,West,Gold,2021-06-01
Di,$50,40,South,Gold,2020-02-02
"""
BONUS = "Bonuses for 2031\n,Gold,Silver\nNorth,$100,$50\nSouth,$80,$40\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pay")
    for name, text in {"pay.txt": RULES, "employees.csv": STAFF, "bonus.csv": BONUS}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def book(folder):
    return sorites.read(RULES, facts=[folder / "employees.csv", folder / "bonus.csv"])


def decide(folder, *arguments):
    facts = ["--facts", folder / "employees.csv", "--facts", folder / "bonus.csv"]
    return invoke("decide", folder / "pay.txt", *facts, *arguments).stdout


def test_with_no_claim_it_gives_each_last_conclusion_and_each_figure(book):
    found = {one.question: one.value and one.value.text for one in book.decide() if one.name == "Di"}
    assert found == {
        "is senior": None,
        "base pay": "$2,000",
        "bonus": "$80",
        "net pay": "$1,000",
        "review date": "2 May 2020",
    }


def test_one_solving_gives_all_the_figures(folder, monkeypatch):
    book, solved, solve = sorites.read(RULES, facts=folder.glob("*.csv")), [], Model.__init__
    monkeypatch.setattr(Model, "__init__", lambda *args, **named: solved.append(solve(*args, **named)))
    assert len(list(book.decide("base pay", "net pay", "review date"))) == 12
    assert len(solved) == 1


@pytest.mark.parametrize("claim", ["net pay", "the net pay", "What is their net pay?"])
def test_a_claim_may_name_a_figure(book, claim):
    ann, bob, cy, _ = book.decide(claim)
    name, _, question, answer, reason = ann
    assert (name, question, answer, ann.value.amount, ann.value.unit) == ("Ann", "net pay", "true", "-270.50", "$")
    assert "Ann's base pay is $129.50 = $18.50 × 7 (line 1)" in reason
    assert "Ann's bonus is $100 (bonus.csv, row 3)" in reason
    assert (bob.answer, bob.value, bob.reason) == ("unknown", None, "the 'hours' cell of Bob is empty")
    assert (cy.answer, cy.value, cy.reason) == ("unknown", None, "no rule that applies gives Cy's bonus")


def test_one_things_figure_is_no_claim(book):
    with pytest.raises(sorites.SoritesError, match="not something to be said of each row"):
        book.decide("What is Ann's net pay?")


def test_two_values_and_a_division_by_zero_give_no_figure(tmp_path):
    (tmp_path / "trips.csv").write_text("name,distance,hours\nT1,10,0\nT2,10,4\nT3,9,3\n")
    text = "A trip's speed is its distance divided by its hours. T3's distance is 12."
    stopped, plain, doubled = sorites.read(text, facts=tmp_path / "trips.csv").decide("speed")
    assert (stopped.answer, stopped.value, stopped.reason) == ("unknown", None, "10 ÷ 0 divides by zero")
    assert plain.value.amount == "2.5"
    assert (doubled.answer, doubled.value) == ("contradictory", None)


def test_a_reason_does_not_list_every_member_of_a_large_total(tmp_path):
    (tmp_path / "shops.csv").write_text("name,sales\n" + "".join(f"S{number},${number}\n" for number in range(1, 41)))
    text = "The turnover is the sum of the sales of all the shops. A shop's gap is the turnover minus its sales."
    first, *_ = sorites.read(text, facts=tmp_path / "shops.csv").decide()
    assert (first.question, first.value.amount) == ("gap", "819")
    assert "and so on for 32 more" in first.reason


def test_csv_and_json_have_the_value_after_the_rest(folder):
    header, ann, bob, *_ = csv.reader(io.StringIO(decide(folder, "net pay")))
    assert header == ["name", "source", "question", "answer", "reason", "value", "unit"]
    assert (ann[5:], bob[5:]) == (["-270.50", "$"], ["", ""])
    values = [json.loads(line)["value"] for line in decide(folder, "bonus", "--json").splitlines()]
    assert values[1:3] == [{"amount": "40", "unit": "$", "text": "$40"}, None]


def test_a_wide_workbook_has_numbers_and_dates(folder):
    decide(folder, "is senior", "net pay", "review date", "--wide", "-o", folder / "out.xlsx")
    header, ann, bob, *_ = load_workbook(folder / "out.xlsx").active.values
    assert header == ("name", "source", "is senior", "net pay ($)", "review date", "notes")
    assert ann[2:] == ("false", -270.5, datetime(2025, 2, 28), None)
    assert bob[2:4] == ("unknown", "unknown")
    assert "net pay: the 'hours' cell of Bob is empty." in bob[5]


def test_wide_json_has_a_line_for_each_thing(folder):
    lines = [json.loads(line) for line in decide(folder, "is senior", "bonus", "--wide", "--json").splitlines()]
    assert [line["name"] for line in lines] == ["Ann", "Bob", "Cy", "Di"]
    assert lines[3]["results"]["is senior"]["answer"] == "true"
    assert lines[3]["results"]["bonus"]["value"]["amount"] == "80"


def test_a_sheet_of_a_workbook_is_named_by_its_title(tmp_path):
    workbook = Workbook()
    sheets = {
        "Parcels": [["name", "zone"], ["P1", "Rural"]],
        "Postage": [["zone", "fee ($)"], ["Urban", 2], ["Rural", 7]],
    }
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(path := tmp_path / "post.xlsx")
    (decision,) = sorites.read('A parcel\'s fee is given by the table "Postage".', facts=path).decide()
    assert decision.value.text == "$7"
    assert "post.xlsx, sheet Postage, row 3" in decision.reason
    with pytest.raises(sorites.ReadError, match=r"it could mean post\.xlsx, sheet Parcels or"):
        sorites.read("A parcel's fee is given by the table in post.xlsx.", facts=path)


@pytest.mark.parametrize("written", ["Sa\u0303o Tome\u0301", "São\u00a0Tomé", '"São\nTomé"'])
def test_a_key_of_a_look_up_is_matched_however_it_was_typed(written, tmp_path):
    (fees := tmp_path / "fees.csv").write_text(f"zone,fee ($)\nUrban,2\n{written},7\n", encoding="utf-8")
    (parcels := tmp_path / "parcels.csv").write_text("name,zone\nP1,São Tomé\n", encoding="utf-8")
    (decision,) = sorites.read("A parcel's fee is given by the table in fees.csv.", facts=[parcels, fees]).decide()
    assert decision.value.text == "$7"


@pytest.mark.parametrize("name", ["in fees.csv", '"Fees"'])
def test_a_table_that_is_named_must_be_given(name):
    with pytest.raises(sorites.ReadError, match=r"it names the table \S+ which is not given"):
        sorites.read(f"A bag's fee is given by the table {name}.")


def test_a_table_to_sit_at_is_no_look_up():
    assert (
        sorites.read("Ann sits at the table. Ann owns notes.csv.").prove("Does Ann sit at the table?").answer == "true"
    )
