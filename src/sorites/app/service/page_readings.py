"""What the server tells the page about a rulebook as it is typed: its sentences, its faults and its tables' columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import PurePath

from sorites import reports
from sorites.app.service import jobs
from sorites.app.service.uploads import Upload, held
from sorites.compile.driver import Compilation, compile_sentences
from sorites.compile.inputs import Inputs, read_facts
from sorites.compile.reading import Reading
from sorites.compile.with_tables import tentative_tables
from sorites.document.structure import Document
from sorites.english.rewrites.adviser import quoted_in
from sorites.errors import FileError, ReadError, SoritesError
from sorites.explain.fields import Fields
from sorites.files import read_text
from sorites.logic import World
from sorites.prose.formats import published_text
from sorites.queries import expected
from sorites.queries.contradictions import clashes
from sorites.queries.faults import Fault
from sorites.reasoners import DOCUMENT, read_published
from sorites.rulebook import CLASSICAL
from sorites.tables.layout import Table

_HEAD = 2000  # rows of a table, which are enough to match its columns while the user types
_SAMPLES = 3  # cells shown of each column
_PUBLISHED = (".docx", ".doc", ".pdf", ".rtf", ".html", ".htm", ".xhtml")
_TEXT = (".md", ".markdown", ".txt")


def opened(upload: Upload) -> Fields:
    """Says what kind of file this is, with its text or its expected answers. Raises FileError if it is unreadable."""
    file = held(upload)
    suffix = PurePath(re.sub(r"(?i)\.gz$", "", file.name)).suffix.lower()
    if suffix in _PUBLISHED:
        return {"kind": "document", "text": published_text(file)}
    if suffix == ".expected":
        listed = expected.parsed(read_text(file), file.name)
        return {"kind": "expected", "expected": [{"question": one.question, "answer": one.answer} for one in listed]}
    if suffix in _TEXT or isinstance(found := read_facts(file), Document):
        return {"kind": "rulebook", "text": read_text(file)}
    if all(next(sheet.filled(), None) is None for sheet in found):
        raise FileError(f"{file.name}: it holds no rows")
    return {"kind": "table"}


def reading(request: jobs.Request) -> Fields:
    if request.reader == DOCUMENT:
        statuses = read_published(request.rulebook).statuses()
        return {"refusals": [], "sentences": [{**one._asdict(), "column": 1} for one in statuses]}
    report = jobs.check(request) if request.world == CLASSICAL else _with_tables(request)
    for refusal in report["refusals"]:
        refusal["edits"] = [{"text": text, "change": change} for text, change in quoted_in(refusal["rewrite"])]
    return report


def _with_tables(request: jobs.Request) -> Fields:
    """A table that cannot be matched does not keep the sentences from being read."""
    world, trouble = World(request.world), None
    try:
        whole = jobs.inputs_of(request)
    except ReadError as error:  # A sentence names a look-up table that is not there.
        return {"refusals": list(map(asdict, error.refusals)), "sentences": _only_refused(error)}
    heads = [replace(one.between(0, _HEAD), merged=()) if len(one.rows) > _HEAD else one for one in whole.sheets]
    is_cut = any(len(one.rows) > _HEAD for one in whole.sheets)
    inputs = replace(whole, sheets=heads)
    try:
        compilation = compile_sentences(inputs.sentences, world, heads, inputs.columns)
    except SoritesError as error:
        if not heads:
            raise
        # What the first rows alone get wrong, such as an id that is further down, is left for `decide` to judge.
        trouble = str(error) if not is_cut or "--column" in str(error) else None
        compilation = compile_sentences(inputs.sentences, world)
    report, found = reports.inspection_of(compilation, inputs, world), compilation.reading
    is_matched = found is not None and bool(found.tables)
    left_out = {Fault.CONTRADICTION, *([Fault.UNMET] if heads and not is_matched else [])}
    findings = [one for one in report["findings"] if one["kind"] not in left_out]
    tables = found.tables if found and is_matched else _tentative(compilation, inputs)
    return report | {
        "findings": [*(_contradictions(found) if found else ()), *findings],
        "tables": [_table(table, whole, with_notes=is_matched and not is_cut) for table in tables],
        "table_trouble": trouble,
    }


def _only_refused(error: ReadError) -> list[Fields]:
    return [
        {"line": one.line, "column": 1, "text": one.sentence, "refused": True, "rules": []} for one in error.refusals
    ]


def _tentative(compilation: Compilation, inputs: Inputs) -> Sequence[Table]:
    meanings = [result.meaning for result in compilation.results if result.meaning is not None]
    try:
        return tentative_tables(meanings, inputs.sheets, inputs.columns)[0] if inputs.sheets else []
    except FileError:  # The user's own choices are at fault, so the columns are shown without them.
        return tentative_tables(meanings, [replace(one, keys=(), layouts={}) for one in inputs.sheets], {})[0]


def _contradictions(found: Reading) -> Iterator[Fields]:
    for clash in clashes(found):
        others = ", and so it is for others" if clash.cases > 1 else ""
        finding: Fields = {
            "kind": Fault.CONTRADICTION,
            "message": f"both '{clash.claim}' and its opposite are proved{others}",
            "sources": clash.sources,
            "advice": "Take one of the two out, or give the rule an exception with 'unless'.",
        }
        if (way := clash.way_out) is not None and not way.general.origin:
            finding["advice"] = f"If {way.exception.source} is an exception, say so in {way.general.source}."
            line, column = way.general.place(0)
            finding["edit"] = {"text": way.rewrite, "place": f"line {line}:{column}"}
        yield finding


def _table(table: Table, whole: Inputs, with_notes: bool) -> Fields:
    sheet = next(one for one in whole.sheets if one.label == table.sheet.label)
    columns = []
    for place, header in enumerate(table.header):
        says = [one.text for column in table.columns if column.place == place for one in column.wordings]
        cells = [cell[:40] for cell in table.values(place)[:_SAMPLES]]
        if header:
            columns.append(
                {"header": header, "cells": cells, "says": list(dict.fromkeys(says)), "names": place in table.naming}
            )
    return {
        "file": sheet.file,
        "label": sheet.label,
        "rows": len(table.numbers) + len(sheet.rows) - len(table.sheet.rows),
        "noun": table.noun,
        "columns": columns,
        "wordings": sorted({one.text for one in table.wordings if not one.indirect}),
        "notes": table.notes if with_notes else [],
    }
