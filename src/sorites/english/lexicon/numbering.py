"""Reads versions, clause numbers and codes, which look like decimals and are not.

Version 3.12 comes after 3.9, and the postcode 01234 is not 1234. Each is given an amount that compares as it should,
and a dimension of its own, so that it is never compared with an ordinary number.
"""

import re
from decimal import Decimal

from sorites.logic import Value

VERSION, CODE = "version number", "code number"
DIMENSIONS = (VERSION, CODE)

VERSION_NOUNS = frozenset("build edition firmware kernel os patch release revision schema sdk version".split())
_SOFTWARE = frozenset(
    "android chrome firefox ios ipados java macos node openssl php postgres postgresql python ruby safari tls".split()
)
_DIVISIONS = frozenset("article chapter clause paragraph section subclause subsection".split())
DOTTED_NOUNS = VERSION_NOUNS | _DIVISIONS
_CODE_NOUNS = frozenset("barcode code id identifier isbn passcode pin postcode sku zip zipcode".split())
_NUMBERED = frozenset(
    "account badge card employee invoice licence license member membership order part passport phone policy reference"
    " registration routing serial staff student telephone ticket tracking".split()
)
# Things that are told apart by a number, so that the 9 of "grades 9 to 12" is no age.
IN_SERIES = DOTTED_NOUNS | frozenset(
    "aisle band bay block category class day deck district division floor form gate grade group item lane level line"
    " module number page part phase platform question rank room round route row rule seat size stage step storey table"
    " term tier type unit ward week year zone".split()
)
LABELS = DOTTED_NOUNS | _SOFTWARE | _CODE_NOUNS  # the words that change how the number after them is read
_DOTTED = re.compile(r"[vV]?(\d{1,8}(?:\.\d{1,5}){0,3})")
_PLACES = 5  # decimal places for each part of a version after the first


def dimension_of(label: str) -> str | None:
    """Returns VERSION or CODE if that is what the words of `label` name, as "firmware" and "account number" do."""
    *before, last = label.casefold().split() or [""]
    if last in ("number", "no") and before:
        if before[-1] in _NUMBERED:
            return CODE
        last = before[-1]
    if last in DOTTED_NOUNS or last in _SOFTWARE:
        return VERSION
    return CODE if last in _CODE_NOUNS else None


def numbered(text: str, dimension: str) -> Value | None:
    """Returns `text` as a VERSION or a CODE, or None if it has not the form of one."""
    if dimension == CODE and text.isascii() and text.isdigit():
        # Leading zeros set a code apart from the same number without them, and keep it before the next number.
        zeros = len(text) - len(text.lstrip("0"))
        return Value(Decimal(text) + Decimal(zeros).scaleb(-_PLACES), CODE, text)
    if (found := _DOTTED.fullmatch(text)) is None:
        return None
    # A code such as 250.10 has dotted parts too. They lie beyond the places that count its zeros.
    start = _PLACES if dimension == CODE else 0
    first, *rest = map(Decimal, found[1].split("."))
    amount = first + sum(part.scaleb(-start - _PLACES * place) for place, part in enumerate(rest, 1))
    return Value(amount, dimension, text)


def renumbered(value: Value, dimension: str) -> Value:
    """Returns a plain number or a version as a figure of `dimension`, and any other value as it is."""
    if value.dimension not in ("", VERSION):
        return value
    if value.text.isalpha():  # as in "version two"
        return Value(value.amount, dimension, value.text)
    return numbered(value.text, dimension) or value
