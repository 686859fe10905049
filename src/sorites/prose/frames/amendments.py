"""Reads sentences that change the one before them, and lists that have only a title to say what they are."""

import re
from collections.abc import Callable

from sorites.prose import words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Claim, Condition, Joint, all_of, denial, with_joint
from sorites.prose.frames.context import ELIGIBLE, STILL_LOGICAL, Context
from sorites.prose.frames.descriptions import are_cases
from sorites.prose.frames.markers import IF, WHEN
from sorites.prose.layout import LIST_TITLE
from sorites.prose.outcomes import Mood, Outcome
from sorites.prose.phrasing import MUST, UnreadError
from sorites.prose.provisions import Force, Provision, excepted
from sorites.prose.words import LIST, matched

_EXCEPTION = re.compile(
    r"(?i)(?:(?:this|that|it|these|the above|the term)(?: rules?| right| section| requirement)?"
    r" (?:(?:(?:does|do|will) not|never) (?:apply|applies|extends?|includes?|covers?)|excludes?)"
    r"|nothing in this \w+ applies|the (?:only )?exceptions? (?:is|are)|an exception is made)"
    rf"(?: (?P<word>{IF}|{WHEN})| to| for)? (?P<rest>.+)"
)
_HOW_MANY = re.compile(
    r"(?i)(?:(?:only|just|at least|any) one|all|you (?:must|need to) meet all|you only need to meet(?= one))"
    r"(?: one)?(?: of (?:these|them|the above)(?: \w+)?)?"
    r"(?: (?:needs? to|must|ha(?:s|ve) to) (?:apply|be met|be true))?(?: to you)?"
)
_MUST_BE_TRUE = re.compile(
    rf"(?i)(?P<quantity>(?:(?:at least )?\w+ (?:or more )?(?:of )?)?(?:these|the following))(?: \w+)?"
    rf" (?:must|needs? to|ha(?:s|ve) to)(?: also)? (?:be true|be met|apply)(?: for you)? {LIST}"
)
_POINTS_ON = re.compile(r"(?i)you meet (?:\w+ ){0,3}(?:these|following|below|listed)\b.*")
_GOES_ON = re.compile(r"(?P<word>and|unless)(?: if)? (?P<rest>your? .+)")
_DENYING = re.compile(r"(?i)not\b|ineligible|exclu")


def amendment(context: Context, text: str, given: Condition | None) -> list[Provision]:
    if context.earlier and context.earlier[0].passage.items and (rest := _after_list(context)):
        return rest
    if found := matched(_EXCEPTION, text):
        phrasing = context.phrasing(Joint.ANY)
        if found["rest"] == LIST:
            return _excepting(context, _listed(context, Joint.ANY))
        return _excepting(context, (phrasing.condition if found["word"] else phrasing.member)(found["rest"]))
    if _HOW_MANY.fullmatch(text) and context.earlier:
        joint = Joint.ANY if "one" in text.lower().split() else Joint.ALL
        return _amended(context, lambda one: with_joint(one.condition, joint))
    if re.fullmatch(rf"(?i)exceptions? {LIST}", text) and context.earlier:
        return _excepting(context, _listed(context, Joint.ANY))
    if found := matched(_MUST_BE_TRUE, text):
        return _spelling_out(context, context.phrasing(Joint.UNSAID).condition(f"{found['quantity']} {LIST}"))
    if text.endswith(LIST) and LIST_TITLE.fullmatch(title := text.removesuffix(LIST).strip()):
        return _titled(context, title)
    return []


def _after_list(context: Context) -> list[Provision]:
    """Reads the end of a sentence that goes on below its list, such as "and you live in Wales"."""
    found = matched(_GOES_ON, words.spelt_out(context.passage.text).rstrip("."))
    if found is None or context.passage.items or STILL_LOGICAL.search(words.masked(found["rest"])):
        return []
    if clause_of(found["rest"]) is None or re.search(rf"\b(?:{MUST}|will|can|may)\b", found["rest"]):
        return []
    further = context.phrasing(Joint.ALL).condition(found["rest"])
    if found["word"] == "unless":
        return _excepting(context, further)
    return _amended(context, lambda one: all_of(one.condition, further))


def _amended(context: Context, change: Callable[[Provision], Condition]) -> list[Provision]:
    context.amends = True
    return [
        one._replace(condition=change(one), limited_by=(*one.limited_by, context.passage)) for one in context.earlier
    ]


def _excepting(context: Context, exception: Condition) -> list[Provision]:
    if context.earlier:
        return _amended(context, lambda one: excepted(one, exception).condition)
    before = words.spelt_out(context.before)
    if clause_of(before) is None or STILL_LOGICAL.search(before) or not before.endswith("."):
        raise UnreadError("it is an exception, and the rule that it limits is not read")
    # The sentence before sets no condition, so this one alone says when it holds.
    return [context.ruling(context.outcome(before), denial(exception))]


def _spelling_out(context: Context, listed: Condition) -> list[Provision]:
    """Reads "All of these must be true", which may be what the sentence before means by "these requirements"."""
    earlier = [one for one in context.earlier if one.force is not Force.BAR and not one.is_implied]
    if len(earlier) != 1 or len(context.earlier) != 1:
        return [context.requirement(ELIGIBLE, listed, None)]
    condition = earlier[0].condition
    if isinstance(condition, Claim) and _POINTS_ON.fullmatch(condition.text):
        return _amended(context, lambda _: listed)
    if re.match(r"(?i)and\b", context.passage.text):
        return _amended(context, lambda one: all_of(one.condition, listed))
    return [context.requirement(ELIGIBLE, listed, None)]


def _titled(context: Context, title: str) -> list[Provision]:
    if re.match(r"(?i)exception", title):
        raise UnreadError("it lists exceptions, and the rule that they limit is not read")
    if _DENYING.search(title):
        return [context.ruling(Outcome(ELIGIBLE.text, Mood.PERMISSION, is_denied=True), _listed(context, Joint.ANY))]
    if re.search(r"(?i)requirement|criteria|conditions", title):
        return [context.requirement(ELIGIBLE, context.phrasing(Joint.ALL).obligation("", LIST), None)]
    return [context.ruling(ELIGIBLE, _listed(context, Joint.UNSAID))]


def _listed(context: Context, usual: Joint) -> Condition:
    phrasing = context.phrasing(usual)
    return phrasing.cases() if usual is Joint.ANY and are_cases(context.passage.items) else phrasing.condition(LIST)
