"""Today's date comes from the rulebook or from an option, and ages follow from it."""

from datetime import date

import pytest
from support.command import invoke

import sorites

PERMIT = "A permit is valid if its expiry date is after today. P1 is a permit. P1's expiry date is 1 June 2025."
VOTING = "Anyone who is at least 18 can vote. Ann was born on 29 February 2004. Cy is 40 years old."


@pytest.mark.parametrize("today", ["2030-01-01", "1 January 2030", date(2030, 1, 1)])
def test_it_takes_the_place_of_the_rulebooks_own(today):
    text = f"Today is 1 May 2020. {PERMIT}"
    assert sorites.read(text).prove("Is P1 valid?").answer == "true"
    verdict = sorites.read(text, today=today).prove("Is P1 valid?")
    assert verdict.answer == "false"
    assert "Today is 2030-01-01.  (--today)" in str(verdict)


@pytest.mark.parametrize("today", ["now", "", "2030-02-30", "03/04/2031", "May 2031", "2030-01-01. Ann is a nurse"])
def test_only_a_full_date_will_do(today):
    with pytest.raises(sorites.SoritesError, match="today's date"):
        sorites.read(PERMIT, today=today)


def test_an_answer_that_lacks_it_says_so():
    book = sorites.read(f"{PERMIT} Ann was born on 3 May 2000.")
    verdict = book.prove("Is P1 valid?")
    assert verdict.answer == "unknown"
    for warnings in (verdict.warnings, book.warnings, book.prove("How old is Ann?").warnings):
        assert "--today" in warnings[-1]
    with pytest.raises(sorites.ReadError, match="--today"):
        sorites.read(VOTING).prove("Can Ann vote?")


@pytest.mark.parametrize(("today", "voters"), [("2022-02-27", ["Cy"]), ("2022-02-28", ["Ann", "Cy"])])
def test_a_rule_gets_an_age_in_completed_years(today, voters):
    listed = sorites.read(VOTING, today=today).prove("Who can vote?").as_dict()
    assert (listed["answers"], listed["undecided"]) == (voters, [])


@pytest.mark.parametrize("name", ["Today's date", "The current date"])
def test_it_replaces_the_date_under_another_name(name):
    text = f"{name} is 1 May 2020. {PERMIT.replace('today', name.lower())}"
    assert sorites.read(text).prove("Is P1 valid?").answer == "true"
    assert sorites.read(text, today="2030-01-01").prove("Is P1 valid?").answer == "false"


@pytest.mark.parametrize("rule", ["Anyone who is at least 18 can vote.", "Anyone who is not banned can vote."])
def test_today_is_not_counted_as_a_person(rule):
    book = sorites.read(f"{rule} Ann was born on 3 May 2000.", today="2030-01-01")
    assert book.prove("How many people can vote?").value.text == "1"
    assert book.prove("Who can vote?").answers == ["Ann"]


def test_a_question_gets_an_age_that_no_rule_needs():
    book = sorites.read("Today is 1 May 2020. Ann was born on 3 May 2000.")
    assert book.prove("How old is Ann?").value.text == "19 years"
    assert book.prove("Is Ann over 18?").answer == "true"
    assert not list(book.consequences())


def test_the_rulebooks_own_way_of_working_out_an_age_stands():
    text = f"{VOTING} A person's age is the number of years from their date of birth to 1 January 2020."
    assert sorites.read(text, today="2030-01-01").prove("What is Ann's age?").value.text == "15 years"


def test_a_column_may_give_the_date_of_birth(tmp_path):
    (tmp_path / "people.csv").write_text("name,dob\nEd,2007-01-01\nFi,2007-01-02\nGu,\n")
    book = sorites.read("Anyone who is at least 18 can vote.", facts=tmp_path / "people.csv", today="2025-01-01")
    assert [one.answer for one in book.decide("can vote")] == ["true", "false", "unknown"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["prove", "Is P1 valid?"], "true"),
        (["read"], "2024-01-01"),
        (["consequences"], "P1 is valid.  (line 1)"),
        (["check"], "No findings"),
    ],
)
def test_each_command_takes_it(tmp_path, command, expected):
    (path := tmp_path / "permit.txt").write_text(PERMIT)
    assert expected in invoke(command[0], path, *command[1:], "--today", "2024-01-01").stdout
