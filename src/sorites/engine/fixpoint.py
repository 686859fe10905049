"""Semi-naive evaluation of a group of mutually recursive predicates, with "not" conditions held fixed.

New rows start their rules in order of depth, as in Dijkstra's algorithm, so each ends with that of a shallowest proof.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from heapq import heappop, heappush

from sorites.engine.clause import Clause
from sorites.engine.join import News
from sorites.engine.relation import Batch, Key, Relations, picker
from sorites.engine.transitivity import closure
from sorites.logic import Signature
from sorites.logic.terms import Places, named_places

_Watchers = dict[Signature, dict[Places, dict[Key, list[tuple[Clause, int]]]]]
_new_batch: Callable[[], Batch] = partial(defaultdict, list)


class Group:
    __slots__ = ("_plain", "_recursive", "_watchers", "bars_itself", "clauses", "members")

    def __init__(self, members: Collection[Signature], clauses: Sequence[Clause]) -> None:
        self.members, self.clauses = members, clauses
        self._watchers: _Watchers = {}
        self._plain: list[Clause] = []
        self._recursive: list[Clause] = []
        self.bars_itself = False
        for clause in clauses:
            kind = self._plain
            for place in clause.joins.needs:
                if clause.used[place] in members:
                    kind = self._recursive
            kind.append(clause)
            for bar in clause.bars:
                self.bars_itself |= bar in members

    def _watch(self) -> None:
        """Clauses are found by the entities that a condition names, so many rules on one predicate stay linear."""
        for clause in self._recursive:
            for place in clause.joins.needs:
                if (used := clause.used[place]) in self.members:
                    args = clause.rule.body[place].literal.args
                    by_names = self._watchers.setdefault(used, {}).setdefault(places := named_places(args), {})
                    by_names.setdefault(picker(places)(args), []).append((clause, place))

    def close(self, relations: Relations, barring: Relations) -> None:
        """Adds all that follows to the members' `relations`. A row in `barring` breaks a "not" condition."""
        for clause in self._plain:
            clause.fire(relations, barring, None)
            relations[clause.head].indexes.clear()
        alone = len(self._recursive) == len(self.members) == 1
        if alone and (closed := closure(self._recursive[0], relations)) is not None:
            relations[self._recursive[0].head] = closed
        elif self._recursive:
            self._iterate(relations, barring)

    def _iterate(self, relations: Relations, barring: Relations) -> None:
        waiting: dict[tuple[int, Signature], Batch] = {}
        agenda: list[tuple[int, Signature]] = []
        news: News = defaultdict(_new_batch)

        def schedule(signature: Signature) -> None:
            while news:
                depth, batch = news.popitem()
                if (earlier := waiting.setdefault((depth, signature), batch)) is batch:
                    heappush(agenda, (depth, signature))
                    continue
                for objects, subjects in batch.items():
                    earlier[objects] += subjects

        for clause in self._recursive:
            clause.fire(relations, barring, news)
            if news:
                schedule(clause.head)
        if agenda and not self._watchers:
            self._watch()
        while agenda:
            depth, signature = turn = heappop(agenda)
            batch = waiting.pop(turn)
            if (relation := relations[signature]).indexes:
                relation.update_indexes(batch, depth)
            for places, by_names in self._watchers.get(signature, {}).items():
                for names, seeds in _grouped(batch, places).items():
                    for clause, place in by_names.get(names, ()):
                        clause.fire(relations, barring, news, place, seeds, depth)
                        if news:
                            schedule(clause.head)


def _grouped(batch: Batch, places: Places) -> dict[Key, Batch]:
    """By the entities at those places."""
    if not places:
        return {(): batch}
    pick = picker(places)
    groups: dict[Key, Batch] = defaultdict(_new_batch)
    for objects, subjects in batch.items():
        rest = (objects,) if isinstance(objects, str) else objects
        for subject in subjects:
            groups[pick((subject, *rest))][objects].append(subject)
    return groups
