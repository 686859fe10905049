"""Writes a workbook's number with what its format adds. A unit, a currency or a date is stored nowhere else."""

import re
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from sorites.english.lexicon import quantities

# The pieces of a format: quoted text, an escape, padding, a bracketed setting, a keyword, or one character.
_PIECE = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|(?i:general|am/pm|e[-+])|.')
_DIGIT_PLACES = ("0", "#", "?", "general")
_MAGNITUDES = re.compile(r"(?i)\b(?:k|m|mm|mn|b|bn|thousands?|millions?|billions?)\b")
_SECONDS_A_DAY = 86_400


class NumberFormat(NamedTuple):
    """What a format says beyond the digits."""

    before: str = ""
    after: str = ""
    exponent: int = 0  # The number shown is the stored one times ten to this power.
    width: int = 0  # An id such as 007 is padded to this many digits.
    is_date: bool = False
    is_time: bool = False


def shown(number: float, code: str, epoch: datetime) -> str:
    """Returns `number` unrounded, in the unit that the format `code` shows. Days are counted from `epoch`."""
    form = _parsed(code)
    if form.is_time and not form.is_date and abs(number) < 366:
        minutes, seconds = divmod(round(abs(number) * _SECONDS_A_DAY), 60)
        return f"{'-' * (number < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if form.is_date or form.is_time:
        return _date(number, epoch)
    digits = str(number) if isinstance(number, int) else f"{Decimal(f'{number:.15g}'):f}"
    if form.exponent:
        digits = f"{Decimal(digits).scaleb(form.exponent).normalize():f}"
    return f"{form.before}{digits.zfill(form.width)}{form.after}"


def _date(number: float, epoch: datetime) -> str:
    from openpyxl.utils.datetime import from_excel

    try:
        moment = from_excel(number, epoch)
    except (OverflowError, ValueError):
        return "#NUM!"
    if isinstance(moment, datetime) and moment.time() == time():
        return moment.date().isoformat()
    return str(moment.isoformat())


@lru_cache(maxsize=1 << 10)
def _parsed(code: str) -> NumberFormat:
    """Reads the first section of `code`. The others only restyle negative numbers, zero and text."""
    pieces: list[str] = _PIECE.findall(code)
    if ";" in pieces:
        pieces = pieces[: pieces.index(";")]
    folded = [piece.lower() for piece in pieces]
    places = [at for at, piece in enumerate(folded) if piece in _DIGIT_PLACES]
    is_elapsed = any(re.fullmatch(r"\[(h+|m+|s+)\]", piece) for piece in folded)
    if is_elapsed or not places or folded[places[0] - 2 : places[0]] == ["s", "."]:
        is_time = is_elapsed or "h" in folded or "s" in folded
        return NumberFormat(is_date="d" in folded or "y" in folded or ("m" in folded and not is_time), is_time=is_time)
    if "%" in pieces:
        return NumberFormat(after="%", exponent=2)
    digits, rest = "".join(pieces[places[0] : places[-1] + 1]), pieces[places[-1] + 1 :]
    before, after = _literal(pieces[: places[0]]), _literal(rest)
    thousands = len(rest) - len("".join(piece[0] for piece in rest).lstrip(","))
    if thousands and _MAGNITUDES.search(after):  # The "k" of "18k" only undoes the commas.
        after, thousands = _MAGNITUDES.sub("", after).strip(), 0
    is_rescaled = bool(after) and quantities.unit(after) is not None and after not in "$£€¥₹"
    if after and after != "%":
        after = f" {after}"
    width = len(digits) if set(digits) == {"0"} else 0
    return NumberFormat(before, after, -3 * thousands * is_rescaled, width)


def _literal(pieces: list[str]) -> str:
    """Returns the text that `pieces` print, less their padding and punctuation."""
    text = ""
    for piece in pieces:
        if piece.startswith("[$"):  # This is a currency and then a locale, as in [$CHF-807].
            text += piece[2:-1].partition("-")[0]
        elif piece[0] in '"\\':
            text += piece[1:].removesuffix('"')
        elif len(piece) == 1:
            text += piece
    return text.lstrip(" \xa0(+-,.").rstrip(" \xa0).")
