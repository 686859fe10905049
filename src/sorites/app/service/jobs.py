"""What the servers do for a request. It has only text in it, and names no file or host."""

from collections.abc import Sequence
from typing import NamedTuple

from sorites import reports
from sorites.errors import SoritesError
from sorites.exports.html import Markup
from sorites.logic import World
from sorites.proof.codec import decode
from sorites.reasoners import choose_prover
from sorites.rulebook import Material, Rulebook, rewordings_of
from sorites.verdict import status_of
from sorites.verdict.unchecked import tree_lines


class Request(NamedTuple):
    rulebook: str
    question: str
    world: str = "closed"
    prover: str = "exact"
    assume: Sequence[str] = ()
    why_not: bool = False
    missing: bool = False


def _material(rulebook: str) -> Material:
    material = Material.gather(rulebook)
    if not material.sentences:
        raise SoritesError("the rulebook holds no sentences")
    return material


def _book(request: Request) -> Rulebook:
    prover = choose_prover("neural") if request.prover == "neural" else None
    return Rulebook(_material(request.rulebook).assuming(request.assume), World(request.world), prover, None)


def check(rulebook: str, world: str) -> reports.Fields:
    return reports.inspected(_material(rulebook), World(world))


def prove(request: Request) -> reports.Fields:
    book = _book(request)
    verdict = book.prove(request.question)
    return reports.answered(book, verdict) | reports.further(book, verdict, request.why_not, request.missing)


def explore(request: Request) -> reports.Fields:
    """For the page: the answer as markup, each layer of a model's proof, and the file to save."""
    book, markup = _book(request), Markup()
    verdict = book.prove(request.question)
    wanting = verdict.checked and verdict.answer in ("false", "unknown")
    further = reports.further(book, verdict, wanting, wanting)
    sentences = [one.written for one in rewordings_of(book)]
    return {
        "answer": markup.answer(verdict, further),
        "status": status_of(verdict),
        "document": reports.page(book, markup),  # before the layers, whose citations are not the file's
        "layers": [markup.tree(tree_lines(decode(text), sentences)) for text in verdict.trace[1:]],
    }
