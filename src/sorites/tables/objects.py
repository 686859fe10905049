"""Lets a nested object be a thing of its own, where a rule says "its co-signer's credit score"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from sorites.tables.columns import Column, match
from sorites.tables.layout import Table
from sorites.tables.wordings import CELL, ROW, ColumnWording, Holds, Words, content


def object_columns(table: Table, wordings: Sequence[ColumnWording], free: Collection[int]) -> list[Column]:
    """Returns a column for each object that the rules relate to its row, and then those that describe the object.

    Only the columns at the places `free` are considered. Raises MatchError.
    """
    given = {one.literal for column in table.columns for one in column.wordings}
    unmet = [one for one in wordings if one.literal not in given]
    columns = []
    for place, field in table.fields.items():
        if place not in free or not field.is_object or field.path[1:] or content(field.header) == content(table.noun):
            continue
        if not (ties := _ties(unmet, content(field.header))):
            continue
        inner = [at for at, one in table.fields.items() if at in free and one.path[1:] and one.path[:1] == field.path]
        if found := [column for at in inner if (column := _about_object(table, at, place, wordings, ties[0].noun))]:
            columns += [Column(place, field.header, Holds.OBJECT, ties), *found]
    return columns


def _ties(wordings: Sequence[ColumnWording], words: Words) -> list[ColumnWording]:
    """Returns the wordings that hold between a row and its object, which `words` name. The object is in the cell."""
    ties = [one for one in wordings if one.literal.args == (CELL, ROW) and one.words == words and one.noun]
    having = [one for one in wordings if one.literal.args == (ROW, CELL) and one.is_having and not one.words]
    for one in wordings:
        if having and one.words == words and one.is_quality and one.phrase.kind is not None:
            kind = replace(one, literal=one.literal.at((CELL,)), text=one.text.replace("X", "...", 1))
            ties += [replace(having[0], noun=one.phrase.kind.key), kind]
    return ties


def _about_object(table: Table, place: int, holder: int, wordings: Sequence[ColumnWording], noun: str) -> Column | None:
    """Returns what the column at `place` says of the object at `holder`, or None."""
    if table.is_object(place):
        wordings = [one for one in wordings if one.holds is Holds.TRUTH and one.is_having]
    header = " ".join(table.fields[place].path[1:])
    column = match(wordings, place, header, table.values(place), content(noun))
    if column is None or not column.wordings:
        return None
    subject = f"X's {noun}"
    shown = [replace(one, text=re.sub(r"\bX\b", subject, one.text)) for one in column.wordings]
    return replace(column, header=table.header[place], wordings=shown, holder=holder)
