"""Cuts a sentence into words, figures and punctuation marks."""

import re
from typing import NamedTuple

from sorites.document.paragraphs import ITEM
from sorites.english.lexicon import numbering, quantities, thousands, words
from sorites.english.parse.list_marks import mark_lists
from sorites.english.parse.parts import Part
from sorites.english.trouble import TroubleError
from sorites.logic import Value

MAX_WORDS = 400

_WORD = re.compile(r"""["`][^"`]+["`]|(?:[^\W\d_]\.){2,}|[/#@]?\w+(?:[-./+@&:']\w+)*(?:[+#]+|(?<=s)'(?= ))?|[<>]=|\S""")
_CLITIC = re.compile(r"(?i)(.+?)(n't|(?<=^can)not|'re|'ve|'ll|'s|'d|(?<=^i)'m|(?<=s)')")
_EXPANDED = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'": "'s", "'m": "am"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_SYMBOLS = {">=": "≥", "<=": "≤"}
_MAY_BE_FIGURE = re.compile(
    r"(?i)\d|\b(?:zero|one|two|three|fou?r|fi[vf]|six|seven|eight|nine|ten|eleven|twe|thir|an? [hdwmy]"
    r"|noon|mid[nd])"
)
_RANGE_DASH = re.compile(r"-(?=[$£€]?\d)| ?– ?(?=[$£€]?\d)")
_BEFORE_RANGE = ("aged", "is", "are", "of", "range", "from")
_REPEATED = re.compile(r" \((\d+)\)")
_INTERRUPTION = re.compile(r"(?i)(?: (?:or|and) (?:more|less|fewer|over|under|above|below))?(?= )")
_LONGEST_UNIT = 60  # characters, with any rate
_BEFORE_PERIOD = ("least", "most", "than", "over", "under", "within", "for")
_ONE_PERIOD = re.compile(r"(?i)an? (hour|day|week|month|year)\b(?!'|-)")
_AGED = re.compile(r"(?i)(\w{1,9})-(year|month|week|day)-old\b")
_NO_NOUN = re.compile(r" who\b|$")  # what follows "a 52-year-old" when it is a noun itself
_AGE_GROUP = re.compile(r"(?i)(under|over)-(\d{1,3})s\b")
_BEFORE_TIME = ("after", "and", "at", "before", "between", "by", "from", "is", "than", "to", "until")
_AFTER_MODIFYING_TIME = ("blue", "mass", "meal", "prayer", "prayers", "service", "services", "shift", "shifts", "sun")
_NEXT_WORD = re.compile(r" (\w+)")
_LONG_VERSION = re.compile(r"(?:[vV]\d+(?:\.\d+)+|\d+(?:\.\d+){2,3})(?![-.]?\w)")
_BEFORE_VERSION = (
    "is",
    "least",
    "most",
    "than",
    "above",
    "below",
    "over",
    "under",
    "between",
    "and",
    "from",
    "to",
    "not",
)
_OR_BEYOND = re.compile(r" (?:or|and) (?:later|newer|higher|greater|above|up|earlier|older|lower|below)\b")
_NUMBER_SIGN = re.compile(r"(?:Nos?|Op)\.(?= \d)")


class _ScannedFigure(NamedTuple):
    parts: list[Part]  # the figure, with any words that its spelling implies
    end: int  # where scanning goes on


def scan(sentence: str) -> list[Part]:
    """Returns the parts of `sentence`, with contractions expanded and lists marked.

    Raises TroubleError for a sentence that is too long, and for a date that is impossible or ambiguous.
    """
    parts: list[Part] = []
    position = 0
    may_have_figures = _MAY_BE_FIGURE.search(sentence) is not None
    while match := _WORD.search(sentence, position):
        if len(parts) >= MAX_WORDS:
            raise TroubleError(match.start(), f"the sentence is longer than {MAX_WORDS} words", "Split it.")
        if may_have_figures and (figure := _figure(sentence, match.start(), parts)):
            parts += figure.parts
            position = figure.end
        elif may_have_figures and parts and (sign := _NUMBER_SIGN.match(sentence, match.start())):
            _add_number_sign(parts, sign)
            position = sign.end()
        else:
            _add_word(parts, match[0], match.start())
            position = match.end()
    if any(part.text in (":", "(", ITEM) for part in parts):
        return mark_lists(parts)
    return parts


def _add_word(parts: list[Part], text: str, offset: int) -> None:
    """Appends a word. A contraction becomes two words, and the full stop of an abbreviation joins the last part."""
    if text == "." and parts and _is_abbreviation(parts[-1].text):
        parts[-1] = parts[-1]._replace(text=parts[-1].text + ".")
    elif ("'" in text or text.lower() == "cannot") and (clitic := _CLITIC.fullmatch(text)):
        stem, ending = clitic[1], clitic[2].lower()
        if ending == "n't":
            stem = _BEFORE_NOT.get(stem.lower(), stem)
        parts.append(Part(stem, offset))
        parts.append(Part(_EXPANDED.get(ending, ending), offset + clitic.start(2)))
    else:
        parts.append(Part(_SYMBOLS.get(text, text), offset))


def _add_number_sign(parts: list[Part], sign: re.Match[str]) -> None:
    """Keeps the "Op." of a name. "No." adds nothing, so "Sonata No. 4" is "Sonata 4"."""
    if not sign[0].startswith("No"):
        parts.append(Part(sign[0], sign.start()))


def _is_abbreviation(text: str) -> bool:
    is_initial = len(text) == 1 and text.isupper()
    return is_initial or text.lower() in words.TITLES or text.lower() in words.ABBREVIATIONS


