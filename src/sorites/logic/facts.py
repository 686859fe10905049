"""Facts in bulk, as tables give them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress, islice, repeat
from typing import cast

from sorites.logic.origins import FromCell
from sorites.logic.rules import Rule
from sorites.logic.terms import Literal, Places, Row, Signature, Term, named_places
from sorites.logic.values import Constant

SCANS = 20  # One proof asks about few subjects, and an index of them all would cost it more than this many scans.


def _found(column: list[Constant], term: Term) -> Iterator[int]:
    """Yields the positions of `term` in `column`."""
    at = -1
    with suppress(ValueError):
        while True:
            yield (at := column.index(cast(Constant, term), at + 1))


class Columns:
    """The facts of one signature, as parallel lists: their terms place by place, and the cells that state them."""

    def __init__(self, signature: Signature) -> None:
        self._predicate, arity, self._negated = signature
        self.terms: list[list[Constant]] = [[] for _ in range(arity)]
        self.sentences: list[int] = []
        self.headers: list[str | None] = []
        self._indexes: dict[Places, dict[tuple[Term, ...], list[int]]] = {}
        self._scans = 0

    def rules(self, positions: Iterable[int]) -> list[Rule]:
        """Returns the facts at `positions`. One that is stated again keeps its first cell."""
        first: dict[Row, int] = {}
        for at in sorted(positions, key=self.sentences.__getitem__):
            first.setdefault(tuple([column[at] for column in self.terms]), at)
        return [
            Rule(Literal(self._predicate, row, self._negated), (), FromCell(self.sentences[at], self.headers[at]))
            for row, at in first.items()
        ]

    def positions(self, pattern: Sequence[Term]) -> Iterable[int]:
        """Returns the positions of the facts that match `pattern`."""
        if not (places := named_places(pattern)):
            return range(len(self.sentences))
        wanted = tuple([pattern[place] for place in places])
        if places not in self._indexes:
            columns = [self.terms[place] for place in places]
            self._scans += 1
            if self._scans <= SCANS:
                return [at for at in _found(columns[0], wanted[0]) if tuple([one[at] for one in columns]) == wanted]
            index = self._indexes[places] = {}
            for at, key in enumerate(zip(*columns, strict=True)):
                index.setdefault(key, []).append(at)
        return self._indexes[places].get(wanted, ())

    def varied(self) -> Iterator[int]:
        """Yields the positions of facts that differ in more than their subjects."""
        yield 0
        seen = {tuple([column[0] for column in self.terms[1:]])}
        for at, objects in enumerate(zip(*self.terms[1:], strict=True)):
            if objects not in seen:
                seen.add(objects)
                yield at


class Facts(dict[Signature, Columns]):
    """The facts of some tables. Nothing may be added once they have been looked through."""

    def add(
        self, signature: Signature, terms: Iterable[Iterable[Constant]], sentences: Sequence[int], header: str | None
    ) -> None:
        """Adds facts that come from the column `header` of the rows numbered `sentences`."""
        self._extend(signature, terms, sentences, repeat(header, len(sentences)))

    def _extend(
        self,
        signature: Signature,
        terms: Iterable[Iterable[Constant]],
        sentences: Iterable[int],
        headers: Iterable[str | None],
    ) -> None:
        columns = self.get(signature) or Columns(signature)
        columns.sentences += sentences
        columns.headers += headers
        for column, more in zip(columns.terms, terms, strict=True):
            column.extend(more)
        if columns.sentences:
            self[signature] = columns

    def rules(self, subjects: Collection[Term] | None = None) -> Iterator[Rule]:
        """Yields all the facts, or those about some subjects."""
        for columns in self.values():
            about = enumerate(columns.terms[0])
            yield from columns.rules(at for at, subject in about if subjects is None or subject in subjects)

    def samples(self, most: int) -> Iterator[Rule]:
        """Yields, for each signature, some facts that differ in more than their subjects."""
        return (rule for columns in self.values() for rule in columns.rules(islice(columns.varied(), most)))

    def fitting(self, pattern: Literal) -> list[Rule]:
        columns = self[pattern.signature]
        return columns.rules(columns.positions(pattern.args))

    def copy(self) -> "Facts":
        """Returns the same facts, to which more may be added."""
        twin = Facts()
        for signature, columns in self.items():
            twin._extend(signature, columns.terms, columns.sentences, columns.headers)
        return twin

    def without(self, rules: Iterable[Rule]) -> "Facts":
        gone: dict[Signature, set[tuple[Term, ...]]] = {}
        for rule in rules:
            gone.setdefault(rule.head.signature, set()).add(rule.head.args)
        rest = Facts({signature: columns for signature, columns in self.items() if signature not in gone})
        for signature, rows in gone.items():
            columns = self[signature]
            kept = [row not in rows for row in zip(*columns.terms, strict=True)]
            terms = [compress(column, kept) for column in columns.terms]
            rest._extend(signature, terms, compress(columns.sentences, kept), compress(columns.headers, kept))
        return rest

    @cached_property
    def terms(self) -> set[Constant]:
        return set[Constant]().union(*(column for columns in self.values() for column in columns.terms))


NO_FACTS = Facts()
