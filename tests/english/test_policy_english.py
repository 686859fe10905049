"""Figures, owners, lists and exceptions, where a careless reader would be wrong without noticing."""

import pytest
from support.books import REFUSED, answer

import sorites

ADULT = "Anyone who is at least 18 is an adult. "
HEAVY = "A parcel is heavy if it weighs more than 2 kg. P1 is a parcel. "
LISTED = "You qualify if {} of the following apply:\n- you are old\n- you are ill\n\nAnn is old."


@pytest.mark.parametrize(
    "age",
    [
        "is 18",
        "is 18 years old",
        "is aged 18",
        "is eighteen years of age",
        "'s age is 18",
        "is an 18-year-old",
        "has turned 18",
        "is over 21",
        "is 216 months old",
    ],
)
def test_ages_meet_in_every_form(age):
    assert answer(f"{ADULT}Ann {age}.".replace(" 's", "'s"), "Is Ann an adult?") == "true"


@pytest.mark.parametrize(
    ("bound", "answers"),
    [
        ("over 18", "FFT"),
        ("18 or older", "FTT"),
        ("18+", "FTT"),
        ("no older than 18", "TTF"),
        ("not under 18", "FTT"),
        ("under the age of 18", "TFF"),
        ("aged 17-18", "TTF"),
        ("between 18 and 19 inclusive", "FTT"),
        ("between 17 and 19", "RTR"),
        ("not under 18 or over 18", "FTF"),
        ("18", "FTR"),
    ],
)
def test_limits_are_exact_at_their_edges(bound, answers):
    text = f"Anyone who is {bound} pays. Ann is 17. Bob is 18. Cy is 19."
    assert "".join(answer(text, f"Does {name} pay?")[0].upper() for name in ("Ann", "Bob", "Cy")) == answers


