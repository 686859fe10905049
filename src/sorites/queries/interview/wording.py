"""Words each need as a question, and reads the replies."""

import re
from enum import StrEnum

from sorites.compile.questions import Query
from sorites.english import interrogatives
from sorites.english.figure_phrases import BIRTH
from sorites.english.lexicon import quantities
from sorites.english.phrases import Slot
from sorites.english.trouble import TroubleError
from sorites.errors import SoritesError
from sorites.explain.doubts import is_today
from sorites.logic import ANY, Compare, Positive, Quoted, Term, Value, Variable, renamed
from sorites.prose.clauses import as_question
from sorites.queries.interview.needs import Claim, Figure, Need

DO_NOT_KNOW = "don't know"

_YES = frozenset({"y", "yes", "true", "yeah", "yep"})
_NO = frozenset({"n", "no", "false", "nope"})
_UNSURE = frozenset(
    {DO_NOT_KNOW, "dont know", "do not know", "i don't know", "unknown", "not sure", "unsure", "dk", "skip"}
)
_NUMBER = re.compile(r"-?\d[\d,]*(?:\.\d+)?")
_TIMES = (quantities.DATE, quantities.CLOCK)
_LONGEST_FIGURE = 60  # characters


class ReplyKind(StrEnum):
    YES_OR_NO = "yes_or_no"
    FIGURE = "figure"
    DATE = "date"


class ReplyError(SoritesError):
    """A reply does not fit its question."""


def question_for(need: Need, query: Query) -> str:
    writer = query.writer
    if isinstance(need, Figure):
        return "What is today's date?" if is_today(need.pattern) else interrogatives.for_figure(need.pattern, writer)
    if isinstance(need, Claim):
        predicate = need.literal.predicate
        return (
            as_question(predicate.text)
            if isinstance(predicate, Quoted)
            else interrogatives.yes_or_no(need.literal, writer)
        )
    things = list(dict.fromkeys(one for item in need.body for one in item.literal.variables))
    first, *others = need.body
    if not others and isinstance(first, Positive) and first.literal.args[0] not in things:
        return interrogatives.yes_or_no(first.literal.pattern({}), writer)
    names: dict[Term, Term] = {things[0]: Variable("it")} if len(things) == 1 else {}
    conditions = " and ".join(map(writer.condition, renamed(need.body, names)))
    what = "anyone or anything" if names else f"any {' and '.join(one.name for one in things)}"
    return f"Is there {what} such that {conditions}?"


def kind_of(need: Need, query: Query) -> ReplyKind:
    if not isinstance(need, Figure):
        return ReplyKind.YES_OR_NO
    phrase, example = query.vocabulary.phrase(need.pattern.predicate), example_of(need, query)
    if example is not None:
        return ReplyKind.DATE if example.dimension == quantities.DATE else ReplyKind.FIGURE
    is_timed = any(isinstance(piece, Slot) and piece.timed for piece in phrase.pieces)
    is_date = is_today(need.pattern) or phrase in BIRTH or (phrase.part is not None and "date" in phrase.part.key)
    return ReplyKind.DATE if is_timed or is_date else ReplyKind.FIGURE


def is_unsure(reply: str) -> bool:
    return _plain(reply) in _UNSURE


def truth_of(reply: str) -> bool:
    if _plain(reply) not in _YES | _NO:
        raise ReplyError(f"it takes yes, no or {DO_NOT_KNOW}")
    return _plain(reply) in _YES


def statement_of(need: Figure, reply: str, query: Query) -> str:
    """Returns the sentence that gives the figure. A bare number is taken in the unit that the rules use."""
    text, example = reply.strip().rstrip("."), example_of(need, query)
    if example is not None and _NUMBER.fullmatch(text) and (bare := quantities.amount_at(text, 0)):
        text = quantities.like(bare, example).text if example.dimension not in _TIMES else text
    is_date = kind_of(need, query) is ReplyKind.DATE
    try:
        value = quantities.date_at(text, 0) or quantities.time_at(text, 0) or quantities.amount_at(text, 0)
    except TroubleError as trouble:
        raise ReplyError(f"{trouble.reason}. {trouble.rewrite}") from None
    is_whole = value is not None and re.fullmatch(r"(?: [a-z]+){0,3}", text[len(value.text) :]) is not None
    if value is None or not is_whole or len(text) > _LONGEST_FIGURE or is_date != (value.dimension == quantities.DATE):
        wanted = "a date, such as 3 April 2031," if is_date else f"a figure, such as {example.text if example else 12},"
        raise ReplyError(f"it takes {wanted} or {DO_NOT_KNOW}")
    phrase = query.vocabulary.phrase(need.pattern.predicate)
    counted = next((piece.counted for piece in phrase.pieces if isinstance(piece, Slot)), "")
    value = value._replace(text=f"{text} {counted}s" if counted and _NUMBER.fullmatch(text) else text)
    return query.writer.sentence(need.pattern.at(tuple(value if term == ANY else term for term in need.pattern.args)))


def _plain(reply: str) -> str:
    return reply.strip().rstrip(".!").lower().replace("’", "'")


def example_of(need: Figure, query: Query) -> Value | None:
    """Returns a value that the rules compare the figure with, if they have one."""
    for spellings in query.vocabulary.spellings.values():
        if spellings[0].bounds and spellings[0].frame.key == need.pattern.predicate:
            return spellings[0].bounds[0].limits[0].value
    for rule in query.compiled.theory.written:
        own = {term for one in rule.positive if one.predicate == need.pattern.predicate for term in one.args}
        for item in rule.body:
            if isinstance(item, Compare) and item.left in own and isinstance(item.right, Value):
                return item.right
    return None