def _figure(sentence: str, start: int, earlier: list[Part]) -> _ScannedFigure | None:
    """Scans the figure that starts at `start`, if one does. `earlier` are the parts before it."""
    if day := quantities.date_at(sentence, start):
        return _whole("DATE", start, day)
    if month := quantities.month_at(sentence, start):
        return _whole("MONTH", start, *month)
    previous = earlier[-1].text.lower() if earlier else ""
    if time := _named_time(sentence, start, previous) or quantities.time_at(sentence, start):
        return _whole("CLOCK", start, time)
    if age := _hyphenated_age(sentence, start):
        return age
    if previous in _BEFORE_PERIOD and (period := _ONE_PERIOD.match(sentence, start)):
        return _one_period(period)
    if amount := thousands.sum_at(sentence, start) or quantities.amount_at(sentence, start):
        return _amount(sentence, start, amount, previous)
    if version := _long_version(sentence, start, earlier):
        return _whole("NUMERAL", start, version)
    return None


def _named_time(sentence: str, start: int, previous: str) -> Value | None:
    """Scans the time in "by midnight", but not in "at midnight mass"."""
    time = quantities.named_time_at(sentence, start) if previous in _BEFORE_TIME else None
    if time is None or time.text[0].isupper():
        return None
    following = _NEXT_WORD.match(sentence, start + len(time.text))
    is_modifier = following is not None and following[1] in _AFTER_MODIFYING_TIME
    return None if is_modifier else time


def _long_version(sentence: str, start: int, earlier: list[Part]) -> Value | None:
    """Scans 1.9.2 or v1.9 where it is given or compared as a version. Elsewhere it is part of a name."""
    found = _LONG_VERSION.match(sentence, start)
    if found is None or not earlier:
        return None
    is_named = any(numbering.dimension_of(part.text) == numbering.VERSION for part in earlier)
    is_run = len(earlier) > 1 and earlier[-2].text in ("run", "runs", "use", "uses") and not earlier[-1].text.islower()
    is_given = is_run or (earlier[-1].text in _BEFORE_VERSION and is_named)
    return (
        numbering.numbered(found[0], numbering.VERSION) if is_given or _OR_BEYOND.match(sentence, found.end()) else None
    )


def _whole(terminal: str, start: int, *values: Value) -> _ScannedFigure:
    """Returns a figure that is just the text of its value."""
    text = values[0].text
    return _ScannedFigure([Part(text, start, terminal, values)], start + len(text))


def _hyphenated_age(sentence: str, start: int) -> _ScannedFigure | None:
    """Scans "under-18s" as "people under 18", and "52-year-old" as an age, with "person" if it has no noun."""
    if (group := _AGE_GROUP.match(sentence, start)) and (age := quantities.amount_at(group[2], 0)):
        people = Part("people", start)
        comparator = Part(group[1].lower(), start + 1)
        return _ScannedFigure([people, comparator, Part(group[2], group.start(2), "NUMERAL", (age,))], group.end())
    if (aged := _AGED.match(sentence, start)) and (age := quantities.amount_at(f"{aged[1]} {aged[2]}s", 0)):
        parts = [Part(aged[0], start, "AGED", (age,))]
        if _NO_NOUN.match(sentence, aged.end()):
            parts.append(Part("person", aged.end() - 1))
        return _ScannedFigure(parts, aged.end())
    return None


def _one_period(period: re.Match[str]) -> _ScannedFigure | None:
    """Scans the "a year" of "at least a year" as 1 year."""
    one = quantities.amount_at(f"1 {period[1]}", 0)
    if one is None:
        return None
    return _whole("AMOUNT", period.start(), Value(one.amount, one.dimension, period[0]))


def _amount(sentence: str, start: int, amount: Value, previous: str) -> _ScannedFigure | None:
    """Scans a number or an amount with the punctuation that belongs to it. `previous` is the word before it."""
    parts, end = _whole("AMOUNT" if amount.dimension else "NUMERAL", start, amount)
    if dash := _range_dash(sentence, end, previous):  # "18-65" is "18 to 65"
        return _ScannedFigure([*parts, Part("to", end)], dash.end())
    if sentence.startswith("-", end):
        return None  # it is part of an identifier, such as "12-3"
    repeated = _REPEATED.match(sentence, end)
    if repeated and repeated[1] == str(amount.amount):  # "five (5)" is one number
        end = repeated.end()
    if with_unit := _with_detached_unit(sentence, start, amount, end):
        return with_unit
    if sentence.startswith("' ", end):  # "two years' service" is "two years of service"
        return _ScannedFigure([*parts, Part("of", end)], end + 1)
    return _ScannedFigure(parts, end)


def _range_dash(sentence: str, position: int, previous: str) -> re.Match[str] | None:
    """Returns the dash at `position` if it stands between the two ends of a range."""
    dash = _RANGE_DASH.match(sentence, position)
    if dash is None:
        return None
    upper = quantities.amount_at(sentence, dash.end())
    if upper is None or _RANGE_DASH.match(sentence, dash.end() + len(upper.text)):
        return None
    if previous in _BEFORE_RANGE or upper.dimension or dash[0] != "-":
        return dash
    return None


def _with_detached_unit(sentence: str, start: int, number: Value, end: int) -> _ScannedFigure | None:
    """Joins `number` to a unit that stands apart from it, as in "30 or more hours a week" and "five (5) years"."""
    interruption = _INTERRUPTION.match(sentence, end)
    if interruption is None:
        return None
    resumed = interruption.end()
    joined = quantities.amount_at(number.text + sentence[resumed : resumed + _LONGEST_UNIT], 0)
    if joined is None or len(joined.text) <= len(number.text):
        return None
    parts = [Part(joined.text, start, "AMOUNT", (joined,))]
    parts += [Part(word, end + 1) for word in interruption[0].split()]
    return _ScannedFigure(parts, resumed + len(joined.text) - len(number.text))
