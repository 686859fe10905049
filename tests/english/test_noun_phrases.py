"""An adjective stays with its noun, and nouns, names and titles are not taken for something else."""

import pytest

import sorites
from sorites.errors import ReadError

SIGNING = "Licensed electricians can sign. "
VOTING = "\n\nAnyone who is not banned can vote. Orla is a member. Wyn is banned."


def answer(text, question, world="closed"):
    return sorites.read(text, world).prove(question).answer.value


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (SIGNING + "Sef is a licensed plumber. Sef is an electrician.", "Can Sef sign?"),
        (SIGNING + "Sef is a licensed plumber and an electrician.", "Can Sef sign?"),
        (SIGNING + "Whoever passed is a licensed plumber. Sef passed. Sef is an electrician.", "Can Sef sign?"),
        (SIGNING + "Sef is a licensed plumber. Fitters are electricians. Sef is a fitter.", "Can Sef sign?"),
        ("Sef is a licensed plumber. Sef is an electrician.", "Is Sef a licensed electrician?"),
        ("Al is an experienced cook. Al is a pilot. Bo helps Al.", "Does Bo help an experienced pilot?"),
        ("Al is a senior citizen. Al is a judge. Senior judges can sit alone.", "Can Al sit alone?"),
        ("Al is a big spender. Anyone who is big pays double.", "Does Al pay double?"),
        ("F1 has a missing signature. F2 has a signature. Whatever has a signature is valid.", "Is F1 valid?"),
        ("Anyone who has a passport can board. Sef's passport is missing.", "Can Sef board?"),
        ("Companies are not people. Brio is a company. Every person has a vote.", "Does Brio have a vote?"),
        ("Rex is not human. Rex is young. Young people get a pass.", "Does Rex get a pass?"),
        ("Rex is not a person. Al helps Rex. Anyone who helps a person is kind.", "Is Al kind?"),
        ("Rex is not a person. Rex is rich.", "Which people are rich?"),
        ("We are a charity. Al lives in the US.", "Is the US a charity?"),
        ("Riverside Tennis Club rules\n\nAl is a member.", "Who rules?"),
        ("Acme rules for visitors\n\nAl is a member.", "Who rules for visitors?"),
    ],
)
def test_it_does_not_follow(text, question):
    assert answer(text, question) == "false"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ann is licensed. Ann is a plumber.", "Is Ann a licensed plumber?"),
        (SIGNING + "Sef is a licensed plumber. Sef is a licensed electrician.", "Can Sef sign?"),
        (SIGNING + "Sef is a licensed plumber. Sef is an electrician. Sef is licensed.", "Can Sef sign?"),
        (
            SIGNING + "Al is a licensed plumber. Al is an electrician. Al passed. Whoever passed is licensed.",
            "Can Al sign?",
        ),
        (SIGNING + "Sef is a licensed fitter. Every fitter is an electrician.", "Can Sef sign?"),
        ("Sef is a licensed plumber. Sef is an electrician. Anyone who is licensed pays.", "Does Sef pay?"),
        ("Al is a pregnant nurse. Al is a tenant. Pregnant tenants get a flat.", "Does Al get a flat?"),
        ("B1 is a red box. B1 is a gift. Red gifts are wrapped.", "Is B1 wrapped?"),
        ("Al is a heavy smoker. Smokers pay double.", "Does Al pay double?"),
        ("Al is a heavy passenger. Anyone who is heavy pays double.", "Does Al pay double?"),
        ("Al is a dismissed employee. Employees who are dismissed must leave.", "Must Al leave?"),
        ("Anyone who has a key can enter. Al's key is red. Bo's key is missing.", "Can Al enter?"),
        ("Al is a suspended member. Members get a newsletter.", "Does Al get a newsletter?"),
        ("Rex is not a person. Al is young. Young people get a pass.", "Does Al get a pass?"),
        ("Rex is not a person. Rex is young. Young things get a pass.", "Does Rex get a pass?"),
        ("Members can claim for meals, rail cards and taxi fares. Al is a member.", "Can Al claim for taxi fares?"),
        ("Members can borrow books and book rooms. Al is a member.", "Can Al book rooms?"),
        ("Al follows rules\nBo sings", "Does Al follow rules?"),
        ("Al benefits.", "Does Al benefit?"),
        ("## Approved drivers\n- Orla\n- Finch Abara\n\n## Vans\nApproved drivers can park.", "Can Finch Abara park?"),
        ("Managers:\n1. Orla\n2. Finch\n\nAl is kind. Anyone who is kind can park.", "Can Al park?"),
        ("## Contents\n- Fees\n- Voting\n\n## Fees\nAl is a member.", "Is Al a member?"),
    ],
)
def test_it_still_follows(text, question):
    assert answer(text, question) == "true"


@pytest.mark.parametrize(
    ("text", "question", "cause"),
    [
        ("Al is a senior nurse. Al is an employee. Senior employees vote.", "Does Al vote?", "'senior employee'"),
        (
            "Al is a qualified nurse. Al is a driver. A driver who is qualified votes.",
            "Does Al vote?",
            "qualified nurse",
        ),
        ("Al is a small elephant. Elephants are animals. Small animals ride.", "Does Al ride?", "small elephant"),
        ("Al is a criminal lawyer. Anyone who is criminal is barred.", "Is Al barred?", "criminal lawyer"),
        ("Al is a rare book dealer. Anything that is rare is insured.", "Is Al insured?", "rare book dealer"),
        ("Al is heavy. Al is a drinker. Heavy drinkers pay double.", "Does Al pay double?", "heavy drinker"),
        ("Al is an early riser. Anyone who is early gets a seat.", "Does Al get a seat?", "early riser"),
        ("Al is an expelled pupil. Pupils get a locker.", "Does Al get a locker?", "expelled pupil"),
        ("Al has a confiscated licence. Anyone who has a licence can drive.", "Can Al drive?", "confiscated licence"),
    ],
)
def test_a_doubt_is_refused_with_its_cause(text, question, cause):
    with pytest.raises(ReadError, match=cause):
        answer(text, question)


def test_the_open_world_leaves_the_other_noun_unknown():
    assert answer(SIGNING + "Sef is a licensed plumber. Sef is an electrician.", "Can Sef sign?", "open") == "unknown"


def test_the_proof_says_why_the_adjective_does_not_count():
    verdict = sorites.read(SIGNING + "Sef is a licensed plumber. Sef is an electrician.").prove("Can Sef sign?")
    assert "Sef is licensed only as something other than an electrician." in str(verdict)


@pytest.mark.parametrize(
    "roster",
    [
        "Banned:\n- Orla\n- Finch",
        "Banned\n* Finch\n\n* Orla",
        "Banned members:\n1. Finch Abara\n2. Orla",
        "## Banned list\nFinch\nOrla\n\n## Rules",
        "## Banned\nFinch, Orla and Sef\n\n## Rules",
        "Banned: Finch, Orla",
    ],
)
def test_names_under_a_heading_are_read(roster):
    assert answer(roster + VOTING, "Can Orla vote?") == "false"
    assert answer(roster + VOTING, "Can Al vote?") == "true"


def test_names_under_a_heading_that_says_nothing_of_them_are_refused():
    with pytest.raises(ReadError, match="line 2"):
        sorites.read("## Blacklist\n- Orla\n- Finch\n\n## Rules" + VOTING)
