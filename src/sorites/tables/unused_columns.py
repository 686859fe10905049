"""Refuses to leave out a column that matches nothing, if a condition may have been waiting for it."""

from collections.abc import Sequence
from difflib import get_close_matches

from sorites.english.lexicon import quantities
from sorites.errors import FileError
from sorites.tables import cells
from sorites.tables.columns import IDENTIFYING, split_unit
from sorites.tables.layout import Table
from sorites.tables.wordings import ColumnWording, Holds, content

RENAME = "rename it, or say what it means with --column 'HEADER=WORDING'"
_NO_MEASURES = IDENTIFYING | {"phone", "postcode", "zip"}
_SAMPLED = 200


def check_unused(
    table: Table, unused: Sequence[int], wordings: Sequence[ColumnWording], unmet: Sequence[ColumnWording]
) -> None:
    """Notes the `unused` columns. Raises FileError for one that gives units, or may say one of the `unmet` wordings."""
    for place in unused:
        header, values = table.header[place], table.values(place)[:_SAMPLED]
        if _has_used_twin(table, place):
            continue
        leave_out = f"leave it out with --column '{header}='"
        if _gives_units(header) and not _are_rulebooks_units(values, wordings):
            raise FileError(f"{table.sheet.label}: put each row's {header} beside its figure, or {leave_out}")
        for wording in unmet:
            if table.is_object(place) and wording.holds is not Holds.TRUTH:
                continue
            if _may_be_meant(header, values, wording):
                raise FileError(
                    f"{table.sheet.label}: nothing gives '{wording.text}', and the column '{header}' matches nothing."
                    f" If it says that, {RENAME}; if not, {leave_out}"
                )
    if headers := [repr(table.header[place]) for place in unused if not table.is_object(place)]:
        table.notes.append(f"no condition uses the columns {', '.join(headers)}")


def may_be_objected_to(header: str, cell: str, wordings: Sequence[ColumnWording]) -> bool:
    """Returns whether the very words of a cell could decide what `check_unused` makes of its column."""
    return _gives_units(header) or any(one.holds is Holds.TRUTH and _has_words_of(cell, one) for one in wordings)


def _gives_units(header: str) -> bool:
    return bool(content(header)) and content(header) <= {"currency", "unit"}


def _has_used_twin(table: Table, place: int) -> bool:
    """Returns whether the column is a key of a nested object, and the rules use that key of another object."""
    if table.holder(place) is None:
        return False
    paths = (table.fields[one.place].path for one in table.columns if one.place in table.fields)
    return any(path[1:] == table.fields[place].path[1:] for path in paths)


def _are_rulebooks_units(spellings: list[str], wordings: Sequence[ColumnWording]) -> bool:
    """Returns whether a column of units changes nothing, because its only unit is the one that the rules use."""
    dimensions = {(one.dimension or "").partition(" per ")[0] for one in wordings}
    units = [quantities.unit(spelling) for spelling in spellings]
    return len(spellings) < 2 and all(unit is not None and unit[0] in dimensions and unit[1] == 1 for unit in units)


def _may_be_meant(header: str, values: list[str], wording: ColumnWording) -> bool:
    words = content(split_unit(header)[0])
    holds_figures = bool(values) and all(map(cells.is_figure, values)) and words.isdisjoint(_NO_MEASURES)
    if wording.holds is Holds.FIGURE and holds_figures:
        return True
    if get_close_matches(" ".join(sorted(words)), [" ".join(sorted(wording.words))], cutoff=0.8):
        return True
    if words and wording.words and (words <= wording.words or wording.words <= words):
        return True
    return wording.holds is Holds.TRUTH and any(_has_words_of(value, wording) for value in values)


def _has_words_of(cell: str, wording: ColumnWording) -> bool:
    """Returns whether `cell` is in words, and `wording` has all of them."""
    if cell.casefold() in cells.TRUTHS or cells.is_figure(cell):
        return False
    words = content(cell)
    return bool(words) and words <= wording.words
