"""`sorites prove` and `sorites read`."""

from enum import StrEnum
from itertools import count
from typing import Annotated

import typer

from sorites import reports
from sorites.app import options, terminal
from sorites.app.endpoint import LLM, with_endpoint_options
from sorites.app.loading import check_output, material, save_for_review
from sorites.errors import LimitError, ReadError, SoritesError
from sorites.exports import diagrams
from sorites.exports.clingo import Program
from sorites.exports.html import Markup
from sorites.files import write_lines
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import WORDING, World
from sorites.reasoners import choose_prover, choose_reader
from sorites.rulebook import Rulebook, reading_of, rewordings_of, tables_of
from sorites.verdict import JSON_VERSION, explain


class Drawing(StrEnum):
    TEXT = "text"
    MERMAID = "mermaid"
    DOT = "dot"


class Language(StrEnum):
    ENGLISH = "english"
    CLINGO = "clingo"


@with_endpoint_options
def prove(
    rulebook: options.RulebookArgument,
    questions: Annotated[list[str], typer.Argument(help="Statements, or yes/no, who, which or what questions.")],
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    assume: options.AssumeOption = None,
    why_not: Annotated[bool, typer.Option("--why-not", help="List every condition that fails.")] = False,
    missing: Annotated[bool, typer.Option("--missing", help="List further facts that would make it true.")] = False,
    drawing: Annotated[Drawing, typer.Option("--format", help="How to show the proof.")] = Drawing.TEXT,
    world: options.WorldOption = World.CLOSED,
    prover: options.ProverOption = "exact",
    reader: options.ReaderOption = "grammar",
    as_json: options.JsonOption = False,
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Also write the proofs as one page.")] = None,
    trace: options.TraceOption = False,
    beams: options.BeamsOption = 1,
    max_steps: options.MaxStepsOption = 64,
    unconstrained: options.UnconstrainedOption = False,
    min_confidence: options.ConfidenceOption = None,
    save_rewrites: options.RewritesOption = None,
    endpoint: Endpoint | None = None,
) -> None:
    """Answer questions about a rulebook, each with a checked proof."""
    if prover == LLM:
        raise SoritesError("a language model is a prover only for `eval` and `audit`; here it can be the --reader")
    if trace and prover == "exact":
        raise SoritesError("--trace shows a model's work step by step; add --prover neural or --prover DIR")
    if drawing is not Drawing.TEXT and (as_json or why_not or missing or trace):
        raise SoritesError(f"--format {drawing} prints the proof alone")
    if html:
        check_output(html, [rulebook, *(facts or ())])
    given = material(rulebook, facts, column, assume)
    neural = choose_prover(prover, beams=beams, max_steps=max_steps, constrained=not unconstrained)
    book = Rulebook(given, world, neural, choose_reader(endpoint or reader, min_confidence))
    save_for_review(book, save_rewrites, [rulebook, *(facts or ())])
    terminal.warn(book.warnings)
    if not as_json and drawing is Drawing.TEXT and html != "-":
        terminal.print_guesses(book.guesses)
    refused, markup = False, Markup()
    for number, question in enumerate(questions):
        try:
            verdict = book.prove(question)
            further = reports.further(book, verdict, why_not, missing)
        except (ReadError, LimitError) as error:
            refused = True
            terminal.complain(error)
            if as_json:
                terminal.print_json(reports.unanswered(question, error))
            continue
        terminal.warn(f"question: {warning}" for warning in verdict.warnings)
        if html:
            markup.answer(verdict, further)
        if html == "-":
            continue
        if as_json:
            terminal.print_json(reports.answered(book, verdict) | further)
            continue
        if number:
            typer.echo()
        if drawing is not Drawing.TEXT:
            typer.echo((diagrams.dot if drawing is Drawing.DOT else diagrams.mermaid)(diagrams.drawn(verdict)))
            continue
        if trace and not verdict.trace:
            terminal.warn(["of classifiers, only a constructed BERT has a trace"])
        elif trace:
            terminal.print_trace(verdict.trace)
        terminal.print_proof(explain(verdict))
        terminal.print_further(further)
    if html and markup.answers:
        write_lines(html, [reports.page(book, markup)])
    if refused:
        raise typer.Exit(terminal.UNREADABLE)


@with_endpoint_options
def read(
    rulebook: options.RulebookArgument,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    language: Annotated[Language, typer.Option("--format", help="What to write the rules in.")] = Language.ENGLISH,
    world: options.WorldOption = World.CLOSED,
    reader: options.ReaderOption = "grammar",
    as_json: options.JsonOption = False,
    min_confidence: options.ConfidenceOption = None,
    save_rewrites: options.RewritesOption = None,
    endpoint: Endpoint | None = None,
) -> None:
    """Show each sentence and each column as it was understood, or export the rulebook to clingo."""
    if language is Language.CLINGO and as_json:
        raise SoritesError("--format clingo prints the program alone")
    book = Rulebook(material(rulebook, facts, column), world, None, choose_reader(endpoint or reader, min_confidence))
    save_for_review(book, save_rewrites, [rulebook, *(facts or ())])
    terminal.warn(book.warnings)
    reading = reading_of(book)
    if language is Language.CLINGO:
        typer.echo("\n".join(Program(reading).lines()))
        return
    understood, numbers = reports.understood(reading), count(1)
    for rewording in rewordings_of(book):
        written, guess = rewording.written, rewording.guess
        own = [next(numbers) for _ in rewording.sentences]
        number, rules = own[0], [rule for one in own for rule in understood.get(one, [])]
        if as_json:
            place = {"version": JSON_VERSION, "sentence": number, "line": written.line, "source": written.source}
            taken = {"rewrite": guess and guess.reading, "confidence": guess and guess.confidence}
            terminal.print_json({**place, "text": written.text, "rules": rules, **taken})
        else:
            terminal.print_reading(f"{written.source}: {written.text}", rules, guess)
    if as_json:
        return
    for table in tables_of(book):
        columns = [
            f"{one.header}: {', '.join(dict.fromkeys(its.text for its in one.wordings))}" for one in table.columns
        ]
        terminal.print_reading(
            f"{table.sheet.label}: each of {len(table.numbers):,} rows is one {table.noun or 'thing'}, X", columns
        )
    if WORDING in understood:
        terminal.print_reading("by the wording alone:", understood[WORDING])
