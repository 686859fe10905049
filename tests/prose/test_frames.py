"""What the document reader makes of single sentences. Braces mark a clause that is kept in the author's words."""

import pytest

import sorites
from sorites.prose.clauses import affirmed, as_question


def statuses(text):
    return sorites.read(text, reader="document").statuses


READINGS = {
    "You can vote if you're a member.": "You can vote if you are a member.",
    "You can get the grant if you are in certain kinds of supported housing.": (
        "You can get the grant if {you are in certain kinds of supported housing}."
    ),
    "If you're a carer and have a car, you may be able to get a badge.": (
        "You may be able to get a badge if you are a carer and you have a car."
    ),
    "You can't vote if you're a minor, unless you're married.": (
        "It is not so that you can vote if you are a minor and not (you are married)."
    ),
    "You can only vote if you are a member.": "You can vote only if you are a member.",
    "To vote, you must be a member and not be banned.": (
        "You can vote only if you are a member and not (you are banned)."
    ),
    "In general, you can park if you live in the zone.": "You can generally park if you live in the zone.",
    "Usually you must be a member to apply.": "You can apply only if you are a member (usually).",
    "An eligible tenant is any person who is a grower who:\n\n* keeps records, and\n* pays rent": (
        "You are an eligible tenant if you are a grower and you keep records and you pay rent."
    ),
    "You can rest if both of these apply:\n\n* you're expected to recover within a year\n* you have to travel": (
        "You can rest if {you are expected to recover within a year} and you have to travel."
    ),
    "To qualify for the rebate you or your partner must be 70 or over.": (
        "You qualify for the rebate only if {you or your partner are 70 or over}."
    ),
    "If you get rent from, or have land in France, we may reduce your award.": (
        "We may reduce your award if {you get rent from, or have land in France}."
    ),
    "To qualify, applicants must meet all requirements including:\n\n* Possess a licence\n* Not be in debt": (
        "You qualify only if you possess a licence and not (you are in debt)."
    ),
    "Landlords must repay your deposit if you are late.": "Landlords must repay your deposit if you are late.",
    "The Harbour Office provides a payment to retired pilots of no more than $900.": (
        "You can get a payment only if you are a retired pilot (provides)."
    ),
    "The grant is available to pensioners.": "You can get the grant only if you are a pensioner (available).",
    "The grant is only available to pensioners.": "You can get the grant only if you are a pensioner.",
    "You can rest if you are not working because you are:\n\n* retired, or\n* sick": (
        "You can rest if {you are not working because you are retired} or {you are not working because you are sick}."
    ),
    "They can be sold if they are old paintings.": "They can be sold if {they are old paintings}.",
    "You can park if you are a student on a higher or further education course.": (
        "You can park if {you are a student on a higher or further education course}."
    ),
    "Only people who we invite can vote.": "You can vote only if {you are someone who we invite}.",
    "Only members can vote.": "You can vote only if you are a member.",
    "Members who are over 65 can park.": "You can park if you are a member and you are over 65.",
    "Drivers under 18 are banned from using a phone.": (
        "It is not so that you can use a phone if {you are a driver under 18}."
    ),
    "You do not need to register unless you are a trader.": "You need to register if you are a trader.",
    "You can vote if you are a member, even if you are late.": "You can vote if you are a member.",
    "You can vote if you:\n\n* are a member, or\n* are a guest": "You can vote if you are a member or you are a guest.",
    "You can vote if both of these apply:\n\n* you are a member\n* you are tall": (
        "You can vote if you are a member and you are tall."
    ),
    "You can vote if none of the following apply:\n\n* you are banned\n* you are late": (
        "You can vote if not (you are banned or you are late)."
    ),
    "You can vote if:\n\n* you are a member\n* you are tall": "You can vote if you are a member and/or you are tall.",
    "You must not:\n\n* be a student\n* be late": "You are eligible only if not (you are a student or you are late).",
    "## If you live in Wales\n\nYou can vote if you are tall.": "You can vote if you live in Wales and you are tall.",
    "## Students\n\nYou can park if you are tall.": "You can park if you are a student and you are tall.",
    "## Not eligible\n\n* Students\n* Prisoners": (
        "It is not so that you are eligible if you are a student or you are a prisoner."
    ),
    "You can vote if you are tall. This doesn't apply if you are late.": (
        "You can vote if you are tall and not (you are late)."
    ),
    # The grouping of each of these is in doubt, so nothing is taken apart.
    "You can vote if you are not working and claiming benefits.": (
        "You can vote if {you are not working and claiming benefits}."
    ),
    "You can vote if you do not own a home or have savings.": (
        "You can vote if {you do not own a home or have savings}."
    ),
    "You can vote if you have children who are ill and live abroad.": (
        "You can vote if {you have children who are ill and live abroad}."
    ),
    "You can get leave if you have worked here for 12 months.": (
        "You can get leave if {you have worked here for 12 months}."
    ),
}


