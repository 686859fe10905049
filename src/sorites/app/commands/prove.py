"""`sorites prove` and `sorites read`."""

from enum import StrEnum
from itertools import count
from typing import Annotated, NamedTuple

import typer

from sorites import reports
from sorites.app import options, terminal
from sorites.app.endpoint import LLM, with_endpoint_options
from sorites.app.loading import check_output, inputs, is_published, rulebook_with, save_for_review
from sorites.document.sentences import Sentence
from sorites.errors import FileError, LimitError, ReadError, SoritesError
from sorites.explain import diagrams, text
from sorites.explain.further import Further
from sorites.explain.html import Markup
from sorites.explain.verdict import JSON_VERSION, Verdict, explanation_of, rewritten_of
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import WORDING, World
from sorites.reasoners import choose_prover
from sorites.rulebook import Rulebook, classical_readings_of, document_of, rewordings_of, tables_of, whole_reading_of


class Drawing(StrEnum):
    TEXT = "text"
    MERMAID = "mermaid"
    DOT = "dot"


class Language(StrEnum):
    ENGLISH = "english"
    CLINGO = "clingo"


class _Display(NamedTuple):
    """The options of `prove` that say what is shown of each answer, and how."""

    drawing: Drawing
    depth: int | None
    as_json: bool
    html: str | None
    trace: bool
    why_not: bool
    missing: bool


@with_endpoint_options
def prove(
    rulebook: options.RulebookArgument,
    questions: Annotated[list[str], typer.Argument(help="Statements, or yes/no, who, which or what questions.")],
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    key: options.KeyOption = None,
    assume: options.AssumeOption = None,
    why_not: Annotated[bool, typer.Option("--why-not", help="List every condition that fails.")] = False,
    missing: Annotated[bool, typer.Option("--missing", help="List further facts that would make it true.")] = False,
    drawing: Annotated[Drawing, typer.Option("--format", help="How to show the proof.")] = Drawing.TEXT,
    depth: Annotated[int | None, typer.Option(min=0, metavar="N", help="Fold a text proof below N levels.")] = None,
    today: options.TodayOption = None,
    world: options.AnyWorldOption = options.AnyWorld.CLOSED,
    prover: options.ProverOption = "exact",
    reader: options.ReaderOption = "grammar",
    as_json: options.JsonOption = False,
    html: Annotated[str | None, typer.Option(metavar="FILE", help="Also write the proofs as one page.")] = None,
    trace: options.TraceOption = False,
    beams: options.BeamsOption = 1,
    max_steps: options.MaxStepsOption = 64,
    unconstrained: options.UnconstrainedOption = False,
    min_confidence: options.ConfidenceOption = None,
    vocabulary: options.VocabularyOption = None,
    save_rewrites: options.RewritesOption = None,
    endpoint: Endpoint | None = None,
) -> None:
    """Answer questions about a rulebook, each with a checked proof."""
    display = _Display(drawing, depth, as_json, html, trace, why_not, missing)
    _check_options(prover, display)
    originals = _originals(rulebook, facts, vocabulary)
    if html:
        check_output(html, originals)
    given = inputs(rulebook, facts, column, key, assume, today, reader)
    neural = choose_prover(prover, beams=beams, max_steps=max_steps, constrained=not unconstrained)
    book = rulebook_with(rulebook, given, world, neural, reader, endpoint, min_confidence, vocabulary)
    save_for_review(book, save_rewrites, originals)
    terminal.warn(book.warnings)
    if not as_json and drawing is Drawing.TEXT and html != "-":
        terminal.print_guesses(book.guesses)
    if not _answer_all(book, questions, display):
        raise typer.Exit(terminal.UNREADABLE)


def _originals(rulebook: str, facts: list[str] | None, vocabulary: str | None) -> list[str]:
    """Returns the files that are read, which no output may overwrite."""
    paths = [rulebook, *(facts or ()), *([vocabulary] if vocabulary else ())]
    if paths.count("-") > 1:
        raise FileError("standard input can be read only once")
    return paths


def _check_options(prover: str, display: _Display) -> None:
    """Raises SoritesError for options that do not go together."""
    if prover == LLM:
        raise SoritesError("a language model is a prover only for `eval` and `audit`; here it can be the --reader")
    if display.trace and prover == "exact":
        raise SoritesError("--trace shows a model's work step by step; add --prover neural or --prover DIR")
    is_diagram = display.drawing is not Drawing.TEXT
    if is_diagram and (display.as_json or display.why_not or display.missing or display.trace):
        raise SoritesError(f"--format {display.drawing} prints the proof alone")
    if display.depth is not None and (display.as_json or is_diagram):
        raise SoritesError("--depth folds a text proof; JSON and diagrams always have every step")


