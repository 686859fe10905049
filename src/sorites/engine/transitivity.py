"""Computes transitive closures, which are most of what rulebooks use recursion for, as bit sets.

The rows and depths are those that firing the rule would give. Depths come from breadth-first search, when a proof or
another rule asks for them.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import cast

from sorites.engine.clause import CompiledRule
from sorites.engine.graph import components
from sorites.engine.join import Role, Shape
from sorites.engine.relation import MAX_ROWS, Index, Relation, Relations
from sorites.errors import TooManyFactsError
from sorites.logic import Constant, Row, Term
from sorites.logic.terms import named_places

_MOST_BITS = 20_000  # Bit sets take up to the square of the number of things, however few the rows are.
_ROLES = [(Role.OWN, Role.POSITIVE), (Role.POSITIVE, Role.OWN), (Role.OWN, Role.OWN)]
_CHAINING = {
    Shape((0, 1), body, ())
    for first, second in _ROLES
    for body in (((first, (0, 2)), (second, (2, 1))), ((second, (2, 1)), (first, (0, 2))))
}


def closure(clause: CompiledRule, relations: Relations) -> Relation | None:
    """Returns the transitive closure that `clause` would compute for its head, or None if this shortcut does not apply.

    It applies if `clause` chains one relation, and the rows so far are just the links, all at one depth.
    """
    if clause.joins.shape not in _CHAINING:
        return None
    relation = relations[clause.head]
    depths = _depths(relation)
    links = relations[next((used for used in clause.used if used != clause.head), clause.head)]
    if len(depths) != 1 or max(_depths(links), default=0) > min(depths):
        return None
    if links.size != relation.size or any(links.beyond(relation)):
        return None
    chains = _Chains(relation, min(depths), doubling=links is relation)
    closed = _Closure(chains) if len(chains.before) + len(chains.after) <= _MOST_BITS else _spelt_out(chains)
    if closed.size > MAX_ROWS:
        raise TooManyFactsError(clause.rule.sentence, MAX_ROWS)
    return closed


def _depths(relation: Relation) -> set[int]:
    return {depth for subjects in relation.by_objects.values() for depth in subjects.values()}


class _Chains:
    """Searches the chains that some links form. If `doubling`, the rule joins two chains, not a chain and a link."""

    def __init__(self, links: Relation, least: int, doubling: bool) -> None:
        self.before, self.after = links.by_objects, links.index((0,), (1,))
        # The depths are indexed by the number of links after the first, so that rows of one depth share an int.
        self._depths = [least + (more.bit_length() if doubling else more) for more in range(len(self.before))]

    def search(self, origin: Constant, neighbours: Mapping[Constant, Collection[Constant]]) -> dict[Constant, int]:
        """Returns, for each thing that `origin` leads to, the depth of the row that joins the two."""
        found: dict[Constant, int] = {}
        frontier = [origin]
        for depth in self._depths:
            reached, frontier = frontier, []
            for one in reached:
                for other in neighbours.get(one, ()):
                    if other not in found:
                        found[other] = depth
                        frontier.append(other)
            if not frontier:
                break
        return found


def _spelt_out(chains: _Chains) -> Relation:
    relation = Relation()
    for end in chains.before:
        relation.by_objects[end] = found = chains.search(end, chains.before)
        relation.size += len(found)
        if relation.size > MAX_ROWS:
            break
    return relation


class _Closure(Relation):
    """Holds a transitive closure as bit sets. It never grows, since its predicate's other rules have all fired."""

    def __init__(self, chains: _Chains) -> None:
        self.indexes, self._chains = {}, chains
        self._numbers: dict[Constant, int] = {}
        self._starts: dict[Constant, int] = {}  # the starts of the chains that end at each thing, as bits
        self._from: Index = {}
        self._to: Index = {}
        for ends in components(chains.before, lambda end: chains.before.get(end, ())):
            bits = 0
            for end in ends:
                self._numbers[end] = len(self._numbers)
            for start in (start for end in ends for start in chains.before.get(end, ())):
                bits |= self._starts.get(start, 0) | 1 << self._numbers[start]
            self._starts.update(dict.fromkeys(ends, bits))
        self.size = sum(map(int.bit_count, self._starts.values()))

    @cached_property
    def by_objects(self) -> Index:  # type: ignore[override]
        return {end: self._ending(end) for end in self._chains.before}

    def __contains__(self, row: Row) -> bool:  # type: ignore[override]
        start, end = row
        return start in self._numbers and bool(self._starts.get(end, 0) >> self._numbers[start] & 1)

    def __getitem__(self, row: Row) -> int:
        start, end = row
        if start not in self._from and end not in self._to:
            # A proof goes on to ask about one end or the other, depending on the rule.
            self._starting(start)
            self._ending(end)
        return self._from[start][end] if start in self._from else self._to[end][start]

    def matching(self, pattern: Sequence[Term]) -> Collection[Row]:
        (start, end), given = cast(Row, pattern), named_places(pattern)
        if given == (0,):
            return [(start, other) for other in self._starting(start)]
        if given == (1,):
            return [(other, end) for other in self._ending(end)]
        return super().matching(pattern)

    def _starting(self, start: Constant) -> dict[Constant, int]:
        if start not in self._from:
            self._from[start] = self._chains.search(start, self._chains.after)
        return self._from[start]

    def _ending(self, end: Constant) -> dict[Constant, int]:
        if end not in self._to:
            self._to[end] = self._chains.search(end, self._chains.before)
        return self._to[end]
