"""Finds figures that may be meant in a second way, and the answers that would then differ.

"5:30" may be in the afternoon, and "2 am" may belong to the night before. The theory is solved again with the figures
taken the other way, and only a question whose answer changes is refused.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from sorites.compile.links.units import Measure
from sorites.engine.model import Model
from sorites.english.lexicon import quantities, thousands
from sorites.english.trouble import TroubleError
from sorites.logic import Comparator, Compare, Constant, Literal, Rule, Theory, Value
from sorites.logic.facts import Facts
from sorites.logic.rules import substituted
from sorites.logic.terms import Term

_HOUR, _DAY = 60, quantities.END_OF_DAY
_BARE_TIME = re.compile(r"(?:[1-9]|1[01]):\d\d")
_FULL_CLOCK = re.compile(r"(?:0\d|1[3-9]|2\d):\d\d")
_PADDED_DECIMAL = re.compile(r"\d+\.[1-9]00?")
_MEGA_OR_MILLI = re.compile(r"(?<![A-Za-z])(?:ML|Mg|Mm|mw|mwh)$")
_SMALL_SUM = 20  # Beside a sum under this, €1.859 may be a price with three decimals.
_FAR_APART = 32  # Beside a figure this many times its size, 1.200 is nearer if it means thousands.


class SecondReading(NamedTuple):
    """Another way to take some figures, with the refusal for an answer that it changes."""

    stated: Mapping[Term, Term]
    limits: Mapping[Term, Term]
    trouble: TroubleError


class SecondReadings:
    def __init__(self, model: Model, measures: Sequence[Measure]) -> None:
        self._model = model
        self._readings = [one for measure in measures if measure.is_compared for one in _readings(model, measure)]

    def __bool__(self) -> bool:
        return bool(self._readings)

    @cached_property
    def _models(self) -> list[Model]:
        return [Model(_reread(self._model.theory, reading)) for reading in self._readings]

    def trouble_about(self, goal: Literal) -> TroubleError | None:
        """Returns the refusal for the first reading that changes the answer about `goal`, if one does."""
        for reading, model in zip(self._readings, self._models, strict=True):
            for side in (goal, goal.complement()):
                if _proved(self._model, side) != _proved(model, side):
                    return reading.trouble
        return None


def _proved(model: Model, literal: Literal) -> bool | set[tuple[str, ...]]:
    """Returns whether `literal` is true or, for a pattern, its true rows as they are spelt."""
    if literal.is_ground:
        return model.is_true(literal)
    rows = model.sure[literal.signature].matching(literal.args)
    return {tuple(term.text if isinstance(term, Value) else term for term in row) for row in rows}


def may_be_reread(measure: Measure) -> bool:
    """Returns whether some figures of `measure` could have a second reading, whatever the tables hold."""
    is_doubtful = any(_is_doubtful(value.text) for value in (*measure.limits, *measure.written))
    return measure.is_compared and (quantities.CLOCK in measure.dimensions or is_doubtful)


def _readings(model: Model, measure: Measure) -> Iterator[SecondReading]:
    limits = sorted(set(measure.limits))
    written = [*limits, *measure.written]
    yield from _other_decimals(model, written)
    is_clock = quantities.CLOCK in measure.dimensions
    if not is_clock and not any(_is_doubtful(value.text) for value in written):
        return
    found = {row[position] for key, position in measure.places for row in _rows(model, key)}
    stated = sorted(value for value in found if isinstance(value, Value) and value.dimension in measure.dimensions)
    if is_clock:
        yield from _later_in_the_day(stated, limits)
        yield from _across_midnight(stated, limits)
    else:
        # A table's cells have been read by the marks of their whole column, so only what sentences write is in doubt.
        yield from _other_dots(written, [*stated, *limits])
        yield from _other_spellings(written, [*stated, *limits])


def _other_decimals(model: Model, written: list[Value]) -> Iterator[SecondReading]:
    """Yields the reading in which 3.10 is an item's number and not 3.1, where a rule asks for exactly one of them."""
    padded = [value for value in written if not value.dimension and _PADDED_DECIMAL.fullmatch(value.text)]
    padded = [one for one in padded if any(one.amount == other.amount and one.text != other.text for other in written)]
    tests = (test for rule in model.theory.written for test in rule.comparisons) if padded else ()
    exact = {
        term.amount
        for test in tests
        if test.predicate is Comparator.EQUAL
        for term in test.args
        if isinstance(term, Value)
    }
    if doubted := [value for value in padded if value.amount in exact]:
        apart = _changed(doubted, lambda amount: amount + Decimal("1e-9"))
        reason = f"the answer depends on whether {doubted[0].text} is a decimal, or a number whose last zero counts"
        yield SecondReading(apart, apart, TroubleError(0, reason, "Write it the same way, or call it a section."))


def _is_doubtful(text: str) -> bool:
    return _is_padded(text) or bool(thousands.DOTTED.search(text) or _MEGA_OR_MILLI.search(text))


def _is_written(value: Value) -> bool:
    """Returns whether it is a figure other than zero that a text could have had."""
    return type(value) is Value and isinstance(value.amount, Decimal) and bool(value.amount)


def _is_padded(text: str) -> bool:
    return len(text) > 2 and text[0] == "0" and text.isdigit()


def _rows(model: Model, key: str) -> Iterator[tuple[Constant, ...]]:
    for (predicate, _, negated), relation in model.sure.items():
        if predicate == key and not negated:
            yield from relation


def _changed(values: Collection[Value], change: Callable[[Decimal], Decimal]) -> dict[Term, Term]:
    return {value: value._replace(amount=change(value.decimal)) for value in values}