CLOSED = [
    # "It" may be the weather
    ("Every beer is sold if it is not cloudy. B1 is a beer. B1 is cloudy.", "Is B1 sold?", REFUSED),
    ("Every room is dear if it is sunny. R1 is a sunny room.", "Is R1 dear?", REFUSED),
    ("If a beer is unfiltered, it is cloudy. B1 is an unfiltered beer.", "Is B1 cloudy?", REFUSED),
    ("Every beer is sold if the beer is not cloudy. B1 is a beer. B1 is cloudy.", "Is B1 sold?", "false"),
    ("Every match is cancelled if it is windy. M1 is a match. It is windy.", "Is M1 cancelled?", "true"),
    ("Every match is played unless it is windy. M1 is a match.", "Is M1 played?", "true"),
    # Figures
    (HEAVY + "P1 weighs 2,001 g.", "Is P1 heavy?", "true"),
    (HEAVY + "P1's weight is 2 kg.", "Is P1 heavy?", "false"),
    (HEAVY + "P1 weighs 5 lb.", "Is P1 heavy?", REFUSED),
    (HEAVY + "P1's mass is 5 kg.", "Is P1 heavy?", REFUSED),
    ("Anyone who earns over $900 a year pays. Ann earns $100 a month.", "Does Ann pay?", REFUSED),
    ("Anyone whose height is over 120 cm can ride. Ann is 1.3 m tall.", "Can Ann ride?", "true"),
    ("Anyone who paid over $60 wins. Ann paid $50. Ann paid $20.", "Does Ann win?", REFUSED),
    (ADULT + "Ann is over 16.", "Is Ann an adult?", REFUSED),
    (ADULT + "Ann was born on 3 May 1990.", "Is Ann an adult?", REFUSED),
    (ADULT + "Ann is 30 years and 6 months old.", "Is Ann an adult?", REFUSED),
    (
        "Anyone who has been a member for at least 6 months votes. Ann has been a member for a year.",
        "Does Ann vote?",
        "true",
    ),
    ("Anyone who has no convictions is clear. Ann has 2 convictions.", "Is Ann clear?", "false"),
    ("Under-18s are minors. Ann is 12.", "Is Ann a minor?", "true"),
    (
        "Members vote if they are over the voting age. The voting age is 18. Ann is a member. Ann is 19.",
        "Does Ann vote?",
        "true",
    ),
    ("Ann is 30. Bob is 12.", "Is Ann older than Bob?", "true"),
    ("A host is bad if its delay is slower than 9 ms. H1 is a host. H1's delay is 50 ms.", "Is H1 bad?", REFUSED),
    # Dates
    (
        "A house is old if it was built before 1990. H1 is a house. H1 was built on 31 December 1989.",
        "Is H1 old?",
        "true",
    ),
    ("A house is old if it was built before 1990. H1 is a house. H1 was built in 1990.", "Is H1 old?", "false"),
    ("A house is old if it was built before 1 May 1990. H1 is a house. H1 was built in 1990.", "Is H1 old?", REFUSED),
    ("H1 was built on 30 February 1990.", "Is H1 old?", REFUSED),
    # Owners, and several things of a kind
    ("Anyone whose licence is valid can drive. Ann has a valid licence.", "Can Ann drive?", "true"),
    ("Anyone whose child is ill can leave. Bob and Cy are Ann's children. Bob is ill.", "Is Cy ill?", "false"),
    ("Bob is Ann's manager. Ann's manager is away.", "Is Bob away?", "true"),
    ("Employees' spouses are covered. Ann is an employee. Bob is Ann's spouse.", "Is Bob covered?", "true"),
    ("Users log in unless the account is locked. Ann is a user. Ann's account is locked.", "Does Ann log in?", REFUSED),
    (
        "X and Y are colleagues if X works for Z and Y works for Z. Ann works for Acme. Bob works for Bix.",
        "Are Ann and Bob colleagues?",
        "false",
    ),
    (
        "Anyone who has passed every exam graduates. Art and Law are exams. Ann has passed Art.",
        "Does Ann graduate?",
        "false",
    ),
    ("Anyone who has a licence can drive. Ann has a revoked licence.", "Can Ann drive?", REFUSED),
    ("Anyone who has a valid passport or licence can fly. Ann has a licence.", "Can Ann fly?", REFUSED),
    ("Managers can edit and delete files. Ann is a manager.", "Can Ann edit files?", "true"),
    (
        "Members may borrow a book. Ann is a member. B1 and B2 are books. Bob may borrow B1.",
        "May Ann borrow B2?",
        "true",
    ),
    (
        "Members may borrow a book. Ann is a member. B1 and B2 are books. Bob may borrow B1.",
        "May Bob borrow B2?",
        "false",
    ),
    ("Employees of a sponsor are barred. Zap is a sponsor. Ann is one of Zap's employees.", "Is Ann barred?", "true"),
    ("Anyone over 65 retires. Gus is a self-employed 70-year-old man.", "Does Gus retire?", "true"),
    ("A client may rent a van if it is solvent. Acme is a solvent client. V1 is a van.", "May Acme rent V1?", REFUSED),
    # Lists
    (LISTED.format("all"), "Does Ann qualify?", "false"),
    (LISTED.format("at least one"), "Does Ann qualify?", "true"),
    (LISTED.format("none"), "Does Ann qualify?", "false"),
    ("You qualify if:\n- you are old\n- you are ill\n\nAnn is old.", "Does Ann qualify?", REFUSED),
    (
        "You qualify if:\n(a) you are old; or\n(b) you are ill,\nand you are poor.\n\nAnn is old.",
        "Does Ann qualify?",
        REFUSED,
    ),
    (
        "You qualify if all of these apply:\n- You are old.\n  - You are ill.\n\nAnn is old.",
        "Does Ann qualify?",
        REFUSED,
    ),
    ("Anyone who is old or ill, and is poor, qualifies. Ann is old.", "Does Ann qualify?", "false"),
    ("- [ ] Ann is a member.", "Is Ann a member?", REFUSED),
    # Exceptions, and rules that change rules
    ("Rule 1: Members vote.\nRule 1 is suspended.\nAnn is a member.", "Does Ann vote?", REFUSED),
    ("Section 4 is suspended.", "Is Section 4 suspended?", "true"),
    ("Guards must ask Bob to leave. Ann is a guard.", "Must Ann ask Bob to leave?", "true"),
    (
        "Staff can enter all rooms except the vault. Ann is staff. The vault is a room.",
        "Can Ann enter the vault?",
        "false",
    ),
    (
        "Visitors enter unless they are banned; they must pay. Ann is a visitor. Ann is banned.",
        "Does Ann enter?",
        REFUSED,
    ),
    (
        "A member can borrow any book unless reserved. Ann is a member. B1 is a book. B1 is reserved.",
        "Can Ann borrow B1?",
        REFUSED,
    ),
    ("Members must pay. Students do not have to pay. Ann is a member and a student.", "Must Ann pay?", "false"),
    (
        "A member votes if and only if they are old. Founders vote. Ann is a founder and a member.",
        "Does Ann vote?",
        REFUSED,
    ),
    ("Applicants must be over 18 to be eligible. Ann is an applicant. Ann is 20.", "Is Ann eligible?", REFUSED),
]

