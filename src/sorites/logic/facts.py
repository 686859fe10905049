"""Facts in bulk, as tables give them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count, islice, repeat
from operator import eq

from sorites.logic.terms import Literal, Places, Row, Rule, Signature, Term, named_places

SCANS = 20  # one proof asks about few subjects, and an index of them all would cost it more


class Columns:
    """The facts of one signature: their terms, place by place, and the sentences that state them."""

    def __init__(self, signature: Signature) -> None:
        self._predicate, arity, self._negated = signature
        self.terms: list[list[str]] = [[] for _ in range(arity)]
        self.sentences: list[int] = []
        self._indexes: dict[Places, dict[tuple[Term, ...], list[int]]] = {}
        self._scans = 0

    def rules(self, positions: Iterable[int]) -> list[Rule]:
        """A fact that is stated again keeps its first sentence."""
        first: dict[Row, int] = {}
        for at in sorted(positions, key=self.sentences.__getitem__):
            first.setdefault(tuple([column[at] for column in self.terms]), self.sentences[at])
        return [Rule(Literal(self._predicate, row, self._negated), (), number) for row, number in first.items()]

    def positions(self, pattern: Sequence[Term]) -> Iterable[int]:
        """Of the facts that fit it."""
        if not (places := named_places(pattern)):
            return range(len(self.sentences))
        names = tuple([pattern[place] for place in places])
        if places not in self._indexes:
            theirs = zip(*[self.terms[place] for place in places], strict=True)
            self._scans += 1
            if self._scans <= SCANS:
                return compress(count(), map(eq, theirs, repeat(names)))
            index = self._indexes[places] = {}
            for at, key in enumerate(theirs):
                index.setdefault(key, []).append(at)
        return self._indexes[places].get(names, ())

    def varied(self) -> Iterator[int]:
        """The positions of facts that differ in more than their subjects."""
        yield 0
        seen = {tuple([column[0] for column in self.terms[1:]])}
        for at, objects in enumerate(zip(*self.terms[1:], strict=True)):
            if objects not in seen:
                seen.add(objects)
                yield at


class Facts(dict[Signature, Columns]):
    """It must not change once it has been read."""

    def add(self, signature: Signature, terms: Iterable[Iterable[str]], sentences: Iterable[int]) -> None:
        columns = self.get(signature) or Columns(signature)
        columns.sentences += sentences
        for column, more in zip(columns.terms, terms, strict=True):
            column.extend(more)
        if columns.sentences:
            self[signature] = columns

    def rules(self, subjects: Collection[Term] | None = None) -> Iterator[Rule]:
        """All of them, or those about some subjects."""
        for columns in self.values():
            about = enumerate(columns.terms[0])
            yield from columns.rules(at for at, subject in about if subjects is None or subject in subjects)

    def samples(self, most: int) -> Iterator[Rule]:
        """For each signature, some that differ in more than their subjects."""
        return (rule for columns in self.values() for rule in columns.rules(islice(columns.varied(), most)))

    def fitting(self, pattern: Literal) -> list[Rule]:
        columns = self[pattern.signature]
        return columns.rules(columns.positions(pattern.args))

    def without(self, rules: Iterable[Rule]) -> "Facts":
        gone: dict[Signature, set[tuple[Term, ...]]] = {}
        for head, _, _ in rules:
            gone.setdefault(head.signature, set()).add(head.args)
        rest = Facts({signature: columns for signature, columns in self.items() if signature not in gone})
        for signature, rows in gone.items():
            columns = self[signature]
            kept = [row not in rows for row in zip(*columns.terms, strict=True)]
            rest.add(signature, [compress(one, kept) for one in columns.terms], compress(columns.sentences, kept))
        return rest

    @cached_property
    def terms(self) -> set[str]:
        return set[str]().union(*(column for columns in self.values() for column in columns.terms))


NO_FACTS = Facts()
