"""Compiles a rule into the form in which the engine fires it."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from sorites.engine.extremes import extremes, rivals_of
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
from sorites.engine.relation import MAX_ROWS, WIDE, Batch, Relation, Relations
from sorites.errors import CalculationError, LimitError, TooManyFactsError
from sorites.logic import (
    Absent,
    Aggregate,
    BodyItem,
    Compare,
    Compute,
    Literal,
    Positive,
    Rule,
    Signature,
    Term,
    Value,
    Variable,
)
from sorites.logic.expressions import OutOfRangeError
from sorites.logic.functions import Possibly

ENTITY: Signature = ("", 1, False)  # the relation of all entities

_FEW = 20  # Scanning this many rows takes less time than compiling another join.
_NO_SEEDS: Batch = {}
POSITIVE, NEGATIVE, COMPARE, OWN, RANGE, FUNCTION = Role  # Globals are faster to look up than an enum's members.


class _Joins(dict[tuple[int | None, bool], Join]):
    """Caches the joins of one shape of rule, by the item that they start from and whether that item is seeded."""

    def __init__(self, head: tuple[int, ...], body: tuple[Any, ...], kinds: tuple[type, ...]) -> None:
        entities = tuple(number for number, kind in enumerate(kinds) if kind is not Variable)
        self.positive = [place for place, (role, _) in enumerate(body) if role in (POSITIVE, OWN)]
        self.others = [(place, role) for place, (role, _) in enumerate(body) if role in (NEGATIVE, COMPARE, FUNCTION)]
        results = [numbers[-1] for role, numbers in body if role is FUNCTION]
        self.calculates = bool(results)
        ranging = set(range(len(kinds))).difference(entities, results, *(body[place][1] for place in self.positive))
        self.ranges = len(ranging)
        self.compares_variables = any(role is COMPARE and set(entities).isdisjoint(numbers) for role, numbers in body)
        self.shape = Shape(head, (*body, *((RANGE, (number,)) for number in sorted(ranging))), entities)
        # A positive literal that names an entity is likely to have few rows.
        selective = [place for place in self.positive if not set(entities).isdisjoint(body[place][1])]
        self.starts = selective[:1] or self.positive

    def __missing__(self, start: tuple[int | None, bool]) -> Join:
        self[start] = join = compiled(self.shape, *start)
        return join


_joins = lru_cache(maxsize=1 << 12)(_Joins)


def _numbered(args: tuple[Term, ...], terms: list[Term]) -> Numbers:
    """Numbers `args`, adding to `terms`. A constant gets a new number each time, so that more rules share a shape."""
    numbers: Numbers = ()
    for term in args:
        if type(term) is not Variable or term not in terms:
            numbers += (len(terms),)
            terms.append(term)
        else:
            numbers += (terms.index(term),)
    return numbers


def _applying(item: BodyItem, relations: Relations) -> Callable[..., Value | None]:
    """Returns the function of a Compute or an Aggregate. It keeps its results, since many rows share their inputs."""
    if isinstance(item, Aggregate):
        return cache(lambda *inputs: relations.fold(item.function, inputs))
    assert isinstance(item, Compute)
    return cache(item.function.apply)


class CompiledRule:
    __slots__ = ("aggregated", "head", "joins", "negative", "rule", "terms", "used")

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        predicate, args, negated = rule.head
        self.head = head = (predicate, len(args), negated)
        self.used: list[Signature] = []  # by each condition
        self.negative: tuple[Signature, ...] = ()
        self.aggregated: tuple[Signature, ...] = ()
        terms: list[Term] = []
        head_numbers, shape = _numbered(args, terms), []
        for item in rule.body:
            predicate, args, negated = item.literal
            self.used.append(used := (predicate, len(args), negated))
            if type(item) is Positive:
                role = OWN if used == head else POSITIVE
            elif type(item) is Absent:
                role = NEGATIVE
                self.negative += (used,)
            elif type(item) is Compare:
                role = COMPARE
            else:
                role = FUNCTION
                if type(item) is Aggregate:
                    self.used[-1] = item.function.pattern(args[:-1]).signature
                    self.aggregated += (self.used[-1],)
            shape.append((role, _numbered(args, terms)))
        self.terms = tuple(terms)
        self.joins = _joins(head_numbers, tuple(shape), tuple(map(type, terms)))

    def refusal(self, reason: str) -> CalculationError:
        """Returns the error for a result that this rule cannot give, with the line of its sentence."""
        sources = (item.function.source for item in self.rule.functions if not isinstance(item.function, Possibly))
        return CalculationError(self.rule.sentence, reason, next(sources, ""))

    def conclusions(self, relations: Relations, negative_rows: Relations) -> Relation:
        """Returns what follows, for a rule whose head is of a predicate that `relations` is not to keep."""
        relations[self.head] = Relation()
        try:
            self.fire(relations, negative_rows, None)
            return relations[self.head]
        finally:
            del relations[self.head]

    def fire_once(self, relations: Relations, negative_rows: Relations) -> None:
        """Adds what follows, for a rule whose positive conditions have all their rows."""
        if not self.joins.compares_variables or (found := extreme_rows(self.rule, relations)) is None:
            self.fire(relations, negative_rows, None)
            return
        literal, rows = found
        narrowed = CompiledRule(self.rule._replace(body=(Positive(literal), *self.rule.body)))
        relations[literal.signature] = rows
        narrowed.fire(relations, negative_rows, None)
        del relations[literal.signature]

    def fire(
        self,
        relations: Relations,
        negative_rows: Relations,
        news: News | None,
        seed: int | None = None,
        seeds: Batch = _NO_SEEDS,
        depth: int = 0,
    ) -> None:
        """Adds what follows to the head's relation.

        The body item at `seed` matches only `seeds`, which have `depth`.
        """
        joins, used, rows = self.joins, self.used, 0
        for place in joins.positive:
            if used[place] not in relations or not (size := relations[used[place]].size):
                return
            rows += size
        conditions: list[Any] = list(map(relations.__getitem__, used))
        for place, role in joins.others:
            if role is FUNCTION:
                conditions[place] = _applying(self.rule.body[place], relations)
            else:
                conditions[place] = negative_rows[used[place]] if role is NEGATIVE else used[place][0]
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
        except OutOfRangeError as error:
            raise self.refusal(str(error)) from None
        except TooManyLoopsError:
            raise LimitError(
                f"sentence {self.rule.sentence} joins more than {MAX_LOOPS - 1} things; split it into steps"
            ) from None


def extreme_rows(rule: Rule, relations: Relations) -> tuple[Literal, Relation] | None:
    """Returns a further condition that spares `rule` most of its pairs, with its rows, or None if none is needed."""
    listing = rivals_of(rule)
    if listing is None or all(relations[literal.signature].size <= WIDE for literal in listing.positive):
        return None
    return listing.head, extremes(CompiledRule(listing).conclusions(relations, relations))