def _answer_all(book: Rulebook, questions: list[str], display: _Display) -> bool:
    """Shows each question's answer or refusal, and returns whether every one was answered."""
    all_answered, markup = True, Markup()
    for number, question in enumerate(questions):
        try:
            verdict = book.prove(question)
            further = reports.further(book, verdict, display.why_not, display.missing)
        except (ReadError, LimitError) as error:
            all_answered = False
            terminal.complain(error)
            if display.as_json:
                terminal.print_json(reports.unanswered(question, error))
            continue
        terminal.warn(f"question: {warning}" for warning in verdict.warnings)
        if display.html:
            markup.answer(verdict, further)
        if display.html != "-":
            _print_answer(book, verdict, further, display, is_first=number == 0)
    if display.html and markup.answers:
        terminal.write_document(display.html, [reports.page(book, markup)])
    return all_answered


def _print_answer(book: Rulebook, verdict: Verdict, further: Further, display: _Display, is_first: bool) -> None:
    if display.as_json:
        terminal.print_json(reports.answered(book, verdict) | further.fields())
        return
    if not is_first:
        typer.echo()
    if display.drawing is not Drawing.TEXT:
        draw = diagrams.dot if display.drawing is Drawing.DOT else diagrams.mermaid
        terminal.write_document("-", [draw(explanation_of(verdict))])
        return
    if display.trace and not verdict.trace:
        terminal.warn(["of classifiers, only a constructed BERT has a trace"])
    elif display.trace:
        terminal.print_trace(verdict.trace, rewritten_of(verdict))
    terminal.print_proof(text.lines(explanation_of(verdict), display.depth))
    terminal.print_further(further)


@with_endpoint_options
def read(
    rulebook: options.RulebookArgument,
    facts: options.FactsOption = None,
    column: options.ColumnOption = None,
    key: options.KeyOption = None,
    language: Annotated[Language, typer.Option("--format", help="What to write the rules in.")] = Language.ENGLISH,
    today: options.TodayOption = None,
    world: options.AnyWorldOption = options.AnyWorld.CLOSED,
    reader: options.ReaderOption = "grammar",
    as_json: options.JsonOption = False,
    min_confidence: options.ConfidenceOption = None,
    vocabulary: options.VocabularyOption = None,
    save_rewrites: options.RewritesOption = None,
    endpoint: Endpoint | None = None,
) -> None:
    """Show each sentence and each column as it was understood, or export the rulebook to clingo."""
    if language is Language.CLINGO and as_json:
        raise SoritesError("--format clingo prints the program alone")
    originals = _originals(rulebook, facts, vocabulary)
    given = inputs(rulebook, facts, column, key, today=today, reader=reader)
    book = rulebook_with(rulebook, given, world, None, reader, endpoint, min_confidence, vocabulary)
    save_for_review(book, save_rewrites, originals)
    if is_published(reader):
        _print_statuses(book, language, as_json)
        return
    if (readings := classical_readings_of(book)) is not None:
        _print_formulas(readings, language, as_json)
        return
    reading = whole_reading_of(book)
    terminal.warn(book.warnings)
    if language is Language.CLINGO:
        from sorites.explain.clingo_figures import program_for

        terminal.write_document("-", list(program_for(reading).lines()))
        return
    compiled, numbers = reading.compiled, count(1)
    understood = reports.understood(compiled.theory.written, compiled.vocabulary, World(world))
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


def _print_formulas(readings: list[tuple[Sentence, str]], language: Language, as_json: bool) -> None:
    if language is Language.CLINGO:
        raise SoritesError("the classical world is not exported to clingo")
    for number, (sentence, formula) in enumerate(readings, 1):
        if as_json:
            place = {"version": JSON_VERSION, "sentence": number, "line": sentence.line, "source": sentence.source}
            terminal.print_json(
                {**place, "text": sentence.text, "rules": [formula], "rewrite": None, "confidence": None}
            )
        else:
            terminal.print_reading(f"{sentence.source}: {sentence.text}", [formula])


def _print_statuses(book: Rulebook, language: Language, as_json: bool) -> None:
    """Shows what the document reader made of each sentence, and then how many have each status."""
    if language is Language.CLINGO:
        raise SoritesError("a quoted condition is unknown until it is answered, and clingo has nobody to ask")
    for number, one in enumerate(book.statuses, 1):
        if as_json:
            terminal.print_json(
                {"version": JSON_VERSION, "sentence": number, "source": f"line {one.line}", **one._asdict()}
            )
        else:
            terminal.print_reading(
                f"line {one.line} [{one.status}]: {one.text}", [*one.rules, *(f"({note})" for note in one.notes)]
            )
    document = document_of(book)
    assert document is not None
    counts = ", ".join(f"{count:,} {status}" for status, count in document.counts().items())
    typer.echo(f"{len(document.readings):,} sentences: {counts}", err=as_json)
