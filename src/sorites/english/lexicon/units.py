"""The units that figures are worked out in: how they multiply, convert and are written."""

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from sorites.english.lexicon import inflection, quantities
from sorites.logic import Value
from sorites.logic.expressions import Operation, Operator, as_amount, evaluate
from sorites.logic.values import INFINITY, Amount

SYMBOLS = ("$", "£", "€", "¥", "₹")
MONEY = frozenset({*SYMBOLS, "pound", "CHF", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "kr"})
TIMES = (quantities.MONTHS, "days", "hours")
SHOWN_PLACES = 4  # of a number that does not end as a decimal

# An area is a length squared. Each has the length's dimension, the power, and its size in that length's base unit.
_POWERS = {"m²": ("metres", 2, 1), "ft²": ("miles", 2, 144), "m³": ("metres", 3, 1)}
_SPEEDS = {"mph": ("mile", "hour"), "km/h": ("km", "hour"), "kph": ("km", "hour")}
_ROOTS = {"metres": "metre", "miles": "foot"}
_PLURALS = {"foot": "feet", "square foot": "square feet", "inch": "inches"}
_SINGULARS = {plural: singular for singular, plural in _PLURALS.items()}
_RATE = re.compile(r"(?i)/| (?:per|an?|each|every) | (?:annually|yearly|monthly|weekly|daily)$")


class Factor(NamedTuple):
    """One named unit, such as the kilometre."""

    dimension: str
    size: Fraction  # in the base unit of its dimension
    spelling: str  # in the singular

    @property
    def family(self) -> str:
        return _POWERS.get(self.dimension, (self.dimension,))[0]

    @property
    def exponent(self) -> int:
        return _POWERS[self.dimension][1] if self.dimension in _POWERS else 1

    @property
    def scale(self) -> Fraction:
        """Its size in the base unit of its family, to the power of its exponent."""
        return self.size * (_POWERS[self.dimension][2] if self.dimension in _POWERS else 1)


Powers = tuple[tuple[Factor, int], ...]
PERCENT = Factor("%", Fraction(1), "%")


@dataclass(frozen=True)
class Unit:
    """A product of named units. Things that are counted, such as nights, are only a label, and multiply as numbers."""

    powers: Powers = ()
    noun: str = ""  # what it counts
    per_noun: str = ""  # what it is a rate for, as "night" is in "$80 per night"
    name: str = ""  # for a product that has one of its own, such as "mph"

    @cached_property
    def exponents(self) -> frozenset[tuple[str, int]]:
        """Two units convert if these are the same."""
        return frozenset((factor.family, factor.exponent * power) for factor, power in self.powers)

    @cached_property
    def lead(self) -> Factor | None:
        return self.powers[0][0] if self.powers and self.powers[0][1] == 1 else None

    @cached_property
    def sole(self) -> Factor | None:
        return self.lead if len(self.powers) == 1 else None

    @property
    def per(self) -> Factor | None:
        """The hour of "$20 per hour"."""
        return self.powers[-1][0] if self.powers and self.powers[-1][1] == -1 else None

    def has(self, *dimensions: str) -> bool:
        return self.sole is not None and self.sole.dimension in dimensions

    @cached_property
    def is_money(self) -> bool:
        return self.lead is not None and self.lead.dimension in MONEY

    @property
    def is_percent(self) -> bool:
        return self.lead == PERCENT

    def without_rate(self) -> "Unit":
        return Unit(tuple(one for one in self.powers if one[1] > 0), self.noun)

    @cached_property
    def _storage(self) -> tuple[str, Fraction]:
        """The dimension of a value in this unit, and the amount that one of it has."""
        if self.name:
            return self.name, Fraction(1)
        above, rates = self.without_rate(), [self.per_noun] if self.per_noun else []
        rates += [_raised(factor.spelling, -power) for factor, power in self.powers if power < 0]
        dimension, size = above.noun, Fraction(1)
        if above.sole is not None:
            dimension, size = above.sole.dimension, above.sole.size
        elif above.powers:
            dimension = above.label
            for name, (family, exponent, scale) in _POWERS.items():
                if above.exponents == {(family, exponent)}:
                    dimension, size = name, scale_of(above.powers) / scale
        return " per ".join([dimension, *rates]), size

    @property
    def dimension(self) -> str:
        return self._storage[0]

    @property
    def size(self) -> Fraction:
        return self._storage[1]

    @cached_property
    def label(self) -> str:
        """Such as "$", "days" or "km per hour". A plain number has none."""
        return self.name or " ".join(filter(None, (self._above(plural=True), self._below())))

    def _above(self, plural: bool) -> str:
        names = [_raised(factor.spelling, power) for factor, power in self.powers if power > 0] or [self.noun]
        return " ".join([*names[:-1], _plural(names[-1]) if plural else names[-1]])

    def _below(self) -> str:
        names = [_raised(factor.spelling, -power) for factor, power in self.powers if power < 0]
        return " ".join(f"per {name}" for name in (*names, self.per_noun) if name)

    def count(self, amount: Amount) -> Amount:
        """Returns how many of this unit an amount of its base unit is."""
        return as_amount(amount if self._is_base else Fraction(amount) / self.size)

    @cached_property
    def _is_base(self) -> bool:
        return self.size == 1

    @cached_property
    def _words(self) -> tuple[str, str, str]:
        """What stands beside one of it, what stands beside any other number, and any rate after those."""
        if self.name:
            return self.name, self.name, ""
        return self._above(plural=False), self._above(plural=True), self._below()

    def spell(self, least: Amount, most: Amount) -> str:
        if least == most:
            return self._exactly(self.count(least))
        if most == INFINITY:
            return "not known" if least == -INFINITY else f"at least {self.spell(least, least)}"
        if least == -INFINITY:
            return f"at most {self.spell(most, most)}"
        return f"between {self.spell(least, least)} and {self.spell(most, most)}"

    def _exactly(self, number: Amount) -> str:
        if self.has(quantities.DATE) and number == int(number) and 1 <= number <= date.max.toordinal():
            day = date.fromordinal(int(number))
            return f"{day.day} {quantities.MONTH_NAMES[day.month - 1].capitalize()} {day.year}"
        if self.has(quantities.CLOCK):
            return f"{int(number) // 60 % 24:02}:{int(number) % 60:02}"
        shown = number if isinstance(number, Decimal) else rounded(number, SHOWN_PLACES)
        digits = format(shown.copy_abs(), ",f" if self.powers or shown.copy_abs() >= 10_000 else "f")
        if self.is_money and digits[-2:-1] == ".":
            digits += "0"
        singular, plural, rate = self._words
        above = singular if number == 1 else plural
        text = above + digits if above in SYMBOLS else f"{digits}{'' if above == '%' else ' '}{above}".rstrip()
        words = ("" if shown is number else "about ") + ("-" if shown < 0 else "") + text
        return f"{words} {rate}" if rate else words


