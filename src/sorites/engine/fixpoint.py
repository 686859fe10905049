"""Evaluates a group of mutually recursive predicates semi-naively, with their negative literals held fixed.

New rows start their rules in order of depth, as in Dijkstra's algorithm, so each ends with that of a shallowest proof.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count

from sorites.engine.clause import CompiledRule
from sorites.engine.join import News
from sorites.engine.relation import Batch, Key, Relations, picker
from sorites.engine.transitivity import closure
from sorites.logic import Signature
from sorites.logic.terms import Places, named_places

_Watchers = dict[Signature, dict[Places, dict[Key, list[tuple[CompiledRule, int]]]]]
_new_batch: Callable[[], Batch] = partial(defaultdict, list)


class _Agenda:
    """Queues the new rows that have yet to trigger rules, by depth and then in order of arrival."""

    __slots__ = ("_arrivals", "_batches", "heap", "news")

    def __init__(self) -> None:
        self.news: News = defaultdict(_new_batch)  # where a rule that fires puts its new rows
        self.heap: list[tuple[int, int, Signature]] = []
        self._batches: dict[tuple[int, Signature], Batch] = {}
        self._arrivals = count()

    def schedule(self, signature: Signature) -> None:
        """Moves the rows in `news`, which must all be of `signature`, into the queue."""
        while self.news:
            depth, batch = self.news.popitem()
            queued = self._batches.setdefault((depth, signature), batch)
            if queued is batch:
                heappush(self.heap, (depth, next(self._arrivals), signature))
                continue
            for objects, subjects in batch.items():
                queued[objects] += subjects

    def __iter__(self) -> Iterator[tuple[int, Signature, Batch]]:
        """Removes and yields the shallowest batch until none is left. More may be scheduled in the meantime."""
        while self.heap:
            depth, _, signature = heappop(self.heap)
            yield depth, signature, self._batches.pop((depth, signature))


class Group:
    __slots__ = ("_plain", "_recursive", "_watchers", "clauses", "members", "negates_itself")

    def __init__(self, members: Collection[Signature], clauses: Sequence[CompiledRule]) -> None:
        self.members, self.clauses = members, clauses
        self._watchers: _Watchers = {}
        self._plain: list[CompiledRule] = []
        self._recursive: list[CompiledRule] = []
        self.negates_itself = False
        for clause in clauses:
            kind = self._plain
            for place in clause.joins.positive:
                if clause.used[place] in members:
                    kind = self._recursive
            kind.append(clause)
            for absent_goal in clause.negative:
                self.negates_itself |= absent_goal in members

    @property
    def is_recursive(self) -> bool:
        """Whether a rule has one of the group's own predicates as a positive condition."""
        return bool(self._recursive)

    def _watch(self) -> None:
        """Indexes the recursive rules by their literals' constants, so that many rules on one predicate stay linear."""
        for clause in self._recursive:
            for place in clause.joins.positive:
                if (used := clause.used[place]) in self.members:
                    args = clause.rule.body[place].literal.args
                    by_names = self._watchers.setdefault(used, {}).setdefault(places := named_places(args), {})
                    by_names.setdefault(picker(places)(args), []).append((clause, place))

    def close(self, relations: Relations, negative_rows: Relations, is_tentative: bool = False) -> None:
        """Adds all that follows to the members' `relations`. A negative literal fails on a row in `negative_rows`."""
        for clause in self._plain:
            clause.fire_once(relations, negative_rows)
            relations[clause.head].indexes.clear()
        alone = len(self._recursive) == len(self.members) == 1
        if alone and (closed := closure(self._recursive[0], relations, is_tentative)) is not None:
            relations[self._recursive[0].head] = closed
        elif self._recursive:
            self._iterate(relations, negative_rows)

    def _iterate(self, relations: Relations, negative_rows: Relations) -> None:
        """Fires each recursive rule once on all the rows, and then on new rows until there are no more."""
        agenda = _Agenda()
        for clause in self._recursive:
            clause.fire(relations, negative_rows, agenda.news)
            agenda.schedule(clause.head)
        if agenda.heap:
            if not self._watchers:
                self._watch()
            self._propagate(agenda, relations, negative_rows)

    def _propagate(self, agenda: _Agenda, relations: Relations, negative_rows: Relations) -> None:
        """Fires the rules that watch each batch of `agenda`, and schedules the rows that they add."""
        news = agenda.news
        for depth, signature, batch in agenda:
            if (relation := relations[signature]).indexes:
                relation.update_indexes(batch, depth)
            for places, by_names in self._watchers.get(signature, {}).items():
                for names, seeds in _grouped(batch, places).items():
                    for clause, place in by_names.get(names, ()):
                        clause.fire(relations, negative_rows, news, place, seeds, depth)
                        if news:
                            agenda.schedule(clause.head)


def _grouped(batch: Batch, places: Places) -> dict[Key, Batch]:
    """Returns the rows of `batch`, grouped by their constants at `places`."""
    if not places:
        return {(): batch}
    pick = picker(places)
    groups: dict[Key, Batch] = defaultdict(_new_batch)
    for objects, subjects in batch.items():
        rest = objects if type(objects) is tuple else (objects,)
        for subject in subjects:
            groups[pick((subject, *rest))][objects].append(subject)
    return groups
