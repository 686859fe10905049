"""The rows that one predicate holds of, each with the depth of its shallowest proof."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from operator import itemgetter

from sorites.logic import Row, Term

Places = tuple[int, ...]
Index = dict[Row, list[Row]]


@cache
def picker(places: Places) -> Callable[[Row], Row]:
    """Takes the given places of a row as a tuple. A slice covers the cases where itemgetter would not give one."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def named_places(args: Sequence[Term]) -> tuple[Places, Row]:
    """Where `args` name an entity, and which."""
    places = tuple([place for place, term in enumerate(args) if isinstance(term, str)])
    return places, tuple([term for term in args if isinstance(term, str)])


def group(rows: Iterable[Row], places: Places, index: Index) -> Index:
    pick = picker(places)
    for row in rows:
        index.setdefault(pick(row), []).append(row)
    return index


class Relation:
    __slots__ = ("_indexes", "depths", "layers")

    def __init__(self) -> None:
        self.depths: dict[Row, int] = {}
        self.layers: list[tuple[int, Collection[Row]]] = []
        self._indexes: dict[Places, Index] = {}

    def add(self, rows: Collection[Row], depth: int) -> None:
        """Adds rows that are new, at a depth greater than any so far."""
        self.depths.update(dict.fromkeys(rows, depth))
        self.layers.append((depth, rows))
        for places, index in self._indexes.items():
            group(rows, places, index)

    def index(self, places: Places) -> Index:
        if places not in self._indexes:
            self._indexes[places] = group(self.depths, places, {})
        return self._indexes[places]

    def matching(self, pattern: Sequence[Term]) -> Collection[Row]:
        places, names = named_places(pattern)
        if len(places) == len(pattern):
            return (names,) if names in self.depths else ()
        return self.index(places).get(names, ()) if places else self.depths


EMPTY = Relation()
