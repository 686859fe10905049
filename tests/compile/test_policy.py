"""Requirements, exceptions, citations, headings and repeals. The cases are model-written and model-labelled."""

import pytest
from support.books import answers, records, understood

import sorites

CASES = records("policies.jsonl")
VOTING = "Members can vote.\nHowever, juniors cannot vote.\nHowever, founders can vote.\n"


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_each_question_has_its_label(case):
    questions = [one["question"] for one in case["questions"]]
    assert answers(case["text"], questions, case["world"]) == [one["answer"] for one in case["questions"]]


def test_the_proof_shows_the_rule_that_was_defeated_and_by_what():
    book = sorites.read(f"{VOTING}Al and Bo are members and juniors. Bo is a founder.")
    defeated = "line 1 does not apply: Members can vote.\n├─ The exception of line 2 applies to Al."
    assert defeated in str(book.prove("Can Al vote?"))
    assert "The exception of line 3 applies to Bo." in str(book.prove("Can Bo vote?"))


def test_a_requirement_that_fails_is_the_reason_shown(tmp_path):
    (table := tmp_path / "applicants.csv").write_text("applicant,resident,age\nAl,yes,12\nBo,yes,30\nCy,yes,\n")
    book = sorites.read(
        "An applicant is eligible if they are a resident.\nApplicants must be at least 18.", facts=[table]
    )
    al, bo, cy = book.decide("is eligible")
    assert (al.answer, bo.answer, cy.answer) == ("false", "true", "unknown")
    assert "the requirement of line 2 rules out Al" in al.reason and "12 is not at least 18" in al.reason
    assert "'age' cell of Cy is empty" in cy.reason


def test_read_shows_what_limits_each_rule():
    assert understood(VOTING)[0] == "If X is a member and the exception of line 2 does not apply to X, then X can vote."
    assert understood("Over 65: Residents get a pass.") == [
        "If X is a resident and X's age is more than 65, then X gets a pass."
    ]


def test_where_every_requirement_is_met_and_nothing_is_granted_the_sentence_that_would_do_is_offered():
    text = "Members can vote only if they have paid.\nAl is a member. Al has paid."
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read(text).prove("Can Al vote?")
    (refusal,) = caught.value.refusals
    assert "every stated requirement is met (line 1)" in refusal.reason
    offered = refusal.rewrite.split('"')[1]
    assert sorites.read(f"{text}\n{offered}").prove("Can Al vote?").answer == "true"


@pytest.mark.parametrize("special", ["Juniors cannot vote.", "Anyone whose age is under 16 cannot vote."])
def test_an_unmarked_clash_offers_the_sentence_that_settles_it(special):
    rest = f"{special}\nAl and Bo are members. Al is a junior. Al is 12."
    verdict = sorites.read(f"Members can vote.\n{rest}").prove("Can Al vote?")
    assert verdict.answer == "contradictory"
    settled = verdict.warnings[-1].split('"')[1]
    assert answers(f"{settled}\n{rest}", ["Can Al vote?", "Can Bo vote?"]) == ["false", "true"]


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("Rule 1: Members can vote.\nRule 2: Rule 7 does not apply to juniors.", 2, "no one rule has that label"),
        ("Members can vote.\nHowever, guests can park.", 2, "no earlier rule"),
        ("Members can vote.\nMembers can vote only if they usually pay.", 2, "hedge"),
        ("Anyone who is old and rich is wise, and vice versa.", 1, "what 'vice versa' turns round"),
    ],
)
def test_a_provision_that_cannot_be_applied_is_refused_at_its_line(text, line, reason):
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read(text)
    (refusal,) = caught.value.refusals
    assert refusal.line == line and reason in refusal.reason
