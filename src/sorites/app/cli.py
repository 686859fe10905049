"""The `sorites` command. It exits with 0 when it has answered, and with 2 for input that cannot be read."""

import gc
import io
import signal
import sys

import typer

from sorites.app import (
    auditing,
    checking,
    constructing,
    deciding,
    evaluating,
    exporting,
    generating,
    grading,
    proving,
    serving,
    terminal,
    training,
)
from sorites.errors import SoritesError
from sorites.memory import collect_seldom

app = typer.Typer(
    help="Deduction over rules written in English, with proofs that are checked.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(proving.prove)
app.command()(proving.read)
app.command()(deciding.decide)
app.command()(deciding.consequences)
app.command()(checking.check)
app.command()(serving.serve)
app.command()(serving.mcp)
app.command("eval")(evaluating.evaluate)
app.command()(grading.grade)
app.command()(auditing.audit)
app.command()(constructing.construct)
app.command()(exporting.export)
app.add_typer(generating.app, name="generate")
app.add_typer(training.app, name="train")


def _only(name: list[str]) -> typer.Typer:
    """Typer builds every command before it runs one, which is a tenth of the time that a small rulebook takes."""
    for command in app.registered_commands:
        if name == [command.name or getattr(command.callback, "__name__", "")]:
            alone = typer.Typer(add_completion=False, pretty_exceptions_enable=False, callback=lambda: None)
            alone.registered_commands.append(command)
            return alone
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that cannot draw the tree still gets the proof
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that half-written files are removed
    collect_seldom()
    try:
        _only(sys.argv[1:2])()
    except SoritesError as error:
        terminal.complain(error)
        sys.exit(terminal.UNREADABLE)
    finally:
        gc.freeze()  # or Python would search all that was solved for cycles before it exits
