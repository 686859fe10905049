"""Reads sums of money that have a dot between their thousands, such as €1.200 and €45.000,50."""

import re

from sorites.english.lexicon import quantities
from sorites.logic import Value

MONEY = frozenset("$ £ € ¥ ₹ CHF CAD AUD NZD SEK NOK DKK kr".split())
DOTTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?:,\d\d?)?(?![.,]?\d)")

_OTHER_MARK = str.maketrans(".,", ",.")
_SCALED = re.compile(r"(?i)\d(?:k|m|bn)\b|\b(?:hundred|thousand|million|billion|cents?|pence)\b")
_PERIODS = ("", "week", "fortnight", "month", "quarter", "year")
_LONGEST_CURRENCY = 10  # characters before the digits, as in "minus EUR "


def sum_at(text: str, start: int) -> Value | None:
    """Returns the sum with dotted thousands that begins at `start`, or None.

    Money has no third decimal, except in a price such as €1.859 per litre or a round sum such as €1.250 million.
    The value's text is as long as what was matched.
    """
    digits = DOTTED.search(text, start)
    if digits is None or digits.start() > start + _LONGEST_CURRENCY:
        return None
    respelt = text[: digits.start()] + digits[0].translate(_OTHER_MARK) + text[digits.end() :]
    value = quantities.amount_at(respelt, start)
    if value is None or start + len(value.text) < digits.end():
        return None
    currency, _, rate = value.dimension.partition(" per ")
    if currency not in MONEY:
        return None
    if digits[0].count(".") > 1 or "," in digits[0]:
        return value  # It is no decimal number as it was written, so it keeps the spelling that is read elsewhere.
    if rate not in _PERIODS or _SCALED.search(value.text):
        return None
    return value._replace(text=text[start : start + len(value.text)])
