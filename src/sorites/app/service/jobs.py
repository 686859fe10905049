"""What the servers do for a request. It has only text in it, and names no file or host."""

from collections.abc import Sequence
from typing import NamedTuple

from sorites import reports
from sorites.compile.inputs import Inputs
from sorites.errors import SoritesError
from sorites.explain.explanation import Proposal
from sorites.explain.fields import Fields
from sorites.explain.html import Markup
from sorites.explain.text import proof_lines
from sorites.explain.unchecked import explain_unchecked
from sorites.explain.verdict import explanation_of
from sorites.logic import Answer, World
from sorites.prooftree.codec import decode
from sorites.reasoners import choose_prover
from sorites.rulebook import Rulebook, rewordings_of


class Request(NamedTuple):
    rulebook: str
    question: str
    world: str = "closed"
    prover: str = "exact"
    assume: Sequence[str] = ()
    why_not: bool = False
    missing: bool = False
    today: str | None = None


def _inputs(rulebook: str, today: str | None) -> Inputs:
    inputs = Inputs.gather(rulebook, today=today)
    if not inputs.rulebook.sentences:
        raise SoritesError("the rulebook holds no sentences")
    return inputs


def _book(request: Request) -> Rulebook:
    prover = choose_prover("neural") if request.prover == "neural" else None
    inputs = _inputs(request.rulebook, request.today).assuming(request.assume)
    return Rulebook(inputs, World(request.world), prover, None)


def check(rulebook: str, world: str, today: str | None = None) -> Fields:
    return reports.inspected(_inputs(rulebook, today), World(world))


def prove(request: Request) -> Fields:
    book = _book(request)
    verdict = book.prove(request.question)
    return reports.answered(book, verdict) | reports.further(book, verdict, request.why_not, request.missing).fields()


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
