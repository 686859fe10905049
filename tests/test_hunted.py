"""Traps that were once answered wrongly or refused, and look-alikes that must not be. They are model-labelled.

Each row is a text, a question, what becomes of it, and the world if that is open. What becomes of it is the right
answer, "refused", or "warned" for a wrong answer whose warning names the sentence that was not understood.
"""

import pytest
from support.books import records

import sorites
from sorites.engine.model import Model

ROWS = records("hunted.jsonl")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0][:60])
def test_a_trap_is_answered_rightly_or_refused_or_warned_of(row):
    text, question, outcome, *world = row
    try:
        verdict = sorites.read(text, *world).prove(question)
    except sorites.ReadError:
        assert outcome == "refused"
        return
    if outcome == "warned":
        assert any("played no part" in warning for warning in verdict.warnings)
    else:
        assert verdict.answer == outcome


def test_a_refusal_quotes_the_sentence_that_the_answer_would_ignore():
    book = sorites.read("Staff get a bonus.\nInterns miss out on the bonus.\nAnn is staff and an intern.")
    with pytest.raises(sorites.ReadError, match=r"line 2 \(\"Interns miss out on the bonus.\"\) limits 'gets a bonus'"):
        book.prove("Does Ann get a bonus?")


def test_only_the_rows_that_an_ignored_sentence_reaches_are_left_undecided(tmp_path):
    (path := tmp_path / "people.csv").write_text("name,staff,intern\nAnn,yes,yes\nBo,yes,no\n")
    book = sorites.read("Staff get a bonus. Interns miss out on the bonus.", facts=[path])
    assert [one.answer for one in book.decide("gets a bonus")] == [None, "true"]


def test_a_step_from_a_gloss_cites_its_line():
    book = sorites.read("'Flat' means 'home'.\n'Own' means 'have'.\nAnyone who has a car can park. Ann owns a car.")
    assert "line 2: 'Own' means 'have'." in str(book.prove("Can Ann park?"))


@pytest.mark.parametrize(
    ("question", "rewrite"),
    [
        ("Can Ann usually park?", '"Can Ann park?"'),
        ("Can Ann really park today?", '"Can Ann park?"'),
        ("Please tell me whether Ann can park.", '"Ann can park."'),
    ],
)
def test_a_refused_question_gets_a_rewrite(question, rewrite):
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read("Ann can park.").prove(question)
    assert caught.value.refusals[0].rewrite.startswith(rewrite)


def test_a_line_with_no_full_stop_is_no_part_of_a_sentence_that_is_past_a_limit():
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read("Ann is a member\n" + "A. " * 20 + "Bob is tall.")
    assert [refusal.line for refusal in caught.value.refusals] == [2]
    assert "member" not in str(caught.value)


@pytest.mark.parametrize("others", [("yes", "no"), ("L123", "none")])
def test_a_pending_cell_is_unknown(tmp_path, others):
    (path := tmp_path / "people.csv").write_text("name,licence\nAnn,{}\nBo,Pending\nCy,{}\n".format(*others))
    book = sorites.read("Anyone who has a licence can drive.", facts=[path])
    assert [one.answer for one in book.decide()] == ["true", "unknown", "false"]


def test_a_pending_status_is_warned_of_and_its_row_is_still_a_thing(tmp_path):
    (path := tmp_path / "people.csv").write_text("name,status\nBo,Pending\nCy,rejected\n")
    book = sorites.read("Anyone who is not rejected can wait.", facts=[path])
    assert [one.answer for one in book.decide()] == ["true", "false"]
    assert any("'Pending' is taken as a value" in warning for warning in book.warnings)


def test_a_link_that_would_drop_a_description_is_not_offered_for_pasting():
    book = sorites.read("Roaming is included for customers travelling in a listed country. Al is a customer.")
    with pytest.raises(sorites.ReadError) as caught:
        book.prove("Is roaming included for Al?")
    assert caught.value.refusals[0].rewrite.startswith("Make it a condition")


def test_the_guards_skip_a_rulebook_whose_unused_claims_are_bare(monkeypatch):
    monkeypatch.setattr("sorites.compile.bearing.asides.Asides", None)
    book = sorites.read("The fan is powered. If the fan is powered then the fan is warm. Birds can fly.")
    assert book.prove("Is the fan warm?").answer == "true"


