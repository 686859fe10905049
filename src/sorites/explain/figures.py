"""A figure as an answer, and the working that a proof shows for it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache, partial

from sorites.compile.questions import Query
from sorites.english.lexicon import quantities, units
from sorites.english.writer import Writer
from sorites.explain.short_months import meets_short_month
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Computation, Derivation, Step
from sorites.logic import ANY, Answer, Answering, Literal, Value
from sorites.logic.expressions import Operation
from sorites.logic.functions import Aggregation, Calculation, Fold
from sorites.logic.values import Inexact, UnknownValue

AMOUNT_PLACES = 12  # of an amount that does not end as a decimal
_LISTED = 8  # terms of a sum that are written out
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True, eq=False)
class FigureValue(Mapping[str, str | None]):
    """It can also be read as the mapping that the JSON has."""

    amount: str  # a plain decimal in `unit`, or an ISO date
    unit: str | None
    text: str  # It starts with "about" if the amount is rounded.

    def __getitem__(self, key: str) -> str | None:
        return {"amount": self.amount, "unit": self.unit, "text": self.text}[key]

    def __iter__(self) -> Iterator[str]:
        return iter(("amount", "unit", "text"))

    def __len__(self) -> int:
        return 3

    @property
    def typed(self) -> Decimal | date | str:
        """The amount as a number or a date. A time of day stays as text."""
        if _NUMBER.fullmatch(self.amount):
            return Decimal(self.amount)
        return date.fromisoformat(self.amount) if _ISO_DATE.fullmatch(self.amount) else self.amount


def value_of(checked: CheckedAnswer, query: Query) -> FigureValue | None:
    """Returns the figure that the kernel's answer gives, if one was asked for and there is just one."""
    value = sole_value(checked)
    return None if value is None else as_asked(value, query)


def sole_value(checked: CheckedAnswer) -> Value | None:
    goal, rows = checked.question.goal, [row for row, answer in checked.rows or () if answer is Answer.TRUE]
    if checked.answer is not Answer.TRUE or not rows or (len(rows) > 1 and not isinstance(goal.predicate, Answering)):
        return None
    value = rows[0][goal.args.index(ANY)]
    return value if isinstance(value, Value) else None


def as_asked(value: Value, query: Query) -> FigureValue:
    """Returns `value` in the unit that the rules use for the figure which `query` asks for."""
    return _in_unit(value, _asked_unit(query))


def remembering_as_asked(query: Query) -> Callable[[Value], FigureValue]:
    """Returns `as_asked` for one query, made quick for the values of many rows."""
    return lru_cache(maxsize=1 << 14)(partial(_in_unit, unit=_asked_unit(query)))


def _asked_unit(query: Query) -> units.Unit | None:
    asked, checker = query.question.goal.predicate, query.compiled.checker
    return checker.unit_at((asked.of, asked.place)) if checker and isinstance(asked, Answering) else None


def _in_unit(value: Value, unit: units.Unit | None) -> FigureValue:
    if value.dimension == quantities.DATE:
        return FigureValue(date.fromordinal(int(value.amount)).isoformat(), None, value.text)
    if unit is None or unit.dimension != value.dimension:
        unit = units.unit_of(value)
    if value.dimension == quantities.CLOCK:
        return FigureValue(unit.spell(value.amount, value.amount), None, value.text)
    amount = unit.count(value.amount)
    digits = amount if isinstance(amount, Decimal) else units.rounded(amount, AMOUNT_PLACES)
    places = 2 if unit.is_money and digits.as_tuple().exponent == -1 else ""
    return FigureValue(f"{digits:{f'.{places}' * bool(places)}f}", unit.label or None, value.text)


def own_working(step: Derivation, steps: Sequence[Step]) -> int | None:
    """Returns the premise that works out the step's own figure, if one does."""
    for index in reversed(step.premises):
        literal = steps[index].literal
        if isinstance(literal.predicate, Calculation) and literal.args[-1] in step.literal.args:
            return index
    return None


def working(literal: Literal, writer: Writer) -> str:
    """Returns what follows a result in a worked sum, such as " = 7 × $6.50"."""
    function, (*inputs, result) = literal.predicate, literal.args
    if not isinstance(function, Calculation) or not isinstance(function.written, Operation):
        return ""
    if any(isinstance(term, UnknownValue) for term in inputs):
        return ""
    if isinstance(result, Inexact):
        return f", since {writer.working(literal)} divides by zero"
    if meets_short_month(function, literal.row[:-1]):
        return f" = {writer.working(literal)}, where a month that is too short ends on its last day"
    return f" = {writer.working(literal)}"


def folding(step: Computation, steps: Sequence[Step], writer: Writer) -> str:
    """Returns what follows the result of an aggregate, such as " = $5 + $7"."""
    function = step.literal.predicate
    assert isinstance(function, Aggregation)
    members = [steps[index].literal for index in step.premises if isinstance(steps[index], Derivation)]
    if (
        function.fold not in (Fold.SUM, Fold.MEAN)
        or not 1 < len(members) <= _LISTED
        or isinstance(step.literal.args[-1], Inexact)
    ):
        return ""
    terms = " + ".join(writer.term(member.args[-1]) for member in members)
    return f" = {terms}" if function.fold is Fold.SUM else f" = ({terms}) ÷ {len(members)}"
