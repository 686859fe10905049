"""Reads sentences that say whom or what something is for, such as "The grant is paid to carers"."""

import re
from dataclasses import replace

from sorites.english.lexicon.inflection import VerbForm
from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of
from sorites.prose.frames.context import ELIGIBLE, STILL_LOGICAL, Context, is_imperative
from sorites.prose.frames.descriptions import BANNED
from sorites.prose.outcomes import Mood, Outcome, hedge_in, outcome_of
from sorites.prose.phrasing import UnreadError
from sorites.prose.provisions import Provision
from sorites.prose.words import LIST, bare, matched

# The words after which a sentence names those whom something is for.
_BEFORE_BENEFICIARY = re.compile(
    r"(?i)(?<!\bthe)(?<!\ba)(?<!\bthis) (?:to|for|by|from|aimed at|helps?|assists?|supports?|serves?|covers?|allows?"
    r"|enables?|benefits?|reaches|targets?)(?= \w)(?! to | for )"
)
_PURPOSE = re.compile(
    r"(?i)(?P<what>.+?\b(?:provides?|offers?|pays|helps?|covers?|be used)\b.*?) (?P<use>(?:for|to) .+)"
)
_OFFERS = re.compile(
    r"(?i)\b(?:paid|pays?|grant|availab|giv|open|offer|award|payable|limited|restricted|provid|design|intend|help|assist"
    r"|support|serv|cover|allow|enabl|program|scheme|benefit|payment|loan|accept|made|appl|used|issue|reserved"
    r"|meant|aim|owed|lend|reach|target|financ|(?:is|are) (?:only )?for)\w*"
)
_AMOUNT = re.compile(r" of (?:no more than |up to |at least )?[$£€].*")  # of the payment, and not of whoever gets it
_GIVES = re.compile(r"(?i)\b(?:provide|offer|pay|give|award|issue)s? (?!for\b|to\b)(?P<thing>.+?)(?: (?:to|for))?$")
_SCHEME = re.compile(r"(?i)program|loan|grant|fund|scheme|benefit|insurance|allowance|credit|payment|hous")
_ONLY = re.compile(r"(?i)\b(?:only|solely|exclusively|limited|restricted|reserved)\b")
_NO_OFFER = re.compile(
    r"(?i)\b(?:nor|waived|exempt|excused|required|charged|compulsory|skipped|drop|remove|so the|\w+, and (?:to|for))\b"
)
_COVERS = re.compile(
    r"(?i)(?P<what>.+?) (?P<verb>(?:(?:does|do|will) not |may |can |will |also |usually )*"
    r"(?:covers?|pays? (?:for|towards?)|reimburses?)) (?P<things>[^\u2630]+)"
)
_ONLY_FOR = re.compile(
    r"(?i)(?P<before>.+?),? (?:only|limited(?= to)|restricted(?= to))"
    r" (?P<after>(?:[\w-]+ ){0,3}?)(?:for|to|on|from|by|among) (?P<case>[^\u2630]+)"
)
_AS = re.compile(
    r"(?i)(?P<main>you (?:can|may|could|might)\b(?: be \w+ \w+)? (?:get|claim|apply|qualify)\b(?: [\w-]+){0,4}?)"
    r" as (?P<who>(?:an?|the) [^\u2630]+)"
)
_MOSTLY_MODIFIERS = frozenset("state school farm service home low single part full older long".split())
# After these, whatever is named is whom the offer is for.
_SURELY_FOR = re.compile(
    r"(?i)\b(?:aimed at|(?:designed|intended|meant|reserved) for|(?:available|open|awarded|offered) to"
    r"|assists?|serves)$"
)
_ASKS_WHO = re.compile(r"(?i)who\b|eligib")


