"""`sorites decide` and `sorites consequences`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

import typer

from sorites.app import decision_rows, options, terminal
from sorites.app.decision_rows import REFUSED
from sorites.app.loading import inputs
from sorites.errors import FileError
from sorites.explain.spreadsheet import csv_lines
from sorites.explain.verdict import JSON_VERSION
from sorites.files import check_writable, is_same, write_lines
from sorites.logic import Answer, World
from sorites.queries.decisions import Decision
from sorites.rulebook import Rulebook
from sorites.tables.writing import write_workbook

_WARNED = "warned"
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
    output: Annotated[str, typer.Option("--output", "-o", help="A .csv, .xlsx or .jsonl file.")] = "-",
    wide: Annotated[
        bool, typer.Option("--wide", help="One row for each thing, with a column for each result.")
    ] = False,
    workers: options.ForksOption = 4,
    as_json: options.JsonOption = False,
) -> None:
    """Decide each row of a table, with reasons, as CSV, XLSX or JSON Lines."""
    name = output.lower().removesuffix(".gz")
    if any(is_same(output, given) for given in (rulebook, *(facts or ()))):
        raise FileError(f"{output}: it is one of the inputs; choose another name")
    is_workbook = output.lower().endswith(".xlsx") and not as_json
    if name.endswith((".xlsx", ".xls", ".tsv", ".parquet")) and not is_workbook:
        raise FileError(f"{output}: decisions are written as .csv, .xlsx or .jsonl, and --json is for the last")
    if output != "-":
        check_writable(output)
    book = Rulebook(inputs(rulebook, facts, column, key, assume, today), world, None, None)
    terminal.warn(book.warnings)
    counts: Counter[str] = Counter()
    rows = _counted(book.decide(*claims or (), workers=workers), counts)
    as_cells = decision_rows.wide_cells if wide else decision_rows.cells
    if as_json or name.endswith((".json", ".jsonl")):
        write_lines(output, map(json.dumps, decision_rows.wide_objects(rows) if wide else decision_rows.objects(rows)))
    elif is_workbook:
        write_workbook(output, as_cells(rows))
    else:
        lines = csv_lines(as_cells(rows))
        # Without the mark, Excel takes the file for Windows-1252.
        terminal.write_document(output, lines if output == "-" else chain(["\ufeff" + next(lines)], lines))
    if warned := counts.pop(_WARNED, 0):
        terminal.warn([f"{warned:,} of the answers may depend on something that played no part; see their reasons"])
    typer.echo(", ".join(f"{count:,} {answer}" for answer, count in counts.most_common()) or "no rows", err=True)
    if counts[REFUSED]:
        raise typer.Exit(terminal.UNREADABLE)


def _counted(decisions: Iterable[Decision], counts: Counter[str]) -> Iterator[Decision]:
    for decision in decisions:
        counts[decision.answer or REFUSED] += 1
        if decision.warnings:
            counts[_WARNED] += 1
        yield decision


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
