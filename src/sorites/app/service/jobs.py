"""What the servers do for a request. It has only text in it, and names no file or host."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sorites import reports
from sorites.app.decision_rows import REFUSED, objects
from sorites.compile.inputs import Inputs
from sorites.errors import SoritesError
from sorites.explain.explanation import Proposal
from sorites.explain.fields import Fields
from sorites.explain.html import Markup
from sorites.explain.text import proof_lines
from sorites.explain.unchecked import explain_unchecked
from sorites.explain.verdict import JSON_VERSION, explanation_of
from sorites.logic import Answer, World
from sorites.prooftree.codec import decode
from sorites.reasoners import DOCUMENT, choose_prover, read_published
from sorites.rulebook import Rulebook, read, rewordings_of


class Request(NamedTuple):
    rulebook: str
    question: str
    world: str = "closed"
    prover: str = "exact"
    assume: Sequence[str] = ()
    why_not: bool = False
    missing: bool = False
    today: str | None = None
    reader: str = "grammar"


def _inputs(rulebook: str, today: str | None) -> Inputs:
    inputs = Inputs.gather(rulebook, today=today)
    if not inputs.rulebook.sentences:
        raise SoritesError("the rulebook holds no sentences")
    return inputs


def _book(request: Request) -> Rulebook:
    prover = choose_prover("neural") if request.prover == "neural" else None
    if request.reader == DOCUMENT:
        facts = Inputs.gather("", today=request.today).assuming(request.assume)
        return Rulebook(facts, World(request.world), prover, None, read_published(request.rulebook))
    inputs = _inputs(request.rulebook, request.today).assuming(request.assume)
    return Rulebook(inputs, World(request.world), prover, None)


def check(rulebook: str, world: str, today: str | None = None) -> Fields:
    return reports.inspected(_inputs(rulebook, today), World(world))


def prove(request: Request) -> Fields:
    book = _book(request)
    verdict = book.prove(request.question)
    return reports.answered(book, verdict) | reports.further(book, verdict, request.why_not, request.missing).fields()


def interview(request: Request, replies: Sequence[Mapping[str, Any]]) -> Fields:
    return _book(request).interview(request.question, replies).as_dict()


def decide(
    rulebook: str, rows: Sequence[Mapping[str, Any]], claims: Sequence[str], world: str, today: str | None
) -> Fields:
    book = read(rulebook, world, facts={"rows": list(rows)}, today=today)
    decisions = list(objects(book.decide(*claims)))
    counts = Counter(one["answer"] or REFUSED for one in decisions)
    return {"version": JSON_VERSION, "decisions": decisions, "counts": dict(counts), "rulebook_warnings": book.warnings}


def explore(request: Request) -> Fields:
    """Returns, for the page, the answer as markup, each layer of a model's proof, and the file to save."""
    book, markup = _book(request), Markup()
    verdict = book.prove(request.question)
    wanting = verdict.checked and verdict.answer in ("false", "unknown")
    further = reports.further(book, verdict, wanting, wanting)
    sentences = [one.written for one in rewordings_of(book)]
    unjudged = Proposal(Answer.UNKNOWN, "", is_rejected=False)
    layers = [explain_unchecked(request.question, unjudged, decode(text), sentences) for text in verdict.trace[1:]]
    return {
        "answer": markup.answer(verdict, further),
        "status": explanation_of(verdict).status.value,
        "document": reports.page(book, markup),  # before the layers, whose citations are not the file's
        "layers": [markup.tree(proof_lines(layer)) for layer in layers],
    }