def beneficiary(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "X is paid to veterans who ...". That says whom it is for, and not that they all get it."""
    clause, blank = clause_of(text), words.masked(text)
    if _NO_OFFER.search(blank) or (clause is None and text.lower().startswith("to ")):
        return []
    if STILL_LOGICAL.search(blank) or (clause and clause.subject in ("you", "there")) or is_imperative(text):
        return []
    for joint in _BEFORE_BENEFICIARY.finditer(blank):
        what, who = text[: joint.end()].strip(), _AMOUNT.sub("", text[joint.end() + 1 :])
        if re.search(r"\bwho\b", what):
            break  # The rest describes people whom no such word has brought in.
        is_described = joint[0] in (" to", " for") and re.match(r"(?:[\w-]+,? ){1,6}who ", who) and clause
        is_agent = joint[0] == " by" and who.startswith("the ")  # It is "reviewed by the officer".
        if (_OFFERS.search(what) or is_described) and _names_people(who) and not is_agent:
            return [_offer(context, what, _beneficiaries(context, who), given)]
        if _SURELY_FOR.search(what) and clause and _names_a_kind(who):
            return [_offer(context, what, Claim(f"you are among {who}"), given)]
    found = matched(_PURPOSE, text)
    if found is None or LIST in text or not re.search(r"(?i)program|loan|grant|fund|scheme", found["what"]):
        return []
    if clause and re.match(r"\w+ that ", clause.predicate):
        return []  # The offer is not what the sentence is about, as in "The scheme accepts that rent can help to ...".
    word, _, use = found["use"].partition(" ")
    is_action = word == "to" and VerbForm.BASE in words.verb_forms(use.partition(" ")[0])
    return [_offer(context, found["what"], Claim(f"you want to {use}" if is_action else f"this is about {use}"), given)]


def _names_a_kind(phrase: str) -> bool:
    """Returns whether a phrase starts with a plural, such as "small breweries", and not with an action."""
    start = words.tokens(phrase)[:3]
    is_action = VerbForm.BASE in words.verb_forms(start[0]) or bare(start[0]) in words.DETERMINERS
    return LIST not in phrase and not is_action and any(map(words.is_plural, start))


def _names_people(phrase: str) -> bool:
    """Returns whether a phrase starts by naming a kind of person, with more to tell them by than "people" has."""
    first = bare(phrase.partition(" ")[0])
    if (
        first in words.PRONOUNS | words.PREPOSITIONS
        or first in ("your", "our", "their", "us")
        or subjects.is_reader(phrase)
    ):
        return False
    if first in ("a", "an") and len(phrase.split()) <= 2:
        return False  # "Visits to a doctor" are not for the doctor.
    second = bare([*phrase.split(), ""][1])
    may_be_verb = VerbForm.BASE in words.verb_forms(first) and not subjects.is_person(first)
    is_action = may_be_verb and (first not in _MOSTLY_MODIFIERS or second in words.DETERMINERS)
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
    outcome = Outcome(
        ELIGIBLE.text if name in ("we", "they") else f"you can get {name}", Mood.PERMISSION, further_words=what
    )
    if BANNED.search(words.masked(what).replace("restricted to", "")):
        if clause is None or not outcome_of(what).is_denied or outcome_of(what).mood is Mood.DUTY:
            raise UnreadError("it is unclear what it denies, and to whom")
        return context.ruling(replace(outcome, is_denied=True), all_of(given, condition))
    requirement = context.requirement(outcome, condition, given)._replace(is_scope=True)
    if _ONLY.search(what):
        return requirement
    # Without an "only", the text does not say that no one else gets it. A "no" then quotes the verb as its hedge.
    verb = _OFFERS.search(clause.predicate if clause else what)
    return requirement._replace(outcome=replace(outcome, hedge=hedge_in(what) or (verb[0] if verb else "for")))


def coverage(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "The plan covers ramps and rails", and "It will not pay for repairs"."""
    found = matched(_COVERS, text)
    if found is None or STILL_LOGICAL.search(words.masked(text)) or re.search(r"\b(?:only|when|where)\b", text):
        return []
    if (
        clause_of(found["what"])
        or subjects.is_person(found["what"])
        or re.search(r"\b(?:to|that|which)$", found["what"])
    ):
        return []
    is_denied, about = "not" in found["verb"].split(), f"{found['what']} {found['verb']} {found['things']}"
    outcome = Outcome("this is covered", Mood.FACT, is_denied, hedge_in(found["verb"]), further_words=about)
    return [context.ruling(outcome, all_of(given, context.phrasing(Joint.ANY).member(found["things"])))]


def only_for(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "Black plates may only be shown on old cars"."""
    found = matched(_ONLY_FOR, text)
    if found is None or STILL_LOGICAL.search(words.masked(text)) or BANNED.search(found["before"]):
        return []
    main = f"{found['before']} {found['after']}".strip()
    if clause_of(f"{main} so") is None or re.search(r"\bonly\b", found["case"]):
        return []
    if outcome_of(f"{main} so").mood is Mood.DUTY or words.is_surely_verb(found["case"].split()[0]):
        return []  # "You only need to sign once" limits a duty, and names no case.
    outcome = replace(ELIGIBLE, further_words=main) if main.split()[-1] in words.COPULAS else outcome_of(main)
    case = context.phrasing(Joint.ANY).member(found["case"])
    return [context.requirement(outcome, case, given)._replace(is_scope=True)]


def in_capacity(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "You can claim as the child of a veteran"."""
    found = matched(_AS, text)
    if found is None or STILL_LOGICAL.search(words.masked(text)) or not subjects.has_person_as_head(found["who"]):
        return []
    return context.concluding(found["main"], all_of(given, context.phrasing(Joint.ANY).member(found["who"])))


def bare_description(context: Context, text: str, given: Condition | None) -> list[Provision]:
    """Reads "Anyone who keeps ten hives", as the whole answer to a title or a question such as "Who can claim?"."""
    asked = context.before or next((one.text for one in context.passage.headings[-1:]), "")
    if (
        not _ASKS_WHO.match(asked)
        or BANNED.search(words.spelt_out(asked))
        or clause_of(text)
        or not _names_people(text)
    ):
        return []
    outcome = replace(ELIGIBLE, further_words=asked)
    return [context.requirement(outcome, context.phrasing(Joint.UNSAID).member(text), given)._replace(is_scope=True)]