def _later_in_the_day(stated: list[Value], limits: list[Value]) -> Iterator[SecondReading]:
    """Yields the readings in which a time without "am" or "pm" is after noon."""
    times = [*limits, *stated]
    bare = [time for time in times if _BARE_TIME.fullmatch(time.text)]
    if not bare or any(_FULL_CLOCK.fullmatch(limit.text) for limit in limits):
        return
    amounts = [time.decimal for time in times]
    if len(bare) == len(times) and max(amounts) - min(amounts) <= 3 * _HOUR:
        return  # Such as 6:30 and 7:00 lie in the same half of the day, whichever that is.
    groups = [[time for time in bare if time.amount < 7 * _HOUR]]
    if any(time.amount >= 18 * _HOUR and not _FULL_CLOCK.fullmatch(time.text) for time in times):
        groups.append(bare)
    elif any(time.amount >= 15 * _HOUR and not _FULL_CLOCK.fullmatch(time.text) for time in times):
        groups.append([time for time in bare if time.amount < 9 * _HOUR])
    for group in filter(None, groups):
        later, text = _changed(group, lambda amount: amount + _DAY // 2), group[0].text
        reason = f"the answer depends on whether {text} is before noon or after it"
        yield SecondReading(later, later, TroubleError(0, reason, f"Write '{text} am' or '{text} pm'."))


def _across_midnight(stated: list[Value], limits: list[Value]) -> Iterator[SecondReading]:
    """Yields the reading in which the evening and the small hours are one night, where no limit closes that night."""
    early = [time for time in stated if time.amount < 5 * _HOUR]
    ends = limits or [time for time in stated if time.amount >= 18 * _HOUR]
    if not ends:
        return
    first, last = min(ends), max(ends)
    if early and first.amount >= 12 * _HOUR and last.amount >= 18 * _HOUR:
        yield SecondReading(_changed(early, lambda amount: amount + _DAY), {}, _which_night(early[0], last))
    elif last.amount <= 5 * _HOUR and (late := [time for time in stated if time.amount >= 12 * _HOUR]):
        evening = [time for time in late if time.amount >= 18 * _HOUR or not first.amount]
        if evening:
            yield SecondReading(_changed(evening, lambda amount: amount - _DAY), {}, _which_night(first, evening[0]))


def _which_night(early: Value, late: Value) -> TroubleError:
    return TroubleError(
        0,
        f"the answer depends on whether {early.text} is earlier on the same day as {late.text}, or later that night",
        "Give the rule both ends of the stretch of time, as in 'after 10 pm and before 6 am'.",
    )


def _other_dots(written: list[Value], every: list[Value]) -> Iterator[SecondReading]:
    """Yields the reading in which the dot of 1.200 is the other mark, if the figures beside it suggest that."""
    dotted = [value for value in written if thousands.DOTTED.search(value.text)]
    others = [abs(value.decimal) for value in every if _is_written(value) and value not in dotted]
    grouped = [value for value in dotted if thousands.sum_at(value.text, 0) == value]
    decimal = [
        value for value in dotted if value not in grouped and any(one > _FAR_APART * value.amount for one in others)
    ]
    if grouped and any(amount < _SMALL_SUM for amount in others):
        yield _dot_reading(grouped, lambda amount: amount / 1000)
    if decimal:
        yield _dot_reading(decimal, lambda amount: amount * 1000)


def _dot_reading(values: list[Value], change: Callable[[Decimal], Decimal]) -> SecondReading:
    changed = _changed(values, change)
    reason = f"the answer depends on whether the dot in {values[0].text} is a decimal point or parts the thousands"
    advice = "Write thousands as 1,200, and a decimal with more or fewer than three places."
    return SecondReading(changed, changed, TroubleError(0, reason, advice))


def _other_spellings(written: list[Value], every: list[Value]) -> Iterator[SecondReading]:
    """Yields the readings in which the 007 of a code is not 7, and the capitals of a unit such as ML are meant."""
    padded = [value for value in written if _is_padded(value.text) and not value.dimension]
    if padded and any(one.amount == other.amount and one.text != other.text for one in padded for other in every):
        apart = _changed(padded, lambda amount: amount + Decimal("1e-9"))
        reason = f"the answer depends on whether {padded[0].text} is a number, or a code whose zeros count"
        advice = "Write it the same way throughout, or call it a code."
        yield SecondReading(apart, apart, TroubleError(0, reason, advice))
    if cased := [value for value in written if _MEGA_OR_MILLI.search(value.text)]:
        factor = Decimal("1e9" if "M" in cased[0].text else "1e-9")
        changed = _changed(cased, lambda amount: amount * factor)
        reason = f"the answer depends on whether the unit of {cased[0].text} starts with milli- or with mega-"
        yield SecondReading(changed, changed, TroubleError(0, reason, "Spell the unit out, or use another."))


def _reread(theory: Theory, reading: SecondReading) -> Theory:
    """Returns `theory` with the figures that it states, and those that it compares with, taken the other way."""
    rules = []
    for rule in theory.written:
        body = [
            item.at(substituted(item.literal.args, reading.limits)) if isinstance(item, Compare) else item
            for item in rule.body
        ]
        rules.append(Rule(rule.head.at(substituted(rule.head.args, reading.stated)), tuple(body), rule.origin))
    tabled = Facts()
    for signature, columns in theory.tabled.items():
        terms = [[_constant(reading.stated.get(term, term)) for term in column] for column in columns.terms]
        tabled.add(signature, terms, columns.sentences, None)
    return Theory(rules, theory.world, theory.entities, tabled)


def _constant(term: Term) -> Constant:
    assert isinstance(term, str | Value)
    return term
