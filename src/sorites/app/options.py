"""Options that several commands share."""

import re
from typing import Annotated

import typer

from sorites.logic import World

_NEURAL, _LEARNED = "Neural prover", "Learned reader"


def depth_range(text: str) -> range:
    found = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", text.strip())
    if not found or not (depths := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise typer.BadParameter("give a depth or a range of them, such as 3 or 0-5", param_hint="--depth")
    return depths


RulebookArgument = Annotated[str, typer.Argument(help="A text file of rules and facts, or - for standard input.")]
WorldOption = Annotated[World, typer.Option(help="Closed: what is not provable is false. Open: it is unknown.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ProverOption = Annotated[str, typer.Option(metavar="exact|neural|DIR", help="What proposes the proofs.")]
ReaderOption = Annotated[str, typer.Option(metavar="grammar|learned|DIR", help="What reads the sentences.")]
BeamsOption = Annotated[int, typer.Option(min=1, max=64, help="The beam width; 1 is greedy.", rich_help_panel=_NEURAL)]
MaxStepsOption = Annotated[int, typer.Option(min=1, help="How often the tree may grow.", rich_help_panel=_NEURAL)]
UnconstrainedOption = Annotated[
    bool, typer.Option("--unconstrained", help="Let the model write any text.", rich_help_panel=_NEURAL)
]
TraceOption = Annotated[bool, typer.Option("--trace", help="Show the tree as it grows.", rich_help_panel=_NEURAL)]
ConfidenceOption = Annotated[
    float | None, typer.Option(min=0, max=1, help="Refuse a guess below this.", rich_help_panel=_LEARNED)
]
