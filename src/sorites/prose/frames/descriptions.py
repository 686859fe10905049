"""Reads sentences with no "if" or "must", whose conditions are the kinds of people or things that they name."""

import re
from collections.abc import Sequence

from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of, denial
from sorites.prose.frames.context import STILL_LOGICAL, Context, is_imperative
from sorites.prose.layout import Passage
from sorites.prose.outcomes import Mood, Outcome, outcome_of
from sorites.prose.phrasing import MUST
from sorites.prose.provisions import Provision
from sorites.prose.words import LIST, bare, matched

_FOLLOWING = re.compile(
    rf"(?i)the following (?P<kind>.*?) ?(?P<rest>\b(?:are|is|can|cannot|may|must|will|do|qualify|count)\b.*?) {LIST}"
)
_INCLUDES = re.compile(
    rf"(?i)(?P<what>.+?),? (?:includes?|are|is|including|such as|for example|like|can be|covers?) {LIST}"
)
_INCLUDES_INLINE = re.compile(
    r"(?i)(?P<what>(?:the )?(?:\w+ )?(?:eligible|qualifying) [\w -]+?) (?:includes?|are) (?P<rest>[^\u2630]+)"
)
_LEADS_TO_CASES = re.compile(r"(?i),? (?:including|such as|for example|(?:any of )?the following[\w ]*)$")
_BAN = re.compile(r"(?i)there is a ban on (?P<what>[^\u2630]+)")
_REQUIRED = re.compile(
    r"(?i)(?P<what>.+?) (?:is|are) (?P<denial>not )?(?:required|needed) (?:for (?P<case>.+?)|to (?P<purpose>.+?))"
    r"(?:,? except (?:for )?(?P<exception>.+))?"
)
_BENEFICIARY = re.compile(
    r"(?i)(?P<what>.+?) (?:(?:paid|granted|available|given|open|offered|awarded|payable|limited|restricted|provided)"
    r"(?: \w+ly)?(?: only)? (?:to|for)|(?:is|are)(?: only)? for|(?:designed|intended) (?:to (?:assist|help)|for)"
    r"|(?:provides?|offers?|gives?) [\w -]+? (?:to|for)|(?:program|programme|scheme|benefit|payment) for) (?P<who>.+)"
)
_BANNED = re.compile(r"(?i)\b(?:banned|prohibited|restricted|ineligible|excluded|forbidden|not|no)\b")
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
        what = " ".join(_BANNED.sub("", found["what"]).split())
        if _BANNED.search(found["what"]):
            return Outcome("this is allowed", Mood.PERMISSION, is_denied=True, further_words=what)
        return Outcome(f"this is among {what}", Mood.FACT)
    main = _LEADS_TO_CASES.sub("", text.removesuffix(LIST).strip())
    last = bare(main.rpartition(" ")[2])
    if (clause_of(main) is None and not is_imperative(main)) or re.search(rf"(?i)\b{MUST}\b", main):
        return None
    if last in {*words.AUXILIARIES, "also", "you", "to", "either", "and", "or", "but"}:
        return None  # The items finish the conclusion, and do not say when it holds.
    outcome = context.outcome(f"{main} this" if last in words.PREPOSITIONS else main)
    return None if outcome.mood is Mood.FACT else outcome


def are_cases(items: Sequence[Passage]) -> bool:
    """Returns whether most items name things, and are not clauses, actions or amounts."""
    others = 0
    for item in items:
        text = words.spelt_out(words.lowered(item.text))
        first, second, *_ = [*text.split(), "", ""]
        is_clause = bare(first) in ("you", "your", "they", "it", "there") and clause_of(text) is not None
        is_action = VerbForm.BASE in words.verb_forms(first) and (second in words.DETERMINERS or first in ("be", "get"))
        others += is_clause or is_action or first[:1] in "$£€"
    return others < len(items) / 2


def ban(context: Context, text: str, given: Condition | None) -> list[Provision]:
    if (found := matched(_BAN, text)) is None:
        return []
    outcome = Outcome("this is allowed", Mood.PERMISSION, is_denied=True)
    return [context.ruling(outcome, all_of(given, Claim(f"this is about {found['what']}")))]


def required_for(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "A licence is required for anyone over 16"."""
    found = matched(_REQUIRED, text)
    if found is None or LIST in text or clause_of(found["what"]) or subjects.is_person(found["what"]):
        return []
    phrasing = context.phrasing(Joint.ANY)
    case = phrasing.member(found["case"]) if found["case"] else Claim(f"you want to {found['purpose']}")
    if found["exception"]:
        case = all_of(case, denial(phrasing.fragment(found["exception"])))
    outcome = Outcome(f"you need {found['what']}", Mood.DUTY, is_denied=bool(found["denial"]))
    return [context.ruling(outcome, all_of(given, case))]


def kind(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "Pregnant women are eligible", where the subject is the condition."""
    clause = clause_of(text)
    if (
        clause is None
        or LIST in text
        or subjects.is_reader(clause.subject)
        or not subjects.sets_condition(clause.subject)
    ):
        return []
    outcome, is_person = context.outcome(text), subjects.is_person(clause.subject)
    is_described = len(clause.subject.split()) > 3 and (
        clause.verb in words.AUXILIARIES or _GETS.match(clause.predicate)
    )
    if outcome.mood is Mood.FACT and not outcome.is_denied and not (is_person and (is_described or outcome.hedge)):
        return []
    return context.concluding(text, given)


def denial_with_proviso(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "You cannot apply until you have passed", and "You cannot enter without a ticket"."""
    if LIST in text or not re.search(r"(?i)\b(?:not|cannot)\b.* (?:until your?|without) ", words.masked(text)):
        return []
    return context.concluding(text, given) if clause_of(text) and context.outcome(text).is_denied else []


def beneficiary(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "X is paid to veterans who ...". That says whom it is for, and not that they all get it."""
    found = matched(_BENEFICIARY, text)
    if found is None or not subjects.is_person(found["who"]) or subjects.is_reader(found["who"]):
        return []
    if STILL_LOGICAL.search(words.masked(text)) or _BANNED.search(words.masked(found["what"])):
        return []
    clause = clause_of(text)
    name = clause.subject if clause and len(clause.subject) <= len(found["what"]) else found["what"]
    outcome = Outcome(f"you can get {name}", Mood.PERMISSION, further_words=text[: -len(found["who"])])
    who, purpose = found["who"], re.search(r"(?<=s) to (\w+) .*", found["who"])
    if purpose and " who " not in who and VerbForm.BASE in words.verb_forms(purpose[1]):
        wish = Claim(subjects.as_you(f"you want{purpose[0]}"))
        return [
            context.requirement(
                outcome, all_of(context.phrasing(Joint.UNSAID).member(who[: purpose.start()]), wish), given
            )
        ]
    return [context.requirement(outcome, context.phrasing(Joint.UNSAID).member(who), given)]
