"""Reads sentences with "must". What someone must be is a requirement, and what they must do is a duty."""

import re
from dataclasses import replace

from sorites.prose import subjects, words
from sorites.prose.conditions import Claim, Condition, Joint, all_of
from sorites.prose.frames.context import ELIGIBLE, TOO_MANY_CONDITIONS, Context
from sorites.prose.frames.descriptions import are_cases
from sorites.prose.frames.markers import IF, WHEN
from sorites.prose.outcomes import Mood, Outcome, outcome_of, topic_of
from sorites.prose.phrasing import MUST, UnreadError, is_embedded
from sorites.prose.provisions import Force, Provision
from sorites.prose.words import LIST, bare, matched

_NEED = r"(?:will |usually |may |also )*need"
_ASKER = r"you|(?:you (?:or|and) )?your [\w -]+?|applicants|they"
_PURPOSE_FIRST = re.compile(
    rf"(?i)(?:in order )?to (?P<purpose>.+?)(?:, (?P<subject>[^,]+?)| (?P<pronoun>{_ASKER}))"
    rf" (?P<verb>{MUST}|should|{_NEED}):? (?P<rest>.+)"
)
_PURPOSE_LIST = re.compile(
    rf"(?i)(?:in order )?to (?P<purpose>(?:qualify|be|get|apply|claim|receive)\b[^,]*?),? {LIST}"
)
_PURPOSE_LAST = re.compile(
    r"(?i)(?P<rest>.+?),? (?:(?:in order to|to(?= (?:qualify|be eligible|be considered|be entitled|get|claim|receive"
    r"|apply$)\b)) (?P<purpose>.+)|before (?P<clause>you .+))"
)
_OBLIGES = re.compile(rf"(?i)(?P<subject>.+?) (?P<verb>{MUST}):? (?P<rest>.+)")
_NEEDS = re.compile(rf"(?i)(?P<subject>you) (?P<verb>{_NEED}) (?P<rest>(?!to ).+)")
_ONLY_THOSE = re.compile(r"(?i)only (?P<who>.+?) (?P<rest>(?:are|is|can|may|will|qualify|get)\b.*)")
_STATE = re.compile(r"(?i)(?:not |either |both )?(?:be|have|hold|live|work|meet|earn|exceed|own|study|satisfy|aim)\b")
# In "tell us about: a new job", each item is an occasion for the duty, and none is required.
_DUTY_ABOUT = re.compile(
    rf"(?P<act>(?:.+ (?:about|on|for)|report|declare|include|notify us of))"
    rf"(?: any of)?(?: the following(?: \w+)?| things like)? {LIST}"
)
_PASSIVE = re.compile(r"be (?:paid|given|offered|put|told|granted|issued|provided|secured|restrained)\b")
# These are done before a thing is granted. Most other duties, such as to report or to wait, come after it.
_BEFOREHAND = re.compile(
    r"(?:speak|pass|agree|attend|get|receive|prove|(?:provide|show) (?:proof|evidence)|give .*notice"
    r"|(?:apply|claim) (?:within|by \d|before|at least))\b(?!.*\b(?:after|every|each)\b)"
)
_PREREQUISITE = re.compile(r"an? |.*\b(?:consent|permission|approval)\b")  # what "you will need"
_ABOUT_ELIGIBILITY = re.compile(r"(?i)eligib|qualif|criteri|requirement|who can")
_AUTHORITY = re.compile(
    r"(?i)we|this|there|the (?:\w+ )?(?:board|department|commissioner|secretary|agency|court|director|division|council)"
)


def has_purpose(text: str) -> bool:
    obliges = matched(_OBLIGES, text)
    return matched(_PURPOSE_FIRST, text) is not None or bool(obliges and matched(_PURPOSE_LAST, obliges["rest"]))


