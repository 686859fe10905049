"""Reads what a sentence concludes, or what a question asks: the claim, its hedge, and whether it is denied."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from sorites.prose import words
from sorites.prose.clauses import clause_of
from sorites.prose.words import matched

_HEDGE = re.compile(
    r"(?i)\b(?:(?:may|might|could)(?: also| still)?(?: not)? be (?:able to|eligible|entitled)|usually|normally"
    r"|generally|typically|ordinarily|sometimes|probably|in (?:most|some) (?:cases|situations|circumstances)"
    r"|(?:un)?likely|might|could|may)\b"
)
_DUTY = re.compile(
    r"(?i)\b(?:must|shall|should|(?<!your )need(?:s|ed)?|ha(?:ve|s) to|required|obliged"
    r"|compulsory|mandatory|liable|taxable|owe|is due|be charged)\b"
)
_PERMISSION = re.compile(
    r"(?i)\b(?:can|cannot|able to|eligible|entitled|qualify|qualifies|allowed|permitted|right to|may|could)\b"
)
_IS = r"(?:is|are|(?:will|may|might|could) be|stays?|remains?)(?: (?:also|usually|normally|generally|still))?"
_FORBIDDEN = re.compile(
    rf"(?i)(?P<subject>.+?) {_IS} (?:banned|barred|prohibited|disqualified|excluded)"
    r"(?: from (?:(?P<verb>\w+ing)\b)?(?P<rest>.*))?"
)
_EXEMPT = re.compile(rf"(?i)(?P<subject>.+?) {_IS} (?P<denial>not )?(?:exempt(?:ed)?|excused)(?: from (?P<rest>.+))?")
# To ignore a thing is not to count it, and to be tax free is to owe no tax.
_AS_DENIALS = {
    r"^(.+?) (?:is|are|will be) (?:(tax|duty|VAT)[- ]free|free (?:of|from) (tax|duty|VAT))\b": (
        r"you will not need to pay \2\3 on \1"
    ),
    r"^you should leave (.*?)\b(?:off|out)\b": r"you will not need to include \1in",
    r"^(we|it|the \w+) (?:will )?(?:leaves? out|ignores?|disregards?|excludes?) ": r"\1 will not count ",
    r" (?:is|are|will be) (?:ignored|disregarded|left out)\b": " will not count",
}
_NEGATIVE_WORDS = {
    r"\b(?:in|un)(eligible|able|likely)\b": r"\1",
    r"\b(can)not\b": r"\1",
    r"\bdoes not have\b": "has",
    r"\bdoes not need\b": "needs",
    r"\b(?:do|does) not ": "",
    r" (?:not|never|no longer)\b": "",
    r"^none of ": "any of ",
    r"^(?:nobody|no one) ": "someone ",
    r"^nothing ": "something ",
    r"^no (?:person|one) (?:shall|may|can)\b": "you can",
    r"\bno(?= \w)": "any",
}
# These say that something is granted, and not what.
_GENERAL = words.content(
    "eligible eligibility entitled qualify apply claim get receive obtain benefit program programme scheme payment"
    " allowed permitted need required requirement criteria considered meet make want right suitable overview"
    " general exception help currently possible go know anything way"
    " exclusion restriction rule condition how cannot available payable one subject automatically application longer"
)
_ENDINGS = words.content("stop end lose forfeit cancel withdraw suspend")  # which a question may put for one another
_SETBACKS = words.content(
    "lose forfeit stop cancel withdraw suspend refuse reject deny decline waive repay end reduce affect fined penalty"
    " appeal prosecute"
)


class Mood(Enum):
    PERMISSION = auto()
    DUTY = auto()
    FACT = auto()


@dataclass(frozen=True)
class Outcome:
    """A conclusion in the affirmative, with any hedge still in its words."""

    text: str
    mood: Mood
    is_denied: bool = False
    hedge: str = ""
    further_words: str = ""  # what else says what it is about

    @cached_property
    def topic(self) -> frozenset[str]:
        return topic_of(f"{self.text} {self.further_words}")

    @cached_property
    def core(self) -> frozenset[str]:
        """What its own words name."""
        return topic_of(self.text)

    @cached_property
    def action(self) -> frozenset[str]:
        """What a question must have to be about this. A duty or a setback is not told by its object alone."""
        setbacks = self.topic & _SETBACKS
        if setbacks or self.mood is not Mood.DUTY:
            return setbacks
        return topic_of(
            re.split(r"(?i)\b(?:must|shall|should|needs? to|ha(?:ve|s) to|need)\b", self.text)[-1]
            .strip()
            .partition(" ")[0]
        )


def topic_of(text: str) -> frozenset[str]:
    stems = words.content(text.replace("be paid", "get")) - _GENERAL
    return stems if _ENDINGS.isdisjoint(stems) else stems - _ENDINGS | words.content("stop")


def hedge_in(text: str) -> str:
    found = _HEDGE.search(words.masked(text))
    return found[0].lower() if found and found[0] != "May" else ""


def outcome_of(text: str) -> Outcome:
    """Only the first few words after the subject decide its mood, and whether it is denied."""
    text = words.lowered(text.strip(" ,;:."))
    text = re.sub(r"(?i)^there is no (?:need|requirement) to ", "you do not need to ", text)
    text = re.sub(r"(?i)^it is (?:unlawful|illegal|an offen[cs]e) to ", "you cannot ", text)
    text = re.sub(r"(?i)^(no [\w -]+?) (?:shall|must)\b", r"\1 can", text)
    text = re.sub(r"(?i)^no (.+?) need be ", r"\1 will not need to be ", text)
    for wording, denial in _AS_DENIALS.items():
        text = re.sub(wording, denial, text, count=1)
    if (found := matched(_FORBIDDEN, text)) is not None:
        verb = words.verb_lemma(found["verb"]) if found["verb"] else "get" if found["rest"] else "qualify"
        is_duty = re.search(r"requirement|obligation|duty", found["rest"]) is not None
        allowed = f"{found['subject']} {'must do this' if is_duty else f'can {verb} ' + found['rest']}".strip()
        return Outcome(allowed, Mood.DUTY if is_duty else Mood.PERMISSION, is_denied=True, hedge=hedge_in(text))
    if (found := matched(_EXEMPT, text)) is not None:
        duty = f"{found['subject']} must {'be subject to ' + found['rest'] if found['rest'] else 'do this'}"
        return Outcome(duty, Mood.DUTY, is_denied=not found["denial"], hedge=hedge_in(text))
    clause = clause_of(text)
    subject, predicate = clause or ("", text)
    tokens = words.tokens(predicate)
    verbs, rest = " ".join([subject, *tokens[:3]]).strip(), tokens[3:]
    if re.search(r"\b(?:must|shall|may|should) not\b", verbs):
        verbs = re.sub(r"\b(?:must|shall|should) not\b", "cannot", verbs)
    is_denied = False
    for negative, positive in _NEGATIVE_WORDS.items():
        start = 0 if negative.startswith(("^", r"\bno(")) else len(subject)
        head, count = re.subn(negative, positive, verbs[start:], count=1)
        if count:
            verbs, is_denied = verbs[:start] + head, True
            break
    said, mood = verbs[len(subject) :], Mood.FACT
    if _DUTY.search(f"{said} to" if rest[:1] == ["to"] else said):
        mood = Mood.DUTY
    elif _PERMISSION.search(" ".join([said, *rest[:2]])):
        mood = Mood.PERMISSION
    hedge = hedge_in(" ".join([subject, *tokens[:6]]))
    return Outcome(" ".join([verbs, *rest]), mood, is_denied, hedge)
