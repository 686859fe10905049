"""Gathers a rulebook's inputs from the command line's arguments, and saves its rewrites for review."""

from collections.abc import Sequence

import typer

from sorites.app.terminal import write_document
from sorites.compile.guesses import for_review
from sorites.compile.inputs import Inputs
from sorites.errors import FileError
from sorites.files import check_writable, is_same, read_text
from sorites.rulebook import Rulebook, rewordings_of


def inputs(
    rulebook: str,
    facts: Sequence[str] | None,
    columns: Sequence[str] | None,
    keys: Sequence[str] | None,
    assumptions: Sequence[str] | None = None,
    today: str | None = None,
) -> Inputs:
    if [rulebook, *(facts or ())].count("-") > 1:
        raise FileError("standard input can be read only once")
    if any("=" not in column for column in columns or ()):
        raise typer.BadParameter("write it as HEADER=WORDING, such as 'salary=annual income'", param_hint="--column")
    meanings = {header: wording.strip() for header, _, wording in (one.rpartition("=") for one in columns or ())}
    gathered = Inputs.gather(read_text(rulebook), facts or (), meanings, keys or (), today)
    if all(sentence.origin for sentence in gathered.sentences):
        raise FileError(f"{rulebook}: it holds no sentences")
    return gathered.assuming(assumptions or ())


def check_output(path: str, inputs: Sequence[str]) -> None:
    if any(is_same(path, one) for one in inputs):
        raise FileError(f"{path}: that would overwrite the original")
    if path != "-":
        check_writable(path)


def save_for_review(book: Rulebook, path: str | None, inputs: Sequence[str]) -> None:
    if path is None:
        return
    check_output(path, inputs)
    write_document(path, for_review([one for one in rewordings_of(book) if not one.written.is_assumed]))
