"""Words each need as a question, and reads the replies."""

import re
from decimal import Decimal
from enum import StrEnum
from string import ascii_letters

from sorites.compile.questions import Query
from sorites.english import interrogatives
from sorites.english.figure_phrases import BIRTH
from sorites.english.lexicon import inflection, quantities
from sorites.english.phrases import Slot
from sorites.english.trouble import TroubleError
from sorites.errors import SoritesError
from sorites.explain.doubts import is_today
from sorites.logic import ANY, Compare, Literal, Quoted, Value
from sorites.logic.functions import Fold
from sorites.prose.clauses import as_question
from sorites.queries.interview.needs import Claim, Existence, Figure, Need
from sorites.queries.interview.totals import Total

DO_NOT_KNOW = "don't know"

_YES = frozenset({"y", "yes", "true", "yeah", "yep"})
_NO = frozenset({"n", "no", "false", "nope"})
_UNSURE = frozenset({DO_NOT_KNOW, "dont know", "do not know", "i don't know", "no idea", "dunno", "idk", "dk"})
_UNSURE |= {"unknown", "not sure", "unsure", "skip"}
_NO_FIGURE = frozenset({"no", "never", "n/a", "not applicable", "does not apply"})
_NUMBER = re.compile(r"-?\d[\d,]*(?:\.\d+)?")
_TIMES = (quantities.DATE, quantities.CLOCK)
_PERIODS = {unit[0] for unit in map(quantities.unit, ("years", "weeks")) if unit is not None}
_CURRENCIES = frozenset("$£€")
_OLDEST = 130  # years
_LONGEST_FIGURE = 60  # characters


class ReplyKind(StrEnum):
    YES_OR_NO = "yes_or_no"
    FIGURE = "figure"
    DATE = "date"


class ReplyError(SoritesError):
    """A reply does not fit its question."""


def question_for(need: Need, query: Query) -> str:
    writer = query.writer
    if isinstance(need, Existence):
        return interrogatives.for_existence(need.body, writer)
    if isinstance(need, Claim) and isinstance(need.literal.predicate, Quoted):
        return as_question(need.literal.predicate.text)
    if isinstance(need, Claim):
        return interrogatives.yes_or_no(need.literal, writer)
    if is_today(need.pattern):
        return "What is today's date?"
    example = example_of(need, query)
    is_period = example is not None and example.dimension in _PERIODS
    question = interrogatives.for_figure(need.pattern, writer, is_period)
    # A bare number is taken in the rule's unit, so the question shows that.
    unit = "" if example is None or example.dimension in _TIMES else " ".join(_NUMBER.sub("", example.text).split())
    is_shown = bool(re.fullmatch(r"[^\w]*[a-z][a-z ]*", unit)) and not question.startswith(("How old", "How many"))
    return f"{question[:-1]}, in {unit}?" if is_shown and example and example.text[0] not in ascii_letters else question


def kind_of(need: Need, query: Query) -> ReplyKind:
    if not isinstance(need, Figure):
        return ReplyKind.YES_OR_NO
    if isinstance(total := need.pattern.predicate, Total):
        return ReplyKind.DATE if total.of.notation.dimension == quantities.DATE else ReplyKind.FIGURE
    phrase, example = query.vocabulary.phrase(need.pattern.predicate), example_of(need, query)
    if example is not None:
        return ReplyKind.DATE if example.dimension == quantities.DATE else ReplyKind.FIGURE
    is_timed = any(isinstance(piece, Slot) and piece.timed for piece in phrase.pieces)
    is_date = is_today(need.pattern) or phrase in BIRTH or (phrase.part is not None and "date" in phrase.part.key)
    return ReplyKind.DATE if is_timed or is_date else ReplyKind.FIGURE


def is_unsure(reply: str) -> bool:
    return _plain(reply) in _UNSURE


def denies_figure(reply: str) -> bool:
    """Returns whether a reply says that there is no such figure, as "never" does of when someone joined."""
    return _plain(reply) in _NO_FIGURE


