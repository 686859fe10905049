"""Reads numbers, amounts, dates and times, as they are written in a sentence or a cell.

Units convert only where nobody could mean otherwise: not hours to days, since a day may be a working day.
"""

import re
from calendar import monthrange
from datetime import date
from decimal import Decimal
from functools import cache

from sorites.english.trouble import TroubleError
from sorites.logic import Value

PLAIN, DATE, CLOCK, MONTHS = "", "date", "time of day", "months"
END_OF_DAY = 24 * 60  # A time of day is in minutes after midnight.

# For each dimension, its units' sizes and spellings. One that ends in a letter also takes a plural -s.
_UNITS = {
    "%": {"1": "%|percent|per cent"},
    MONTHS: {"1": "month", "12": "year|yr"},
    "days": {"1": "day", "7": "week", "14": "fortnight"},
    "hours": {"1": "second|sec", "0.001": "ms|millisecond", "60": "minute|min", "3600": "hour|hr|h"},
    "kg": {"1e-6": "mg|milligram", "0.001": "g|gram|gramme", "1": "kg|kilo|kilogram|kilogramme", "1000": "tonne|t"},
    "lb": {"1": "oz|ounce", "16": "lb"},
    "metres": {
        "0.001": "mm|millimetre|millimeter",
        "0.01": "cm|centimetre|centimeter",
        "1": "m|metre|meter",
        "1000": "km|kilometre|kilometer",
    },
    "miles": {"1": "inch|inches", "12": "ft|foot|feet", "36": "yard", "63360": "mile"},
    "litres": {"0.001": "ml|mL|millilitre|milliliter", "1": "L|l|litre|liter", "1000": "kL|kilolitre|kiloliter"},
    "m²": {"1": "m²|m2|sq m|sqm|square metre|square meter", "10000": "ha|hectare"},
    "ft²": {"1": "sq ft|square foot|square feet", "43560": "acre"},
    "m³": {"1": "m³|m3|cubic metre|cubic meter"},
    "°C": {"1": "°C|° C|ºC|degrees Celsius|degrees C|degrees centigrade"},
    "°F": {"1": "°F|° F|ºF|degrees Fahrenheit|degrees F"},
    "degrees": {"1": "°|degree"},
    "watts": {"0.001": "mW|milliwatt", "1": "W|watt", "1000": "kW|kilowatt", "1000000": "MW|megawatt"},
    "volt": {"0.001": "mV|millivolt", "1": "volt", "1000": "kV|kilovolt", "1000000": "MV|megavolt"},
    **{f"{prefix}B": {"0.125": f"{prefix}b|{prefix}bit", "1": f"{prefix}B"} for prefix in "KMGT"},
    "Mbps": {"8": "MBps", "1": "Mbps"},
    "Wh": {"0.001": "mWh", "1": "Wh", "1000": "kWh|kilowatt hour|kilowatt-hour", "1000000": "MWh"},
    "$": {"1": "$|US$|USD|dollar", "0.01": "cent"},
    "£": {"1": "£|GBP", "0.01": "pence"},
    "€": {"1": "€|EUR|euro"},
    "¥": {"1": "¥|JPY|yen"},
    "₹": {"1": "₹|INR|rupee"},
    **{
        name: {"1": name}
        for name in "pound ton mph km/h kph knot dB cc mmHg psi bpm ppm kcal CHF CAD AUD NZD SEK NOK DKK kr".split()
    },
}
UNITS = {
    spelling + ending: (dimension, Decimal(size))
    for dimension, sizes in _UNITS.items()
    for size, spellings in sizes.items()
    for spelling in spellings.split("|")
    for ending in (["", "s"] if len(spelling) > 1 and spelling[-1].islower() and spelling != "ha" else [""])
}
DIMENSIONS = frozenset({*_UNITS, DATE, CLOCK})
# Case matters where two units differ in nothing else. Any other spelling, such as "mb", is the one listed last.
_FOLDED = {spelling.casefold(): unit for spelling, unit in UNITS.items() if len(spelling) > 1}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SPELT = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SCALES = {"hundred": 2, "k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9}
_RATES = {"annum": "year", "annually": "year", "yearly": "year", "monthly": "month", "weekly": "week", "daily": "day"}
DAY_NAMES = "monday tuesday wednesday thursday friday saturday sunday".split()
MONTH_NAMES = "january february march april may june july august september october november december".split()

_END = r"(?![\w²³]|[-./:+@&']\w)"
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,18})(?:\.\d{1,9})?"
_NUMBER = rf"{_DIGITS}|(?i:(?:{'|'.join(_TENS)})(?:-(?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL[::-1])})\b"
_CURRENCY = r"US\$|[$£€¥₹]|(?i:USD|GBP|EUR|JPY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK)"
_LONG_UNITS = "|".join(map(re.escape, sorted(_FOLDED, key=len, reverse=True)))
_SHORT_UNITS = re.escape("".join(unit for unit in UNITS if len(unit) == 1))
_PERIOD = "hour|day|night|week|fortnight|month|quarter|year"
_AMOUNT = (
    rf"(?P<sign>-|minus )?(?:(?P<currency>{_CURRENCY}) ?(?P<inner_sign>-)?)?(?P<number>{_NUMBER})"
    rf"(?P<scale>(?(currency)(?i:k|m|bn)|k)\b|(?i: (?:hundred|thousand|million|billion))\b)?"
    rf"(?(currency)|(?: ?(?P<unit>(?i:{_LONG_UNITS})|[{_SHORT_UNITS}]))?)"
    rf"(?P<rate>(?(currency)|(?(unit)|(?!)))"
    rf"(?i:/[a-z][a-z\d.²³]*(?<!\.)| per [a-z]+| (?:an?|each|every) (?:{_PERIOD})| (?:{'|'.join(list(_RATES)[1:])})))?"
    rf"(?:{_END}|(?<=\d)(?=-[$£€]?\d))"
)
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]}|\\.)?" for name in MONTH_NAMES) + r"|sept\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_DATES = [
    f"(?i){pattern}{_END}"
    for pattern in (
        r"(?P<year>\d{4})(?P<joint>[-/.])(?P<month>\d\d?)(?P=joint)(?P<day>\d\d?)",
        rf"(?:the )?{_DAY}(?: of | |-)(?P<month>{_MONTH})(?:,? |-)(?P<year>\d{{4}})",
        rf"(?P<month>{_MONTH}) {_DAY},? (?P<year>\d{{4}})",
    )
]
_NUMERIC_DATE = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}){_END}")
_WHOLE_MONTH = re.compile(rf"(?i)({_MONTH}),? (\d{{4}}){_END}")
_TIME = re.compile(rf"(?i)(\d\d?)(?::(\d\d))?(?: ?([ap])\.?m\b\.?|(?<=:\d\d)){_END}")
NAMED_TIMES = {"midnight": 0, "noon": END_OF_DAY // 2, "midday": END_OF_DAY // 2}
_NAMED_TIME = re.compile(rf"(?i)(?:12(?::00)? )?({'|'.join(NAMED_TIMES)})\b(?![-'])")

_compiled = cache(re.compile)  # on first use: most sentences have no figure, and these patterns are large


def amount_at(text: str, start: int) -> Value | None:
    """Returns the number or amount that begins at `start`, or None. The value's `text` is all that was matched."""
    if not (found := _compiled(_AMOUNT).match(text, start)):
        return None
    written = found["number"].lower()
    amount = Decimal(
        written.replace(",", "") if written[0].isdigit() else sum(map(_SPELT.__getitem__, written.split("-")))
    )
    amount = amount.scaleb(_SCALES[found["scale"].strip().lower()] if found["scale"] else 0)
    dimension, size = unit(found["currency"] or found["unit"] or "") or (PLAIN, 1)
    if found["rate"]:
        period = re.split(r"[ /]", found["rate"].lower())[-1]
        dimension += f" per {_RATES.get(period, period)}"
    return Value(amount * size * (-1 if found["sign"] or found["inner_sign"] else 1), dimension, found[0])


def unit(spelling: str) -> tuple[str, Decimal] | None:
    """Returns the dimension of a unit and its size in that dimension, or None if the unit is not known."""
    return UNITS.get(spelling) or _FOLDED.get(spelling.casefold())


def in_unit(number: Decimal | int, spelling: str) -> Value | None:
    """Returns `number` as an amount of the unit `spelling`, or None if the unit is not known."""
    digits, spelling = f"{Decimal(number):,f}", spelling.strip()
    prefixed = spelling[:1] in "$£€¥₹"
    text = spelling[:1] + digits + spelling[1:] if prefixed else f"{digits}{' ' * (spelling[:1] != '%')}{spelling}"
    value = amount_at(text, 0)
    return value if value is not None and value.dimension and value.text == text else None


def like(bare: Value, other: Value) -> Value:
    """Returns the plain number `bare` as an amount of the unit that `other` is written in."""
    found = _compiled(_AMOUNT).match(other.text)
    if found is None or not other.dimension:
        return bare
    number = bare.text.lstrip("-")
    text = (
        "-" * (bare.amount < 0)
        + (found["currency"] or "")
        + number
        + other.text[max(found.end("number"), found.end("scale")) :]
    )
    reread = amount_at(text, 0)
    return reread if reread and reread.dimension == other.dimension else Value(bare.amount, other.dimension, text)


def date_at(text: str, start: int, day_first: bool | None = None) -> Value | None:
    """Returns the date that begins at `start`, or None.

    Raises TroubleError for a day that the calendar lacks, and for 03/04/2031 unless `day_first` settles it.
    """
    if found := next(filter(None, (_compiled(pattern).match(text, start) for pattern in _DATES)), None):
        return _day(int(found["year"]), _month(found["month"]), int(found["day"]), found[0], start)
    if not (found := _NUMERIC_DATE.match(text, start)):
        return None
    first, second = int(found[1]), int(found[3])
    if day_first is None and first != second and max(first, second) <= 12:
        raise TroubleError(start, f"in {found[0]}, the day or the month may come first", "Write it as 3 April 2031.")
    day, month = (first, second) if (second <= 12 if day_first is None else day_first) else (second, first)
    return _day(int(found[4]), month, day, found[0], start)


def day_order(text: str) -> bool | None:
    """Returns whether the day comes first in a date such as 25/04/2031, or None if `text` does not show which does."""
    found = _NUMERIC_DATE.match(text)
    return None if not found or max(int(found[1]), int(found[3])) <= 12 else int(found[1]) > 12


def month_at(text: str, start: int) -> tuple[Value, Value] | None:
    """Returns the first and last days of a month such as "March 2031" that begins at `start`, or None."""
    found = _WHOLE_MONTH.match(text, start)
    if not found or not int(found[2]):
        return None
    year, month = int(found[2]), _month(found[1])
    return _day(year, month, 1, found[0]), _day(year, month, monthrange(year, month)[1], found[0])


def year_days(year: int) -> tuple[Value, Value]:
    """Returns the first and last days of `year`."""
    return _day(year, 1, 1, str(year)), _day(year, 12, 31, str(year))


def time_at(text: str, start: int) -> Value | None:
    """Returns the time of day that begins at `start`, in minutes after midnight, or None."""
    if not (found := _TIME.match(text, start)):
        return None
    hour, minute, half = int(found[1]), int(found[2] or 0), (found[3] or "").lower()
    if minute > 59 or hour > (12 if half else 24):
        return None
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return Value(Decimal(60 * hour + minute), CLOCK, found[0])


def named_time_at(text: str, start: int) -> Value | None:
    """Returns the "noon" or "midnight" that begins at `start`, or None."""
    found = _NAMED_TIME.match(text, start)
    return None if found is None else Value(Decimal(NAMED_TIMES[found[1].casefold()]), CLOCK, found[0])


def in_years(value: Value) -> Value:
    """Takes a plain number for an age in years, and returns any other value as it is."""
    return Value(value.amount * 12, MONTHS, value.text) if value.dimension == PLAIN else value


def _month(text: str) -> int:
    return int(text) if text.isdigit() else [name[:3] for name in MONTH_NAMES].index(text[:3].casefold()) + 1


def _day(year: int, month: int, day: int, text: str, offset: int = 0) -> Value:
    try:
        return Value(Decimal(date(year, month, day).toordinal()), DATE, text)
    except ValueError:
        raise TroubleError(offset, f"{text} is not a day of the calendar", "Write a date as 3 April 2031.") from None
