"""Finds the denial in a conclusion that takes something away: a benefit that stops, or a fee that is waived."""

import re
from dataclasses import replace

from sorites.prose.outcomes import Mood, Outcome
from sorites.prose.words import matched

_MODAL = r"(?:(?:will|may|can|could|might) )?"
_IS = r"(?:is|are|(?:will|may|can|could|might) be)"
_LOST = re.compile(
    r"(?i)(?:you (?:will |may |could |might )?(?:lose|forfeit|stop (?:getting|receiving))"
    rf"|we {_MODAL}(?:stop|cancel|withdraw|suspend|refuse|reject)) (?P<thing>.+)"
    rf"|(?P<own>.+?) (?:{_MODAL}(?:stop|end|cease)s?"
    rf"|{_IS} (?:stopped|cancell?ed|withdrawn|suspended|refused|rejected|denied|declined))"
)
_POINTER = re.compile(r"it|this|them")
_BENEFIT = re.compile(r"(?i)\b(?:get|claim|receive|eligible|entitled|qualify)\b")
_OWED = re.compile(r"(?i).*\b(?:penalty|penalties|(?:fine|debt|charge|fee|balance)s?|tax|taxes)")
_LIMIT = re.compile(
    r"(?i).*\b(?:requirement|restriction|ban|duty|obligation|limit|rule|condition|exclusion|exception)s?"
)
_PRICE = r"(?:[\w-]+ )*(?:fee|charge)s?"
_WAIVED = re.compile(rf"(?i)(?P<own>.+?) {_IS} waived|(?:we|the \w+) {_MODAL}waives? (?P<thing>.+)")
# The next two are matched with the denial taken out, so they stand for "there is no fee" and "the fee does not apply".
_NOT_CHARGED = re.compile(
    rf"(?i)there (?:is|are|will be) any (?P<thing>{_PRICE})(?: to pay)?"
    rf"|(?:the|this|any) (?P<own>{_PRICE}) (?:will )?appl(?:y|ies)"
)
_NO_COST = re.compile(r"(?i)there (?:is|will be) any (?:charge|cost)")
_FREE = re.compile(rf"(?i)(?:it|this) {_IS} free(?: of charge)?")
_PAYS_PRICE = re.compile(
    r"(?i)\bpay (?:(?:[\w£$€.,-]+ ){0,4}(?:fee|charge)s?\b|for\b|[£$€]\d[\d.,]*(?:$| (?:for|to) ))"
)


def denial_in(outcome: Outcome, granted: Outcome | None) -> Outcome | None:
    """Returns the denial that a conclusion comes to, if it is a loss or a waiver.

    `granted` is what the sentence before grants or demands, which "it ends" and "it is free" are about.
    """
    return _waiver_in(outcome, granted) or _loss_in(outcome, granted)


def _waiver_in(outcome: Outcome, granted: Outcome | None) -> Outcome | None:
    is_free = matched(_NO_COST if outcome.is_denied else _FREE, outcome.text) is not None
    if is_free and granted is not None and granted.mood is Mood.DUTY and _PAYS_PRICE.search(granted.text):
        return replace(granted, is_denied=True, hedge=outcome.hedge)
    found = matched(_NOT_CHARGED if outcome.is_denied else _WAIVED, outcome.text)
    if found is None:
        return None
    thing = found["own"] or found["thing"]
    if outcome.is_denied:
        thing = f"the {thing}"
    verb = "pay" if _OWED.fullmatch(thing) else "be subject to"
    return Outcome(f"you must {verb} {thing}", Mood.DUTY, is_denied=True, hedge=outcome.hedge)


def _loss_in(outcome: Outcome, granted: Outcome | None) -> Outcome | None:
    found = None if outcome.is_denied else matched(_LOST, outcome.text)
    if found is None:
        return None
    thing = found["thing"] or found["own"]
    if _POINTER.fullmatch(thing):
        if granted is None or granted.mood is not Mood.PERMISSION or not _BENEFIT.search(granted.text):
            return None
        return replace(granted, is_denied=True, hedge=outcome.hedge)
    if _OWED.fullmatch(thing) or _LIMIT.fullmatch(thing):
        return None  # It is a burden that is lifted, and so nothing is lost.
    return Outcome(f"you can get {thing}", Mood.PERMISSION, is_denied=True, hedge=outcome.hedge)
