"""Recognises the markers of list items: bullets, and counters such as "2.", "1.2", "(a)" and "(ii)"."""

import re
from typing import NamedTuple

from sorites.document.spans import Span

_MARKER = re.compile(
    r"(?:(?P<bullet>[-*+•◦▪‣–—·])(?: +\[[xX]\])?|(?P<decimal>\d{1,3}(?:\.\d{1,3})+)(?:[.)]|(?= +[A-Z]))"
    r"|(?P<open>\()?(?P<ordinal>\d{1,4}|[a-z]|[ivx]{2,5}|[A-Z](?=\)))(?P<close>[.)]))(?: +|—(?=\())"
)
_AWAITS_FIGURE = re.compile(r"(?i)\b(is|are|was|of|than|least|most|over|under|above|below|aged|to|in)$")


class ListMarker(NamedTuple):
    """A marker as it is written. Where markers are stacked, as in "1. (a)", the first gives the style and ordinal."""

    text: str
    span: Span
    style: str  # the bullet itself, or how the first item of such a list is marked: "1.", "1.1", "(a)", "(i)"
    ordinal: str  # the 2 of "2." and the b of "(b)"; empty for a bullet and for "1.2"

    @property
    def is_bullet(self) -> bool:
        return len(self.style) == 1

    @property
    def is_arabic(self) -> bool:
        return self.style.strip("().") == "1"

    @property
    def is_roman(self) -> bool:
        return self.style.strip("().") == "i"


class LineAbove(NamedTuple):
    """What the line above tells about a marker: "(i)" after "(h)" is a letter, and "18." may end a sentence."""

    text: str
    ordinal: str
    is_marked: bool  # whether it has a marker or a label


def follows(ordinal: str, previous: str) -> bool:
    """Returns whether `ordinal` is the number or letter that comes next after `previous`."""
    if ordinal.isdigit() and previous.isdigit():
        return int(ordinal) == int(previous) + 1
    return len(ordinal) == len(previous) == 1 and ord(ordinal) == ord(previous) + 1


def leading_marker(text: str, line: int, column: int, above: LineAbove) -> ListMarker | None:
    """Returns the marker with which `text` starts, if there is one. The text stands at `line` and `column`."""
    stacked, end = [], 0
    while (found := _MARKER.match(text, end)) and not _is_wrapped_figure(found, above):
        stacked.append(found)
        end = found.end()
    if not stacked:
        return None
    written, first = text[:end].rstrip(), stacked[0]
    return ListMarker(written, Span.of(written, line, column), _style(first, above), first["ordinal"] or "")


def _style(marker: re.Match[str], above: LineAbove) -> str:
    if marker["bullet"]:
        return marker["bullet"]
    if marker["decimal"]:
        return "1" + ".1" * marker["decimal"].count(".")
    return (marker["open"] or "") + _first_ordinal(marker["ordinal"], above) + marker["close"]


def _first_ordinal(ordinal: str, above: LineAbove) -> str:
    """Returns "1", "a" or "i": the start of the sequence to which `ordinal` belongs."""
    if ordinal.isdigit():
        return "1"
    if ordinal.strip("ivx") or follows(ordinal, above.ordinal):
        return "a"
    return "i"


def _is_wrapped_figure(marker: re.Match[str], above: LineAbove) -> bool:
    """Returns whether what looks like a marker belongs to a sentence, as "18." does below "Anyone who is over"."""
    if marker["decimal"]:
        return _AWAITS_FIGURE.search(above.text) is not None
    ordinal = marker["ordinal"]
    if marker["close"] != "." or not ordinal.isdigit() or ordinal == "1" or follows(ordinal, above.ordinal):
        return False
    breaks_off = above.text[-1:].isalnum() and not above.is_marked
    return breaks_off or _AWAITS_FIGURE.search(above.text) is not None
