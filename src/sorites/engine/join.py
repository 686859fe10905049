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
from sorites.logic import Term, compares
from sorites.logic.values import comparing

MAX_LOOPS = 20  # Python's own limit on nesting

Numbers = tuple[int, ...]  # of a rule's terms; a variable has one number throughout
News = defaultdict[int, Batch]  # the rows that are new or shallower, by depth
Join = Callable[[Sequence[Term], Sequence[Any], Relation, int, Batch, int, News | None], None]


class Role(IntEnum):
    NEED = 0
    BAR = 1
    TEST = 2
    OWN = 3  # a need for the head's own predicate, whose rows grow while they are read
    RANGE = 4  # every entity, for a variable that no need binds


class Shape(NamedTuple):
    head: Numbers
    body: tuple[tuple[Role, Numbers], ...]
    entities: Numbers


class TooManyRowsError(Exception):
    pass


class TooManyLoopsError(Exception):
    pass


def compiled(shape: Shape, first: int | None, seeded: bool) -> Join:
    """It starts from the condition at `first`, whose rows are the seeds if it is `seeded`."""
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
    """Term n is called tn, and condition n is cn: a relation, or the name of a comparison."""

    def __init__(self, shape: Shape) -> None:
        self._shape, self._bound, self._pending = shape, set(shape.entities), dict(enumerate(shape.body))
        self._opening: list[str] = []
        self._lines: list[str] = []
        self._loops, self._depth = 0, "depth"  # the name of the conclusion's depth, given the premises so far
        self._spent: set[int] = set()
        self._seed: int | None = None  # while its subjects are yet to be gone through
        self._has_subjects = False  # those that the head's objects have so far

    def source(self, first: int | None, seeded: bool) -> str:
        if seeded and first is not None:
            self._seed, first = first, None
            self._loop(self._pending[self._seed][1][1:], "{}, seeded", "seeds.items()")
        else:
            self._loop((), "_", "[()]")  # so that there is a loop to continue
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
        """The name of something that is worked out before the loops."""
        self._opening.append(f"{(name := f'k{len(self._opening)}')} = {expression}")
        return name

    def _inner(self, index: str, numbers: Sequence[int]) -> str:
        """What it misses of the head's own rows, by being looked up early, comes back later as seeds."""
        found = f"{index}.get({_key(numbers)}, NOTHING)"
        return self._once(found) if set(numbers) <= set(self._shape.entities) else found

    def _loop(self, numbers: Sequence[int], target: str, source: str) -> None:
        """Binds the terms. One that is bound already is compared."""
        names: list[int | str] = []
        for place, number in enumerate(numbers):
            names.append(f"again{place}" if number in self._bound else number)
            self._bound.add(number)
        self._write(f"for {target.format(_key(names))} in {source}:")
        self._loops += 1
        if self._loops > MAX_LOOPS:
            raise TooManyLoopsError
        for name, number in zip(names, numbers, strict=True):
            self._write(*[f"if {name} != t{number}: continue"] * (name != number))

    def _deepen(self) -> None:
        """Where it can, it reuses the int, which past 256 is an object of its own."""
        before, self._depth = self._depth, f"depth{len(self._lines)}"
        self._write(f"{self._depth} = {before} if found < {before} else found + 1")

    def _next(self) -> int:
        """The need that is most bound. The head's subject comes as late as it can, since its loop is the tightest."""

        def promise(place: int) -> tuple[bool, int, bool, int]:
            role, numbers = self._pending[place]
            variables = set(numbers).difference(self._shape.entities)
            spares_subject = variables.isdisjoint(self._shape.head[:1]) and not variables.isdisjoint(self._bound)
            return role is not Role.RANGE, len(variables & self._bound), spares_subject, -len(variables)

        best = max(
            (place for place, (role, _) in self._pending.items() if role not in (Role.BAR, Role.TEST)), key=promise
        )
        if self._seed is None:
            return best
        subject = set(self._pending[self._seed][1][:1])
        may_wait = promise(best)[2] and subject.isdisjoint([*self._pending[best][1], *self._bound])
        return best if may_wait else self._seed

    def _check_known(self) -> bool:
        """Checks each condition whose terms are all bound, and says whether any other is left."""
        for place, (role, numbers) in list(self._pending.items()):
            if place == self._seed or not self._bound.issuperset(numbers):
                continue
            del self._pending[place]
            if role is Role.TEST:
                self._write(f"if not {self._test(place, *numbers)}: continue")
                continue
            subjects = self._inner(self._once(f"c{place}.by_objects"), numbers[1:])
            if role is Role.BAR:
                self._write(f"if {_key(numbers[:1])} in {subjects}: continue")
                continue
            self._write(f"found = {subjects}.get({_key(numbers[:1])})", "if found is None: continue")
            if role is not Role.RANGE:
                self._deepen()
        return bool(self._pending)

    def _test(self, place: int, left: int, right: int) -> str:
        if right in self._shape.entities:
            return f"{self._once(f'comparing(c{place}, t{right})')}(t{left})"
        return f"compares(c{place}, t{left}, t{right})"

    def _wanted(self, apart_from: int | None = None) -> set[int]:
        others = (numbers for place, (_, numbers) in self._pending.items() if place != apart_from)
        return set(self._shape.head).union(*others)

    def _merge_alike(self) -> None:
        """Matches that differ only in variables that are spent become one, before they can multiply."""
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
        later, copied = self._wanted(apart_from=place), ".copy()" * (role is Role.OWN)
        given = tuple(at for at, number in enumerate(numbers) if number in self._bound)
        free = [at for at in range(len(numbers)) if at not in given]
        wanted = tuple(at for at in free if numbers[at] in later or numbers.count(numbers[at]) > 1)
        if not given and len(numbers) > 1 and 0 in wanted:
            # The objects first, so that a comparison is made once for all the subjects that share a figure.
            self._loop(numbers[1:], "{}", self._once(f"c{place}.by_objects{copied}"))
            return
        del self._pending[place]
        is_main = wanted == (0,) == tuple(free)
        index = self._once(f"c{place}.by_objects" if is_main else f"c{place}.index({given}, {wanted})")
        inner = self._inner(index, [numbers[at] for at in given]) + copied * is_main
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
