"""`sorites generate`."""

from enum import StrEnum
from itertools import islice
from typing import Annotated

import typer

from sorites.app import options, terminal
from sorites.errors import SoritesError
from sorites.files import write_lines
from sorites.logic import World

app = typer.Typer(help="Write fresh problems, with gold proofs.", no_args_is_help=True)


class Wording(StrEnum):
    PLAIN = "plain"
    VARIED = "varied"
    MIXED = "mixed"


@app.command()
def ruletaker(
    count: Annotated[int, typer.Option("--count", "-n", min=1, help="How many problems.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same file.")] = 0,
    output: Annotated[str, typer.Option("--output", "-o", help="A .jsonl or .jsonl.gz file, or -.")] = "-",
    depth: Annotated[str, typer.Option(help="The depth of the proofs, or a range of depths.")] = "0-5",
    relations: Annotated[bool | None, typer.Option(help="By default, in half of the theories.")] = None,
    negation: Annotated[bool | None, typer.Option(help="By default, in half of the theories.")] = None,
    wording: Annotated[Wording, typer.Option(help="RuleTaker's forms, more forms, or half of each.")] = Wording.MIXED,
    world: options.WorldOption = World.CLOSED,
) -> None:
    """Problems like RuleTaker's, at any depth."""
    from sorites.problems.own_format import as_line
    from sorites.problems.samplers.ruletaker import VERSION, RuleTakerSampler

    if output.endswith((".json", ".parquet", ".csv")):
        raise SoritesError(f"{output}: these problems are written as JSON Lines; end the name with .jsonl")
    varied = None if wording is Wording.MIXED else wording is Wording.VARIED
    sampler = RuleTakerSampler(options.depth_range(depth), relations, negation, varied, world)
    settings = {"seed": seed, "depth": depth, "relations": relations, "negation": negation, "wording": wording}
    problems = islice(sampler.problems(seed), count)
    lines = (as_line(problem, {"name": "ruletaker", "version": VERSION, **settings}) for problem in problems)
    write_lines(output, lines if output == "-" else terminal.tracked(lines, "Writing", count))
