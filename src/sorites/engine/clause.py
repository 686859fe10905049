"""A rule as the engine fires it."""

from functools import lru_cache
from typing import Any

from sorites.engine.join import (
    MAX_LOOPS,
    Join,
    News,
    Numbers,
    Role,
    Shape,
    TooManyLoopsError,
    TooManyRowsError,
    compiled,
)
from sorites.engine.relation import MAX_ROWS, Batch, Relations
from sorites.errors import LimitError, TooManyFactsError
from sorites.logic import COMPARISONS, Rule, Signature, Term

ENTITY: Signature = ("", 1, False)  # the relation of all entities

_FEW = 20  # rows, which take less time to go through than other loops take to compile
_NO_SEEDS: Batch = {}
NEED, BAR, TEST, OWN, RANGE = Role  # as globals, which are faster to look up


class _Joins(dict[tuple[int | None, bool], Join]):
    """Those of one shape, by the condition that they start from, and whether that is seeded."""

    def __init__(self, head: tuple[int, ...], body: tuple[Any, ...], kinds: tuple[type, ...]) -> None:
        entities = tuple(number for number, kind in enumerate(kinds) if issubclass(kind, str))
        self.needs = [place for place, (role, _) in enumerate(body) if role in (NEED, OWN)]
        self.others = [(place, role) for place, (role, _) in enumerate(body) if role in (BAR, TEST)]
        ranging = set(range(len(kinds))).difference(entities, *(body[place][1] for place in self.needs))
        self.ranges = len(ranging)
        self.shape = Shape(head, (*body, *((RANGE, (number,)) for number in sorted(ranging))), entities)
        # A need that names an entity is likely to have few rows.
        self.starts = [place for place in self.needs if not set(entities).isdisjoint(body[place][1])][:1] or self.needs

    def __missing__(self, start: tuple[int | None, bool]) -> Join:
        self[start] = join = compiled(self.shape, *start)
        return join


_joins = lru_cache(maxsize=1 << 12)(_Joins)


def _numbered(args: tuple[Term, ...], terms: list[Term]) -> Numbers:
    """Adds to `terms`. An entity has a new number each time, so that more rules are of one shape."""
    numbers: Numbers = ()
    for term in args:
        if isinstance(term, str) or term not in terms:
            numbers += (len(terms),)
            terms.append(term)
        else:
            numbers += (terms.index(term),)
    return numbers


class Clause:
    __slots__ = ("bars", "head", "joins", "rule", "terms", "used")

    def __init__(self, rule: Rule) -> None:
        (predicate, args, negated), body, _ = self.rule = rule
        self.head = head = (predicate, len(args), negated)
        self.used: list[Signature] = []  # by each condition
        self.bars: tuple[Signature, ...] = ()
        terms: list[Term] = []
        head_numbers, shape = _numbered(args, terms), []
        for (predicate, args, negated), absent in body:
            self.used.append(used := (predicate, len(args), negated))
            if absent:
                self.bars += (used,)
            role = BAR if absent else OWN if used == head else TEST if predicate in COMPARISONS else NEED
            shape.append((role, _numbered(args, terms)))
        self.terms = tuple(terms)
        self.joins = _joins(head_numbers, tuple(shape), tuple(map(type, terms)))

    def fire(
        self,
        relations: Relations,
        barring: Relations,
        news: News | None,
        seed: int | None = None,
        seeds: Batch = _NO_SEEDS,
        depth: int = 0,
    ) -> None:
        """Adds to the head's relation. With a `seed`, that condition needs only `seeds`, which are of that `depth`."""
        joins, used, rows = self.joins, self.used, 0
        for place in joins.needs:
            if used[place] not in relations or not (size := relations[used[place]].size):
                return
            rows += size
        conditions: list[Any] = list(map(relations.__getitem__, used))
        for place, role in joins.others:
            conditions[place] = barring[used[place]] if role is BAR else used[place][0]
        if joins.ranges:
            conditions += [relations[ENTITY]] * joins.ranges
            rows += relations[ENTITY].size
        first = seed
        if rows <= _FEW or not joins.starts:
            first, seed, depth = joins.starts[0] if joins.starts else None, None, 0
        elif seed is None:
            first = min(joins.starts, key=lambda place: conditions[place].size)
        try:
            join = joins[first, seed is not None]
            join(self.terms, conditions, relations[self.head], MAX_ROWS, seeds, depth + bool(used), news)
        except TooManyRowsError:
            raise TooManyFactsError(self.rule.sentence, MAX_ROWS) from None
        except TooManyLoopsError:
            raise LimitError(
                f"sentence {self.rule.sentence} joins more than {MAX_LOOPS - 1} things; split it into steps"
            ) from None
