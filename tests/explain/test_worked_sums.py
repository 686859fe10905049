"""A proof that calculates reads as a worked sum, and names what keeps a figure from being known."""

import pytest
from support.command import invoke
from support.command import sorites as run

import sorites
from sorites.explain.figures import FigureValue
from sorites.queries.expected import Expectation

TEXT = """A driver's fee is their hours times their rate.
If a driver is a trainee, the driver's tax is $0. Otherwise the driver's tax is 10% of their fee.
A driver's total is their fee plus their tax.
A driver's speed is their distance divided by their hours.
A driver whose total is under $22 is cheap.
Ann, Bob, Cy and Di are drivers. Bob is a trainee.
Bob's hours are 0. Bob's rate is $5. Bob's distance is 10.
Cy's hours are 2. Cy's hours are 30. Cy's rate is $5.
Di's hours are 3. Di's rate is $7.
"""


@pytest.fixture(scope="module")
def book():
    return sorites.read(TEXT)


def claims(verdict):
    """Returns the lines of the proof, without its branches and the rules that it cites."""
    lines = (line.lstrip("│├└─ ") for line in str(verdict).splitlines()[2:])
    return [line for line in lines if line and not line.startswith("line ")]


def test_a_figure_is_a_worked_sum(book):
    assert claims(book.prove("What is Di's total?")) == [
        "Di's total is $23.10 = $21 + $2.10.",
        "Di is a driver.  (line 6)",
        "Di's fee is $21 = 3 × $7.",
        "Di's hours are 3.  (line 9)",
        "Di's rate is $7.  (line 9)",
        "Di's tax is $2.10 = 10% of $21.",
        "No other rule gives Di's tax.",
        "Not provable: Di is a trainee.  (nothing states or concludes it)",
        "Di's fee is $21 = 3 × $7.  (see above)",
    ]


def test_an_unknown_figure_is_traced_to_what_is_not_given(book):
    verdict = book.prove("What is Ann's fee?")
    assert claims(verdict)[0] == "Not known: Ann's fee."
    assert all(line.startswith(("Not given: Ann's hours", "Not given: Ann's rate")) for line in claims(verdict)[1:])
    assert "unknown value" not in str(book.prove("Is Ann cheap?"))
    assert "line 1 may give 'Ann's fee': nothing gives Ann's" in str(book.why_not("What is Ann's fee?")[0])


@pytest.mark.parametrize("question", ["What is Ann's total?", "Is Ann cheap?"])
def test_every_missing_figure_is_named(book, question):
    assert sorted(book.missing(question).figures) == ["Ann's hours", "Ann's rate"]


def test_a_fact_that_would_change_a_figure_is_proposed(book):
    assert tuple(book.missing("Is Di cheap?")) == ([["Di is a trainee."]], False)


def test_two_values_are_shown_by_the_least_and_the_greatest(book):
    totals = [line for line in claims(book.prove("What is Cy's total?")) if line.startswith("Cy's total")]
    assert totals == ["Cy's total is $11 = $10 + $1.", "Cy's total is $165 = $150 + $15."]


def test_an_aggregate_names_an_undecided_member_once():
    text = "The bill is the sum of the fees of all the drivers. Ann and Bob are drivers. Bob's fee is $5."
    lines = claims(sorites.read(text).prove("What is the bill?"))
    assert sum("Ann counts towards" in line for line in lines) == 1
    assert "Not given: Ann's fee.  (nothing states or concludes it)" in lines


def test_an_assumption_replaces_a_stated_or_a_worked_out_figure(book):
    assert book.assuming("Di's hours are 10.").prove("What is Di's total?").value.text == "$77"
    supposed = book.assuming("Di's fee is $100.")
    assert supposed.prove("What is Di's total?").value.text == "$110"
    assert "is not Di" not in str(supposed.prove("What is Bob's total?"))


def test_a_figure_is_warned_about_as_a_claim_is():
    verdict = sorites.read(f"{TEXT}Di is a traniee.").prove("What is Di's tax?")
    assert "Di is a traniee" in verdict.warnings[0]


def test_consequences_pass_no_doubtful_figure_as_true(book):
    answers = {one.text: one.answer for one in book.consequences()}
    assert answers["Di's fee is $21."] == "true"
    assert answers["Not known: Ann's fee."] == answers["Bob's speed is not known."] == "unknown"
    assert answers["Cy's fee is $10."] == "contradictory"


def test_the_commands_show_figures(tmp_path):
    (path := tmp_path / "fees.txt").write_text(TEXT)
    assert "then X's fee is Y × Z." in invoke("read", path).stdout
    drawn = invoke("prove", path, "What is Di's fee?", "--format", "dot").stdout
    assert drawn.count("label=") == 4
    page = invoke("prove", path, "What is Ann's fee?", "--missing", "--html", "-").stdout
    assert "<li>Ann&#x27;s rate</li>" in page


def test_a_figure_is_saved_as_expected_and_compared(tmp_path):
    (path := tmp_path / "fees.txt").write_text(
        "A driver's fee is their hours times $6.50. Di and Ed are drivers. Di's hours are 7."
    )
    run("check", path, "--save", "What is Di's fee?", "--save", "What is Ed's fee?")
    saved = path.with_suffix(".expected")
    assert saved.read_text().splitlines()[1:] == ["What is Di's fee? => $45.50", "What is Ed's fee? => unknown"]
    saved.write_text("What is Di's fee? => $45.5\nWhat is Di's fee? => $45\n")
    assert "1 of 2 expected answers given" in run("check", path).stdout


@pytest.mark.parametrize(
    ("figure", "met", "unmet"),
    [
        (("1045.50", "$", "$1,045.50"), ["$1045.5", "1,045.5", "$1,045.50."], ["£1,045.50", "$1,045.51", "true"]),
        (("2", "hours", "2 hours"), ["120 minutes", "2"], ["2 minutes", "120"]),
        (("2031-03-05", None, "5 March 2031"), ["2031-03-05", "March 5, 2031"], ["2031-03-06", "2031-02-30"]),
        (("4.5", "%", "4.5%"), ["4.50%", "4.5"], ["0.045", "$4.5"]),
        (("7", "fish", "7 fish"), ["7 fish", "7"], ["7 cats"]),
    ],
)
def test_an_expected_figure_is_met_by_its_amount_and_unit(figure, met, unmet):
    value = FigureValue(*figure)
    assert [one for one in [*met, *unmet] if Expectation(1, "?", one).is_met_by(value.text, value)] == met
