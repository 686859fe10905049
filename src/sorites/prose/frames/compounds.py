"""Reads sentences that hold a simpler one and something more: a second rule, an exception, or "so are"."""

import re
from collections.abc import Callable, Sequence

from sorites.prose import subjects, words
from sorites.prose.clauses import clause_of
from sorites.prose.conditions import Joint, all_of, any_of
from sorites.prose.frames import markers
from sorites.prose.frames.context import STILL_LOGICAL, Context, is_imperative
from sorites.prose.outcomes import outcome_of
from sorites.prose.phrasing import MUST, UnreadError
from sorites.prose.provisions import Force, Provision, excepted
from sorites.prose.words import LIST, matched

_HELPER = r"(?:is|are|do|does|can|may|must|will)"
_ECHO = re.compile(
    rf"(?i)(?:(?P<main>.+?), (?:as|and so|and neither|nor) {_HELPER}"
    rf"|(?:so|neither|nor) {_HELPER}|the same (?:goes for|applies to|is true (?:of|for))) (?P<who>[^\u2630]+)"
)
_TWO_CASES = re.compile(r"(?i)(?P<first>if [^\u2630]+?)(?:,? (?:and|but|while)|;) (?P<second>if [^\u2630]+)")
_NEITHER = re.compile(r"(?i)neither (?P<first>.+?) nor (?P<rest>[^\u2630]+)")
_EXCEPT = re.compile(
    r"(?i)(?P<main>[^\u2630]+?)(?:,? (?:except|apart from)|, (?:other than|excluding|but not))(?: for| to)?"
    r" (?!(?:if|when|where|that|as)\b)(?P<what>[^\u2630]+)"
)
_BETWEEN_RULES = re.compile(
    rf"; (?!and |or |but )(?:(?=your? )|(?!.*\b{MUST} ))"
    rf"|,? and (?=(?:you|your|at least one|one|all|the (?:applicant|borrower|claimant))\b(?: [\w'-]+){{0,4}} {MUST} )"
)

Reader = Callable[[str], list[Provision]]


def compound(context: Context, text: str, read: Reader) -> list[Provision]:
    """`read` gives the provisions of a simple sentence."""
    frames = (_two_cases, _two_rules, _echo, _neither, _with_exception)
    return next(filter(None, (frame(context, text, read) for frame in frames)), [])


def _two_cases(context: Context, text: str, read: Reader) -> list[Provision]:
    """Reads "If you rent, you must file A, and if you own, you must file B"."""
    found = matched(_TWO_CASES, text)
    cases = [found["first"], found["second"]] if found else []
    if not cases or not all(markers.leading(case[3:], is_imperative) for case in cases):
        return []
    first, second = map(read, cases)
    if not first or not second:
        raise UnreadError("it has two rules in one")
    return [*first, *second]


def _two_rules(context: Context, text: str, read: Reader) -> list[Provision]:
    """Reads "You must be 18, and your home must be let". An "if" in the first part might govern both."""
    joint = _BETWEEN_RULES.search(words.masked(text))
    if joint is None:
        return []
    first, second = text[: joint.start()], text[joint.end() :]
    if LIST in first or clause_of(first) is None or STILL_LOGICAL.search(words.masked(first)):
        return []
    if joint[0] == "; " and clause_of(second) is None:
        return []
    earlier = read(first)
    later = earlier and (_two_rules(context, second, read) or read(second))
    if not later:
        return []
    # "To get X, you must A and you must B" has the one purpose for both.
    shared = earlier[0].outcome if earlier[0].force is Force.REQUIREMENT and not earlier[0].is_scope else None
    required = [one for one in later if one.force is Force.REQUIREMENT]
    if joint[0] != "; " and shared and required:
        later = [one._replace(outcome=shared, is_implied=False) for one in required]
    return [*earlier, *later]


def _echo(context: Context, text: str, read: Reader) -> list[Provision]:
    """Reads "Ferries are exempt, as are lifeboats", and "So are lifeboats" after the first half of it."""
    if (found := matched(_ECHO, text)) is None:
        return []
    if re.search(r"\bbe\b", found["who"]):
        raise UnreadError("it has two rules in one")
    said = read(found["main"]) if found["main"] else list(context.earlier)
    if not _are_rulings(said) or STILL_LOGICAL.search(
        words.masked(f"{found['main'] or context.before} {found['who']}")
    ):
        raise UnreadError("it is unclear what it says of the second kind that it names")
    member = context.phrasing(Joint.ANY).member(found["who"])
    echoes = [one._replace(condition=member, passage=context.passage, limited_by=()) for one in said]
    return [*said, *echoes] if found["main"] else echoes


def _are_rulings(provisions: Sequence[Provision]) -> bool:
    return bool(provisions) and all(one.force is not Force.REQUIREMENT for one in provisions)


def _neither(context: Context, text: str, read: Reader) -> list[Provision]:
    """Reads "Neither visitors nor companies may claim"."""
    if (found := matched(_NEITHER, text)) is None:
        return []
    clause = clause_of(found["rest"])
    if clause is None or subjects.is_reader(found["first"]) or markers.trailing(clause.predicate):
        raise UnreadError("it is unclear what its 'neither' denies")
    outcome = context.outcome(f"you {subjects.for_you(clause.predicate)}")
    if outcome.is_denied:
        raise UnreadError("it is unclear what its 'neither' denies")
    members = map(context.phrasing(Joint.ANY).member, (found["first"], clause.subject))
    return [Provision(Force.BAR, outcome, any_of(*members), context.passage)]


def _with_exception(context: Context, text: str, read: Reader) -> list[Provision]:
    """Reads "Large employers must register, apart from schools". After an "if", it may limit only the condition."""
    found = matched(_EXCEPT, text)
    if found is None or STILL_LOGICAL.search(words.masked(found["main"])) or clause_of(found["main"]) is None:
        return []
    clause = clause_of(found["what"])
    if clause and clause.verb in words.AUXILIARIES:
        return []
    exception = context.phrasing(Joint.ANY).fragment(found["what"])
    provisions = read(found["main"])
    if not provisions and markers.is_rule_like(found["main"]):
        provisions = [context.ruling(outcome_of(found["main"]), all_of())]
    return [excepted(one, exception) for one in provisions]
