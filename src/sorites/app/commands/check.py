"""`sorites check`."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated

import typer

from sorites.app import options, terminal
from sorites.app.loading import inputs
from sorites.errors import FileError, ReadError
from sorites.explain.verdict import JSON_VERSION
from sorites.logic import World
from sorites.printable import printable_line
from sorites.queries import expected
from sorites.queries.faults import Fault
from sorites.queries.findings import Inspector, RulebookFinding, refusing_finding
from sorites.rulebook import Rulebook, notes_on, reading_of

FAULTY = 1  # the exit status


def check(
    rulebook: options.RulebookArgument,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    key: options.KeyOption = None,
    today: options.TodayOption = None,
    world: options.WorldOption = World.CLOSED,
    answers: Annotated[
        Path | None, typer.Option("--expected", help="The expected answers. The default is RULEBOOK's .expected file.")
    ] = None,
    save: Annotated[list[str] | None, typer.Option(metavar="QUESTION", help="Save today's answer as expected.")] = None,
    allow: Annotated[list[Fault] | None, typer.Option(help="A kind of finding that does not fail the check.")] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Look for faults in a rulebook, and compare its answers with those expected. Exits with 1 if it finds any."""
    try:
        book = Rulebook(inputs(rulebook, facts, column, key, today=today), world, None, None)
    except ReadError as error:
        if (finding := refusing_finding(error)) is None:
            raise
        _report([finding], (), 0, as_json)  # It cannot be allowed, since the rulebook answers nothing.
        return
    terminal.warn(notes_on(book))
    path = answers or (None if rulebook == "-" else expected.beside(rulebook))
    if save and (path is None or path.resolve() == Path(rulebook).resolve()):
        raise FileError("say where the answers are to be saved, with --expected")
    if save and path:
        expected.save(path, {" ".join(question.split()): expected.answer_of(book.prove(question)) for question in save})
    expectations = expected.load(path) if path and (answers or path.exists()) else []
    findings = [*Inspector(reading_of(book)).findings(), *_unexpected(book, expectations, path.name if path else "")]
    _report(findings, allow or (), len(expectations), as_json)


def _report(findings: list[RulebookFinding], allowed: Collection[Fault], expectations: int, as_json: bool) -> None:
    failing = [finding for finding in findings if finding.kind not in allowed]
    if as_json:
        listed = [finding._asdict() for finding in findings]
        terminal.print_json(
            {"version": JSON_VERSION, "ok": not failing, "expectations": expectations, "findings": listed}
        )
    else:
        for kind, message, sources in findings:
            label = typer.style(kind, fg="yellow" if kind in allowed else "red")
            typer.echo(": ".join(filter(None, (label, printable_line("; ".join(sources)), printable_line(message)))))
        met = expectations - sum(finding.kind is Fault.EXPECTATION for finding in findings)
        tally = f"; {met} of {expectations} expected answers given" if expectations else ""
        typer.echo(f"{len(findings) or 'No'} finding{'' if len(findings) == 1 else 's'}{tally}.")
    if failing:
        raise typer.Exit(FAULTY)


def _unexpected(book: Rulebook, expectations: list[expected.Expectation], name: str) -> Iterator[RulebookFinding]:
    for one in expectations:
        given, is_met = expected.tried(one, book.prove)
        if not is_met:
            message = f"'{one.question}' should be {one.answer}, and is {given}"
            yield RulebookFinding(Fault.EXPECTATION, message, [f"{name}, line {one.line}"])
