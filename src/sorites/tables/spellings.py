"""Tells which names and ids are one, though they are written differently."""

import re
import unicodedata
from collections.abc import Iterable

from sorites.document.lines import plain

_CODE = re.compile(r"([A-Za-z]*)0*([0-9]+)")
_LONGEST_ABBREVIATION = 5  # letters
_VOWELS = frozenset("aeiouy")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "'": None})


def name_key(text: str) -> str:
    """Returns the key that the reader gives the same name in a sentence."""
    if text.isascii() and (text.isalnum() or text.replace("-", "").isalnum()):
        return text.lower()
    words = plain(text).casefold().replace(",", " ").split()
    return " ".join(word.replace(".", "") if word.endswith(".") else word for word in words).removeprefix("the ")


def loose_key(text: str) -> str:
    """Returns a key that 7, 007 and 7.0 share, and so do "Zoë Day", "Zoe Day" and "Day, Zoe"."""
    if code := _CODE.fullmatch(text):  # Most ids are such, and a large table has very many.
        return f"{code[1].lower()} {code[2]}".lstrip()
    text = re.sub(r"(?<=\d)\.0+$", "", plain(text).casefold())
    if not text.isascii():
        # Only Latin accents are dropped. In other scripts a mark makes another letter.
        text = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
    parts = re.findall(r"\d+|[^\d\s.,#_/-]+", text.translate(_PLAIN_LETTERS))
    if any(map(str.isdigit, parts)):
        return " ".join(part.lstrip("0") or "0" for part in parts)
    return " ".join(sorted(parts))


def by_loose_key(spellings: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Indexes pairs of a spelling and its key. A loose key that two keys share leads to ""."""
    index: dict[str, str] = {}
    for spelling, key in spellings:
        if index.setdefault(loose := loose_key(spelling), key) != key:
            index[loose] = ""
    return index


def may_abbreviate(short: str, full: str) -> bool:
    """Returns whether `short` is such as "TX" for "Texas", "UK" for "United Kingdom" or "Mgr" for "manager"."""
    letters = short.replace(".", "").casefold()
    if not 1 < len(letters) < min(len(full), _LONGEST_ABBREVIATION + 1) or not letters.isalpha():
        return False
    is_shortened = short.isupper() or short.endswith(".") or _VOWELS.isdisjoint(letters[1:])
    rest = iter(full.casefold())
    return is_shortened and letters[0] == next(rest) and all(letter in rest for letter in letters[1:])
