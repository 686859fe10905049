"""Runs the `sorites` command, which exits with 0 when it has answered, and with 2 for input that cannot be read."""

import gc
import signal
import sys
from collections.abc import Iterable
from pkgutil import resolve_name

import typer

from sorites.app.streams import prepare_streams
from sorites.errors import SoritesError
from sorites.memory import collect_seldom

# Commands are imported by name on demand, since building them all takes longer than solving a small rulebook.
_COMMANDS = {
    "prove": "prove:prove",
    "read": "prove:read",
    "interview": "interview:interview",
    "decide": "decide:decide",
    "compare": "compare:compare",
    "consequences": "decide:consequences",
    "check": "check:check",
    "serve": "serve:serve",
    "mcp": "serve:mcp",
    "eval": "evaluate:evaluate",
    "grade": "grade:grade",
    "audit": "audit:audit",
    "construct": "construct:construct",
    "export": "export:export",
    "generate": "generate:app",
    "train": "train:app",
}


def application(names: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="Deduction over rules written in English, with proofs that are checked.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        callback=lambda: None,  # Without a callback, a lone command would not take its name.
    )
    for name in names:
        command = resolve_name(f"sorites.app.commands.{_COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _application_for(arguments: list[str]) -> typer.Typer:
    """Returns the least that can run the command line `arguments`."""
    if arguments[:1] == ["prove"] and len(arguments) > 2 and not any(one.startswith("-") for one in arguments):
        app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
        app.command(add_help_option=False, context_settings={"allow_extra_args": True})(_prove_without_options)
        return app
    return application([name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS)


def _prove_without_options(context: typer.Context) -> None:
    """Declares no parameter, since to check any Typer imports Pydantic, which takes a quarter of a short run."""
    from sorites.app.commands.prove import prove

    _, rulebook, *questions = context.args
    prove(rulebook=rulebook, questions=questions)


def _run(app: typer.Typer) -> None:
    """Runs the command, and writes the last of its output while a failure to do so can still be reported."""
    try:
        app()
    finally:
        sys.stdout.flush()


def main() -> None:
    prepare_streams()
    # SIGTERM becomes an exception, so that half-written files are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    collect_seldom()
    try:
        _run(_application_for(sys.argv[1:]))
    except BrokenPipeError:
        sys.exit(1)  # Typer does the same when a pipe closes while the command runs.
    except SoritesError as error:
        from sorites.app import terminal

        terminal.complain(error)
        sys.exit(terminal.UNREADABLE)
    finally:
        gc.freeze()  # Otherwise Python would search all that was solved for cycles before it exits.