def truth_of(reply: str) -> bool:
    if _plain(reply) not in _YES | _NO:
        raise ReplyError(f"it takes yes, no or {DO_NOT_KNOW}")
    return _plain(reply) in _YES


def value_of(need: Figure, reply: str, query: Query) -> Value:
    """Returns the figure that a reply gives. Whatever it leaves out of its unit is taken from the rule."""
    text = re.sub(r"(?i) old$", "", reply.strip().rstrip("."))
    text = {"none": "0", "nothing": "0", "nil": "0"}.get(text.lower(), re.sub(r"(?i)^an? (?=[a-z]+$)", "1 ", text))
    text = re.sub(r"(?i)^(\d+(?:\.\d+)?)k$", lambda found: f"{Decimal(found[1]) * 1000:,.0f}", text)
    example, is_date = example_of(need, query), kind_of(need, query) is ReplyKind.DATE
    try:
        value = quantities.date_at(text, 0) or quantities.time_at(text, 0) or quantities.amount_at(text, 0)
    except TroubleError as trouble:
        raise ReplyError(f"{trouble.reason}. {trouble.rewrite}") from None
    counted = _counted(need, query)
    rest = text[len(value.text) :].strip() if value else ""
    is_whole = not rest or (bool(counted) and rest.lower() in (counted, inflection.pluralise(counted)))
    if value is None or not is_whole or len(text) > _LONGEST_FIGURE or is_date != (value.dimension == quantities.DATE):
        wanted = "a date, such as 3 April 2031," if is_date else f"a figure, such as {example.text if example else 12},"
        raise ReplyError(f"it takes {wanted} or {DO_NOT_KNOW}")
    question = question_for(need, query)
    if question.startswith("How old") and not value.dimension and not 0 <= value.amount <= _OLDEST:
        raise ReplyError("it takes an age in years")
    if question.startswith(("How many", "What is the number")) and (
        value.amount < 0 or (value.amount % 1 and not value.dimension)
    ):
        raise ReplyError("it takes a whole number")
    if example is None or example.dimension in _TIMES or value.dimension == example.dimension:
        return value
    if not value.dimension or example.dimension.startswith(f"{value.dimension} per"):
        digits = _NUMBER.search(value.text) if value.dimension else None
        bare = quantities.amount_at(digits[0] if digits else f"{value.decimal:,f}", 0)
        return quantities.like(bare, example) if bare else value
    return value


def in_rulebooks_money(value: Value, query: Query) -> list[Value]:
    """Returns a bare number as money, if the rules compare figures with sums in just one currency."""
    compared = (term for rule in query.compiled.theory.written for one in rule.comparisons for term in one.args)
    sums = {term.dimension: term for term in compared if isinstance(term, Value) and term.dimension in _CURRENCIES}
    return [quantities.like(value, one) for one in sums.values()] if len(sums) == 1 and not value.dimension else []


def as_total(total: Total, value: Value) -> Value:
    notation = total.of.notation
    if value.dimension in _CURRENCIES and not notation.dimension and total.of.fold is not Fold.COUNT:
        return value  # Nothing in the rulebook shows its unit.
    if value.dimension != notation.dimension and (value.dimension or notation.dimension not in _CURRENCIES):
        raise ReplyError(f"it takes a figure such as {notation.spell(Decimal(12), Decimal(12))}")
    return Value(value.amount, notation.dimension, notation.spell(value.amount, value.amount))


def _counted(need: Figure, query: Query) -> str:
    phrase = query.vocabulary.find(need.pattern.predicate)
    return next((piece.counted for piece in phrase.pieces if isinstance(piece, Slot)), "") if phrase else ""


def filled(need: Figure, value: Value) -> Literal:
    return need.pattern.at(tuple(value if term == ANY else term for term in need.pattern.args))


def statement_of(need: Figure, value: Value, query: Query) -> str:
    counted = _counted(need, query)
    if counted and not value.text.endswith((counted, inflection.pluralise(counted))):
        value = value._replace(text=f"{value.text} {counted if value.amount == 1 else inflection.pluralise(counted)}")
    return query.writer.sentence(filled(need, value))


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