OPEN = [
    (ADULT + "Ann is 17.", "Is Ann at least 18?", "false"),
    (ADULT + "Ann is 17.", "Is Ann an adult?", "unknown"),
    ("Ann is an adult if and only if she is at least 18. Ann is 17.", "Is Ann an adult?", "false"),
    ("Someone is calm if and only if they are wise and not poor. Ann is calm.", "Is Ann wise?", "true"),
    ("Someone is calm if and only if they are wise and not poor. Ann is calm.", "Is Ann poor?", "false"),
    ("Someone is calm if and only if they are wise or rich. Ann is calm.", "Is Ann wise?", REFUSED),
    ("Someone is calm and rich if and only if they are wise. Ann is calm.", "Is Ann wise?", REFUSED),
    ("Bob and Ann are calm if and only if Cal is wise. Bob is calm.", "Is Cal wise?", REFUSED),
    ("Everyone is calm if and only if Cal is wise. Bob is calm.", "Is Cal wise?", REFUSED),
    ("Someone likes every cat if and only if they are kind. Tom is a cat. Bob likes Tom.", "Is Bob kind?", REFUSED),
    ("Ann is a member. All members can vote.", "Is Ann a member and can Ann vote?", REFUSED),
    ("A member votes if and only if they are old. Ann votes.", "Is Ann old?", "unknown"),
    ("Tall people are calm. Ann is calm if and only if Bob is wise. Ann is tall.", "Is Bob wise?", "true"),
    (
        "A member votes if and only if they are old. However, founders vote. Ann is a founder and a member.",
        "Is Ann old?",
        REFUSED,
    ),
    ("Anyone who is not over 65 works. Ann is tall.", "Does Ann work?", "unknown"),
    (LISTED.format("none").replace("Ann is old", "Ann is neither old nor ill"), "Does Ann qualify?", "true"),
    (LISTED.format("none").replace("Ann is old", "Ann is tall"), "Does Ann qualify?", REFUSED),
]


@pytest.mark.parametrize(
    ("world", "text", "question", "expected"),
    [*(("closed", *one) for one in CLOSED), *(("open", *one) for one in OPEN)],
)
def test_answers(world, text, question, expected):
    assert answer(text, question, world) == expected


@pytest.mark.parametrize(
    "text",
    [
        "<!-- None\nvote. -->\n// None vote.\n% None vote.\n/* None vote. */ Members over 18 vote.  # or not",
        "Voting\n======\n\n> **Rule 1:** Members over 18 *vote*.",
        "VOTING RULES\n\n§ 4.1 MEMBERS OVER 18 VOTE.",
        "\ufeffMembers\u00a0who are over\r\n18 vote",
        "Rules:\n1. Members vote if they are over\n18. Guests leave.",
    ],
)
def test_markup_changes_no_answer(text):
    assert answer(f"{text}\n\nZoë is a member. Zoë is 19.", "Does Zoë vote?") == "true"


@pytest.mark.parametrize("heading", ["## On weekdays only", "Night shift\n", "- Weekends: Members can swim."])
def test_a_heading_that_may_limit_a_rule_is_pointed_out(heading):
    (warning,) = sorites.read(f"{heading}\nMembers can park.\nAnn is a member.").warnings
    assert "limits no rule" in warning


def test_input_past_a_limit_is_refused(monkeypatch):
    with pytest.raises(sorites.ReadError, match="400 words"):
        sorites.read("Ann is " + "very " * 100_000 + "tall.")
    with pytest.raises(sorites.SoritesError, match="characters"):
        sorites.read("x" * 20_000_001)
    with pytest.raises(sorites.ReadError):
        sorites.read("".join(f"{'  ' * depth}- Ann wins if:\n" for depth in range(60)))
    with pytest.raises(sorites.ReadError, match="too many ways"):
        sorites.read("Ann is " + "big, " * 190 + "and red.")
    monkeypatch.setattr("sorites.engine.clause.MAX_ROWS", 50)
    crowd = " ".join(f"P{number} is tall." for number in range(10))
    with pytest.raises(sorites.SoritesError, match="sentence 1 gives more than 50 facts"):
        sorites.read(f"If X is tall and Y is tall, then X knows Y. {crowd}").prove("Does P1 know P2?")