@pytest.mark.parametrize("text", READINGS)
def test_a_sentence_is_read_as(text):
    first = statuses(text)[0]
    assert first.rules == [READINGS[text]]
    assert first.status == ("read with quoted conditions" if "{" in READINGS[text] else "read")


@pytest.mark.parametrize(
    "text",
    [
        "You can vote if:\n\n* you are tall, and\n* you are a member, or\n* you are late",
        "You could be fined £300 if you are late and £900 if you lie.",
        "You can vote if you meet most of the following:\n\n* you are tall\n* you are late",
        "This does not apply if you are late.",
        "A ferry company can accept a permit as proof that you are a resident.",
        "This lets you keep six hens if approved by the warden, and allows you to sell eggs.",
        "The Warm Homes program recognizes that lower bills can help a household pay more to cover repairs.",
        "Print this form for your files before going to the office.",
        "The income limit is £20,000.",
        "The scheme closed on 31 March 2020.",
        "All other veterans are entitled to a flag.",
        "| Age | Fee |\n|---|---|\n| 18 | £5 |",
    ],
)
def test_what_may_be_a_rule_and_fits_no_frame_is_unread_with_a_reason(text):
    (one,) = statuses(text)
    assert (one.status, one.rules) == ("unread", []) and one.notes[0]


def test_a_sentence_with_no_rule_is_background():
    assert {one.status for one in statuses("The council was founded in 1902. Find out more online.")} == {"background"}


def test_a_connective_inside_a_quoted_condition_is_shown():
    (one,) = statuses("You can vote if you live in Kent or Essex without a permit.")
    assert one.notes == ["{you live in Kent or Essex without a permit} is asked whole, with its 'or', 'without'"]


def test_a_remark_in_a_list_of_requirements_is_no_requirement():
    whole, remark = statuses("To borrow, you must:\n\n* be a member\n* Late applications may be refused.")
    assert whole.rules == ["You can borrow only if you are a member."]
    assert (remark.line, remark.status) == (4, "unread")


@pytest.mark.parametrize(
    ("clause", "question"),
    [
        ("you are in certain kinds of supported housing", "Are you in certain kinds of supported housing?"),
        ("you have a car", "Do you have a car?"),
        ("you have lived here", "Have you lived here?"),
        ("you have limited income", "Do you have limited income?"),
        ("your partner gets a pension", "Does your partner get a pension?"),
        ("you sold it", "Did you sell it?"),
        ("the person you care for is ill", "Is the person you care for ill?"),
        ("there are gaps in your record", "Are there gaps in your record?"),
        ("you were ill and earned less", "Is it true that you were ill and earned less?"),
    ],
)
def test_a_clause_is_asked_in_natural_english(clause, question):
    assert as_question(clause) == question


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("your child does not live with you", ("your child lives with you", True)),
        ("you did not buy it", ("you bought it", True)),
        ("you cannot work", ("you can work", True)),
        ("you are not ill and poor", ("you are not ill and poor", False)),
        ("you do not start until May", ("you do not start until May", False)),
    ],
)
def test_a_denial_is_taken_off_only_where_its_reach_is_clear(clause, expected):
    assert affirmed(clause) == expected
