"""Draws classical theories, as clauses, whose proofs need contraposition and a given number of case splits.

They have three lanes, as in `lanes`. A link leads from one claim of a lane to the next, through a tree of cases with a
clause at each leaf. A dead end is drawn just like a link, but a fact contradicts a condition of one of its leaves.
Each lane has a model that satisfies the whole theory, and that shows what does not follow.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from sorites.problems.samplers.dials import Dials, entity_counts

LANES = 3


class Statement(NamedTuple):
    """Holds one sentence. It has two clauses only if it is an equivalence."""

    entity: int | None  # None for everyone
    clauses: tuple[tuple[int, ...], ...]


class Split(NamedTuple):
    case: int
    if_so: "Split | Statement"
    if_not: "Split | Statement"


class Link(NamedTuple):
    conclusion: int
    cases: Split | Statement


class CaseTheory:
    def __init__(self, rng: Random, dials: Dials, depth: int) -> None:
        self._rng, self._dials = rng, dials
        self.variables = 0
        self.entities = rng.choice(entity_counts(dials, LANES))  # Entity n is in lane n modulo 3.
        self.statements: list[Statement] = []
        self._lanes = [self._fresh(depth + 1) for _ in range(LANES)]
        self._given = self._fresh(2)
        self._splits = Counter(rng.choices(range(1, depth + 1), k=rng.choice(dials.splits)))  # at each level
        self._cases = self._fresh(2 + 2 * max(self._splits.values(), default=0).bit_length())
        # In each lane's model, these cases hold. A dead end from that lane has no say in just those cases.
        self._escapes = [{rng.choice([case, -case]) for case in self._cases} for _ in range(LANES)]
        self._links = [self._lane(number) for number in range(LANES)]
        # Each lane also disproves the end of the one before it.
        self._disproofs = [self._concluding(-self._lanes[number - 1][-1], number, depth) for number in range(LANES)]
        for entity in range(self.entities):
            start = self._lanes[entity % LANES][0]
            self.statements += [Statement(entity, ((literal,),)) for literal in (start, *self._given)]
        self._spare = self._add_distractors(rng.choice(dials.distractors))
        self.statements = list({statement_key(one): one for one in self.statements}.values())

    def end_of(self, lane: int) -> int:
        return self._lanes[lane][-1]

    def links_to(self, lane: int, entity: int) -> list[Link] | None:
        """Returns the links that settle the end of `lane` for `entity`, or None if it is not settled."""
        own = entity % LANES
        if own == lane:
            return self._links[own]
        return [*self._links[own][:-1], self._disproofs[own]] if (own - 1) % LANES == lane else None

    def model(self, entity: int) -> set[int]:
        """Returns literals that satisfy the theory for `entity`. The next lane's end is free, and is left out."""
        own = entity % LANES
        others = (-claim for number, lane in enumerate(self._lanes) if number != own for claim in lane)
        true = {*self._lanes[own], *others, *self._given, *self._escapes[own], *self._spare}
        return true - {-self.end_of((own + 1) % LANES)}

    def _fresh(self, count: int) -> list[int]:
        """Returns literals of new variables. Their signs are drawn, so that "not" tells nothing."""
        self.variables += count
        return [self._rng.choice([one, -one]) for one in range(self.variables - count + 1, self.variables + 1)]

    def _lane(self, number: int) -> list[Link]:
        lane = self._lanes[number]
        return [self._concluding(lane[level], number, level) for level in range(1, len(lane))]

    def _concluding(self, conclusion: int, lane: int, level: int) -> Link:
        """Adds a link from `lane` to `conclusion`, and dead ends from any lanes, and returns the link."""
        rng, before = self._rng, self._lanes[lane][level - 1]
        for _ in range(rng.choice(self._dials.branching) - 1):
            source = rng.randrange(LANES)
            clause = (-self._lanes[source][level - 1], conclusion)
            self._add(self._tree(clause, self._splits[level], self._escapes[source], rng.choice(self._given)))
        is_last = level == len(self._lanes[lane]) - 1
        if not self._splits[level] and not is_last and rng.random() < 0.25:
            equivalence = Statement(None, ((-before, conclusion), (before, -conclusion)))
            return Link(conclusion, self._add(equivalence))
        cases = {rng.choice([case, -case]) for case in self._cases}
        tree = self._tree((-before, conclusion), self._splits[level], cases, -rng.choice(self._given))
        return Link(conclusion, self._add(tree))

    def _tree(self, clause: tuple[int, ...], splits: int, cases: set[int], side: int) -> Split | Statement:
        """Returns `clause` split into cases, so that a proof of it makes `splits` suppositions.

        The leaf at which `cases` all hold also gets the literal `side`.
        """
        if not splits:
            is_reached = cases.isdisjoint(clause)
            return Statement(None, ((*clause, side) if is_reached else clause,))
        case = self._rng.choice([one for one in self._cases if one not in clause and -one not in clause])
        halves = (0, 0) if splits == 1 else (splits // 2, splits - splits // 2)
        if_so, if_not = (
            self._tree((*clause, -assumed), half, cases, side)
            for assumed, half in zip((case, -case), halves, strict=True)
        )
        return Split(case, if_so, if_not)

    def _add(self, tree: Split | Statement) -> Split | Statement:
        self.statements += _leaves(tree)
        return tree

    def _add_distractors(self, count: int) -> list[int]:
        """Adds sentences that each have a spare literal, and returns those. None is ever denied, so all can be true."""
        rng, others, spare = self._rng, range(1, self.variables + 1), self._fresh(2 + count // 3)
        added: dict[object, Statement] = {}
        while len(added) < count:
            if rng.random() < 0.3:
                statement = Statement(rng.randrange(self.entities), ((rng.choice(spare),),))
            else:
                rest = (rng.choice([one, -one]) for one in rng.sample(others, rng.choice([1, 2, 2, 3])))
                statement = Statement(None, ((rng.choice(spare), *rest),))
            added[statement_key(statement)] = statement
        self.statements += added.values()
        return spare


def _leaves(tree: Split | Statement) -> Iterator[Statement]:
    if isinstance(tree, Statement):
        yield tree
    else:
        yield from _leaves(tree.if_so)
        yield from _leaves(tree.if_not)


def statement_key(statement: Statement) -> object:
    """Returns a key that is the same for two statements that differ only in their order."""
    return statement.entity, frozenset(map(frozenset, statement.clauses))
