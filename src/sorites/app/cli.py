"""The `sorites` command. It exits with 0 when it has answered, and with 2 for input that cannot be read."""

import gc
import io
import signal
import sys
from collections.abc import Iterable
from pkgutil import resolve_name

import typer

from sorites.errors import SoritesError
from sorites.memory import collect_seldom

# By name, since to import and build them all would take longer than a small rulebook does.
_COMMANDS = {
    "prove": "proving:prove",
    "read": "proving:read",
    "decide": "deciding:decide",
    "consequences": "deciding:consequences",
    "check": "checking:check",
    "serve": "serving:serve",
    "mcp": "serving:mcp",
    "eval": "evaluating:evaluate",
    "grade": "grading:grade",
    "audit": "auditing:audit",
    "construct": "constructing:construct",
    "export": "exporting:export",
    "generate": "generating:app",
    "train": "training:app",
}


def application(names: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="Deduction over rules written in English, with proofs that are checked.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        callback=lambda: None,  # or a lone command would not take its name
    )
    for name in names:
        command = resolve_name(f"sorites.app.{_COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that cannot draw the tree still gets the proof
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that half-written files are removed
    collect_seldom()
    try:
        application(_COMMANDS.keys() & sys.argv[1:2] or _COMMANDS)()
    except SoritesError as error:
        from sorites.app import terminal

        terminal.complain(error)
        sys.exit(terminal.UNREADABLE)
    finally:
        gc.freeze()  # or Python would search all that was solved for cycles before it exits
