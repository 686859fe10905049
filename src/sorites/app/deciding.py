"""`sorites decide` and `sorites consequences`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

import typer

from sorites.analysis.decisions import Decision
from sorites.app import options, terminal
from sorites.app.loading import material
from sorites.errors import FileError
from sorites.exports.spreadsheet import csv_lines
from sorites.files import check_writable, is_same, write_lines
from sorites.logic import Answer, World
from sorites.rulebook import Rulebook
from sorites.verdict import JSON_VERSION

_REFUSED = "refused"
_STANDINGS = {Answer.TRUE: "", Answer.UNKNOWN: "undecided; ", None: "if the wording is meant one way; "}


def decide(
    rulebook: options.RulebookArgument,
    claims: Annotated[
        list[str] | None,
        typer.Argument(help="Such as 'is eligible'. The default is each last conclusion of the rules."),
    ] = None,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    assume: options.AssumeOption = None,
    world: options.WorldOption = World.CLOSED,
    output: Annotated[str, typer.Option("--output", "-o", help="A .csv or .jsonl file.")] = "-",
    workers: options.ForksOption = 4,
    as_json: options.JsonOption = False,
) -> None:
    """Decide each row of a table, with reasons, as CSV or JSON Lines."""
    name = output.lower().removesuffix(".gz")
    if any(is_same(output, given) for given in (rulebook, *(facts or ()))):
        raise FileError(f"{output}: it is one of the inputs; choose another name")
    if name.endswith((".xlsx", ".xls", ".tsv")):
        raise FileError(f"{output}: decisions are written as .csv or .jsonl")
    if output != "-":
        check_writable(output)
    book = Rulebook(material(rulebook, facts, column, assume), world, None, None)
    terminal.warn(book.warnings)
    counts: Counter[str] = Counter()
    rows = _counted(book.decide(*claims or (), workers=workers), counts)
    if as_json or name.endswith((".json", ".jsonl")):
        records = ({"version": JSON_VERSION, **row._asdict(), "checked": row.answer is not None} for row in rows)
        write_lines(output, map(json.dumps, records))
    else:
        cells = ([row.name, row.source, row.question, row.answer or _REFUSED, row.reason] for row in rows)
        lines = csv_lines(chain([Decision._fields], cells))
        # Without the mark, Excel takes the file for Windows-1252.
        write_lines(output, lines if output == "-" else chain(["\ufeff" + next(lines)], lines))
    typer.echo(", ".join(f"{count:,} {answer}" for answer, count in counts.most_common()) or "no rows", err=True)
    if counts[_REFUSED]:
        raise typer.Exit(terminal.UNREADABLE)


def _counted(decisions: Iterable[Decision], counts: Counter[str]) -> Iterator[Decision]:
    for decision in decisions:
        counts[decision.answer or _REFUSED] += 1
        yield decision


def consequences(
    rulebook: options.RulebookArgument,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    assume: options.AssumeOption = None,
    world: options.WorldOption = World.CLOSED,
    as_json: options.JsonOption = False,
) -> None:
    """List everything that the rules conclude."""
    book = Rulebook(material(rulebook, facts, column, assume), world, None, None)
    terminal.warn(book.warnings)
    for one in book.consequences():
        if as_json:
            terminal.print_json({"version": JSON_VERSION, **one._asdict()})
        else:
            typer.echo(f"{one.text}  ({_STANDINGS.get(one.answer, 'contradicted; ')}{one.source})")
