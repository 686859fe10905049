"""Decides, for one column, whether a marker such as "NA", "missing" or "none" is a value or the lack of one."""

from collections.abc import Sequence
from itertools import filterfalse

from sorites.english.lexicon import quantities
from sorites.english.phrases import AGE
from sorites.logic import Rule
from sorites.tables import cells
from sorites.tables.columns import Column, is_category
from sorites.tables.layout import Table
from sorites.tables.wordings import ColumnWording, Holds, content, plain_words, sought_names


def keep_named_values(
    table: Table, place: int, header: str, wordings: Sequence[ColumnWording], rules: Sequence[Rule]
) -> None:
    """Takes a cell such as "NA" or "missing" at its word, if a rule names that value for this column."""
    markers = [cell for cell in table.empty(place) if any(map(str.isalpha, cell))]
    if not markers:
        return
    words = content(header)
    naming = [one for one in wordings if one.holds is Holds.NAME and one.words & words]
    names = {name for one in naming for name in sought_names(rules, one.literal)}
    said = {one.words for one in wordings if one.holds is Holds.TRUTH and words < one.words}
    if is_category(header):
        said |= {one.words | words for one in wordings if one.is_quality}
    meant = []
    for cell in markers:
        # "Not available" is an answer where a rule asks who is available.
        its_words = content(cell) - {"not"}
        is_a_status = cell.casefold() in cells.PENDING_CELLS and is_category(header)
        if is_a_status or cell.casefold() in names or (not its_words <= words and its_words | words in said):
            meant.append(cell)
    if meant:
        table.reclassify(place, meant=meant)


def drop_none_figures(table: Table, column: Column) -> None:
    """Makes "none" unknown in a column that measures something. Programs write it for a figure that they lack."""
    wording = column.wordings[0]
    dimension = (wording.dimension or "").partition(" per ")[0]
    is_count = (dimension and dimension not in quantities.DIMENSIONS) or {"number", "count"} & set(
        plain_words(column.header)
    )
    if is_count or wording.phrase.part == AGE or dimension in (quantities.DATE, quantities.CLOCK):
        return
    worded = filterfalse(str.isdigit, table.values(column.place))
    if unknown := {cell for cell in worded if cell.casefold() in cells.NONE_CELLS and cell.casefold() != "nil"}:
        table.reclassify(column.place, unknown=unknown)
        column.notes.append(f"under '{column.header}', '{min(unknown)}' is taken as unknown; write 0 if it is 0")
