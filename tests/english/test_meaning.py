"""Sentences that a careless reader would get wrong without noticing."""

import pytest
from support.books import REFUSED, answer

CLOSED = [
    # Negation and its reach
    ("Ana is tall but not rich.", "Is Ana tall?", "true"),
    ("Ana is neither tall nor rich. Anyone who is rich can enter.", "Can Ana enter?", "false"),
    ("Ana is a pilot. Pilots who have never crashed are safe. Ana has crashed.", "Is Ana safe?", "false"),
    ("Ana is a pilot. Pilots who have never crashed are safe.", "Is Ana safe?", "true"),
    ("Ana is a guest. No guest can vote. Ana can vote.", "Can Ana vote?", "contradictory"),
    ("Ana is a guest. Guests without a ticket are late. Ana has a ticket.", "Is Ana late?", "false"),
    ("Ana has no badge. Anyone who has a badge can enter.", "Can Ana enter?", "false"),
    ("Ana is no longer a member. Members can vote.", "Can Ana vote?", "false"),
    ("Ana is a member. Members can vote unless they are banned. Ana is banned.", "Can Ana vote?", "false"),
    ("Ana is a member.", "Ana is not a pilot.", "true"),
    # Modals and tense
    ("Ana must wear a helmet.", "Does Ana wear a helmet?", "false"),
    ("Pilots have to rest. Ana is a pilot. Anyone who has to rest is off duty.", "Is Ana off duty?", "true"),
    ("Ana must not smoke.", "Must Ana smoke?", "false"),
    ("Ana has paid. Anyone who paid can enter.", "Can Ana enter?", "true"),
    ("Ana can't swim. Ana is a guest. Guests who can swim are safe.", "Is Ana safe?", "false"),
    # Who does what to whom
    ("Ana supervises Ben.", "Does Ben supervise Ana?", "false"),
    ("Ana is supervised by Ben.", "Does Ben supervise Ana?", "true"),
    ("Ana owns Rex. Rex is a dog. Anyone who owns a dog is happy.", "Is Ana happy?", "true"),
    ("Ana owns Rex. Tom is a dog. Anyone who owns a dog is happy.", "Is Ana happy?", "false"),
    ("If X leads Y and Y leads Z, then X leads Z. Ana leads Ben. Ben leads Cy.", "Does Ana lead Cy?", "true"),
    ("Ana can enter Room 12.", "Can Ana enter Room 13?", "false"),
    # Lists
    ("Nurses and doctors are staff members. Ana is a nurse.", "Is Ana a staff member?", "true"),
    ("Red, round things are toys. The ball is red.", "Is the ball a toy?", "false"),
    ("Anyone who is old or ill can sit. Ana is ill.", "Can Ana sit?", "true"),
    ("Anyone who is old, ill and tired can sit. Ana is ill and old.", "Can Ana sit?", "false"),
    ("Ana is tall. Ben is rich.", "Ana is tall and Ben is rich.", "true"),
    ("Ana is tall. Ben is rich.", "Is Ana tall and rich?", "false"),
    # Direction and circles
    ("Every cat is grey. Rex is grey.", "Is Rex a cat?", "false"),
    ("Red things are round. Round things are red. Bob is big.", "Is Bob red?", "false"),
    ("If Ana is not busy, then Ben is busy. If Ben is not busy, then Ana is busy.", "Is Ana busy?", "unknown"),
    ("If something is not red, then it is blue.", "Is Zed blue?", "true"),
    # Wording
    ("Ana has a valid badge.", "Does Ana have a badge?", "true"),
    ("Ana has a badge.", "Does Ana have a valid badge?", "false"),
    ("Mice are rodents. Jerry is a mouse.", "Is Jerry a rodent?", "true"),
    ("Axes are tools. Item 3 is an axe.", "Is Item 3 a tool?", "true"),
    ("Doses are logged. Item 3 is a dose.", "Is Item 3 logged?", "true"),
    ("Nannies are carers. Ana is a nanny.", "Is Ana a carer?", "true"),
    ("Ana has routed the call.", "Did Ana route the call?", "true"),
    ("Ana has fulfilled the order.", "Did Ana fulfil the order?", "true"),
    ("Bases are needed. Consent is a basis.", "Is consent needed?", REFUSED),
    ("Former members are guests. Ana is a former member.", "Is Ana a guest?", "true"),
    ("Former members are guests. Ana is a member.", "Is Ana a guest?", "false"),
    ("Members who quit are listed. Ana is a member and has quit.", "Is Ana listed?", "true"),
    ("Members can enter without a ticket. Ana is a member.", "Can Ana enter without a ticket?", "true"),
    ("Anyone who enters without a ticket is fined. Ana enters.", "Is Ana fined?", REFUSED),
    ("Guests can enter. No guest can enter without a ticket. Ana is a guest.", "Can Ana enter?", "false"),
    ("Ana is very young. Anyone who is young can enter.", "Can Ana enter?", "true"),
    ("Ana is well known. Anyone who is well known can enter.", "Can Ana enter?", "true"),
    ("Ana is pretty tall. Pretty tall people can enter.", "Is Ana pretty tall?", "true"),
    ("Dumbo is a small-elephant.", "Is Dumbo small?", "false"),
    ("Ana may enter.", "Can Ana enter?", REFUSED),
    ("Omar Brenn is tall.", "Is Brenn tall?", REFUSED),
    ("Ana is tall.", "How many are tall?", REFUSED),
]

OPEN = [
    ("Ana is a member.", "Is Ana banned?", "unknown"),
    ("Ana is a member.", "Ana is not banned.", "unknown"),
    ("Ana isn't banned.", "Ana is not banned.", "true"),
    ("Ana is a member. Members who are not banned can vote.", "Can Ana vote?", "unknown"),
    ("Ana is a member and is not banned. Members who are not banned can vote.", "Can Ana vote?", "true"),
    ("Ana is a member. Members can vote unless they are banned.", "Can Ana vote?", "true"),
    ("Ana is a member. Members who are not known to be banned can vote.", "Can Ana vote?", "true"),
    ("Every cat is grey. Rex is not grey.", "Is Rex a cat?", "unknown"),
]


@pytest.mark.parametrize(("text", "question", "expected"), CLOSED)
def test_closed_world(text, question, expected):
    assert answer(text, question) == expected


@pytest.mark.parametrize(("text", "question", "expected"), OPEN)
def test_open_world(text, question, expected):
    assert answer(text, question, "open") == expected


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ana is a former member. Members can vote.", "Can Ana vote?"),
        ("Ana has a fake badge. Anyone who has a badge can enter.", "Can Ana enter?"),
        ("Ana is almost certified. Anyone who is certified can enter.", "Can Ana enter?"),
        ("Ana is a non-member. Members can vote.", "Can Ana vote?"),
        ("Ana was a member. Members can vote.", "Can Ana vote?"),
        ("Ana wants to be a member. Members can vote.", "Can Ana vote?"),
        ("Ana is a member or a guest. Members can vote.", "Can Ana vote?"),
        ("Not every member can vote. Ana is a member.", "Can Ana vote?"),
        ("Members can vote only if they have paid. Ana is a member and has paid.", "Can Ana vote?"),
        ("Ben says that Ana is a member. Members can vote.", "Can Ana vote?"),
    ],
)
def test_what_does_not_follow_is_never_proved(text, question):
    assert answer(text, question) in ("false", REFUSED)
