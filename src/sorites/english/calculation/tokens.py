"""Cuts a sentence into words, marks, amounts and dates."""

import re
from decimal import Decimal
from typing import NamedTuple

from sorites.english.lexicon import quantities, words
from sorites.english.trouble import TroubleError
from sorites.logic import Value

MAX_WORDS = 200
_WORD = re.compile(r"n't\b|'s\b|(?<=s)'(?!\w)|[<>]=|\w+(?=n't\b)|(?:[A-Z]\.){2,}|\w+(?:[-.&]\w+|'(?!s\b)\w+)*|\S")
_RATE = re.compile(r"(?i)/| (?:per|an?|each|every|annually|yearly|monthly|weekly|daily)\b")
_JOINED = re.compile(r"\d+([-/.])\d+(?:\1\d+)+")  # a date or a code, and never arithmetic
_PENCE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)p\b")
_RANGE_START = re.compile(r"[$£€]?\d[\d,.]*%?(?=[-–][$£€]?\d)")
_TOO_LONG = re.compile(r"[$£€]?\d[\d,]{18}|[$£€]?[\d,]+\.\d{10}")
_CLAUSE_END = re.compile(r",|$| (?:or|and) ")
_SAME = {"'": "'s", "n't": "not", "*": "×", "x": "×", "÷": "/", "−": "-", "–": "-", "cannot": "can not"}


class Lexeme(NamedTuple):
    text: str
    word: str  # in lower case, with one spelling for each mark
    offset: int
    value: Value | None = None
    is_quoted: bool = False


def lexemes(text: str) -> list[Lexeme]:
    """Raises TroubleError."""
    found: list[Lexeme] = []
    text, position, is_quoted = text.rstrip(" .?!;"), 0, False
    while (match := _WORD.search(text, position)) is not None:
        start = match.start()
        follows_operand = bool(found) and (found[-1].value is not None or found[-1].word == ")")
        is_operator = match[0].lower() == "minus" or (match[0] == "-" and follows_operand)
        match = _JOINED.match(text, start) or match
        value = None if is_operator else _value_at(text, start)
        if match.re is _JOINED and (value is None or value.text != match[0]):
            value = None
        written = match[0] if value is None else value.text
        position = start + len(written)
        if written == '"' or (written == "'" and (is_quoted or text[start - 1 : start] != "s")):
            is_quoted = not is_quoted
            continue
        is_in_name = written in ("Plus", "Times") and bool(found) and found[-1].text[0].isupper()
        is_label = bool(found) and _is_label(written, text, position)
        word = written if written == "X" or is_in_name or is_label else written.casefold()
        if word in "-–" and follows_operand and text[start - 1] != " " and found[-1].word != ")":
            word = "to"  # as in "10-20"
        found += [Lexeme(written, one, start, value, is_quoted) for one in _words(word, value)]
    if len(found) > MAX_WORDS:
        raise TroubleError(0, f"a sentence that calculates may have {MAX_WORDS} words at most", "Split it.")
    return found


def _is_label(written: str, text: str, end: int) -> bool:
    """Returns whether it is the "A" or the "Near" of "if its zone is A, ...", and so no article or preposition."""
    is_small_word = written == "A" or (written.istitle() and written.lower() in words.CLASSES["PREP"])
    return is_small_word and _CLAUSE_END.match(text, end) is not None


def _words(word: str, value: Value | None) -> list[str]:
    return [word] if value is not None else _SAME.get(word, word).split()


def _value_at(text: str, start: int) -> Value | None:
    """Returns an amount without any rate after it, since "$4 per axle" may be a product."""
    if not text[start].isalpha() and _TOO_LONG.match(text, start) and not quantities.amount_at(text, start):
        reason = "a number may have 18 digits before its point, and 9 after it"
        raise TroubleError(start, reason, "Use a larger unit, or round it.")
    if pence := _PENCE.match(text, start):
        return Value(Decimal(pence[1]) / 100, "£", pence[0])
    value = quantities.date_at(text, start) or quantities.time_at(text, start) or quantities.amount_at(text, start)
    if value is None and (first := _RANGE_START.match(text, start)):
        return quantities.amount_at(first[0], 0)
    if value is not None and " per " in value.dimension:
        return quantities.amount_at(_RATE.split(value.text)[0], 0)
    return value
