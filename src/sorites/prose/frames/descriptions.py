"""Reads sentences with no "if" or "must", whose conditions are the kinds of people or things that they name."""

import re
from collections.abc import Sequence

from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of
from sorites.prose.frames.context import STILL_LOGICAL, Context, is_about_a_kind, is_imperative
from sorites.prose.layout import Passage
from sorites.prose.outcomes import Mood, Outcome, hedge_in, outcome_of, topic_of
from sorites.prose.phrasing import MUST
from sorites.prose.provisions import Provision
from sorites.prose.words import LIST, bare, matched

_FOLLOWING = re.compile(
    rf"(?i)the following (?P<kind>.*?) ?"
    rf"(?P<rest>\b(?:are|is|can|cannot|may|must|will|do|need|require|qualify|count)\b.*?) {LIST}"
)
_INCLUDES = re.compile(
    rf"(?i)(?P<what>.+?),? (?:includes?|are|is|including|such as|for example|like|can be|covers?) {LIST}"
)
_INCLUDES_INLINE = re.compile(
    r"(?i)(?P<what>(?:the )?(?:\w+ )?(?:eligible|qualifying) [\w -]+?) (?:includes?|are) (?P<rest>[^\u2630]+)"
)
_LEADS_TO_CASES = re.compile(
    r"(?i),? (?:including|such as|for example|but is not limited to|(?:any of )?(?:the following|these)[\w ]*)$"
)
_BAN = re.compile(r"(?i)there is a ban on (?P<what>[^\u2630]+)")
_BANNED_FOR = re.compile(
    r"(?i)it is (?:unlawful|illegal|an offen[cs]e) for (?P<who>[^\u2630]+?) to (?P<act>[^\u2630]+)"
    r"|(?P<what>.+?) (?:is|are) (?:banned|prohibited|illegal) for (?P<whom>[^\u2630]+)"
)
_USED_TO = re.compile(r"(?i)(?P<act>(?:use|file) (?:this )?form(?: \S+)?) to (?P<purpose>[^\u2630]+)")
_REQUIRED = re.compile(
    r"(?i)(?P<none>no )?(?P<what>.+?) (?:is|are|may be|will be) (?P<denial>not )?(?:only )?"
    r"(?:(?P<waived>waived|skipped)|required|needed|compulsory|mandatory"
    r"|(?P<paid>due|charged|assessed|levied))(?: only)?"
    r" (?:(?:for|of|on|from) (?P<case>.+?)|to (?P<purpose>.+?))"
)
_DEFINITION = re.compile(
    r"(?i)(?P<term>an? [^,]+?|\"[^\"]+\")(?:, [^,]+,)? (?:is|means|refers to) (?:defined as )?"
    r"(?P<who>(?:someone|anyone|(?:an?|any) \w+) who .+)"
)
BANNED = re.compile(r"(?i)\b(?:banned|prohibited|restricted|ineligible|excluded|forbidden|not|no|cannot)\b")
_OWED = re.compile(r"(?:is|are) (?:also )?(?:owed|covered|considered|accepted)\b")
_GETS = re.compile(r"(?:will )?(?:get|receive)s?\b")


