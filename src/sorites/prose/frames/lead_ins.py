"""Reads a list whose lead-in has no "if" or "must". What its items are like shows what they are for."""

import re

from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of, any_of, placed_in
from sorites.prose.frames.context import ELIGIBLE, STILL_LOGICAL, Context
from sorites.prose.frames.descriptions import are_cases
from sorites.prose.outcomes import Mood, Outcome, outcome_of
from sorites.prose.provisions import Provision
from sorites.prose.words import LIST, bare, matched

_RELATIVE = re.compile(rf"(?i)(?P<main>.+?),? (?P<word>that|which|who)(?P<stem>(?: \w+){{0,2}}) {LIST}")
_ALLOWS = re.compile(
    rf"(?i)(?P<main>.+? (?:can|cannot|may|may not"
    rf"|(?:able|allowed|permitted|authority|used|use (?:it|this \w+)) to))(?: also)? {LIST}"
)
_SITUATIONS = re.compile(
    r"(?i)(?P<main>.+?),? (?:in|under) (?:any of )?(?:the following|these|cases like these)"
    r"(?: situations| circumstances| cases)?"
)
_DEMANDS = re.compile(r"(?i)\b(?:subject to|expected to|requirements?|conditions|criteria|tests|prove|show)\b")
_REASONS = re.compile(r"(?i)\b(?:reasons?|examples?|situations?|includes?|including|such as|for example)\b")


def any_lead_in(context: Context, text: str, given: Condition | None) -> list[Provision]:
    if not text.endswith(LIST) or STILL_LOGICAL.search(words.masked(text)):
        return []
    lead_in, items = text.removesuffix(LIST).strip(), context.passage.items
    if (found := matched(_RELATIVE, text)) and clause_of(found["main"]) and not _DEMANDS.search(found["main"]):
        return _relative(context, found, given)
    if (found := matched(_ALLOWS, text)) and len(items) > 1 and (found["main"].endswith(" to") or not are_cases(items)):
        wishes = [
            placed_in(Claim(f"you want to {words.lowered(words.spelt_out(one.whole_text)).rstrip('.,;')}"), one)
            for one in items
        ]
        return [context.ruling(outcome_of(f"{found['main']} do this"), all_of(given, any_of(*wishes)))]
    starts = [words.spelt_out(words.lowered(item.text)) for item in items]
    are_clauses = 2 * sum(clause_of(start) is not None for start in starts) > len(items)
    are_predicates = all(is_predicate(start) for start in starts)
    if not are_clauses and not are_predicates:
        return []
    if found := matched(_SITUATIONS, lead_in):
        return context.concluding(found["main"], all_of(given, context.phrasing(Joint.ANY).condition(LIST)))
    if _DEMANDS.search(lead_in) and not outcome_of(lead_in).is_denied:
        outcome = Outcome(ELIGIBLE.text, Mood.PERMISSION, further_words=lead_in)
        return [context.requirement(outcome, context.phrasing(Joint.ALL).condition(_quantified(lead_in)), given)]
    said = clause_of(context.before) and _REASONS.search(lead_in) and not STILL_LOGICAL.search(context.before)
    if said and are_clauses and len(lead_in.split()) <= 6:
        return context.concluding(
            words.spelt_out(context.before), all_of(given, context.phrasing(Joint.ANY).condition(LIST))
        )
    return []


def _relative(context: Context, found: dict[str, str], given: Condition | None) -> list[Provision]:
    """Reads "Duty is not charged on samples that", where each item describes the last noun."""
    is_person = found["word"] == "who" or subjects.is_person(found["main"].rpartition(" ")[2])
    subject = "you" if is_person else "they" if words.is_plural(found["main"].rpartition(" ")[2]) else "it"
    outcome = outcome_of(found["main"])
    stem = (
        found["stem"]
        if clause_of(f"{found['stem']} is") and found["stem"].startswith("you")
        else f"{subject} {found['stem']}"
    )
    condition = context.phrasing(Joint.ANY if outcome.is_denied else Joint.UNSAID).condition(f"{stem.strip()} {LIST}")
    return [context.ruling(outcome, all_of(given, condition))]


def _quantified(lead_in: str) -> str:
    """Returns the list, with the words of its lead-in that say how many of its items are meant."""
    quantity = re.search(r"(?i)\b(?:at least )?\w+ (?:or more )?of (?:the following|these)", lead_in)
    return f"{quantity[0]} {LIST}" if quantity else LIST


def is_predicate(text: str) -> bool:
    first = bare(text.partition(" ")[0])
    return first in words.AUXILIARIES or bool(
        words.is_surely_verb(first) and words.verb_forms(first) - {VerbForm.GERUND}
    )
