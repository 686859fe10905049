"""Writes the nested loops that fire a rule, as Python.

The source is made from a rule's shape, which holds only numbers. So rules of one shape share their code, and no word
of a rulebook is ever compiled. Where a new row of its first condition starts it, "If X reaches Y and Y links to Z, then
X reaches Z" becomes, in short:

    for y, xs in seeds.items():
        for z, found in links_by_subject.get(y, NOTHING).items():
            depth, subjects = max(depth_of_seeds, found) + 1, reaches[z]
            for x in xs:
                if depth < subjects.get(x, NEVER):
                    subjects[x] = depth
                    news[depth][z].append(x)
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple, cast

from sorites.engine.relation import NEVER, NOTHING, Batch, Relation
from sorites.errors import LimitError
from sorites.logic import Comparator, Constant, Term, Value, compares
from sorites.logic.values import OPERATIONS

MAX_LOOPS = 20  # Python's own limit on nesting

Numbers = tuple[int, ...]  # of a rule's terms; a variable has one number throughout
News = defaultdict[int, Batch]  # the rows that are new or shallower, by depth
Join = Callable[[Sequence[Term], Sequence[Any], Relation, int, Batch, int, News | None], None]


class Role(IntEnum):
    POSITIVE = 0
    NEGATIVE = 1
    COMPARE = 2
    OWN = 3  # a positive literal of the head's own predicate, whose rows grow while they are read
    RANGE = 4  # every entity, for a variable that no positive literal binds
    FUNCTION = 5  # It binds its last term, once the others are bound.


_CHECKED = (Role.NEGATIVE, Role.COMPARE, Role.FUNCTION)  # These have no rows to loop over.


class Shape(NamedTuple):
    head: Numbers
    body: tuple[tuple[Role, Numbers], ...]
    entities: Numbers


class TooManyRowsError(LimitError):
    """A relation outgrew its limit. The rule that fired the join says which sentence did it."""


class TooManyLoopsError(LimitError):
    """A join needs more nested loops than Python allows."""


def comparing(comparator: Comparator, right: Constant) -> Callable[[Constant], bool]:
    """Returns `compares` with its `right` filled in, made quick for a limit that many figures are held to."""
    if type(right) is not Value:
        return lambda left: compares(comparator, left, right)
    limit, dimension, holds = right.amount, right.dimension, OPERATIONS[comparator]

    def passes(left: Constant) -> bool:
        if type(left) is Value and type(left.text) is str:  # A placeholder's comparisons are traced.
            return left.dimension == dimension and holds(left.amount, limit)
        return compares(comparator, left, right)

    return passes


def compiled(shape: Shape, first: int | None, seeded: bool) -> Join:
    """Returns a join that starts from the item at `first`, whose rows are the seeds if it is `seeded`."""
    return _loaded(_Writer(shape).source(first, seeded))


@lru_cache(maxsize=1 << 12)
def _loaded(source: str) -> Join:
    scope = {"NEVER": NEVER, "NOTHING": NOTHING, "TooManyRowsError": TooManyRowsError}
    scope |= {"compares": compares, "comparing": comparing}
    exec(source, scope)
    return cast(Join, scope["join"])


def _key(numbers: Iterable[int | str]) -> str:
    names = [f"t{number}" if isinstance(number, int) else number for number in numbers]
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _row(numbers: Sequence[int | str]) -> str:
    return f"({_key(numbers)},)" if len(numbers) == 1 else _key(numbers)


class _Writer:
    """Writes the source of a join, in which term n is `tn` and condition n is `cn`: a relation, a comparator
    or a function.
    """

    def __init__(self, shape: Shape) -> None:
        self._shape, self._bound, self._pending = shape, set(shape.entities), dict(enumerate(shape.body))
        self._opening: list[str] = []
        self._lines: list[str] = []
        self._loops, self._depth = 0, "depth"  # the name of the conclusion's depth, given the premises so far
        self._spent: set[int] = set()
        self._seed: int | None = None  # the seeded item, until the loop over its subjects is written
        self._has_subjects = False  # whether the join has looked up `subjects` yet

    def source(self, first: int | None, seeded: bool) -> str:
        if seeded and first is not None:
            self._seed, first = first, None
            self._loop(self._pending[self._seed][1][1:], "{}, seeded", "seeds.items()")
        else:
            self._loop((), "_", "[()]")  # This runs once, so that `continue` has a loop.
        while self._check_known():
            self._merge_alike()
            self._find_subjects()
            self._extend(self._next() if first not in self._pending else first)
            first = None
        self._find_subjects()
        self._conclude()
        head, body, _ = self._shape
        terms = sorted({*head, *(number for _, numbers in body for number in numbers)})
        unpacking = [f"{_row(terms)} = terms", f"{_row([f'c{place}' for place in range(len(body))])} = conditions"]
        lines = [
            *unpacking,
            "size, heads = head.size, head.by_objects",
            *self._opening,
            *self._lines,
            "head.size = size",
        ]
        return "\n ".join(["def join(terms, conditions, head, limit, seeds, depth, news):", *lines])

    def _write(self, *lines: str) -> None:
        self._lines += [" " * self._loops + line for line in lines]

    def _once(self, expression: str) -> str:
        """Has `expression` worked out before the loops, and returns the name of its result."""
        name = f"k{len(self._opening)}"
        self._opening.append(f"{name} = {expression}")
        return name

    def _inner(self, index: str, numbers: Sequence[int]) -> str:
        """Returns a look-up in `index`. Rows of the head that an early look-up misses come back later as seeds."""
        found = f"{index}.get({_key(numbers)}, NOTHING)"
        return self._once(found) if set(numbers) <= set(self._shape.entities) else found

    def _loop(self, numbers: Sequence[int], target: str, source: str) -> None:
        """Writes a loop that binds the terms in `numbers`. A term that is already bound is compared instead."""
        names: list[int | str] = []
        for place, number in enumerate(numbers):
            names.append(f"again{place}" if number in self._bound else number)
            self._bound.add(number)
        self._write(f"for {target.format(_key(names))} in {source}:")
        self._loops += 1
        if self._loops > MAX_LOOPS:
            raise TooManyLoopsError
        for name, number in zip(names, numbers, strict=True):
            if name != number:
                self._write(f"if {name} != t{number}: continue")

    def _deepen(self) -> None:
        """Writes the new depth. It reuses an int where it can, since past 256 each is an object of its own."""
        before, self._depth = self._depth, f"depth{len(self._lines)}"
        self._write(f"{self._depth} = {before} if found < {before} else found + 1")

    def _next(self) -> int:
        """Picks the most bound positive literal. The head's subject comes late, since its loop is the tightest."""

        def promise(place: int) -> tuple[bool, int, bool, int]:
            role, numbers = self._pending[place]
            variables = set(numbers).difference(self._shape.entities)
            spares_subject = variables.isdisjoint(self._shape.head[:1]) and not variables.isdisjoint(self._bound)
            return role is not Role.RANGE, len(variables & self._bound), spares_subject, -len(variables)

        best = max(
            (place for place, (role, _) in self._pending.items() if role not in _CHECKED),
            key=promise,
        )
        if self._seed is None:
            return best
        subject = set(self._pending[self._seed][1][:1])
        may_wait = promise(best)[2] and subject.isdisjoint([*self._pending[best][1], *self._bound])
        return best if may_wait else self._seed

    def _check_known(self) -> bool:
        """Checks each condition whose terms are all bound, and says whether any other is left."""
        for place, (role, numbers) in list(self._pending.items()):
            if place == self._seed or role is Role.FUNCTION or not self._bound.issuperset(numbers):
                continue
            del self._pending[place]
            if role is Role.COMPARE:
                self._write(f"if not {self._test(place, *numbers)}: continue")
                continue
            subjects = self._inner(self._once(f"c{place}.by_objects"), numbers[1:])
            if role is Role.NEGATIVE:
                self._skip_concluded()
                self._write(f"if {_key(numbers[:1])} in {subjects}: continue")
                continue
            self._write(f"found = {subjects}.get({_key(numbers[:1])})", "if found is None: continue")
            if role is not Role.RANGE:
                self._deepen()
        return self._check_known() if self._apply_function() else bool(self._pending)

    def _skip_concluded(self) -> None:
        """Writes a check that skips a match whose conclusion is known already, where many matches may share one."""
        head = self._shape.head
        if self._has_subjects and self._bound.difference(self._shape.entities) > set(head):
            self._write(f"if subjects.get({_key(head[:1])}, NEVER) <= {self._depth}: continue")

    def _apply_function(self) -> bool:
        """Applies the first function whose inputs are bound, and says whether there was one.

        Functions wait for the last loop, so that a number is never too large in a case that the rule is not about.
        """
        if any(role not in _CHECKED for role, _ in self._pending.values()):
            return False
        for place, (role, numbers) in self._pending.items():
            if role is Role.FUNCTION and self._bound.issuperset(numbers[:-1]):
                inputs, result = ", ".join(f"t{number}" for number in numbers[:-1]), numbers[-1]
                if result in self._bound:
                    self._write(f"if c{place}({inputs}) != t{result}: continue")
                else:
                    self._write(f"t{result} = c{place}({inputs})", f"if t{result} is None: continue")
                self._bound.add(result)
                del self._pending[place]
                return True
        return False

    def _test(self, place: int, left: int, right: int) -> str:
        if right in self._shape.entities:
            return f"{self._once(f'comparing(c{place}, t{right})')}(t{left})"
        return f"compares(c{place}, t{left}, t{right})"

    def _wanted(self, apart_from: int | None = None) -> set[int]:
        others = (numbers for place, (_, numbers) in self._pending.items() if place != apart_from)
        return set(self._shape.head).union(*others)

    def _merge_alike(self) -> None:
        """Writes a check that skips a match if it differs from an earlier one only in variables no longer needed."""
        variables, wanted = self._bound.difference(self._shape.entities), self._wanted()
        if (spent := variables - wanted) != self._spent:
            self._spent, seen, key = spent, self._once("{}"), _key(sorted(variables & wanted))
            self._write(f"if {seen}.get({key}, NEVER) <= {self._depth}: continue", f"{seen}[{key}] = {self._depth}")

    def _extend(self, place: int) -> None:
        role, numbers = self._pending[place]
        if place == self._seed:
            self._seed = None
            del self._pending[place]
            self._loop(numbers[:1], "{}", "seeded")
            return
        later = self._wanted(apart_from=place)
        copied = ".copy()" if role is Role.OWN else ""
        given = tuple(at for at, number in enumerate(numbers) if number in self._bound)
        free = [at for at in range(len(numbers)) if at not in given]
        wanted = tuple(at for at in free if numbers[at] in later or numbers.count(numbers[at]) > 1)
        if not given and len(numbers) > 1 and 0 in wanted:
            # The objects are bound first, so that a comparison is made once for all the subjects that share a figure.
            self._loop(numbers[1:], "{}", self._once(f"c{place}.by_objects{copied}"))
            return
        del self._pending[place]
        is_main = wanted == (0,) == tuple(free)
        index = self._once(f"c{place}.by_objects" if is_main else f"c{place}.index({given}, {wanted})")
        inner = self._inner(index, [numbers[at] for at in given])
        if is_main:
            inner += copied
        self._loop([numbers[at] for at in wanted], "{}, found", f"{inner}.items()")
        if role is not Role.RANGE:
            self._deepen()

    def _find_subjects(self) -> None:
        if not self._has_subjects and self._bound.issuperset(objects := self._shape.head[1:]):
            self._has_subjects = True
            self._write(f"subjects = heads.get({_key(objects)}, NOTHING)")

    def _conclude(self) -> None:
        subject, objects, depth = _key(self._shape.head[:1]), _key(self._shape.head[1:]), self._depth
        self._write(
            f"found = subjects.get({subject})",
            "if found is not None:",
            f" if found <= {depth}: continue",
            "else:",
            f" if subjects is NOTHING: subjects = heads[{objects}] = {{}}",
            " size += 1",
            " if size > limit: raise TooManyRowsError",
            f"subjects[{subject}] = {depth}",
            f"if news is not None: news[{depth}][{objects}].append({subject})",
        )
