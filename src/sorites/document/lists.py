"""Defines lists, and nests the items of those that have no lead-in."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sorites.document.headings import Heading
from sorites.document.labels import Label
from sorites.document.limits import MAX_LIST_DEPTH
from sorites.document.markers import ListMarker
from sorites.document.spans import Excerpt, Span


class ListItem(NamedTuple):
    """An item of a list. Its span takes in its marker and the lists inside it, and its text has neither."""

    marker: ListMarker
    text: str
    span: Span
    label: Label | None = None
    heading: Heading | None = None
    lists: tuple["ItemList", ...] = ()


class ItemList(NamedTuple):
    """A list. With a lead-in, its items finish that sentence. Without one, each item is a paragraph of its own."""

    items: tuple[ListItem, ...]
    lead_in: Excerpt | None = None

    @property
    def span(self) -> Span:
        """Returns the span from the first item to the last."""
        return self.items[0].span.through(self.items[-1].span)


def nested_lists(items: Iterable[ListItem]) -> list[ItemList]:
    """Returns the lists that consecutive `items` make up, nested by their indents and the styles of their markers."""
    waiting = deque(items)
    lists = []
    while waiting:
        lists.append(_take_list(waiting, ()))
    return lists


def _take_list(waiting: deque[ListItem], outer: Sequence[ListMarker]) -> ItemList:
    """Takes one list off the front of `waiting`. `outer` has a marker of each list that it is inside."""
    first = waiting[0].marker
    markers = (*outer, first)
    items = []
    while waiting and _are_siblings(waiting[0].marker, first):
        item = waiting.popleft()
        inner = []
        while waiting and _is_inside(waiting[0].marker, markers):
            inner.append(_take_list(waiting, markers))
        if inner:
            item = item._replace(lists=(*item.lists, *inner), span=item.span.through(inner[-1].span))
        items.append(item)
    return ItemList(tuple(items))


def _are_siblings(marker: ListMarker, other: ListMarker) -> bool:
    return marker.style == other.style and abs(marker.span.column - other.span.column) <= 1


def _is_inside(marker: ListMarker, outer: Sequence[ListMarker]) -> bool:
    """Returns whether `marker` opens a list inside the last of `outer`. Below "1.", an "(a)" needs no indent."""
    if len(outer) >= MAX_LIST_DEPTH or any(_are_siblings(marker, other) for other in outer):
        return False
    indent = marker.span.column - outer[-1].span.column
    return indent > 1 or (indent >= 0 and not marker.is_bullet and not outer[-1].is_bullet)
