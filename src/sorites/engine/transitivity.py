"""Computes transitive closures, which are most of what rulebooks use recursion for, as bit sets.

The rows and depths are those that firing the rule would give. Depths come from breadth-first search, when a proof or
another rule asks for them.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

from sorites.engine.clause import CompiledRule
from sorites.engine.graph import components
from sorites.engine.join import Role, Shape
from sorites.engine.relation import MAX_ROWS, NOTHING, WIDE, Index, Relation, Relations, completions
from sorites.errors import TooManyFactsError
from sorites.logic import Constant, Row, Term
from sorites.logic.terms import Places, named_places

_MOST_BITS = 20_000  # Bit sets take up to the square of the number of things, however few the rows are.
_ROLES = [(Role.OWN, Role.POSITIVE), (Role.POSITIVE, Role.OWN), (Role.OWN, Role.OWN)]
_CHAINING = {
    Shape((0, 1), body, ())
    for first, second in _ROLES
    for body in (((first, (0, 2)), (second, (2, 1))), ((second, (2, 1)), (first, (0, 2))))
}


def closure(clause: CompiledRule, relations: Relations, is_tentative: bool) -> Relation | None:
    """Returns the transitive closure that `clause` would compute for its head, or None if this shortcut does not apply.

    It applies if `clause` chains one relation, and the rows so far are just the links, all at one depth.
    A tentative proof need not be a shallowest one, so there many links may all be taken to be as deep as the deepest.
    """
    if clause.joins.shape not in _CHAINING:
        return None
    relation = relations[clause.head]
    depths = _depths(relation)
    links = relations[next((used for used in clause.used if used != clause.head), clause.head)]
    if is_tentative and relation.size > WIDE // 2:
        depths = {max(depths | _depths(links))}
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


def _bit_sets(neighbours: Index) -> tuple[dict[Constant, int], dict[Constant, int]]:
    """Numbers the things, and returns their numbers and, as bits, all that each of them leads to."""
    numbers: dict[Constant, int] = {}
    reached: dict[Constant, int] = {}
    for members in components(neighbours, lambda one: neighbours.get(one, ())):
        bits = 0
        for one in members:
            numbers[one] = len(numbers)
        for other in (other for one in members for other in neighbours.get(one, ())):
            bits |= reached.get(other, 0) | 1 << numbers[other]
        reached.update(dict.fromkeys(members, bits))
    return numbers, reached


class _Searches(Mapping[Constant, dict[Constant, int]]):
    """An index of a closure by one of its ends. Each entry is searched for when it is first needed."""

    def __init__(self, chains: _Chains, neighbours: Index) -> None:
        self._chains, self._neighbours = chains, neighbours
        self.done: Index = {}

    def __len__(self) -> int:
        return len(self._neighbours)

    def __iter__(self) -> Iterator[Constant]:
        """Whoever goes through every entry will look up very many, so from here on the look-up is a plain one."""
        for origin in self._neighbours:
            self.get(origin)
        vars(self)["get"] = self.done.get
        return iter(self._neighbours)

    def __getitem__(self, origin: Constant) -> dict[Constant, int]:
        return self.get(origin, NOTHING) or self.done[origin]

    def get(self, origin: Constant, default: Any = None) -> Any:
        if (found := self.done.get(origin)) is None:
            if origin not in self._neighbours:
                return default
            found = self.done[origin] = self._chains.search(origin, self._neighbours)
        return found

    @cached_property
    def bit_sets(self) -> tuple[dict[Constant, int], dict[Constant, int]]:
        return _bit_sets(self._neighbours)

    def cost(self, origin: Constant) -> int:
        rows = self.bit_sets[1].get(origin, 0).bit_count()
        return rows if origin in self.done else 2 * rows


class _Closure(Relation):
    """Holds a transitive closure as bit sets. It never grows, since its predicate's other rules have all fired."""

    def __init__(self, chains: _Chains) -> None:
        self._to, self._from = _Searches(chains, chains.before), _Searches(chains, chains.after)
        self.by_objects, self.indexes = cast(Index, self._to), {}
        self._numbers, self._starts = self._to.bit_sets
        self.size = sum(map(int.bit_count, self._starts.values()))

    def __contains__(self, row: Row) -> bool:  # type: ignore[override]
        start, end = row
        return start in self._numbers and bool(self._starts.get(end, 0) >> self._numbers[start] & 1)

    def __getitem__(self, row: Row) -> int:
        start, end = row
        if start not in self._from.done and end not in self._to.done:
            # A proof goes on to ask about one end or the other, depending on the rule.
            self._from.get(start)
            self._to.get(end)
        return self._from[start][end] if start in self._from.done else self._to[end][start]

    def index(self, given: Places, wanted: Places) -> Index:
        return cast(Index, self._from) if (given, wanted) == ((0,), (1,)) else super().index(given, wanted)

    def grouped(self, with_depths: bool) -> Index:
        if with_depths:
            return dict(self._to)
        ends = {end: starts for end, starts in self._starts.items() if starts}
        alike = {starts: end for end, starts in ends.items()}  # All the things in a cycle have the same starts.
        return {end: self._to[alike[starts]] for end, starts in ends.items()}

    def cost(self, pattern: Sequence[Term]) -> int:
        if len(given := named_places(pattern)) != 1:
            return super().cost(pattern)
        return (self._to if given[0] else self._from).cost(cast(Row, pattern)[given[0]])

    def matching(self, pattern: Sequence[Term]) -> Collection[Row]:
        (start, end), given = cast(Row, pattern), named_places(pattern)
        if given == (0,):
            return completions((start,), self._from.get(start, NOTHING), ())
        if given == (1,):
            return completions((), self._to.get(end, NOTHING), (end,))
        return super().matching(pattern)
