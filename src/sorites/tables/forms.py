"""Reduces a figure to its form. A column is read in the same way whichever figures of each form it has."""

import re

from sorites.english.phrases import AGE
from sorites.tables.columns import Column
from sorites.tables.wordings import Holds

_NINES = str.maketrans("012345678", "9" * 9)
# These digits say more than a size: that a number may be a fraction or a code, or that the day comes before the month.
_TELLING = re.compile(r"\d\d?([-/.])\d\d?(?=\1)|\D*?[01](?=\D|$)|0")
_AGE = re.compile(r"\D*\d*(?:[.,]0*)?")  # "65 or under" is read another way if someone is 65.5.


def form_of(cell: str, is_age: bool = False) -> str:
    """Returns a figure with a 9 for each digit that has no bearing on how its column is read."""
    if not is_age and cell.isdigit() and cell > "1":
        return "9" * len(cell)
    found = (_AGE if is_age else _TELLING).match(cell)
    kept = found.end() if found else 0
    return cell[:kept] + cell[kept:].translate(_NINES)


def holds_ages(column: Column) -> bool:
    return column.holds is Holds.FIGURE and column.wordings[0].phrase.part == AGE