def purpose_first(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "To get X, you must Y"."""
    found = matched(_PURPOSE_FIRST, text)
    if found is None and (listed := matched(_PURPOSE_LIST, text)):
        required = context.phrasing(Joint.ALL).obligation("", LIST)
        return [context.requirement(_purpose(listed["purpose"]), required, given)]
    if found is None:
        return []
    subject, verb, rest = found["subject"] or found["pronoun"], found["verb"], found["rest"]
    if re.search(rf"(?i)\b(?:{IF}|{WHEN})\b", subject) or re.match(r"(?i)(?:check|find|see)\b", rest):
        raise UnreadError(TOO_MANY_CONDITIONS)
    subject = "you" if subjects.is_generic(subject) and len(subject.split()) == 1 else subject
    required = context.phrasing(Joint.ALL).obligation(subject, _infinitives(verb, rest))
    provisions = [context.requirement(_purpose(found["purpose"]), required, given, verb)]
    if topic_of(found["purpose"]) and LIST not in rest:
        duty, wish = outcome_of(f"{subject} {verb} {rest}"), Claim(f"you want to {found['purpose']}")
        provisions.append(context.ruling(duty, all_of(given, wish))._replace(is_implied=True))
    return provisions


def only_those(context: Context, text: str, given: Condition | None) -> list[Provision]:
    if (found := matched(_ONLY_THOSE, text)) is None or re.match(r"(?:one|two|\d+) ", found["who"]):
        return []
    outcome = outcome_of(f"you {subjects.for_you(found['rest'])}")
    return [context.requirement(outcome, context.phrasing(Joint.ANY).member(found["who"]), given)]


def obligation(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "You must X", and "You must X to get Y"."""
    found = matched(_OBLIGES, f"you {text}" if re.match(r"(?i)must\b", text) else text) or matched(_NEEDS, text)
    if found is None or not _is_plain(found["subject"], found["verb"]):
        return []
    subject, verb, rest = found["subject"].removesuffix(" yourself"), found["verb"], found["rest"]
    if re.match(r"not be \w+(?:ed|en)\b", rest) and not subjects.is_reader(subject) and not subject.startswith("your"):
        return []  # It forbids something, and requires nothing of whoever asks.
    if subject.lower() == "it" and (before := re.search(r"(?i)\b(your [\w -]+?) must\b", context.before)):
        subject = before[1]
    if LIST not in rest and (purpose := matched(_PURPOSE_LAST, rest)):
        outcome = _purpose(purpose["purpose"]) if purpose["purpose"] else outcome_of(purpose["clause"])
        required = context.phrasing(Joint.ALL).obligation(subject, _infinitives(verb, purpose["rest"]))
        return [context.requirement(outcome, required, given, verb)]
    if LIST in rest or f"{verb}:" in text:
        return _listed(context, text, found, given)
    if subject == "they" or (
        subjects.is_generic(subject) and not subjects.is_reader(subject) and not _STATE.match(rest)
    ):
        return []  # It is the duty of a kind of person or thing.
    if re.search(r"\bexcept\b", words.masked(rest)):
        return []
    requirement = context.requirement(
        ELIGIBLE, context.phrasing(Joint.ALL).obligation(subject, _infinitives(verb, rest)), given, verb
    )
    is_headed = any(_ABOUT_ELIGIBILITY.search(heading.text) for heading in context.passage.headings[-1:])
    is_done_to_them = subjects.sets_condition(subject) and _PASSIVE.match(rest) is not None
    is_requirement = is_headed or (_STATE.match(rest) is not None and not verb.endswith("need") and not is_done_to_them)
    is_requirement = is_requirement or _adds_to_grant(context, subject, verb, rest, given)
    try:
        duties = context.concluding(text, given)
    except UnreadError:
        return [requirement]
    if is_requirement:
        return [requirement, *(one._replace(is_implied=True) for one in duties)]
    return [*duties, *([] if given else [requirement._replace(is_implied=True)])]


def _adds_to_grant(context: Context, subject: str, verb: str, rest: str, given: Condition | None) -> bool:
    """Right after a sentence on who can get something, "You must speak English" is one more condition of it."""
    if subject.lower() != "you" or not (_PREREQUISITE if verb.endswith("need") else _BEFOREHAND).match(rest):
        return False
    if given is not None and (not verb.endswith("need") or rest.startswith(("a ", "an "))):
        return False
    earlier = (one for one in context.earlier if not one.is_implied and one.force is not Force.BAR)
    return any(one.outcome.mood is Mood.PERMISSION for one in earlier)


def _is_plain(subject: str, verb: str) -> bool:
    """Returns whether the "must" is the sentence's main verb, is not denied or hedged away, and binds the reader."""
    if re.search(r"\b(?:not|no|may|might|only|except|others?|else)\b", f"{subject} {verb}".lower()) or is_embedded(
        subject
    ):
        return False
    return not _AUTHORITY.fullmatch(subject) and bare(subject.split()[0]) not in words.PREPOSITIONS


def _listed(context: Context, text: str, found: dict[str, str], given: Condition | None) -> list[Provision]:
    subject, verb, rest, outcome = found["subject"], found["verb"], found["rest"], ELIGIBLE
    phrasing = context.phrasing(Joint.ALL)
    if verb.endswith("need"):
        return []  # The list may be of what is needed, or of what it is needed for.
    if rest != LIST and any(re.match(r"(?i)(?:if|when|whenever) ", item.text) for item in context.passage.items):
        return context.concluding(text.removesuffix(LIST).strip(), all_of(given, phrasing.cases()))
    if (duty := matched(_DUTY_ABOUT, rest)) and not _STATE.match(rest) and are_cases(context.passage.items):
        return context.concluding(f"{subject} {verb} {duty['act']} this", all_of(given, phrasing.cases()))
    if subjects.is_generic(subject) and not subjects.is_reader(subject) and not re.search(r"\byour?\b", subject):
        outcome, subject = replace(outcome, further_words=subject), "you" if subjects.is_person(subject) else subject
    return [context.requirement(outcome, phrasing.obligation(subject, rest), given, verb)]


def _infinitives(verb: str, rest: str) -> str:
    return f"have {rest}" if verb.endswith("need") else rest


def _purpose(infinitive: str) -> Outcome:
    if infinitive.startswith("be eligible"):
        return Outcome(f"you are {infinitive.removeprefix('be ')}", Mood.PERMISSION)
    return Outcome(f"you {'' if infinitive.startswith('qualify') else 'can '}{infinitive}", Mood.PERMISSION)
