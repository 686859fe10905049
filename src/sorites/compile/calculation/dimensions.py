"""Works out the unit of an expression, and rewrites it as plain arithmetic on numbers in that unit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from sorites.english.arithmetic import Sense, applied
from sorites.english.lexicon import quantities
from sorites.english.lexicon.units import (
    PLAIN,
    TIMES,
    Factor,
    Unit,
    in_whole_money,
    named,
    product,
    scale_of,
    unit_of,
)
from sorites.english.trouble import TroubleError
from sorites.logic import Value, Variable
from sorites.logic.expressions import Expression, Operation, Operator, as_amount

DAYS, PERCENTAGE = named("day"), named("%")
DATE = Unit(((Factor(quantities.DATE, Fraction(1), "date"), 1),))
_ALIKE = (Operator.GREATEST, Operator.LEAST)
_WHOLE: dict[StrEnum, Operator] = {
    Sense.NEAREST: Operator.ROUND,
    Sense.UPWARDS: Operator.ROUND_UP,
    Sense.DOWNWARDS: Operator.ROUND_DOWN,
}


@dataclass(frozen=True)
class Typed:
    """An expression that gives a number of its unit."""

    number: Expression
    unit: Unit
    words: str = ""  # for messages
    is_loose: bool = False  # It is a bare number, which takes the unit of whatever it meets.
    is_open: bool = False  # Nothing gives it a value, so any unit fits.
    is_ratio: bool = False
    may_be_ratio: bool = False  # It is divided by a figure that nothing gives, whose unit may cancel its own.
    is_mixed: bool = False  # Its values are written in several units, so its number means nothing without one.
    period: Factor | None = None  # what it is a rate for, if only its name says so


def times(expression: Expression, factor: Fraction) -> Expression:
    if factor == 1:
        return expression
    if isinstance(expression, Value):
        return _number(Fraction(expression.amount) * factor)
    match expression:
        case Operation(Operator.MULTIPLY, (rest, Value(amount=amount))):
            return times(rest, factor * Fraction(amount))
    return applied(Operator.MULTIPLY, expression, _number(factor))


def _number(amount: Fraction | int) -> Value:
    return Value(as_amount(Fraction(amount)), "", "")


def of_value(value: Value) -> Typed:
    unit = unit_of(value)
    return Typed(_number(Fraction(value.amount) / unit.size), unit, value.text, is_loose=unit == PLAIN)


def unlike(one: Typed, other: Typed, verb: str) -> TroubleError:
    def described(typed: Typed) -> str:
        unit = "a date" if typed.unit == DATE else f"in {typed.unit.label}" if typed.unit.label else "a plain number"
        return f"{typed.words} ({unit})" if typed.words else f"a figure that is {unit}"

    reason = f"{described(one)} cannot be {verb} {described(other)}, since their units do not match"
    return TroubleError(0, reason, "Give both in one unit, and with the same rate if they have one.")


def converted(typed: Typed, target: Typed, verb: str = "combined with") -> Expression:
    """Returns the number that `typed` is in the unit of `target`. Raises TroubleError."""
    source, unit = typed.unit, target.unit
    if unit.has("%") and typed.is_ratio:
        return times(typed.number, Fraction(100))
    if source.has("%") and target.is_ratio:
        return times(typed.number, Fraction(1, 100))
    if typed.is_open or target.is_open or (typed.is_loose and unit != DATE):
        return typed.number
    if {one.sole.dimension for one in (source, unit) if one.sole} == {"£", "pound"}:
        return times(typed.number, source.size / unit.size)
    is_same_rate = source.per_noun == unit.per_noun or not source.per_noun or not unit.per_noun
    if source.exponents == unit.exponents and is_same_rate:
        return times(typed.number, scale_of(source.powers) / scale_of(unit.powers))
    if (source.has(*TIMES) or unit.has(*TIMES)) and (one := _as_time(source)).exponents == (
        other := _as_time(unit)
    ).exponents:
        return times(typed.number, scale_of(one.powers) / scale_of(other.powers))
    for rate, plain in ((typed, target), (target, typed)):
        is_implied = plain.period == rate.unit.per or (plain.period is None and verb == "compared with")
        if rate.unit.per is not None and is_implied and rate.unit.without_rate().exponents == plain.unit.exponents:
            return times(typed.number, scale_of(source.without_rate().powers) / scale_of(unit.without_rate().powers))
    raise unlike(typed, target, verb)


def _as_time(unit: Unit) -> Unit:
    """Returns hours for "regular hours". A working day is no day of the calendar."""
    *qualities, noun = unit.noun.split() or [""]
    is_time = noun in ("minute", "hour", "day", "week", "month", "year") and not {"working", "business"} & set(
        qualities
    )
    return named(noun) if is_time else unit


def common(parts: Sequence[Typed]) -> Typed:
    """Returns the part whose unit the others are converted to."""

    def weakness(part: Typed) -> tuple[bool, ...]:
        return part.is_open, part.is_loose, not part.unit.powers, isinstance(part.number, Value)

    chosen = min(parts, key=weakness)
    nouns = {part.unit.noun for part in parts if not part.is_loose}
    unit = in_whole_money(chosen.unit) if chosen.unit.powers or len(nouns) < 2 else PLAIN
    return replace(
        chosen, unit=unit, is_open=any(part.is_open for part in parts) and (chosen.is_open or chosen.is_loose)
    )


class Dimensions:
    """Types the expressions of one rule."""

    def __init__(self, variables: Mapping[Variable, Typed], is_percentage: bool = False) -> None:
        """`is_percentage` says that the name of the result suggests a percentage, as "accrual rate" does."""
        self._variables, self._is_percentage = variables, is_percentage

    def typed(self, expression: Expression) -> Typed:
        """Raises TroubleError."""
        if isinstance(expression, Value):
            return of_value(expression)
        if isinstance(expression, Variable):
            return self._variables[expression]
        operator, parts = expression.operator, [self.typed(operand) for operand in expression.operands]
        if operator in (Operator.ADD, Operator.SUBTRACT, Sense.INCREASED, Sense.REDUCED):
            found = parts[0]
            for part in parts[1:]:
                found = self._added(found, part, operator)
            return found
        if operator in (Operator.MULTIPLY, Sense.SHARE, Sense.FOR_EACH):
            found = parts[0]
            for part in parts[1:]:
                found = self._multiplied(found, part, operator)
            return found
        if operator in _ALIKE:
            return _alike(operator, parts, "compared with")
        if operator in _WHOLE:
            return _rounded(_WHOLE[operator], *parts)
        if operator in (Operator.ABSOLUTE, Operator.ROUND, Operator.ROUND_UP, Operator.ROUND_DOWN):
            return replace(parts[0], number=applied(operator, parts[0].number))
        if operator in (Sense.AFTER, Sense.BEFORE):
            return _moved(parts[0], parts[1], is_back=operator is Sense.BEFORE)
        return _OTHERS[operator](*parts) if operator in _OTHERS else _of_date(operator, parts[0])

    def _added(self, left: Typed, right: Typed, operator: StrEnum) -> Typed:
        is_back = operator in (Operator.SUBTRACT, Sense.REDUCED)
        plain = Operator.SUBTRACT if is_back else Operator.ADD
        if left.unit.has(quantities.DATE, quantities.CLOCK):
            if left.unit == right.unit and is_back:
                return Typed(applied(plain, left.number, right.number), DAYS if left.unit == DATE else named("minute"))
            return _moved(left, right, is_back)
        if right.unit == DATE and not is_back:
            return _moved(right, left, is_back)
        if left.unit.has("%") and right.unit.has("%") and isinstance(operator, Sense):
            reason = f"{left.words or 'a percentage'} is changed by {right.words}, which may be points or a share of it"
            raise TroubleError(0, reason, "Write 'percentage points', or multiply it.")
        if left.unit.has("%") and right.number == _number(1) and right.is_loose:
            return Typed(applied(plain, times(left.number, Fraction(1, 100)), right.number), PLAIN, is_ratio=True)
        if right.unit.has("%") and not left.unit.is_percent and not left.is_open and not left.is_ratio:
            if left.is_loose and isinstance(left.number, Value) and left.number != _number(1):
                return _alike(plain, [left, right], "added to")
            if (
                not isinstance(operator, Sense)
                and not isinstance(right.number, Value)
                and not isinstance(left.number, Value)
            ):
                raise unlike(right, left, "taken from" if is_back else "added to")
            factor = applied(plain, _number(1), times(right.number, Fraction(1, 100)))
            is_one = left.is_loose and isinstance(left.number, Value)
            return replace(
                left,
                number=applied(Operator.MULTIPLY, left.number, factor),
                is_ratio=is_one,
                is_loose=left.is_loose and not is_one,
                words="",
            )
        return _alike(plain, [left, right], "taken from" if is_back else "added to")

    def _multiplied(self, left: Typed, right: Typed, operator: StrEnum) -> Typed:
        are_sums = all(one.unit.is_money and not one.unit.per and not one.may_be_ratio for one in (left, right))
        if are_sums or DATE in (left.unit, right.unit):
            raise unlike(left, right, "multiplied by")
        for one, other in ((left, right), (right, left)):
            if one.is_ratio and other.number == _number(100) and self._is_percentage:
                return Typed(times(one.number, Fraction(100)), PERCENTAGE)
        left, right = _with_period(left, right), _with_period(right, left)
        if left.unit.is_percent and not self._stays_percent(left, right, operator):
            left = _as_fraction(left)
        elif right.unit.is_percent and not self._stays_percent(right, left, operator):
            right = _as_fraction(right)
        powers, factor = product((*left.unit.powers, *right.unit.powers))
        number = times(applied(Operator.MULTIPLY, left.number, right.number), factor)
        found = Typed(number, _product_unit(powers, left, right, operator), period=left.period or right.period)
        found = replace(found, is_loose=left.is_loose and right.is_loose, is_open=left.is_open or right.is_open)
        found = replace(
            found,
            is_ratio=not powers
            and all(one.is_ratio or isinstance(one.number, Value) for one in (left, right))
            and (left.is_ratio or right.is_ratio),
        )
        if (left.is_loose and right.is_ratio and not isinstance(left.number, Value)) or (
            right.is_loose and left.is_ratio and not isinstance(right.number, Value)
        ):
            found = replace(found, is_loose=True)
        return _without_leftover(found, left, right)

    def _stays_percent(self, percent: Typed, other: Typed, operator: StrEnum) -> bool:
        """Twice a rate is a rate, and so is 2% for each year. But 60% of a mark is a mark."""
        if other.unit.is_percent or other.unit.is_money:
            return False
        if operator is Sense.SHARE:
            return isinstance(other.number, Value) and other.is_loose and not isinstance(percent.number, Value)
        is_factor = not other.unit.powers and (other.is_ratio or (other.is_loose and isinstance(other.number, Value)))
        return operator is Sense.FOR_EACH or is_factor or self._is_percentage


def _as_fraction(typed: Typed) -> Typed:
    unit = replace(typed.unit, powers=typed.unit.powers[1:])
    return replace(typed, number=times(typed.number, Fraction(1, 100)), unit=unit, is_ratio=True)


def _with_period(rate: Typed, other: Typed) -> Typed:
    """Makes an "hourly rate" a rate per hour, where it is multiplied by a length of time."""
    if (
        rate.period is None
        or rate.unit.per is not None
        or not other.unit.has(*TIMES)
        or (rate.unit.has(*TIMES) and other.period)
    ):
        return rate
    if rate.period.dimension != other.unit.dimension:
        raise unlike(
            replace(rate, unit=replace(rate.unit, powers=(*rate.unit.powers, (rate.period, -1)))),
            other,
            "multiplied by",
        )
    return replace(rate, unit=replace(rate.unit, powers=(*rate.unit.powers, (rate.period, -1))), period=None)


def _product_unit(powers: tuple[tuple[Factor, int], ...], left: Typed, right: Typed, operator: StrEnum) -> Unit:
    nouns = [one.unit.noun for one in (left, right) if one.unit.noun]
    noun = (
        ""
        if (powers and powers[0][1] > 0) or not nouns or (len(nouns) > 1 and operator is not Sense.FOR_EACH)
        else nouns[0]
    )
    if operator is Sense.FOR_EACH:
        noun = "" if powers else left.unit.noun
    rates = [
        one.unit.per_noun
        for one, other in ((left, right), (right, left))
        if isinstance(other.number, Value) or other.is_ratio
    ]
    return Unit(powers, noun, next(filter(None, rates), ""))


def _without_leftover(found: Typed, left: Typed, right: Typed) -> Typed:
    """Money is never in dollar-hours: a price times 4 kg is a price for each kg, and a rate times a count is a sum."""
    powers = found.unit.powers
    if len(powers) != 2 or not (found.unit.is_money or found.unit.is_percent):
        return found
    kept = replace(found.unit, powers=powers[:1])
    other = right if left.unit.lead == found.unit.lead or left.unit.is_money else left
    if powers[1][1] > 0:
        if other.is_mixed:
            reason = f"{other.words} is given in several units, and it is not said which the rate is for"
            raise TroubleError(0, reason, "Say so, as in '$2 for each hour of the stay'.")
        return replace(found, unit=kept, period=None)
    if not other.unit.powers and not other.is_ratio and not isinstance(other.number, Value):
        return replace(found, unit=kept, period=None if other.unit.noun else powers[1][0])
    return found


def _alike(operator: StrEnum, parts: Sequence[Typed], verb: str) -> Typed:
    target = common(parts)
    numbers = [converted(part, target, verb) for part in parts]
    return replace(target, number=applied(operator, *numbers), words="", is_mixed=any(part.is_mixed for part in parts))


def _rounded(operator: Operator, figure: Typed, step: Typed) -> Typed:
    if step.words.endswith(("cent", "cents")) and figure.unit.is_money and figure.unit.lead:
        # A cent is a hundredth of whatever currency the figure is in.
        step = Typed(times(step.number, step.unit.size / figure.unit.lead.size), figure.unit.without_rate(), step.words)
    if figure.is_loose and not step.is_loose:
        figure = replace(figure, unit=in_whole_money(step.unit), is_loose=False)
    if (figure.unit.has("%") and step.unit.has("%")) or (figure.unit.per is None and not figure.unit.per_noun):
        size = converted(step, figure, "rounded to a step of")
    else:
        size = converted(step, replace(figure, unit=figure.unit.without_rate()), "rounded to a step of")
    whole = applied(operator, applied(Operator.DIVIDE, figure.number, size))
    found = replace(figure, number=applied(Operator.MULTIPLY, whole, size), words="")
    return (
        _in_unit(found, step)
        if step.unit.powers and step.unit.exponents == figure.unit.exponents and not step.unit.is_money
        else found
    )


def _divided(left: Typed, right: Typed) -> Typed:
    if DATE in (left.unit, right.unit):
        raise unlike(left, right, "divided by")
    if right.unit.is_percent and not left.unit.is_percent:
        right = _as_fraction(right)
    if right.period is not None and right.unit.per is None and left.unit.exponents == right.unit.exponents:
        right = replace(right, period=None)
    is_like = right.is_loose and not isinstance(right.number, Value) and left.is_loose
    powers, factor = product((*left.unit.powers, *((one, -power) for one, power in right.unit.powers)))
    number = times(applied(Operator.DIVIDE, left.number, right.number), factor)
    is_scaled = isinstance(right.number, Value) and right.is_loose
    if is_scaled:
        return replace(left, number=number, words="", period=None)
    if left.is_loose and not isinstance(left.number, Value) and isinstance(right.number, Value):
        return Typed(applied(Operator.DIVIDE, left.number, right.number), PLAIN, is_ratio=True)
    noun = left.unit.noun if not powers and left.unit.noun != right.unit.noun else ""
    found = Typed(number, Unit(powers, noun), is_ratio=not powers, is_loose=is_like)
    return replace(found, is_open=left.is_open or right.is_open, may_be_ratio=right.is_open)


def _steps(quantity: Typed, step: Typed) -> Typed:
    if not quantity.unit.powers and step.unit.powers and not step.unit.has(*TIMES) and not quantity.is_loose:
        quantity = replace(quantity, is_loose=True)
    if not step.unit.powers and quantity.unit.has("days") and step.unit.noun == "night":
        step = replace(step, unit=DAYS)
    if not quantity.unit.powers:
        size = step.number
    else:
        size = converted(step, replace(quantity, unit=quantity.unit.without_rate()), "counted in")
    return Typed(applied(Operator.DIVIDE, quantity.number, size) if size != _number(1) else quantity.number, PLAIN)


def _in_unit(figure: Typed, step: Typed) -> Typed:
    if not figure.unit.powers:
        return figure if figure.unit.noun else replace(figure, unit=step.unit, is_loose=False)
    return replace(figure, number=converted(figure, step, "measured in"), unit=step.unit, is_mixed=False)


def _as_percent(figure: Typed) -> Typed:
    if figure.unit.has("%"):
        return figure
    if figure.unit.powers and not figure.is_open:
        raise unlike(figure, Typed(figure.number, PERCENTAGE), "given as")
    return Typed(times(figure.number, Fraction(100)), PERCENTAGE)


def _power(base: Typed, exponent: Typed) -> Typed:
    base = _as_fraction(base) if base.unit.has("%") else base
    if base.unit.powers or exponent.is_mixed:
        raise unlike(base, exponent, "raised to")
    return replace(base, number=applied(Operator.POWER, base.number, exponent.number), is_ratio=True, words="")


def _dated(figure: Typed) -> Expression:
    if figure.unit != DATE and not figure.is_open:
        raise TroubleError(
            0, f"{figure.words or 'a figure'} is taken as a date, and is none", "Write a date as 3 April 2031."
        )
    return figure.number


def _moved(start: Typed, length: Typed, is_back: bool = False) -> Typed:
    sign = Fraction(-1 if is_back else 1)
    if start.unit.has(quantities.CLOCK):
        minutes = converted(length, Typed(start.number, named("minute")), "added to")
        return replace(start, number=applied(Operator.ADD, start.number, times(minutes, sign)), words="")
    day = _dated(start)
    if length.unit.has(quantities.MONTHS):
        return Typed(applied(Operator.ADD_MONTHS, day, times(length.number, sign * length.unit.size)), DATE)
    if length.unit.noun.split()[-1:] == ["night"] or length.is_open:
        length = replace(length, unit=DAYS)
    if not length.unit.has("days"):
        reason = f"{length.words or 'a figure'} is added to a date, and is not in days, weeks, months or years"
        raise TroubleError(0, reason, "Give it in one of those. There is no calendar of working days.")
    return Typed(applied(Operator.ADD, day, times(length.number, sign * length.unit.size)), DATE)


def _elapsed(start: Typed, end: Typed, step: Typed) -> Typed:
    if start.unit.has(quantities.CLOCK) and end.unit == start.unit:
        return _in_unit(Typed(applied(Operator.SUBTRACT, end.number, start.number), named("minute")), step)
    days = _dated(start), _dated(end)
    if not step.unit.has(quantities.MONTHS):
        return _in_unit(Typed(applied(Operator.SUBTRACT, *days[::-1]), DAYS), step)
    months = applied(Operator.MONTHS_BETWEEN, *days)
    years = times(months, 1 / step.unit.size)
    towards_zero = [
        applied(rounding, applied(side, years, _number(0)))
        for rounding, side in ((Operator.ROUND_DOWN, Operator.GREATEST), (Operator.ROUND_UP, Operator.LEAST))
    ]
    return Typed(months if step.unit.size == 1 else applied(Operator.ADD, *towards_zero), step.unit)


def _of_date(operator: StrEnum, figure: Typed) -> Typed:
    day = _dated(figure)
    if operator in (Sense.END_OF_MONTH, Sense.END_OF_YEAR):
        start, months = (Operator.START_OF_MONTH, 1) if operator is Sense.END_OF_MONTH else (Operator.START_OF_YEAR, 12)
        following = applied(Operator.ADD_MONTHS, applied(start, day), _number(months))
        return Typed(applied(Operator.SUBTRACT, following, _number(1)), DATE)
    return Typed(applied(operator, day), PLAIN if operator is Operator.YEAR_OF else DATE)


_OTHERS: dict[StrEnum, Callable[..., Typed]] = {
    Operator.DIVIDE: _divided,
    Operator.POWER: _power,
    Sense.STEPS: _steps,
    Sense.IN_UNIT: _in_unit,
    Sense.AS_PERCENT: _as_percent,
    Sense.ELAPSED: _elapsed,
}
