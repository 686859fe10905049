"""Defines `sorites construct`."""

from typing import Annotated

import typer

from sorites.app import options
from sorites.errors import needing
from sorites.files import new_folder
from sorites.printable import printable_line
from sorites.problems.simplelogic.words import vocabulary


def construct(
    output: options.FolderOption,
    layers: Annotated[int, typer.Option(min=2, max=32, help="n layers solve depth n - 2.")] = 12,
    seed: Annotated[int, typer.Option(help="For the words' signatures.")] = 0,
    vocab: options.VocabOption = None,
) -> None:
    """Write a BERT that solves SimpleLogic by construction, with no training."""
    words = vocabulary(vocab)
    with needing("train", "constructing a BERT"):
        from sorites.neural.classifier import construction

    with new_folder(output) as folder:
        construction.construct(folder, words, layers, seed)
    typer.echo(f"{printable_line(str(output))} holds a BERT of {layers} layers, which proves up to depth {layers - 2}")
