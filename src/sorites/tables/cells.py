"""Tells what a cell holds: yes or no, a list of items, a figure, or nothing."""

import re
from collections.abc import Iterable, Sequence

from sorites.errors import SoritesError

_NOT_GIVEN = (
    "answered applicable asked assessed available captured checked collected confirmed defined determined disclosed"
    " entered found given known listed provided recorded reported set specified stated supplied sure"
).split()
PENDING_CELLS = ("pending", "awaited", "in progress", "applied for", "under review")
_UNKNOWN_WORDS = [
    *PENDING_CELLS,
    *"n/a na n.a n.a. n/k n/d nan nat null unknown unk tba tbc tbd t.b.c t.b.d missing blank empty undefined".split(),
    *"undisclosed unspecified unrecorded unstated undetermined unsure unclear withheld redacted".split(),
    *("n / a", "don't know", "dont know", "do not know", "prefer not to say", "declined to answer", "missing data"),
    *("data missing", "data not available", "to be confirmed", "to be determined", "to be decided", "to be advised"),
    *(f"not{joint}{word}" for word in _NOT_GIVEN for joint in (" ", "_", "-", " yet ")),
    *(f"no {word}" for word in ("answer", "data", "entry", "info", "information", "response", "value")),
    *(f"none {word}" for word in ("given", "provided", "specified", "stated")),
]
_ERRORS = "n/a ref! value! div/0! name? null! num! spill! calc! field! blocked! connect! busy! unknown! error!".split()
# Every spelling is listed, so that telling whether a cell is unknown takes one look-up.
UNKNOWN_CELLS = frozenset(
    [
        *("", "\\n", "…", "#getting_data", "err:502"),
        *(mark * count for mark in "?-–—._#" for count in range(1, 13)),
        *(form.format(word) for word in _UNKNOWN_WORDS for form in ("{}", "{}.", "({})", "[{}]", "<{}>")),
        *(f"#{error}" for error in _ERRORS),
    ]
)
NONE_CELLS = frozenset(
    form.format(word)
    for word in ("none", "nobody", "no one", "no-one", "nothing", "no", "nil", "none known", "none recorded")
    for form in ("{}", "{}.", "({})", "[{}]", "<{}>")
)
_JOINTS = re.compile(r"(?i),? and |[,/&]| \+ ")
_SHOWN = 5  # examples in one warning
TRUTHS = dict.fromkeys(["yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔"], True) | dict.fromkeys(
    ["no", "n", "false", "f", "0", "0.0", "none", "nil", "✗"], False
)


class CellError(SoritesError):
    """Why a cell cannot be read, before its row is known."""


def is_figure(cell: str) -> bool:
    return re.match(r"[-+(]?[$£€¥₹]? ?-?\.?\d", cell) is not None


def are_truths(values: Iterable[str]) -> bool:
    """Returns whether each of the cells says yes or no."""
    return all(value.casefold() in TRUTHS for value in values)


def items(cell: str, separators: str = ";|\n") -> list[str]:
    """Returns the items that a cell lists, less any that says "none"."""
    parts = (part.strip() for part in re.split(f"[{separators}]", cell))
    return [part for part in parts if part and part.casefold() not in NONE_CELLS]


def parts(item: str) -> list[str]:
    """Returns what `item` would list, if its commas, slashes and "and" are not part of one name."""
    return [part for part in map(str.strip, _JOINTS.split(item)) if part and part.casefold() not in NONE_CELLS]


def some(examples: Sequence[object]) -> str:
    """Lists the first few `examples` for a warning, and counts the rest."""
    more = f" and {len(examples) - _SHOWN:,} more" if len(examples) > _SHOWN else ""
    return ", ".join(map(str, examples[:_SHOWN])) + more


def truth(cell: str, counting: bool) -> bool:
    """Returns whether a cell says yes. If `counting`, as under "has a conviction", any number above 0 does."""
    if cell.casefold() in TRUTHS:
        return TRUTHS[cell.casefold()]
    if cell.casefold() in NONE_CELLS:
        return False
    if counting and cell.isdigit():
        return bool(cell.strip("0"))
    raise CellError(f"'{cell}' is neither yes nor no; leave the cell empty if it is not known")
