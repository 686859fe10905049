"""`sorites compare`."""

import json
from collections.abc import Collection
from typing import Annotated

import typer

from sorites import comparing
from sorites.app import change_rows, options, terminal
from sorites.app.decision_files import TableFormat, format_of, write_csv
from sorites.app.loading import check_output, inputs
from sorites.compile.inputs import Inputs
from sorites.errors import FileError, SoritesError
from sorites.explain.spreadsheet import csv_lines
from sorites.files import write_lines
from sorites.logic import World
from sorites.queries.changes import PolicyChanges
from sorites.rulebook import Rulebook
from sorites.tables.writing import write_workbook

_SHOWN = 20  # changes, where no file is named for them all


def compare(
    old: Annotated[str, typer.Argument(help="The rulebook as it was.")],
    new: Annotated[str, typer.Argument(help="The rulebook as it would be.")],
    claims: Annotated[
        list[str] | None, typer.Argument(help="As for decide. The default is all that either decides.")
    ] = None,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    key: options.KeyOption = None,
    assume: options.AssumeOption = None,
    today: options.TodayOption = None,
    world: options.WorldOption = World.CLOSED,
    output: Annotated[
        str | None, typer.Option("--output", "-o", help="A .csv, .xlsx or .json file for every change.")
    ] = None,
    workers: options.ForksOption = 4,
    as_json: options.JsonOption = False,
) -> None:
    """Show whose decision or amount changes between two versions of a policy, and which sentence causes it."""
    if "-" in (facts or ()) or old == new == "-":
        raise FileError("standard input can be read only once, and the facts are read for each version")
    form = format_of(output or "-", as_json)
    if form is TableFormat.PARQUET:
        raise FileError(f"{output}: changes are written as .csv, .xlsx or .json")
    if output is not None:
        check_output(output, [path for path in (old, new, *(facts or ())) if path != "-"])
    gathered = [inputs(path, facts, column, key, assume, today) for path in (old, new)]
    before, left_out = _read(old, gathered[0], world, gathered[0].columns)
    after, _ = _read(new, gathered[1], world, [one for one in gathered[1].columns if one not in left_out])
    terminal.warn(one if one in after.warnings else f"{old}: {one}" for one in before.warnings)
    terminal.warn(f"{new}: {one}" for one in after.warnings if one not in before.warnings)
    comparison = comparing.compare(
        before,
        after,
        *claims or (),
        workers=workers,
        progress=lambda trials: terminal.tracked(trials, "Trying each edit", len(trials)),
    )
    if output is None and not as_json:
        _print(comparison)
        return
    _write(comparison, output or "-", form)
    if output not in (None, "-"):
        for line in change_rows.summary(comparison):
            terminal.print_line(line)


def _read(path: str, given: Inputs, world: World, optional: Collection[str]) -> tuple[Rulebook, list[str]]:
    try:
        return comparing.read_version(given, world, optional)
    except SoritesError:
        terminal.complain(FileError(f"{path} cannot be read with these facts"))
        raise


def _print(comparison: PolicyChanges) -> None:
    shown = list(map(change_rows.line_for, comparison.changes[:_SHOWN]))
    if more := len(comparison.changes) - len(shown):
        shown.append(f"and {more:,} more; -o changes.csv writes them all, with their reasons")
    for line in (*change_rows.summary(comparison), *([""] if shown else []), *shown):
        terminal.print_line(line)


def _write(comparison: PolicyChanges, output: str, form: TableFormat) -> None:
    if form is TableFormat.JSON:
        write_lines(output, [json.dumps(change_rows.as_fields(comparison))])
    elif form is TableFormat.WORKBOOK:
        write_workbook(output, change_rows.cells(comparison), "Changes")
    else:
        write_csv(output, csv_lines(change_rows.cells(comparison)))
