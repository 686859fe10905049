"""Reads sentences with no "if" or "must", whose conditions are the kinds of people or things that they name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of, denial
from sorites.prose.frames.context import STILL_LOGICAL, Context, is_imperative, is_third_party
from sorites.prose.layout import Passage
from sorites.prose.outcomes import Mood, Outcome, hedge_in, outcome_of
from sorites.prose.phrasing import MUST, UnreadError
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
_LEADS_TO_CASES = re.compile(
    r"(?i),? (?:including|such as|for example|but is not limited to|(?:any of )?(?:the following|these)[\w ]*)$"
)
_BAN = re.compile(r"(?i)there is a ban on (?P<what>[^\u2630]+)")
_REQUIRED = re.compile(
    r"(?i)(?P<what>.+?) (?:is|are) (?P<denial>not )?(?:required|needed) (?:for (?P<case>.+?)|to (?P<purpose>.+?))"
    r"(?:,? except (?:for )?(?P<exception>.+))?"
)
_DEFINITION = re.compile(
    r"(?i)(?P<term>an? [^,]+?)(?:, [^,]+,)? (?:is|means) (?:defined as )?"
    r"(?P<who>(?:someone|anyone|(?:an?|any) \w+) who .+)"
)
# The words after which a sentence names those whom something is for.
_BEFORE_BENEFICIARY = re.compile(
    r"(?i) (?:to|for|by|from|(?:helps?|assists?|supports?|serves?|covers?|allows?|enables?|benefits?)) (?=\w)"
)
_PURPOSE = re.compile(
    r"(?i)(?P<what>.+?\b(?:provides?|offers?|pays|helps?|covers?|be used)\b.*?) (?P<use>(?:for|to) .+)"
)
_OFFERS = re.compile(
    r"(?i)\b(?:paid|pays?|grant|availab|giv|open|offer|award|payable|limited|restricted|provid|design|intend|help|assist"
    r"|support|serv|cover|allow|enabl|program|scheme|benefit|payment|loan|accept|made|appl|used|issue|reserved"
    r"|(?:is|are) for)\w*"
)
_AMOUNT = re.compile(r" of (?:no more than |up to |at least )?[$£€].*")  # of the payment, and not of whoever gets it
_GIVES = re.compile(r"(?i)\b(?:provide|offer|pay|give|award|issue)s? (?!for\b|to\b)(?P<thing>.+?)(?: (?:to|for))?$")
_SCHEME = re.compile(r"(?i)program|loan|grant|fund|scheme|benefit|insurance|allowance|credit|payment|hous")
_ONLY = re.compile(r"(?i)\b(?:only|solely|exclusively|limited|restricted|reserved)\b")
_BANNED = re.compile(r"(?i)\b(?:banned|prohibited|restricted|ineligible|excluded|forbidden|not|no|cannot)\b")
_NO_OFFER = re.compile(r"(?i)\b(?:nor|waived|exempt|excused|required|charged|\w+, and (?:to|for))\b")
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
    if last in {*words.AUXILIARIES, "also", *words.RELATIVES, "you", "to", "either", "and", "or", "but"}:
        return None  # The items finish the conclusion, and do not say when it holds.
    is_open = last in words.PREPOSITIONS or last == "using"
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
        or is_imperative(text)
        or re.match(r"(?:may|can) (?:\w+ )?be used (?:for|to) ", clause.predicate)  # The use is the condition.
        or is_third_party(clause)
        or subjects.is_reader(clause.subject)
        or not subjects.sets_condition(clause.subject)
    ):
        return []
    outcome, is_person = context.outcome(text), subjects.is_person(clause.subject)
    is_described = len(clause.subject.split()) > 3 and (
        clause.verb in words.AUXILIARIES or _GETS.match(clause.predicate)
    )
    is_limited = re.search(r" (?:who|that|which|whose) ", clause.subject) and clause.verb in words.AUXILIARIES
    is_ruling = outcome.is_denied or is_limited or (is_person and (is_described or outcome.hedge))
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


def beneficiary(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "X is paid to veterans who ...". That says whom it is for, and not that they all get it."""
    clause, blank = clause_of(text), words.masked(text)
    if _NO_OFFER.search(blank):
        return []
    if STILL_LOGICAL.search(blank) or (clause and clause.subject in ("you", "there")) or is_imperative(text):
        return []
    for joint in _BEFORE_BENEFICIARY.finditer(blank):
        what, who = text[: joint.end()].strip(), _AMOUNT.sub("", text[joint.end() :])
        if _OFFERS.search(what) and _names_people(who):
            return [_offer(context, what, _beneficiaries(context, who), given)]
    found = matched(_PURPOSE, text)
    if found is None or LIST in text or not re.search(r"(?i)program|loan|grant|fund|scheme", found["what"]):
        return []
    if clause and re.match(r"\w+ that ", clause.predicate):
        return []  # The offer is not what the sentence is about, as in "The scheme accepts that rent can help to ...".
    word, _, use = found["use"].partition(" ")
    is_action = word == "to" and VerbForm.BASE in words.verb_forms(use.partition(" ")[0])
    return [_offer(context, found["what"], Claim(f"you want to {use}" if is_action else f"this is about {use}"), given)]


def _names_people(phrase: str) -> bool:
    """Returns whether a phrase starts by naming a kind of person, with more to tell them by than "people" has."""
    first = bare(phrase.partition(" ")[0])
    if first in words.PRONOUNS or first in ("your", "our", "their", "us") or subjects.is_reader(phrase):
        return False
    is_action = VerbForm.BASE in words.verb_forms(first) and not subjects.is_person(first)
    return (
        not is_action
        and subjects.has_person_as_head(phrase)
        and (subjects.is_generic(phrase) or " who" in phrase or first == "certain")
    )


def _beneficiaries(context: Context, who: str) -> Condition:
    phrasing = context.phrasing(Joint.UNSAID)
    action = subjects.action_after(who)
    if action is None or LIST in who:
        return phrasing.member(who)
    return all_of(
        phrasing.member(who[: -len(action)].removesuffix(" to ")), Claim(subjects.as_you(f"you want to {action}"))
    )


def _offer(context: Context, what: str, condition: Condition, given: Condition | None) -> Provision:
    clause = clause_of(what)
    name = clause.subject if clause else what.rpartition(" ")[0]
    if clause and not _SCHEME.search(name) and (gives := _GIVES.search(clause.predicate)):
        name = gives["thing"]  # The subject is whoever gives it.
    outcome = Outcome(f"you can get {name}", Mood.PERMISSION, further_words=what)
    if _BANNED.search(words.masked(what).replace("restricted to", "")):
        if clause is None or not outcome_of(what).is_denied or outcome_of(what).mood is Mood.DUTY:
            raise UnreadError("it is unclear what it denies, and to whom")
        return context.ruling(replace(outcome, is_denied=True), all_of(given, condition))
    requirement = context.requirement(outcome, condition, given)
    # Without an "only", the text does not say that no one else gets it. A "no" then quotes the verb as its hedge.
    verb = None if _ONLY.search(what) else _OFFERS.search(clause.predicate if clause else what)
    return requirement._replace(outcome=replace(outcome, hedge=hedge_in(what) or verb[0])) if verb else requirement
