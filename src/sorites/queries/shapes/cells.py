"""Tells what kind each cell is, and what a cell of that kind says of its row. The digest has a cell of every kind."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sorites.compile.digest import Digest, places_used
from sorites.logic import Constant, EmptyCell, Predicate, Signature, Value
from sorites.tables.figures import Figures
from sorites.tables.wordings import ROW


class AnyFigure(NamedTuple):
    """The kind of a cell that holds a figure. Any other cell is a kind of its own."""

    dimension: str


_any_figure = cache(AnyFigure)


class RowCells(NamedTuple):
    """One row, as far as the rules can tell it from others."""

    name: str
    number: str  # in the file
    kinds: tuple[Hashable, ...]  # for each column that the rules use
    figures: Mapping[int, Value]  # by the places of their columns


class _Said(NamedTuple):
    """A fact that a cell gives some row."""

    signature: Signature
    terms: tuple[Constant, ...]
    row_at: int  # among the terms
    header: str | None


def read_cell(cell: str, empty: set[str], reader: Figures | None) -> tuple[Hashable, Value | None]:
    """Returns the kind of a cell, and its figure if it has one. Raises CellError."""
    values = reader.terms(cell) if reader is not None and cell not in empty else ()
    return (_any_figure(values[0].dimension), values[0]) if values else (cell, None)


class CellFacts:
    def __init__(self, digest: Digest) -> None:
        table, self.places = digest.table, places_used(digest.table)
        by_cell = _facts_by_cell(digest)
        # An assumption may have taken a named row's facts away, so any other row is a better example.
        order = sorted(range(len(table.numbers)), key=lambda at: table.numbers[at] not in digest.named)
        self._of_every_row = by_cell.get((order[-1], None), [])
        self._by_kind: dict[tuple[int, Hashable], list[_Said]] = {}
        for place in self.places:
            for at in order:
                kind, _ = read_cell(table.cells[place][at], table.empty(place), table.readers.get(place))
                self._by_kind[place, kind] = by_cell.get((at, place), [])

    def knows(self, place: int, kind: Hashable) -> bool:
        return (place, kind) in self._by_kind

    def facts(self, key: str, row: RowCells) -> Iterator[tuple[Signature, Sequence[Constant], str | None]]:
        """Yields the facts of `row`, as about the thing `key`, each with the header of its column."""
        own = [(None, self._of_every_row)]
        cells = zip(self.places, row.kinds, strict=True)
        for figure, said in [*own, *((row.figures.get(place), self._by_kind[place, kind]) for place, kind in cells)]:
            for signature, terms, row_at, header in said:
                filled = [figure if figure is not None and isinstance(term, Value) else term for term in terms]
                filled[row_at] = key
                yield signature, filled, header


def _facts_by_cell(digest: Digest) -> dict[tuple[int, int | None], list[_Said]]:
    """Returns the facts about rows, by the positions of their rows and columns. A whole row says what it is."""
    table, first = digest.table, digest.rows.first
    where: dict[tuple[str | None, Predicate], tuple[int | None, int]] = {(None, table.kind): (None, 0)}
    for column in table.columns:
        for literal in (wording.literal for wording in column.wordings):
            where[column.header, literal.predicate] = column.place, literal.args.index(ROW)
            where[column.header, EmptyCell(column.header, literal.predicate)] = column.place, 0
    found: dict[tuple[int, int | None], list[_Said]] = {}
    for signature, columns in digest.reading.stated.records.facts.items():
        for sentence, header, *terms in zip(columns.sentences, columns.headers, *columns.terms, strict=True):
            # The others are about what a cell names, such as that "pay stub" is a pay stub, and the digest keeps them.
            if (header, signature[0]) in where:
                place, row_at = where[header, signature[0]]
                found.setdefault((sentence - first, place), []).append(_Said(signature, tuple(terms), row_at, header))
    return found
