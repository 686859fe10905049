"""Builds bounds from the numbers, amounts and dates in a parse."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from sorites.english.lexicon import inflection, numbering, quantities, thousands, words
from sorites.english.limits import is_lower, is_upper
from sorites.english.parse.chart import Node
from sorites.english.parse.statement import Mention
from sorites.english.parse.tokens import Token
from sorites.english.phrases import Bound, Limit, Nominal, Piece, Slot, Word, as_part
from sorites.english.trouble import MisparseError, TroubleError
from sorites.logic import OPPOSITES, Comparator, Value

RELATIONS = {
    "above": Comparator.GREATER,
    "below": Comparator.LESS,
    "at_least": Comparator.AT_LEAST,
    "at_most": Comparator.AT_MOST,
    "within": Comparator.AT_MOST,
    "by": Comparator.AT_MOST,
}
EXCEEDING = {"exceeds": "above", "reaches": "at_least", "within_limit": "at_most"}
TIMINGS = ("timing", "lasting", "between_times", "span_times", "overnight")
OLD = Word("old", "old")

_GROUPING_LABELS = ("exactly", "between", "span")  # nodes that hold a quantity's figures one level down
_GRADES = {"older": "old", "younger": "old", "taller": "tall", "wider": "wide", "narrower": "wide", "deeper": "deep"}
_EXTENTS = {"length": "long", "height": "tall", "width": "wide", "depth": "deep", "weight": "heavy"}
_SPEEDS = ("mph", "km/h", "kph", "knot", "Mbps")
_IN_SEQUENCE = ("later", "newer", "earlier")
_RANKS = frozenset(
    "place placed placing position priority rank ranked ranking ranks seed seeded seeding standing"
    " tier division".split()
)
_LAST_SEVERITY = 4
_BY_HEIGHT = frozenset({"higher", "lower", "above", "below"})
_MILLI = re.compile(r"m[A-ZΩ][a-z]?")  # a unit that is not listed, such as mA or mPa
_COMPARING = ("over", "under", "above", "below", "within", "than", "up", "beyond", "exceeding")


class SizedNominal(NamedTuple):
    """A nominal such as "10% discount", taken apart."""

    nominal: Node  # without the figure
    pieces: tuple[Piece, ...]  # the figure's bound, followed by "old" if it is an age


def exactly(token: Token) -> Bound:
    """Returns the bound that only the figure `token` meets."""
    return Bound((Limit(Comparator.EQUAL, token.values[0]),), Slot())


def split_off_figure(tokens: Sequence[Token], nominal: Node) -> SizedNominal | None:
    """Takes the first figure out of the modifiers of `nominal`, or returns None if there is none."""
    for child in nominal.children[:-1]:
        token = tokens[child.start]
        if child.end != child.start + 1 or not (token.can_be("AGED") or token.can_be("AMOUNT")):
            continue
        rest = nominal._replace(children=tuple(other for other in nominal.children if other is not child))
        if token.can_be("AGED"):
            return SizedNominal(rest, (exactly(token), OLD))
        return SizedNominal(rest, (exactly(token),))
    return None


# Numbers and amounts


def quantity(node: Node, counted: Nominal | None, tokens: Sequence[Token]) -> tuple[Piece, ...]:
    """Returns the bound at `node`, followed by any adjective that it implies, such as "old" for "under age 12"."""
    parts = _ungrouped(node)
    figures = [part for part in parts if part.label in ("figure", "age")]
    values = [tokens[figure.children[0].start].values[0] for figure in figures]
    slot = Slot()
    if counted is not None:
        _check_count(node, values[-1], counted)
        values[-1], slot = _counting(values[-1], counted)
        values[-1] = _with_rate(values[-1], node, tokens)
    if not values[0].dimension:  # the 2 of "between 2 and 8°C" takes the unit of the 8
        values[0] = quantities.like(values[0], values[-1])
        values[0] = thousands.sum_at(values[0].text, 0) or values[0]
    labels = [part.label for part in (*node.children, *parts)]
    if _is_version(node, values, tokens):
        return (_version_bound(node, labels, values, tokens),)
    bound = _bound(labels, values, slot, tokens[node.start].offset)
    if _may_be_reversed(node, values[0], tokens):
        bound = replace(bound, reversible=True)
    dimension = values[0].dimension
    _check_direction(dimension, tokens[node.start : node.end])
    if any(figure.label == "age" or figure.children[-1].label == "old" for figure in figures):
        return bound, OLD
    if adjective := _implied_adjective(node, dimension, tokens):
        return bound, Word(adjective, adjective)
    return (bound,)


def _is_version(node: Node, values: Sequence[Value], tokens: Sequence[Token]) -> bool:
    """Returns whether the words in or before a quantity show it to be a version, as in "Python 3.9 or later"."""
    own = tokens[node.start : node.end]
    in_sequence = any(token.word in _IN_SEQUENCE for token in own)
    if any(value.dimension not in (quantities.PLAIN, numbering.VERSION) for value in values):
        if in_sequence:
            raise MisparseError
        return False
    before = [token.word for token in tokens[: node.start] if token.word not in ("is", "was", "not", "of")]
    is_named = numbering.dimension_of(" ".join(before[-2:])) == numbering.VERSION
    if is_named or any(value.dimension for value in values):
        return True
    if in_sequence and any(token.can_be("YEAR") for token in own):
        raise MisparseError
    return in_sequence and ("." in values[0].text or tokens[node.start - 1].proper)


def _version_bound(node: Node, labels: Sequence[str], values: Sequence[Value], tokens: Sequence[Token]) -> Bound:
    if any(token.word == "older" for token in tokens[node.start : node.end]):  # An older version is a lower one.
        labels = [{"above": "below", "at_least": "at_most", "at_most": "at_least"}.get(one, one) for one in labels]
    versions = [numbering.renumbered(value, numbering.VERSION) for value in values]
    return _bound(labels, versions, Slot(), tokens[node.start].offset)


def _may_be_reversed(node: Node, value: Value, tokens: Sequence[Token]) -> bool:
    """Returns whether the quantity compares a rank by height, so that first place may be the highest."""
    if value.dimension or _BY_HEIGHT.isdisjoint(token.word for token in tokens[node.start : node.end]):
        return False
    before = [token.word for token in tokens[: node.start] if token.word not in ("is", "was", "not", "of", "level")]
    is_graded = before[-1:] == ["severity"] and value.amount <= _LAST_SEVERITY  # On a longer scale, it is a score.
    return is_graded or not _RANKS.isdisjoint(before[-1:])


def _ungrouped(node: Node) -> list[Node]:
    """Returns the children of `node`, with each range replaced by its own children."""
    parts: list[Node] = []
    for child in node.children:
        if child.label in _GROUPING_LABELS:
            parts += child.children
        else:
            parts.append(child)
    return parts


def _check_count(node: Node, value: Value, counted: Nominal) -> None:
    """Rejects a noun that `value` cannot be counting, as in "3 kg apples" and "2 credit"."""
    if value.dimension or counted.head.key == "age":
        raise MisparseError
    agrees = (value.amount == 1) != counted.plural
    unlisted = not inflection.lemmas(counted.head.text.lower())
    compared = any(child.label in (*RELATIONS, "between", "span") for child in node.children)
    if not (agrees or unlisted or compared):
        raise MisparseError


def _counting(value: Value, noun: Nominal) -> tuple[Value, Slot]:
    """Gives a plain number the noun that it counts as its dimension, and returns it with the slot that it fills."""
    spelling = as_part(noun).text
    text = f"{value.text} {spelling}"
    if unit := quantities.unit(spelling):  # as in "3 or more years"
        dimension, size = unit
        return Value(value.decimal * size, dimension, text), Slot()
    is_milli = _MILLI.fullmatch(spelling) is not None and spelling != "mAh"  # Its key is also that of the mega- unit.
    return Value(value.amount, spelling if is_milli else noun.key, text), Slot(noun.key)


def _with_rate(value: Value, node: Node, tokens: Sequence[Token]) -> Value:
    """Adds the period of "3 shifts a week" to the dimension of `value`."""
    rates = [part for child in node.children for part in child.children if part.label == "rate"]
    for rate in rates:
        period = tokens[rate.end - 1].word
        value = Value(value.amount, f"{value.dimension} per {period}", f"{value.text} per {period}")
    return value


def _check_direction(dimension: str, tokens: Sequence[Token]) -> None:
    """Refuses "worse", "better" except of a percentage, and "faster" except of a speed: a faster time is smaller."""
    is_speed = " per " in dimension or dimension in _SPEEDS
    is_clear = {"faster": is_speed, "slower": is_speed, "better": dimension == "%", "worse": False}
    for token in tokens:
        if not is_clear.get(token.word, True):
            raise TroubleError(token.offset, f"'{token.word}' may mean more or less here", "Use 'more' or 'less'.")


def _implied_adjective(node: Node, dimension: str, tokens: Sequence[Token]) -> str | None:
    """Returns what a quantity measures, if its words say so: "tall" for "taller than 2 m" and "2 m in height"."""
    for token in tokens[node.start : node.end]:
        if token.word in _GRADES:
            return _GRADES[token.word]
    for child in node.children:
        if child.label == "extent" and tokens[child.end - 1].word in _EXTENTS:
            return _EXTENTS[tokens[child.end - 1].word]
    if dimension in ("metres", "miles") and tokens[node.start].word in ("longer", "shorter"):
        return "long"
    return None


def _relation(labels: Sequence[str]) -> Comparator:
    """Returns the relation of the first comparator among `labels`, or EQUAL if there is none."""
    for label in labels:
        if label in RELATIONS:
            return RELATIONS[label]
    return Comparator.EQUAL


def _bound(labels: Sequence[str], values: Sequence[Value], slot: Slot, offset: int) -> Bound:
    """Returns a comparison with one value, or the range between two. `labels` are those of the nodes around them."""
    if len(values) == 1:
        return Bound((Limit(_relation(labels), values[0]),), slot)
    low, high = values[0], _as_end(values[1])
    if low.dimension != high.dimension or (low.amount > high.amount and low.dimension != quantities.CLOCK):
        raise TroubleError(
            offset,
            f"{low.text} to {high.text} is not a range from less to more of one unit",
            "Put the lower end first.",
        )
    if "exclusive" in labels:
        return Bound((Limit(Comparator.GREATER, low), Limit(Comparator.LESS, high)), slot)
    vague = "inclusive" not in labels and any(label.startswith("between") for label in labels)
    return Bound((Limit(Comparator.AT_LEAST, low), Limit(Comparator.AT_MOST, high)), slot, vague)


def _as_end(value: Value) -> Value:
    """Takes the midnight that something lasts until, or is due by, for the end of the day."""
    if value.dimension == quantities.CLOCK and not value.amount:
        return value._replace(amount=Decimal(quantities.END_OF_DAY))
    return value


def exceeding(node: Node, counted: Nominal | None, tokens: Sequence[Token]) -> tuple[Piece, ...]:
    """Reads "exceeds 5" as the quantity "above 5", and likewise the other verbs that compare."""
    comparator = Node(EXCEEDING[node.label], node.start, node.start)
    return quantity(node._replace(children=(comparator, *node.children)), counted, tokens)


def outside(node: Node, tokens: Sequence[Token]) -> list[Bound]:
    """Returns the bound below the range at `node`, and the bound above it."""
    within = quantity(node, None, tokens)[0]
    assert isinstance(within, Bound)
    return [Bound((Limit(OPPOSITES[relation], value),), within.slot) for relation, value in within.limits]


# Dates and times


def timing(node: Node, tokens: Sequence[Token]) -> tuple[Piece, ...]:
    """Returns the bound of a phrase such as "before 3 April 2031". A word such as "since" stays in front of it."""
    spans = [_span(child, tokens) for child in node.children if child.label in ("date", "month", "year")]
    labels = [child.label for child in node.children]
    opening = tokens[node.start]
    if node.label == "overnight":
        return (_overnight([label for label in labels if label in RELATIONS], [first for first, _ in spans]),)
    if len(spans) == 2:
        (earliest, _), (_, latest) = spans
        return (_bound(labels, [earliest, latest], Slot(timed=True), opening.offset),)
    limits = _limits_of_span(_relation(labels), *spans[0])
    if node.label != "lasting":
        return (Bound(limits, Slot(timed=True)),)
    if opening.word in ("for", "to", "of", "from") and labels[-1] == "year":
        raise MisparseError  # the 2031 of "for 2031" may as well be a number
    return Word(opening.word, opening.word), Bound(limits, Slot())


def _overnight(labels: Sequence[str], times: Sequence[Value]) -> Bound:
    """Returns "after 22:00 and before 06:00" as one stretch of time, with its start first."""
    limits = [_limits_of_span(RELATIONS[label], time, time)[0] for label, time in zip(labels, times, strict=True)]
    start, end = sorted(limits, key=is_upper)
    are_times = all(time.dimension == quantities.CLOCK for time in times)
    if not (are_times and is_lower(start) and is_upper(end) and start.value.amount > end.value.amount):
        raise MisparseError
    return Bound((start, end), Slot(timed=True))


def _span(node: Node, tokens: Sequence[Token]) -> tuple[Value, Value]:
    """Returns the first and last days of a month or a year. A date or a time is both ends of its own span."""
    values = tokens[node.start].values
    if node.label == "year":
        return quantities.year_days(int(values[0].amount))
    return values[0], values[-1]


def _limits_of_span(relation: Comparator, first: Value, last: Value) -> tuple[Limit, ...]:
    """Compares with the end of a span that matters: "after March" is after its last day."""
    if relation is Comparator.EQUAL and first != last:
        return Limit(Comparator.AT_LEAST, first), Limit(Comparator.AT_MOST, last)
    if relation in (Comparator.LESS, Comparator.AT_MOST):
        first, last = _as_end(first), _as_end(last)
    if relation in (Comparator.GREATER, Comparator.AT_MOST):
        return (Limit(relation, last),)
    return (Limit(relation, first),)


def check_place(before: Sequence[Piece | Mention], bound: Bound, token: Token, following: str) -> None:
    """Rejects a bound that would leave a word that compares, or that hedges, behind as part of the predicate.

    `token` is the first of the bound's own, `before` are the pieces before it, and `following` is the word after it.
    """
    last = before[-1] if before else None
    if isinstance(last, Bound) and not bound.slot.timed:
        raise MisparseError
    previous = last.key if isinstance(last, Word) else ""
    after_up_to = previous == "to" and len(before) > 1 and before[-2] == Word("up", "up")
    if previous in _COMPARING or after_up_to:
        raise MisparseError
    if previous in ("about", "around", "roughly", "circa"):
        advice = words.REFUSED["approximately"]
        raise TroubleError(token.offset, f"'{previous} {token.text}' is not read: {advice.reason}", advice.rewrite)
    if token.word == "one" and following == "of":
        raise MisparseError
    may_be_year = token.can_be("YEAR") and bound.exact is not None and not bound.exact.dimension
    if may_be_year and previous in ("in", "since", "until", "by"):
        raise MisparseError