def test_an_amount_warns_only_of_those_who_are_not_shown_to_be_eligible_for_it():
    book = sorites.read(
        "An employee's bonus is 10% of their salary. An employee is eligible for a bonus if they are permanent."
        " Al and Bo are employees. Al's salary is $500. Bo's salary is $600. Al is permanent."
    )
    assert book.prove("What is Al's bonus?").warnings == []
    assert "'Bo is eligible for a bonus' is not proved" in book.prove("What is Bo's bonus?").warnings[0]


def test_an_upper_limit_on_a_count_that_nothing_gives_is_warned_of():
    book = sorites.read("A driver is safe if they have fewer than 2 claims. Al and Bo are drivers. Bo has 3 claims.")
    assert "nothing gives how many claims Al has" in book.prove("Is Al safe?").warnings[0]
    assert book.prove("Is Bo safe?").warnings == []


@pytest.mark.parametrize("pairs", [1, 400])
def test_a_discount_that_feeds_nothing_leaves_undecided_only_the_rows_that_get_it(pairs):
    rows = [{"member": f"M{number}", "student": number % 2 == 0} for number in range(2 * pairs)]
    book = sorites.read("A member's fee is $120. Students get a 25% discount on the fee.", facts={"members": rows})
    assert [one.answer for one in book.decide("fee")] == [None, "true"] * pairs


def test_a_noun_with_a_figure_in_front_is_named_when_nothing_else_meets_the_condition():
    verdict = sorites.read("Employees at grade 7 or above get a car. Bo is a grade 9 employee.").prove(
        "Does Bo get a car?"
    )
    assert "\"Bo is a grade 9 employee.\" does not meet 'is an employee'" in verdict.warnings[-1]


def test_a_cell_may_close_up_a_hyphen_and_initials_are_warned_of():
    rows = [{"name": "Ann", "type": "FT"}, {"name": "Cy", "type": "Fulltime"}, {"name": "Ed", "type": "Full-time"}]
    book = sorites.read("Full-time workers get a pension.", facts={"workers": rows})
    assert [one.answer for one in book.decide("gets a pension")] == ["false", "true", "true"]
    assert any("'FT' is not taken to say that 'X is full-time'" in warning for warning in book.warnings)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Anyone whose address country is Wales is eligible.", {"address country": "Wales"}),
        ("Anyone who works in Leeds or whose city is York is eligible.", {"works in": "Leeds", "city": "Leeds"}),
    ],
)
def test_rows_that_share_a_place_are_not_joined_in_pairs(monkeypatch, text, columns):
    sizes, solve = [], Model.__init__

    def counting(model, *arguments, **options):
        solve(model, *arguments, **options)
        sizes.append(max(map(len, model.possible.values())))

    monkeypatch.setattr(Model, "__init__", counting)
    rows = [{"name": f"P{number}", **columns} for number in range(40)]
    book = sorites.read(text, facts={"people": [*rows, {"name": "Al", **dict.fromkeys(columns, "Hull")}]})
    assert [one.answer for one in book.decide("is eligible")] == ["true"] * 40 + ["false"]
    assert max(sizes) < 100


def test_a_thing_that_is_named_by_its_owner_is_had_with_no_warning():
    assert sorites.read("Anyone who has a child under 5 is eligible. Di's child is 4.").warnings == []


@pytest.mark.parametrize(
    ("condition", "header", "cell", "note"),
    [
        ("whose state is Texas", "state", "TX", "one may be short for the other: 'TX' and 'Texas'"),
        ("whose country is the UK", "country", "United Kingdom", "the other: 'United Kingdom' and 'UK'"),
        ("who is a manager", "role", "Mgr", "'Mgr' is not taken to say that 'X is a manager'"),
    ],
)
def test_a_cell_that_may_be_an_abbreviation_is_warned_of(condition, header, cell, note):
    def warnings(cell):
        rows = [{"name": "Al", header: cell}, {"name": "Bo", header: condition.split()[-1]}]
        return sorites.read(f"Anyone {condition} is eligible.", facts={"people": rows}).warnings

    assert any(note in warning for warning in warnings(cell))
    assert warnings("NY") == []


def test_asking_how_much_an_unknown_figure_is_names_it():
    with pytest.raises(sorites.ReadError, match="no figure of the rulebook is called 'late charge'"):
        sorites.read("Al's late fee is $3.").prove("How much is Al's late charge?")
