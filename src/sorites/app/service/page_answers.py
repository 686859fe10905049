"""What the server does when the page asks a question. Each answer comes as markup, with the file that saves it."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from sorites import comparing, reports
from sorites.app import change_rows
from sorites.app.service.jobs import Request, book_of, inputs_of, spreadsheet
from sorites.errors import LimitError, ReadError, SoritesError
from sorites.explain.explanation import Checking, Proposal
from sorites.explain.fields import Fields
from sorites.explain.further import Further
from sorites.explain.html import Markup
from sorites.explain.text import proof_lines
from sorites.explain.unchecked import explain_unchecked
from sorites.explain.verdict import Verdict, explanation_of
from sorites.logic import Answer, World
from sorites.prooftree.codec import decode
from sorites.queries import expected
from sorites.queries.ask import exact_verdict
from sorites.queries.rows import query_about_row
from sorites.queries.why_not import why_not
from sorites.rulebook import CLASSICAL, DISPLACED, Rulebook, reading_with_row, rewordings_of

_MOST_LINES = 3000  # of a proof; a list of who qualifies has a proof for each row of a table


def _shown(book: Rulebook, verdict: Verdict, further: Further) -> Fields:
    markup, explanation = Markup(_MOST_LINES), explanation_of(verdict)
    sentences = [one.written for one in rewordings_of(book)]
    unjudged = Proposal(Answer.UNKNOWN, "", is_rejected=False)
    layers = [explain_unchecked(verdict.question, unjudged, decode(text), sentences) for text in verdict.trace[1:]]
    return {
        "answer": markup.answer(verdict, further),
        "question": verdict.question,
        "given": expected.answer_of(verdict),
        "status": explanation.status.value,
        "proved_by": explanation.authorship,
        "displaced": [warning for warning in book.warnings if DISPLACED in warning],
        "document": reports.page(book, markup),  # before the layers, whose citations are not the file's
        "layers": [markup.tree(proof_lines(layer)) for layer in layers],
    }


def _is_wanting(verdict: Verdict) -> bool:
    return explanation_of(verdict).status is Checking.CHECKED and verdict.answer in (Answer.FALSE, Answer.UNKNOWN)


def answer(request: Request) -> Fields:
    book = book_of(request)
    verdict, further = book.prove(request.question), Further()
    if _is_wanting(verdict) and request.world != CLASSICAL:
        with suppress(LimitError):  # The answer stands without its advice.
            further = reports.further(book, verdict, why_not=True, missing=True)
    return _shown(book, verdict, further)


def row_answer(request: Request, source: str) -> Fields:
    """Returns the proof of the decision that has this `source`, and the request's question."""
    if not request.files:
        raise SoritesError("a row's proof needs the table that the row is in")
    book, number = book_of(request), re.search(r"\d{1,9}$", source)
    reading = reading_with_row(book, request.claims, int(number[0]) if number else -1)
    query, title = query_about_row(reading, request.claims, source, request.question)
    verdict = exact_verdict(query, title, guessed=False)
    return _shown(book, verdict, Further(why_not(query) if _is_wanting(verdict) else None))


def interview_step(request: Request) -> Fields:
    book = book_of(request)
    step = book.interview(request.question, request.replies)
    return step.as_dict() | {"verdict": None if step.verdict is None else _shown(book, step.verdict, Further())}


def expectations(request: Request, listed: Sequence[Mapping[str, str]]) -> Fields:
    book, results = book_of(request), []
    for number, one in enumerate(listed, 1):
        try:
            given, is_met = expected.tried(expected.Expectation(number, one["question"], one["answer"]), book.prove)
        except LimitError as error:
            given, is_met = f"refused ({error})", False
        results.append({"given": given, "met": is_met})
    return {"results": results}


def comparison(request: Request, proposed: str) -> bytes:
    """Returns what changes if the `proposed` text takes the place of the request's rulebook."""
    world, given = World(request.world), inputs_of(request)
    old, left_out = comparing.read_version(given, world, given.columns)
    try:
        other = inputs_of(request._replace(rulebook=proposed))
        new, _ = comparing.read_version(other, world, [one for one in other.columns if one not in left_out])
    except ReadError as error:
        raise ReadError(replace(one, origin=one.origin or "proposed version, line") for one in error.refusals) from None
    except SoritesError as error:
        raise SoritesError(f"in the proposed version, {error}") from None
    changes = comparing.compare(old, new, *request.claims)
    if request.format != "json":
        return spreadsheet(change_rows.cells(changes), request.format, "Changes")
    warnings = [f"proposed version, {one}" for one in new.warnings if one not in old.warnings]
    return json.dumps(change_rows.as_fields(changes) | {"warnings": warnings}).encode()
