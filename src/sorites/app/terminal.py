"""Results go to standard output; warnings, errors and progress go to standard error."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable
from typing import Any

import typer

from sorites.english.explanation import Line
from sorites.logic import Answer

_COLOURS = {Answer.TRUE: "green", Answer.FALSE: "red", Answer.UNKNOWN: "yellow", Answer.CONTRADICTORY: "magenta"}
_CONTINUED = str.maketrans("├└─", "│  ")


def print_json(value: Any) -> None:
    typer.echo(json.dumps(value))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(f"{typer.style('warning:', fg='yellow')} {warning}", err=True)


def complain(error: Exception) -> None:
    typer.echo(f"{typer.style('error:', fg='red')} {error}", err=True)


def print_proof(lines: Iterable[Line]) -> None:
    if not sys.stdout.isatty():
        typer.echo("\n".join(line.text for line in lines))
        return
    width = shutil.get_terminal_size().columns
    for line in lines:
        colour = next((colour for answer, colour in _COLOURS.items() if answer == line.claim), None)
        branches, unshown = line.branches, len(line.claim)
        for part in textwrap.wrap(line.text[len(branches) :], max(30, width - len(branches))) or [""]:
            claim = typer.style(part[:unshown], fg=colour, bold=colour is not None)
            typer.echo(typer.style(branches, dim=True) + claim + typer.style(part[unshown:], dim=True))
            branches, unshown = branches.translate(_CONTINUED), max(0, unshown - len(part) - 1)


def print_reading(source: str, rules: Iterable[str]) -> None:
    typer.echo(typer.style(source, dim=True))
    for rule in rules:
        typer.echo(f"    {rule}")
