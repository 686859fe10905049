"""Results go to standard output; warnings, errors and progress go to standard error.

Whatever may hold users' text is printed from here, so that no control character in it reaches the terminal.
"""

import json
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import typer

from sorites.app.streams import output_is_a_file
from sorites.compile.guesses import Guessed
from sorites.errors import FileError, ReadError
from sorites.explain.further import IN_THE_WAY, NEEDED_FIGURES, NOT_EXHAUSTIVE, Further
from sorites.explain.text import Line
from sorites.files import STANDARD_OUTPUT, write_lines
from sorites.logic import Answer
from sorites.printable import printable, printable_line
from sorites.prooftree.tree import HYPOTHESIS, label_name

T = TypeVar("T")
UNREADABLE = 2  # the exit status

_REDRAW_SECONDS = 0.1
_COLOURS = {Answer.TRUE: "green", Answer.FALSE: "red", Answer.UNKNOWN: "yellow", Answer.CONTRADICTORY: "magenta"}
_CONTINUED = str.maketrans("├└─", "│  ")


def tracked(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    return _with_bar(items, printable_line(label), total)


def _with_bar(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """The bar has no thread of its own, whose locks a forked worker could inherit, and leaves the output alone."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, auto_refresh=False, redirect_stdout=False) as progress:
        bar, drawn = progress.add_task(label, total=total), time.monotonic()
        for item in items:
            yield item
            progress.advance(bar)
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                progress.refresh()
                drawn = time.monotonic()


def is_on_screen(path: str) -> bool:
    return path in STANDARD_OUTPUT and sys.stdout.isatty()


def print_line(text: str) -> None:
    typer.echo(printable_line(text))


def write_document(path: str, lines: Iterable[str]) -> None:
    """Writes CSV, a page or a program. A file keeps its control characters, and a terminal or a pipe gets none."""
    if path in STANDARD_OUTPUT and not output_is_a_file():
        lines = map(printable, lines)
    write_lines(path, lines)


def print_json(value: Any) -> None:
    typer.echo(json.dumps(value))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        typer.echo(f"{typer.style('warning:', fg='yellow')} {printable_line(warning)}", err=True)


def complain(error: Exception) -> None:
    typer.echo(f"{typer.style('error:', fg='red')} {_printable_error(error)}", err=True)


def _printable_error(error: Exception) -> str:
    """Returns the error's text. It keeps the line breaks that lay it out, and none that are in a file's name."""
    if isinstance(error, FileError):
        return printable_line(str(error))
    if isinstance(error, ReadError):
        error = ReadError(replace(one, origin=printable_line(one.origin)) for one in error.refusals)
    return printable(str(error))


def print_proof(lines: Iterable[Line]) -> None:
    if not sys.stdout.isatty():
        typer.echo("\n".join(printable_line(line.text) for line in lines))
        return
    width = shutil.get_terminal_size().columns
    for line in lines:
        colour = _COLOURS[line.answer] if line.answer else None
        branches, unshown = line.branches, len(line.claim)
        text = printable_line(line.text[len(branches) :])
        for part in textwrap.wrap(text, max(30, width - len(branches))) or [""]:
            claim = typer.style(part[:unshown], fg=colour, bold=colour is not None)
            typer.echo(typer.style(branches, dim=True) + claim + typer.style(part[unshown:], dim=True))
            branches, unshown = branches.translate(_CONTINUED), max(0, unshown - len(part) - 1)


def print_further(further: Further) -> None:
    if further.why_not:
        typer.echo("\nWhy not:")
        for reason in further.why_not:
            print_line(f"  {reason.heading}{':' * bool(reason.conditions)}")
            for condition in reason.conditions:
                print_line(f"    - {condition}")
    if further.missing is not None and further.missing.figures:
        typer.echo(f"\n{NEEDED_FIGURES}")
        for figure in further.missing.figures:
            print_line(f"  - {figure}")
    if further.missing is not None and further.missing.obstacles:
        typer.echo(f"\n{IN_THE_WAY}")
        for obstacle in further.missing.obstacles:
            print_line(f"  - {obstacle.text}")
    if further.missing is not None and further.missing.lead_in:
        typer.echo()
        print_line(further.missing.lead_in)
        for suggestion in further.missing.sets:
            print_line(f"  - {' '.join(suggestion.facts)}")
        if not further.missing.complete:
            typer.echo(NOT_EXHAUSTIVE)


def print_trace(stages: Iterable[str], rewritten: Sequence[str]) -> None:
    """`rewritten` holds the question and then the sentences, if a model was given them in other words."""
    for number, text in enumerate(rewritten):
        label = label_name(number or HYPOTHESIS)
        typer.echo(typer.style(f"{label}: ", dim=True) + printable(text or "(nothing)"))
    for step, text in enumerate(stages):
        typer.echo(typer.style(f"step {step}: ", dim=True) + printable(text))
    typer.echo()


def print_guesses(guesses: Sequence[Guessed]) -> None:
    for guess in guesses:
        print_reading(f"line {guess.line}: {guess.text}", [guess.reading], guess)
    if guesses:
        typer.echo()


def print_reading(source: str, rules: Iterable[str], guess: Guessed | None = None) -> None:
    note = f"  ({guess.caution})" if guess else ""
    typer.echo(typer.style(printable_line(source), dim=True) + typer.style(printable_line(note), fg="yellow"))
    for rule in rules:
        print_line(f"    {rule}")
