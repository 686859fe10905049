"""Reads the cells of a batch of rows, column by column."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sorites.compile.digest import Digest
from sorites.errors import FileError
from sorites.logic import Value
from sorites.logic.columns import Objects, Positions, ValueColumn, objects
from sorites.logic.rationals import Rationals
from sorites.queries.shapes.cells import AnyFigure, CellFacts, read_cell
from sorites.tables.cells import CellError
from sorites.tables.layout import Table

_REMEMBERED = 1 << 17  # cells of a column


class CellColumn(NamedTuple):
    """The cells of one column, each as its position among the distinct ones."""

    codes: Positions
    kinds: Objects  # This and the rest are of the distinct cells.
    kind_codes: Positions
    values: Objects
    amounts: Rationals

    def figures(self, rows: Positions) -> ValueColumn | None:
        """Returns the figures of some `rows`, whose cells are of one kind, or None if they hold none."""
        codes = self.codes[rows]
        kind = self.kinds[codes[0]]
        return (
            ValueColumn(self.amounts.at(codes), kind.dimension, self.values[codes]) if type(kind) is AnyFigure else None
        )


class ColumnReader:
    def __init__(self, digest: Digest, facts: CellFacts, place: int) -> None:
        self._place, self._facts = place, facts
        self._empty, self._reader = digest.table.empty(place), digest.table.readers.get(place)
        self._read = lru_cache(maxsize=_REMEMBERED)(self._read_anew)

    def _read_anew(self, cell: str) -> tuple[Hashable, Value | None, tuple[int, int]]:
        kind, value = read_cell(cell, self._empty, self._reader)
        return kind, value, (0, 1) if value is None else value.amount.as_integer_ratio()

    def column(self, part: Table) -> CellColumn:
        """Raises FileError for a cell that cannot be read."""
        cells, read = part.cells[self._place], []
        distinct = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
        try:
            for cell in distinct:
                read.append(self._read(cell))
        except CellError as error:
            raise self._refusal(part, cell, str(error)) from None
        kinds, values, ratios = zip(*read, strict=True)
        kind_codes = {kind: code for code, kind in enumerate(dict.fromkeys(kinds))}
        for kind in kind_codes:
            if not self._facts.knows(self._place, kind):
                raise self._refusal(part, list(distinct)[kinds.index(kind)], "it is in another unit than the others")
        return CellColumn(
            np.fromiter(map(distinct.__getitem__, cells), np.intp),
            objects(kinds),
            np.fromiter(map(kind_codes.__getitem__, kinds), np.intp),
            objects(values),
            Rationals.of_ratios(ratios),
        )

    def _refusal(self, part: Table, cell: str, reason: str) -> FileError:
        place = part.place(part.cells[self._place].index(cell))
        return FileError(f"{place}, column '{part.header[self._place]}': {reason}")