PLAIN = Unit()


def rounded(number: Fraction, places: int) -> Decimal:
    whole = evaluate(Operation(Operator.ROUND, (Value(number * 10**places, "", ""),)), {})
    amount = as_amount(whole / 10**places)
    assert isinstance(amount, Decimal)
    return amount


def _raised(spelling: str, power: int) -> str:
    return {1: spelling, 2: f"square {spelling}", 3: f"cubic {spelling}"}.get(power, f"{spelling}^{power}")


def _plural(name: str) -> str:
    if name in _PLURALS:
        return _PLURALS[name]
    *start, last = name.split() or [""]
    is_word = last.isalpha() and last.islower() and (len(last) > 3 or quantities.unit(last) is None or last == "day")
    return " ".join([*start, inflection.pluralise(last) if is_word else last])


def scale_of(powers: Powers) -> Fraction:
    scale = Fraction(1)
    for factor, power in powers:
        scale *= factor.scale**power
    return scale


def product(powers: Powers) -> tuple[Powers, Fraction]:
    """Returns the powers with those of one family combined, and what a number has to be multiplied by for that."""
    families: dict[str, list[tuple[Factor, int]]] = {}
    for factor, power in powers:
        families.setdefault(factor.family, []).append((factor, power))
    combined: list[tuple[Factor, int]] = []
    for family, own in families.items():
        if exponent := sum(factor.exponent * power for factor, power in own):
            fitting = (factor for factor, _ in own if exponent % factor.exponent == 0)
            kept = next(fitting, None) or factor_named(_ROOTS[family])
            assert kept is not None
            combined.append((kept, exponent // kept.exponent))
    combined.sort(key=lambda one: (one[1] < 0, one[0].dimension not in MONEY))
    return tuple(combined), scale_of(powers) / scale_of(tuple(combined))


def factor_named(spelling: str) -> Factor | None:
    if (found := quantities.unit(spelling)) is None:
        return None
    dimension, size = found
    if dimension == "%":
        return PERCENT
    if dimension in SYMBOLS and size == 1:
        spelling = dimension
    elif spelling.endswith("s") and len(spelling) > 2 and quantities.unit(spelling[:-1]) == found:
        spelling = spelling[:-1]
    return Factor(dimension, Fraction(size), _SINGULARS.get(spelling, spelling))


def named(spelling: str) -> Unit:
    """Returns the unit that is known by this name."""
    factor = factor_named(spelling)
    assert factor is not None
    return Unit(((factor, 1),))


def in_whole_money(unit: Unit) -> Unit:
    """Returns dollars for cents, and any other unit as it is."""
    if unit.lead is None or unit.lead.dimension not in SYMBOLS:
        return unit
    return replace(unit, powers=(*named(unit.lead.dimension).powers, *unit.powers[1:]))


def unit_of(value: Value) -> Unit:
    """Returns the unit that a value is written in."""
    return _unit_of(value.dimension, re.sub(r"\d[\d,.]*", "1", value.text))


@lru_cache(maxsize=1 << 12)
def _unit_of(dimension: str, text: str) -> Unit:
    above, _, below = dimension.partition(" per ")
    if above in _SPEEDS:
        length, time = (named(spelling).powers[0][0] for spelling in _SPEEDS[above])
        return Unit(((length, 1), (time, -1)), name=above)
    unit = Unit(noun=above)
    if above in quantities.DIMENSIONS:
        unit = Unit(((_factor_in(_RATE.split(text)[0], above), 1),))
    if not below:
        return unit
    rate = factor_named(below)
    return replace(unit, per_noun=below) if rate is None else replace(unit, powers=(*unit.powers, (rate, -1)))


def _factor_in(text: str, dimension: str) -> Factor:
    """Returns the unit that `text` names. An age is in years unless it says otherwise."""
    found = re.findall(r"[^\d\s-]+", text)
    for length in (2, 1):
        for start in range(len(found) - length + 1):
            factor = factor_named(" ".join(found[start : start + length]))
            if factor is not None and factor.dimension == dimension:
                return factor
    if dimension == quantities.MONTHS:
        return Factor(dimension, Fraction(12), "year")
    if dimension == "hours":  # It is such as 7:30.
        return Factor(dimension, Fraction(3600), "hour")
    return factor_named(dimension) or Factor(dimension, Fraction(1), dimension)
