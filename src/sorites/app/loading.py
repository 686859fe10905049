"""Gathers a rulebook's inputs from the command line's arguments, and saves its rewrites for review."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

from sorites.app.terminal import write_document
from sorites.compile.guesses import for_review
from sorites.compile.inputs import Inputs
from sorites.errors import FileError
from sorites.files import check_writable, is_same, read_text
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import World
from sorites.reasoners import DOCUMENT, DOCUMENT_AND_LLM, FORMULAS, choose_reader, read_published
from sorites.rulebook import CLASSICAL, Rulebook, classical_rulebook, document_of, rewordings_of

if TYPE_CHECKING:
    from sorites.reasoners import Model


def inputs(
    rulebook: str,
    facts: Sequence[str] | None,
    columns: Sequence[str] | None,
    keys: Sequence[str] | None,
    assumptions: Sequence[str] | None = None,
    today: str | None = None,
    reader: str = "grammar",
) -> Inputs:
    """The sentences of a published text are left for the document reader."""
    if [rulebook, *(facts or ())].count("-") > 1:
        raise FileError("standard input can be read only once")
    if any("=" not in column for column in columns or ()):
        raise typer.BadParameter("write it as HEADER=WORDING, such as 'salary=annual income'", param_hint="--column")
    meanings = {header: wording.strip() for header, _, wording in (one.rpartition("=") for one in columns or ())}
    text = "" if is_published(reader) else _strict_text(rulebook)
    gathered = Inputs.gather(text, facts or (), meanings, keys or (), today, are_formulas=reader == FORMULAS)
    if not is_published(reader) and all(sentence.origin for sentence in gathered.sentences):
        raise FileError(f"{rulebook}: it holds no sentences")
    return gathered.assuming(assumptions or (), are_formulas=reader == FORMULAS)


def _strict_text(path: str) -> str:
    if path.lower().endswith(".docx"):
        raise FileError(f"{path}: a Word document is read with --reader document")
    return read_text(path)


def is_published(reader: str) -> bool:
    return reader in (DOCUMENT, DOCUMENT_AND_LLM)


def rulebook_with(
    path: str,
    given: Inputs,
    world: str,
    prover: "Model | None",
    reader: str,
    endpoint: Endpoint | None,
    min_confidence: float | None = None,
    vocabulary: str | None = None,
) -> Rulebook:
    """Returns the rulebook at `path` as the `reader` takes it."""
    if world == CLASSICAL or reader == FORMULAS:
        return classical_rulebook(given, world, prover is not None or vocabulary is not None, reader)
    if not is_published(reader):
        return Rulebook(given, World(world), prover, choose_reader(endpoint or reader, min_confidence, vocabulary))
    from sorites.prose.formats import published_text

    document = read_published(published_text(path), endpoint, vocabulary)
    if not document.readings:
        raise FileError(f"{path}: it holds no sentences")
    return Rulebook(given, World(world), prover, None, document)


def check_output(path: str, inputs: Sequence[str]) -> None:
    if any(is_same(path, one) for one in inputs):
        raise FileError(f"{path}: that would overwrite the original")
    if path != "-":
        check_writable(path)


def save_for_review(book: Rulebook, path: str | None, inputs: Sequence[str]) -> None:
    if path is None:
        return
    check_output(path, inputs)
    if (document := document_of(book)) is not None:
        from sorites.prose.review import strict_rulebook

        write_document(path, strict_rulebook(document.readings, document.index.matters()))
        return
    write_document(path, for_review([one for one in rewordings_of(book) if not one.written.is_assumed]))
