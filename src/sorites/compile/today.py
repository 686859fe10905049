"""Today's date as a sentence, and the ages that follow from it. The clock is never read."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from sorites.document.sentences import Sentence
from sorites.english.lexicon import quantities
from sorites.english.trouble import TroubleError
from sorites.errors import SoritesError

if TYPE_CHECKING:
    from sorites.tables.sheets import Sheet

TODAY = "today"  # the key of the thing whose figure is today's date
NEEDS_TODAY = "today's date is needed, and the clock is never read; state it, or give it with --today"
_AGE_RULE = "A person's age is the number of years from their date of birth to today."
_OTHER_NAMES = ("Today's date", "The current date")
_STATES_TODAY = re.compile(r"(?i)\b(?:today(?:'s date)?|the current date) is (?:\w+,? )*?\d")
_BIRTH = re.compile(r"(?i)\b(?:dates? of birth|birth ?date|born on)\b")
_BIRTH_HEADER = re.compile(r"\b(?:date of birth|birth ?date|dob)$|^born(?: on)?$")
_DEFINES_AGE = re.compile(r"(?i)(?:'s|\btheir|\bthe|^) ?age(?: (?:of|in) [^,]+?)? (?:is|equals|means) (?:the|their)\b")
_NEEDS_AGE = re.compile(
    r"(?i)\b(?:age[ds]?|old|older|oldest|younger|youngest)\b|\b\d{1,3} or (?:over|under|above)\b"
    r"|\b(?:over|under|at least|at most|between|is|are) \d{1,3}"
    r"(?=[,.?]?$|, | (?:and|or|is|are|can|(?-i:may)|must|then|\w+s)\b)"
)


def as_date(today: date | str) -> date:
    """Raises SoritesError for anything but a full date."""
    return date(today.year, today.month, today.day) if isinstance(today, date) else _day(str(today).strip())


def assumed_today(day: date, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Returns the assumption that it is that day, in each wording that the `sentences` have for today."""
    used = [
        name
        for name in _OTHER_NAMES
        if any(name.casefold().removeprefix("the ") in one.text.casefold() for one in sentences)
    ]
    return [Sentence(f"{name} is {day}.", ((0, 0, 1),), "--today", is_assumed=True) for name in ("Today", *used)]


def _day(text: str) -> date:
    try:
        value = quantities.date_at(text, 0)
    except TroubleError as trouble:
        raise SoritesError(f"today's date cannot be read: {trouble.reason}. {trouble.rewrite}") from None
    if value is None or value.text != text:
        raise SoritesError(f"today's date must be a full date, such as 2031-03-05 or 5 March 2031, and not '{text}'")
    return date.fromordinal(int(value.amount))


def needs_age(text: str) -> bool:
    return _NEEDS_AGE.search(text) is not None


def age_rule(sentences: Sequence[Sentence], sheets: Sequence["Sheet"]) -> Sentence | None:
    """Returns the sentence that gives ages, if today's date and a date of birth are given and no rule gives them.

    Its source is that of today's date.
    """
    dated = [one for one in sentences if "oday" in one.text or "urrent date" in one.text]
    today = next((one for one in reversed(dated) if _STATES_TODAY.search(one.text)), None)
    if today is None or any(_DEFINES_AGE.search(one.text) for one in sentences):
        return None
    if not any(_BIRTH.search(one.text) for one in sentences) and not any(map(_BIRTH_HEADER.search, _headers(sheets))):
        return None
    return Sentence(_AGE_RULE, today.places[:1], today.origin)


def _headers(sheets: Sequence["Sheet"]) -> Iterable[str]:
    from sorites.tables.headings import header_names

    return header_names(sheets)
