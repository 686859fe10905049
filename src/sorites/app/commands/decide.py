"""`sorites decide` and `sorites consequences`."""

from collections import Counter
from typing import Annotated

import typer

from sorites.app import options, terminal
from sorites.app.decision_files import WARNED, DecisionWriter, TableFormat, format_of
from sorites.app.decision_rows import REFUSED
from sorites.app.loading import inputs
from sorites.errors import FileError, SoritesError, needing
from sorites.explain.verdict import JSON_VERSION
from sorites.files import check_writable, is_same
from sorites.logic import Answer, World
from sorites.rulebook import Rulebook, batches_of

_STANDINGS = {Answer.TRUE: "", Answer.UNKNOWN: "undecided; ", None: "if the wording is meant one way; "}


def decide(
    rulebook: options.RulebookArgument,
    claims: Annotated[
        list[str] | None,
        typer.Argument(help="Such as 'is eligible' or 'net pay'. The default is each last conclusion and figure."),
    ] = None,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    key: options.KeyOption = None,
    assume: options.AssumeOption = None,
    today: options.TodayOption = None,
    world: options.WorldOption = World.CLOSED,
    output: Annotated[str, typer.Option("--output", "-o", help="A .csv, .xlsx, .parquet or .jsonl file.")] = "-",
    wide: Annotated[
        bool, typer.Option("--wide", help="One row for each thing, with a column for each result.")
    ] = False,
    workers: options.ForksOption = 4,
    as_json: options.JsonOption = False,
    ray: options.RayOption = False,
) -> None:
    """Decide each row of a table, with reasons, as CSV, XLSX, Parquet or JSON Lines."""
    if any(is_same(output, given) for given in (rulebook, *(facts or ()))):
        raise FileError(f"{output}: it is one of the inputs; choose another name")
    form = TableFormat.PARQUET if ray else format_of(output, as_json)
    if form is TableFormat.PARQUET and (wide or as_json):
        raise SoritesError("Parquet has one row for each decision, so it goes with neither --wide nor --json")
    if ray:
        options.shard_folder(output)
    elif output != "-":
        check_writable(output)
    book = Rulebook(inputs(rulebook, facts, column, key, assume, today), world, None, None)
    terminal.warn(book.warnings)
    if ray:
        with needing("ray", "--ray"):
            from sorites.app.ray_decisions import decide_on_ray

        _report(decide_on_ray(book, claims or (), output))
        return
    writer = DecisionWriter(batches_of(book, claims or ()), workers)
    writer.write(output, form, wide)
    _report(writer.counts)


def _report(counts: Counter[str]) -> None:
    if warned := counts.pop(WARNED, 0):
        terminal.warn([f"{warned:,} of the answers may depend on something that played no part; see their reasons"])
    typer.echo(", ".join(f"{count:,} {answer}" for answer, count in counts.most_common()) or "no rows", err=True)
    if counts[REFUSED]:
        raise typer.Exit(terminal.UNREADABLE)


def consequences(
    rulebook: options.RulebookArgument,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    key: options.KeyOption = None,
    assume: options.AssumeOption = None,
    today: options.TodayOption = None,
    world: options.WorldOption = World.CLOSED,
    as_json: options.JsonOption = False,
) -> None:
    """List everything that the rules conclude."""
    book = Rulebook(inputs(rulebook, facts, column, key, assume, today), world, None, None)
    terminal.warn(book.warnings)
    for one in book.consequences():
        if as_json:
            terminal.print_json({"version": JSON_VERSION, **one._asdict()})
        else:
            terminal.print_line(f"{one.text}  ({_STANDINGS.get(one.answer, 'contradicted; ')}{one.source})")
