"""Defines the options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from sorites.errors import SoritesError
from sorites.logic import World
from sorites.problems import ranges

_NEURAL, _LEARNED = "Neural prover", "Learned reader"


def number_range(text: str, option: str) -> range:
    try:
        return ranges.number_range(text)
    except SoritesError as error:
        raise typer.BadParameter(str(error), param_hint=option) from error


def shard_folder(output: str | None) -> str:
    if output in (None, "-") or str(output).lower().endswith((".jsonl", ".json", ".gz", ".csv", ".tsv")):
        raise SoritesError("--ray writes a folder of Parquet shards; name it with -o")
    return str(output)


RulebookArgument = Annotated[str, typer.Argument(help="A text file of rules and facts, or - for standard input.")]
FactsOption = Annotated[
    list[str] | None,
    typer.Option(metavar="FILE", help="More facts: sentences, or a CSV, TSV, XLSX, JSON or Parquet table."),
]
ColumnOption = Annotated[
    list[str] | None, typer.Option(metavar="HEADER=WORDING", help="What a column means; with no wording, leave it out.")
]
KeyOption = Annotated[
    list[str] | None, typer.Option(metavar="COLUMN|row", help="What identifies a row, if its name does not.")
]
AssumeOption = Annotated[list[str] | None, typer.Option(metavar="SENTENCE", help="What if this were so?")]
TodayOption = Annotated[str | None, typer.Option(metavar="DATE", help="Today's date. The clock is never read.")]
WorldOption = Annotated[World, typer.Option(help="Closed: what is not provable is false. Open: it is unknown.")]


class AnyWorld(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    CLASSICAL = "classical"


AnyWorldOption = Annotated[
    AnyWorld,
    typer.Option(help="Closed: what is not provable is false. Open: it is unknown. Classical: first-order logic."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ProverOption = Annotated[
    str, typer.Option(metavar="exact|neural|looped|DIR", help="What proposes the proofs, or a classifier's folder.")
]
ReaderOption = Annotated[
    str,
    typer.Option(
        metavar="grammar|document|formulas|learned|llm|DIR",
        help="What reads the sentences. With document+llm, a model takes the unread ones.",
    ),
]
BeamsOption = Annotated[int, typer.Option(min=1, max=64, help="The beam width; 1 is greedy.", rich_help_panel=_NEURAL)]
MaxStepsOption = Annotated[int, typer.Option(min=1, help="How often the tree may grow.", rich_help_panel=_NEURAL)]
UnconstrainedOption = Annotated[
    bool, typer.Option("--unconstrained", help="Let the model write any text.", rich_help_panel=_NEURAL)
]
TraceOption = Annotated[
    bool, typer.Option("--trace", help="Show each step of the model's work.", rich_help_panel=_NEURAL)
]
ConfidenceOption = Annotated[
    float | None, typer.Option(min=0, max=1, help="Refuse a guess below this.", rich_help_panel=_LEARNED)
]
VocabularyOption = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The attributes that the rules are about, one a line.", rich_help_panel=_LEARNED),
]
FolderOption = Annotated[Path, typer.Option("--output", "-o", help="The folder for the model.")]
ReleasedOption = Annotated[bool, typer.Option("--released", help="rp and lp as in the authors' code, not their paper.")]
MaxSentencesOption = Annotated[int | None, typer.Option(min=1, max=1000, help="Only problems with at most this many.")]
VocabOption = Annotated[str | None, typer.Option(help="A file of adjectives, one a line, in place of our 150.")]
RayOption = Annotated[bool, typer.Option("--ray", help="Run on Ray Data, and write a folder of Parquet shards.")]
RewritesOption = Annotated[
    str | None, typer.Option(metavar="FILE", help="Save the rulebook as the reader took it, to review and keep.")
]
ForksOption = Annotated[int, typer.Option(min=1, help="At most this many processes of the exact prover, on Linux.")]
