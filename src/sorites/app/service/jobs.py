"""What the servers do for a request. It has only text and bytes in it, and names no file or host."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sorites import reports
from sorites.app import decision_rows
from sorites.app.service.uploads import Upload, all_held
from sorites.compile.inputs import Inputs
from sorites.errors import SoritesError
from sorites.explain.fields import Fields
from sorites.explain.spreadsheet import csv_lines
from sorites.explain.verdict import JSON_VERSION
from sorites.logic import World
from sorites.queries.decisions import Decision
from sorites.reasoners import DOCUMENT, FORMULAS, choose_prover, read_published
from sorites.rulebook import CLASSICAL, Rulebook, classical_rulebook
from sorites.tables.writing import CellValue, workbook_bytes


class Request(NamedTuple):
    """Holds the fields of every kind of request. A job uses those that it needs."""

    rulebook: str
    question: str = ""
    world: str = "closed"
    prover: str = "exact"
    assume: Sequence[str] = ()
    why_not: bool = False
    missing: bool = False
    today: str | None = None
    reader: str = "grammar"
    replies: Sequence[Mapping[str, Any]] = ()
    files: Sequence[Upload] = ()
    rows: Sequence[Mapping[str, Any]] | None = None
    columns: Mapping[str, str] | None = None
    key: Sequence[str] = ()
    claims: Sequence[str] = ()
    format: str = "json"
    wide: bool = False
    reasons: bool = True


def inputs_of(request: Request) -> Inputs:
    """The sentences of a published text are left for the document reader."""
    if request.rows is not None and request.files:
        raise SoritesError("give `rows` or `files`, and not both")
    facts = all_held(request.files) if request.rows is None else {"rows": list(request.rows)}
    is_document, are_formulas = request.reader == DOCUMENT, request.reader == FORMULAS
    text = "" if is_document else request.rulebook
    inputs = Inputs.gather(text, facts, request.columns, request.key, request.today, are_formulas)
    if not is_document and not inputs.rulebook.sentences:
        raise SoritesError("the rulebook holds no sentences")
    return inputs.assuming(request.assume, are_formulas)


def book_of(request: Request) -> Rulebook:
    inputs = inputs_of(request)
    if request.world == CLASSICAL or request.reader == FORMULAS:
        return classical_rulebook(inputs, request.world, request.prover != "exact", request.reader)
    document = read_published(request.rulebook) if request.reader == DOCUMENT else None
    return Rulebook(inputs, World(request.world), choose_prover(request.prover), None, document)


def check(request: Request) -> Fields:
    inputs = inputs_of(request)
    if request.world == CLASSICAL:
        return reports.inspected_classically(inputs)
    return reports.inspected(inputs, World(request.world))


def prove(request: Request) -> Fields:
    book = book_of(request)
    verdict = book.prove(request.question)
    return reports.answered(book, verdict) | reports.further(book, verdict, request.why_not, request.missing).fields()


def interview(request: Request) -> Fields:
    return book_of(request).interview(request.question, request.replies).as_dict()


def _decisions(request: Request) -> tuple[Rulebook, Iterable[Decision]]:
    if request.rows is None and not request.files:
        raise SoritesError("there is no table to decide on; give `files` or `rows`")
    book = book_of(request)
    return book, book.decide(*request.claims)


def decide(request: Request) -> Fields:
    book, found = _decisions(request)
    decisions = [one if request.reasons else one | {"reason": ""} for one in decision_rows.objects(found)]
    counts = Counter(one["answer"] or decision_rows.REFUSED for one in decisions)
    return {"version": JSON_VERSION, "decisions": decisions, "counts": dict(counts), "rulebook_warnings": book.warnings}


def decide_as_file(request: Request) -> bytes:
    """Returns the body of the response. A large one is written here, where it holds up no other request."""
    if request.format == "json":
        if request.wide:
            raise SoritesError("`wide` lays out a CSV or XLSX file")
        return json.dumps(decide(request)).encode()
    as_cells = decision_rows.wide_cells if request.wide else decision_rows.cells
    return spreadsheet(as_cells(_decisions(request)[1]), request.format, "Decisions")


def spreadsheet(rows: Iterable[Sequence[CellValue]], form: str, title: str) -> bytes:
    if form == "xlsx":
        return workbook_bytes(rows, title)
    # Without the byte order mark, Excel takes the file for Windows-1252.
    return "".join(f"{line}\n" for line in csv_lines(rows)).encode("utf-8-sig", errors="replace")