def list_of_cases(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads a list of the things or people that something holds of."""
    if found := matched(_INCLUDES_INLINE, text):
        outcome = Outcome("this is eligible", Mood.PERMISSION, further_words=found["what"])
        return [context.ruling(outcome, all_of(given, Claim(f"this is about {found['rest']}")))]
    if not text.endswith(LIST) or not are_cases(context.passage.items):
        return []
    said = _said_of_cases(context, text)
    return [] if said is None else [context.ruling(said, all_of(given, context.phrasing(Joint.ANY).cases()))]


def _said_of_cases(context: Context, text: str) -> Outcome | None:
    if found := matched(_FOLLOWING, text):
        is_person = subjects.is_person(found["kind"].rpartition(" of ")[2] or "things")
        return outcome_of(f"{'you' if is_person else 'they'} {found['rest']}")
    if (found := matched(_INCLUDES, text)) and clause_of(found["what"]) is None:
        what = " ".join(BANNED.sub("", found["what"]).split())
        if re.search(r"(?i)\b(?:requirements|criteria|exempt|do not)\b", found["what"]):
            return None  # Its items are not simply examples of it.
        if BANNED.search(found["what"]):
            return Outcome("this is allowed", Mood.PERMISSION, is_denied=True, further_words=what)
        if not topic_of(what) and clause_of(before := words.spelt_out(context.before)):
            return context.outcome(before) if what.lower() == "this" else None
        return Outcome(f"this is among {what}", Mood.FACT)
    main = _LEADS_TO_CASES.sub("", text.removesuffix(LIST).strip())
    last = bare(main.rpartition(" ")[2])
    if (clause_of(main) is None and not is_imperative(main)) or re.search(rf"(?i)(?<!not )\b{MUST}\b", main):
        return None
    is_applied = re.search(r"\b(?:appl(?:y|ies)|extends?|payable|paid|available|open) to$", main) is not None
    if (
        last in {*words.AUXILIARIES, "also", *words.RELATIVES, "you", "to", "either", "and", "or", "but"}
        and not is_applied
    ):
        return None  # The items finish the conclusion, and do not say when it holds.
    is_open = last in words.PREPOSITIONS or last in ("using", "report", "declare")
    outcome = context.outcome(f"{main} {'these' if last == 'of' else 'this'}" if is_open else main)
    is_announced = is_open or main != text.removesuffix(LIST).strip()
    is_title = re.match(r"(?i)(?:who|what|reasons?|examples?|things)\b", main) is not None
    return None if is_title or (outcome.mood is Mood.FACT and not is_announced) else outcome


def are_cases(items: Sequence[Passage]) -> bool:
    """Returns whether most items name things, and are not clauses, actions or amounts."""
    others = 0
    for item in items:
        text = words.spelt_out(words.lowered(item.text))
        first, second, *_ = [*text.split(), "", ""]
        is_clause = bare(first) in ("you", "your", "they", "it", "there") and clause_of(text) is not None
        is_action = VerbForm.BASE in words.verb_forms(first) and (second in words.DETERMINERS or first in ("be", "get"))
        is_action |= (
            words.is_surely_verb(first) and VerbForm.PAST in words.verb_forms(first) and second in words.DETERMINERS
        )
        others += is_clause or is_action or first[:1] in "$£€"
    return others < len(items) / 2


def ban(context: Context, text: str, given: Condition | None) -> list[Provision]:
    if (found := matched(_BANNED_FOR, text)) and not clause_of(found["what"] or "none"):
        act = f"you can {found['act']}" if found["act"] else f"{found['what']} is allowed"
        member = context.phrasing(Joint.ANY).member(found["who"] or found["whom"])
        return [context.ruling(Outcome(act, Mood.PERMISSION, is_denied=True), all_of(given, member))]
    if (found := matched(_BAN, text)) is None:
        return []
    outcome = Outcome("this is allowed", Mood.PERMISSION, is_denied=True)
    return [context.ruling(outcome, all_of(given, Claim(f"this is about {found['what']}")))]


def form_for(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "Use this form to renew your card"."""
    if (found := matched(_USED_TO, text)) is None or STILL_LOGICAL.search(words.masked(text)):
        return []
    return [context.ruling(context.outcome(found["act"]), all_of(given, Claim(f"you want to {found['purpose']}")))]


def required_for(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "A licence is required for anyone over 16"."""
    found = matched(_REQUIRED, text)
    if found is None or LIST in text or clause_of(found["what"]) or subjects.is_person(found["what"]):
        return []
    if STILL_LOGICAL.search(words.masked(text)) or (found["paid"] and (found["purpose"] or _is_a_time(found["case"]))):
        return []
    kinds = found["case"]
    case = context.phrasing(Joint.ANY).member(kinds) if kinds else Claim(f"you want to {found['purpose']}")
    duty = f"you must pay {found['what']}" if found["paid"] else f"you need {found['what']}"
    is_denied = bool(found["none"] or found["denial"]) != bool(found["waived"])
    return [context.ruling(Outcome(duty, Mood.DUTY, is_denied, hedge_in(text)), all_of(given, case))]


def _is_a_time(phrase: str) -> bool:
    """Returns whether "is due on" or "is charged from" goes on with a day, and not with the cases that pay."""
    return re.search(r"(?i)^(?:\S+ ){0,3}(?:\d+(?:st|nd|rd|th)?|\w*day|date|first|last|basis)\b", phrase) is not None


def kind(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "Pregnant women are eligible", where the subject is the condition."""
    clause = clause_of(text)
    if clause and re.fullmatch(r"every(?:one|body) else", clause.subject) and LIST not in text:
        return context.concluding(text, given)
    if (
        clause is None
        or LIST in text
        or is_imperative(text)
        or re.match(r"(?:may|can) (?:\w+ )?be used (?:for|to) ", clause.predicate)  # The use is the condition.
        or re.search(r"\bonly\b", clause.predicate)
        or not is_about_a_kind(clause)
    ):
        return []
    outcome, is_person = context.outcome(text), subjects.is_person(clause.subject)
    is_described = len(clause.subject.split()) > 3 and (
        clause.verb in words.AUXILIARIES or _GETS.match(clause.predicate)
    )
    is_limited = re.search(r" (?:who|that|which|whose) ", clause.subject) and clause.verb in words.AUXILIARIES
    is_ruling = (
        outcome.is_denied
        or is_limited
        or _OWED.match(clause.predicate)
        or (is_person and (is_described or outcome.hedge))
    )
    if outcome.mood is Mood.FACT and not is_ruling:
        return []
    return context.concluding(text, given)


def definition(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "A beginning farmer is someone who ...", where it is the description that is the condition."""
    found = matched(_DEFINITION, text)
    if found is None or clause_of(found["term"]) or not subjects.is_person(found["who"]):
        return []
    outcome = Outcome(f"you are {found['term']}", Mood.FACT)
    return [context.ruling(outcome, all_of(given, context.phrasing(Joint.UNSAID).member(found["who"])))]


def denial_with_proviso(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "You cannot apply until you have passed", and "You cannot enter without a ticket"."""
    if LIST in text or not re.search(r"(?i)\b(?:not|cannot)\b.* (?:until your?|without) ", words.masked(text)):
        return []
    return context.concluding(text, given) if clause_of(text) and context.outcome(text).is_denied else []
