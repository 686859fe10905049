"""Stores the rows that one predicate holds of, each with the depth of its shallowest proof."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, repeat
from operator import itemgetter
from typing import Any, cast

from sorites.logic import Constant, Row, Signature, Term, Value
from sorites.logic.functions import Aggregation
from sorites.logic.terms import Places, named_places

Key = Any  # the terms at some places: a tuple, but for one place the term itself
Index = dict[Key, dict[Key, int]]  # the least depth, by the terms at some places and then by those at others
Batch = dict[Key, list[Key]]  # some rows: their subjects, by all that follows

NOTHING: dict[Key, int] = {}
MAX_ROWS = 20_000_000  # of one predicate
WIDE = 100  # Nobody would read a proof that goes through more cases than this, so past it speed comes first.
_SCANS = 2  # To index a row by its subject takes as long as to look for a subject under this many objects.
NEVER = 1 << 29  # deeper than any proof


@cache
def picker(places: Places) -> Callable[[Sequence[Term]], Key]:
    return itemgetter(*places) if places else lambda _: ()


class Relation(Mapping[Row, int]):
    """Maps rows to depths without storing a row whole: `by_objects` is keyed by the objects, and then the subject."""

    __slots__ = ("_scanned", "by_objects", "indexes", "size")

    def __init__(self) -> None:
        self.by_objects: Index = {}
        self.indexes: dict[tuple[Places, Places], Index] = {}
        self.size = self._scanned = 0

    @staticmethod
    def stating(rows: Iterable[Row]) -> "Relation":
        relation = Relation()
        for row in rows:
            relation.state(row)
        return relation

    def __len__(self) -> int:
        return self.size

    def __contains__(self, row: Any) -> bool:
        return (row[0] if row else ()) in self.by_objects.get(row[1] if len(row) == 2 else row[1:], NOTHING)

    def __getitem__(self, row: Row) -> int:
        return self.by_objects[row[1] if len(row) == 2 else row[1:]][row[0] if row else ()]

    def __iter__(self) -> Iterator[Row]:
        return rows_of(self.by_objects)

    def beyond(self, other: "Relation") -> Iterator[Row]:
        """Yields the rows that `other` lacks."""
        theirs = other.by_objects
        return rows_of({key: own.keys() - theirs.get(key, NOTHING).keys() for key, own in self.by_objects.items()})

    def state(self, row: Sequence[Term]) -> None:
        """Adds a fact. There must be no index yet."""
        subjects, subject = self.by_objects.setdefault(row[1] if len(row) == 2 else row[1:], {}), row[0] if row else ()
        self.size += subject not in subjects
        subjects[subject] = 0

    def state_all(self, subjects: Collection[Constant], *objects: Iterable[Constant]) -> None:
        """Adds facts that come column by column. There must be no index yet."""
        by_objects = self.by_objects
        if not objects:
            by_objects[()] = dict.fromkeys(chain(subjects, by_objects.get((), ())), 0)
        keys: Iterable[Key] = objects[0] if len(objects) == 1 else zip(*objects, strict=True)
        for key, subject in zip(keys, subjects, strict=False):
            if key in by_objects:
                by_objects[key][subject] = 0
            else:
                by_objects[key] = {subject: 0}
        self.size = sum(map(len, by_objects.values()))

    def copy(self) -> "Relation":
        twin = Relation()
        twin.by_objects, twin.size = {key: subjects.copy() for key, subjects in self.by_objects.items()}, self.size
        return twin

    def index(self, given: Places, wanted: Places) -> Index:
        if (given, wanted) not in self.indexes:
            self.indexes[given, wanted] = self._new_index(given, wanted)
        return self.indexes[given, wanted]

    def _new_index(self, given: Places, wanted: Places) -> Index:
        if (given, wanted) != ((0,), (1,)) or type(next(iter(self.by_objects), None)) is tuple:
            depths = chain.from_iterable(map(dict.values, self.by_objects.values()))
            return _enter(zip(self, depths, strict=True), given, wanted, {})
        index: Index = {}  # The usual index turns a binary relation round, which needs no rows.
        for key, subjects in self.by_objects.items():
            for subject, depth in subjects.items():
                if subject in index:
                    index[subject][key] = depth
                else:
                    index[subject] = {key: depth}
        return index

    def update_indexes(self, batch: Batch, depth: int) -> None:
        for (given, wanted), index in self.indexes.items():
            _enter(zip(rows_of(batch), repeat(depth)), given, wanted, index)

    def grouped(self, with_depths: bool) -> Index:
        """Returns the subjects by their objects. Unless `with_depths`, the depths that come with them may be wrong."""
        return self.by_objects

    def cost(self, pattern: Sequence[Term]) -> int:
        """Returns about how much work it is to go through the rows that match `pattern`."""
        return len(self.matching(pattern))

    def matching(self, pattern: Sequence[Term]) -> Collection[Row]:
        given = named_places(pattern)
        if len(given) == len(pattern):
            row: Any = tuple(pattern)
            return (row,) if row in self else ()
        if not given:
            return self
        if given == (0,) and len(pattern) == 2 and self._scanned < _SCANS * self.size:
            self._scanned += len(self.by_objects)
            subject: Key = pattern[0]
            return [(subject, key) for key, subjects in self.by_objects.items() if subject in subjects]
        if len(given) == len(pattern) - 1:
            (place,) = set(range(len(pattern))).difference(given)
            terms = (self.index(given, (place,)) if place else self.by_objects).get(picker(given)(pattern), ())
            before, after = cast(Row, pattern[:place]), cast(Row, pattern[place + 1 :])
            return completions(before, terms, after)
        return self.index(given, tuple(range(len(pattern)))).get(picker(given)(pattern), NOTHING)


class _Completions(Collection[Row]):
    """The rows that have each of some `terms` in one open place. A search may need only the first of very many."""

    def __init__(self, before: Row, terms: Collection[Key], after: Row) -> None:
        self._before, self._terms, self._after = before, terms, after

    def __len__(self) -> int:
        return len(self._terms)

    def __iter__(self) -> Iterator[Row]:
        before, after = self._before, self._after
        return ((*before, term, *after) for term in self._terms)

    def __contains__(self, row: Any) -> bool:
        return row in iter(self)


def completions(before: Row, terms: Collection[Key], after: Row) -> Collection[Row]:
    return _Completions(before, terms, after) if len(terms) > WIDE else [(*before, term, *after) for term in terms]


def rows_of(batch: Mapping[Key, Iterable[Key]]) -> Iterator[Row]:
    for key, subjects in batch.items():
        objects = key if type(key) is tuple else (key,)
        for subject in subjects:
            yield (subject, *objects) if subject != () else ()


def _enter(entries: Iterable[tuple[Row, int]], given: Places, wanted: Places, index: Index) -> Index:
    outer, inner = picker(given), picker(wanted)
    for row, depth in entries:
        depths, key = index.setdefault(outer(row), {}), inner(row)
        if depth < depths.get(key, NEVER):
            depths[key] = depth
    return index


EMPTY = Relation()


class Relations(dict[Signature, Relation]):
    fold: Callable[[Aggregation, Row], Value | None]  # An aggregate takes the true rows and the undefined ones.

    def __missing__(self, signature: Signature) -> Relation:
        return EMPTY
