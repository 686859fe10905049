"""Reads a list that has only a title or a few loose words to say what it is, such as "Goods that must be declared"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Condition, Joint, all_of
from sorites.prose.frames.context import ELIGIBLE, STILL_LOGICAL, Context
from sorites.prose.frames.descriptions import BANNED, are_cases
from sorites.prose.frames.lead_ins import is_predicate
from sorites.prose.layout import LIST_TITLE, RULING_WORDS
from sorites.prose.outcomes import Mood, Outcome, outcome_of
from sorites.prose.phrasing import MUST
from sorites.prose.provisions import Provision
from sorites.prose.words import LIST, matched

_CRITERIA = re.compile(
    r"(?i)\b(?:requirements?|criteria|tests|make sure(?: you)?$|it takes|conditional on|look (?:for|at))\b"
    r"|^before\b|(?:rules|conditions)$"
)
_SITUATIONS = re.compile(r"(?i)\b(?:situations?|reasons?|circumstances|cases|changes|examples?|things|ways to)\b")
_POINTER = re.compile(r"(?i),? (?:(?:in|for|under) )?(?:only )?(?:any of )?(?:the following|these)(?: \w+)?\W*$")
_DESCRIBED = re.compile(r"(?i)(?:(?P<who>who)|what|which(?: \w+)?|(?P<kind>[\w' -]+?) (?:that|which|who)) (?P<rest>.+)")
_NOT_ALL = re.compile(r"(?i)\b(?:one|any|two|some|most) (?:or more )?of\b|\bappl(?:y|ies) to$")
_DESCRIBING = re.compile(r"(?:\w+ing|with|without|who|aged|in|on) ")
_EXAMPLES = re.compile(r"(?i)(?:some )?(?:examples of )?(?P<name>exempt [\w -]+?) (?:are|include)")
_MEANS = re.compile(r"(?i)(?P<term>.+) means(?: your| an?)?")
_BEFORE_ACTION = r"\b(?:permitted|allowed|able|authority|needs?|ha(?:ve|s|d)) to$"
_LONGEST_NAME = 6  # words
_EXEMPT = re.compile(r"(?i)\bexempt(?:ions?|ed)?\b")
_DUTY = re.compile(r"(?i)\b(?:reportable|report|declare|tell|subject to|taxable|required|mandatory)\b")


def under_title(context: Context, text: str) -> list[Provision]:
    """Reads a list that stands right under a heading, whose words are then no sentence for the other frames."""
    headings, title = context.passage.headings, text.removesuffix(LIST).strip()
    if not headings or headings[-1].line != context.passage.line or LIST_TITLE.fullmatch(title):
        return []
    return loosely_led(context, text, None)


def loosely_led(context: Context, text: str, given: Condition | None) -> list[Provision]:
    if not text.endswith(LIST) or STILL_LOGICAL.search(words.masked(text)):
        return []
    lead_in = text.removesuffix(LIST).strip(" ?-–—")
    starts = [words.spelt_out(words.lowered(one.text)) for one in context.passage.items]
    are_predicates = all(map(is_predicate, starts))
    are_things = are_cases(context.passage.items) and not are_predicates
    if _states_criteria(lead_in, are_things) or (are_predicates and _is_only_a_subject(lead_in)):
        required = context.phrasing(Joint.ALL).condition(f"you {LIST}" if are_predicates else LIST)
        return [context.requirement(replace(ELIGIBLE, further_words=lead_in), required, given)]
    if not RULING_WORDS.search(lead_in) or not (are_things or _SITUATIONS.search(lead_in)) or _runs_on(starts):
        return []
    if (outcome := _said_by(context, _POINTER.sub("", lead_in))) is None:
        return []
    phrasing = context.phrasing(Joint.ANY)
    return [context.ruling(outcome, all_of(given, phrasing.cases() if are_things else phrasing.condition(LIST)))]


def _states_criteria(lead_in: str, are_things: bool) -> bool:
    """Returns whether every item must hold. A list of things under "conditions" may be of illnesses."""
    if are_things and lead_in.lower().endswith("conditions"):
        return False
    return _CRITERIA.search(lead_in) is not None and not any(
        pattern.search(lead_in) for pattern in (BANNED, _EXEMPT, _NOT_ALL)
    )


def _runs_on(items: Sequence[str]) -> bool:
    """Returns whether later items describe the first, as in "children", "living in Kent", "with a low income"."""
    first, *later = (_DESCRIBING.match(item) is not None for item in items)
    return not first and subjects.is_person(items[0]) and any(later)


def _is_only_a_subject(lead_in: str) -> bool:
    """Returns whether it is such as "The applicant", or "As the sponsor, you"."""
    subject = lead_in.rpartition(", ")[2]
    return len(lead_in.split()) <= 5 and clause_of(lead_in) is None and subjects.is_person(subject)


def _said_by(context: Context, lead_in: str) -> Outcome | None:
    """Returns what the lead-in says of each item, or None if that is unclear."""
    last = lead_in.rpartition(" ")[2]
    if re.fullmatch(r"(?i)(?:available|open) to", lead_in):
        return ELIGIBLE
    if examples := matched(_EXAMPLES, lead_in):
        return _said_by_name(examples["name"])
    if last in {*words.AUXILIARIES, *words.RELATIVES, "you"} or re.search(_BEFORE_ACTION, lead_in):
        return None  # The items finish the conclusion, and do not say when it holds.
    if found := matched(_MEANS, lead_in):
        return Outcome(f"this is among {found['term'].rpartition(', ')[2]}", Mood.FACT)
    found = matched(_DESCRIBED, lead_in)
    if found and not clause_of(found["kind"] or "none"):
        is_whole = found["rest"].split()[0] in ("you", "we", "they")
        subject = "you" if found["who"] else "they" if found["kind"] else "this"
        said = f"{found['rest']} this" if is_whole else f"{subject} {found['rest']}"
        return replace(outcome_of(said), further_words=found["kind"]) if clause_of(said) else None
    if lead_in.lower().startswith("do not "):
        return context.outcome(f"{lead_in} this")
    clause = clause_of(lead_in)
    if clause is None or clause.verb == "subject":
        return _said_by_name(lead_in)
    if re.search(rf"\b{MUST}\b", lead_in):
        return None
    is_open = last in words.PREPOSITIONS or (words.is_likely_verb(last) and not words.is_plural(last))
    return context.outcome(f"{lead_in} this" if is_open else lead_in)


def _said_by_name(name: str) -> Outcome | None:
    """Reads a title with no verb, such as "Reportable changes"."""
    if len(name.split()) > _LONGEST_NAME or re.search(r"(?i),|\b(?:we|you)\b", name):
        return None
    plain, is_denied = " ".join(_EXEMPT.sub("", BANNED.sub("", name)).split()), BANNED.search(name) is not None
    if _EXEMPT.search(name):
        return Outcome("you must do this", Mood.DUTY, not is_denied, further_words=plain)
    mood = Mood.DUTY if _DUTY.search(name) else Mood.PERMISSION
    return Outcome(f"this is among {words.lowered(plain)}", mood, is_denied)
