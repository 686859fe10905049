"""Reads a header that takes two rows, of which the upper one groups the columns, or the lower one gives units."""

from collections import Counter
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from sorites.english.lexicon import quantities
from sorites.tables.columns import ANOTHERS
from sorites.tables.sheets import Sheet
from sorites.tables.wordings import content


class Header(NamedTuple):
    last: int  # The position of its last row.
    cells: tuple[str, ...]
    repeated: dict[int, str]  # What the lower row calls each column that only its group tells from another.


def header_at(sheet: Sheet, start: int, is_known: Callable[[str], bool]) -> Header:
    """Returns the header of which the row at `start` is part. `is_known` says whether a cell means something."""
    if any(units := _units(sheet, start + 1)):
        pairs = zip_longest(sheet.row(start), units, fillvalue="")
        return Header(start + 1, tuple(_with_unit(cell, unit) for cell, unit in pairs), {})
    last = start + 1 if _goes_on(sheet, start) else start
    lower = sheet.row(last)
    groups = _groups(sheet, last - 1) if last else []
    if not any(groups):
        return Header(last, tuple(lower), {})
    counts = Counter(map(str.casefold, lower))
    header, repeated = [], {}
    for place, (group, cell) in enumerate(zip_longest(groups, lower, fillvalue="")):
        if not group or not cell:
            header.append(cell or group)
        elif counts[cell.casefold()] > 1:
            header.append(f"{group} {cell}")
            repeated[place] = cell
        elif content(group) & ANOTHERS or (last > start and is_known(group) and not is_known(cell)):
            header.append(f"{group} {cell}")
        else:
            header.append(cell)
    return Header(last, tuple(header), repeated)


def _units(sheet: Sheet, at: int) -> list[str]:
    """Returns the cells of the row at `at`, if it names no thing and holds only units."""
    row = sheet.row(at) if at < len(sheet.rows) else []
    units = [cell.strip("()[]").removeprefix("in ") for cell in row]
    if units and not units[0] and all(quantities.in_unit(1, unit) for unit in units if unit not in ("", "-")):
        return units
    return []


def _with_unit(header: str, unit: str) -> str:
    return f"{header} ({unit})" if unit not in ("", "-") and f"({unit})" not in header else header


def _goes_on(sheet: Sheet, start: int) -> bool:
    """Returns whether merged cells show that the row under `start` is part of the header too."""
    merged = [one for one in sheet.merged if one.rows.start == start]
    if not merged or start + 1 >= len(sheet.rows):
        return False
    below = sheet.row(start + 1)
    return any(len(one.rows) > 1 for one in merged) or (any(below) and not below[0])


def _groups(sheet: Sheet, at: int) -> list[str]:
    """Returns the group that the row at `at` puts each column in. A title makes no groups."""
    row = sheet.row(at)
    merged = [one for one in sheet.merged if one.rows.start == at]
    if not row or (row[0] and not any(row[1:])):
        return []
    if not merged:  # A delimited file keeps only the first cell of each merged range.
        groups, group = [], ""
        for upper, lower in zip_longest(row, sheet.row(at + 1), fillvalue=""):
            group = upper or group
            groups.append(group if lower else "")
        return groups
    for one in merged:
        for place in one.columns:
            row[place] = row[one.columns.start]
    return row
