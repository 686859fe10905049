"""The `sorites` command. It exits with 0 when it has answered, and with 2 for input that cannot be read."""

import gc
import io
import sys
from dataclasses import asdict, replace
from enum import StrEnum
from typing import Annotated

import typer

from sorites.app import terminal
from sorites.english.reading import Reading, split
from sorites.english.writer import Writer
from sorites.errors import FileError, ReadError, SoritesError
from sorites.files import read_text
from sorites.logic import WORDING, World
from sorites.rulebook import Rulebook
from sorites.verdict import JSON_VERSION

UNREADABLE = 2

app = typer.Typer(
    help="Deduction over rules written in English, with proofs that are checked.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


class ProverName(StrEnum):
    EXACT = "exact"


RulebookArgument = Annotated[str, typer.Argument(help="A text file of rules and facts, or - for standard input.")]
WorldOption = Annotated[World, typer.Option(help="Closed: what is not provable is false. Open: it is unknown.")]
ProverOption = Annotated[ProverName, typer.Option(help="What proposes the proofs.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _reading(path: str, world: World) -> Reading:
    sentences = split(read_text(path))
    if not sentences:
        raise FileError(f"{path}: it holds no sentences")
    return Reading(sentences, world)


@app.command()
def prove(
    rulebook: RulebookArgument,
    questions: Annotated[list[str], typer.Argument(help="Statements or yes/no questions, each in quotes.")],
    world: WorldOption = World.CLOSED,
    prover: ProverOption = ProverName.EXACT,
    as_json: JsonOption = False,
) -> None:
    """Answer questions about a rulebook, each with a checked proof."""
    book = Rulebook(_reading(rulebook, world))
    terminal.warn(book.warnings)
    refused = False
    for number, question in enumerate(questions):
        try:
            verdict = book.prove(question)
        except ReadError as error:
            refused = True
            terminal.complain(error)
            if as_json:
                unanswered: dict[str, object] = {"answer": None, "checked": False, "proof": [], "proof_text": None}
                refusals = [asdict(refusal) for refusal in error.refusals]
                terminal.print_json({"version": JSON_VERSION, "question": question, **unanswered, "refusals": refusals})
            continue
        terminal.warn(f"question: {warning}" for warning in verdict.warnings)
        if as_json:
            terminal.print_json(verdict.as_dict())
        else:
            if number:
                typer.echo()
            terminal.print_proof(verdict._explanation().lines())
    if refused:
        raise typer.Exit(UNREADABLE)


@app.command()
def read(rulebook: RulebookArgument, world: WorldOption = World.CLOSED, as_json: JsonOption = False) -> None:
    """Show each sentence as it was understood."""
    reading = _reading(rulebook, world)
    terminal.warn(reading.warnings())
    writer = Writer(reading.setting.vocabulary, world)
    understood: dict[int, list[str]] = {}
    for rule in reading.setting.theory.rules:
        understood.setdefault(rule.sentence, []).append(writer.rule(rule))
    for number, sentence in enumerate(reading.sentences, 1):
        rules = understood.get(number, [])
        if as_json:
            place = {"sentence": number, "line": sentence.line}
            terminal.print_json({"version": JSON_VERSION, **place, "text": sentence.text, "rules": rules})
        else:
            terminal.print_reading(f"line {sentence.line}: {sentence.text}", rules)
    if WORDING in understood and not as_json:
        terminal.print_reading("by the wording alone:", understood[WORDING])


@app.command("eval")
def evaluate(
    data: Annotated[str, typer.Argument(help="A RuleTaker, ProofWriter, Logic-LM or SimpleLogic file; gzip is fine.")],
    world: Annotated[World | None, typer.Option(help="Override the world that the file implies.")] = None,
    prover: ProverOption = ProverName.EXACT,
    limit: Annotated[int | None, typer.Option(min=1, help="Score a random sample of this many questions.")] = None,
    seed: Annotated[int, typer.Option(help="The seed of that sample.")] = 0,
    mappings: Annotated[str | None, typer.Option(help="ParaRules' file of sentence boundaries.")] = None,
    as_written: Annotated[bool, typer.Option("--as-written", help="Keep RuleTaker's sentences scrambled.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Score answers and proofs on a benchmark file, by depth."""
    # Imported here so that `prove` does not pay for them at start-up.
    from sorites.app import evaluation
    from sorites.problems.formats import load
    from sorites.reasoners import ExactReasoner

    problems = load(data, mappings, as_written)
    if limit is not None:
        problems = evaluation.sample(problems, limit, seed)
    if world is not None:
        problems = [replace(problem, world=world) for problem in problems]
    report = evaluation.run(ExactReasoner(), problems)
    if report.first_refusal:
        terminal.warn([f"{report.total.unread:,} questions were not read. The first: {report.first_refusal}"])
    if as_json:
        terminal.print_json(evaluation.as_dict(report))
    else:
        evaluation.print_table(report)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal that cannot draw the tree still gets the proof
    gc.set_threshold(100_000)  # solving makes millions of tuples and no cycles
    try:
        app()
    except SoritesError as error:
        terminal.complain(error)
        sys.exit(UNREADABLE)
