"""`sorites prove` and `sorites read`."""

from dataclasses import asdict
from typing import Annotated

import typer

from sorites.app import options, terminal
from sorites.english.guesses import read_with
from sorites.english.reading import split
from sorites.english.sentences import Sentence
from sorites.english.writer import Writer
from sorites.errors import FileError, LimitError, ReadError, Refusal, SoritesError
from sorites.files import read_text
from sorites.logic import WORDING, World
from sorites.reasoners import choose_prover, choose_reader
from sorites.rulebook import Rulebook
from sorites.verdict import JSON_VERSION, explain


def _sentences(path: str) -> list[Sentence]:
    sentences = split(read_text(path))
    if not sentences:
        raise FileError(f"{path}: it holds no sentences")
    return sentences


def prove(
    rulebook: options.RulebookArgument,
    questions: Annotated[list[str], typer.Argument(help="Statements or yes/no questions, each in quotes.")],
    world: options.WorldOption = World.CLOSED,
    prover: options.ProverOption = "exact",
    reader: options.ReaderOption = "grammar",
    as_json: options.JsonOption = False,
    trace: options.TraceOption = False,
    beams: options.BeamsOption = 1,
    max_steps: options.MaxStepsOption = 64,
    unconstrained: options.UnconstrainedOption = False,
    min_confidence: options.ConfidenceOption = None,
) -> None:
    """Answer questions about a rulebook, each with a checked proof."""
    if trace and prover == "exact":
        raise SoritesError("--trace shows a model's work step by step; add --prover neural or --prover DIR")
    sentences = _sentences(rulebook)
    neural = choose_prover(prover, beams=beams, max_steps=max_steps, constrained=not unconstrained)
    book = Rulebook(sentences, world, neural, choose_reader(reader, min_confidence))
    terminal.warn(book.warnings)
    if not as_json:
        terminal.print_guesses(book.guesses)
    refused = False
    for number, question in enumerate(questions):
        try:
            verdict = book.prove(question)
        except (ReadError, LimitError) as error:
            refused = True
            terminal.complain(error)
            if as_json:
                terminal.print_json(_unanswered(question, error))
            continue
        terminal.warn(f"question: {warning}" for warning in verdict.warnings)
        if as_json:
            terminal.print_json(verdict.as_dict() | {"guesses": [guess._asdict() for guess in book.guesses]})
            continue
        if number:
            typer.echo()
        if trace and not verdict.trace:
            terminal.warn(["of classifiers, only a constructed BERT has a trace"])
        elif trace:
            terminal.print_trace(verdict.trace)
        terminal.print_proof(explain(verdict))
    if refused:
        raise typer.Exit(terminal.UNREADABLE)


def _unanswered(question: str, error: ReadError | LimitError) -> dict[str, object]:
    beyond = Refusal(question, 0, 1, 0, str(error), "Use --prover exact.")
    refusals = error.refusals if isinstance(error, ReadError) else [beyond]
    return {
        "version": JSON_VERSION,
        "question": question,
        "answer": None,
        "checked": False,
        "status": "refused",
        "proof": [],
        "proof_text": None,
        "refusals": list(map(asdict, refusals)),
    }


def read(
    rulebook: options.RulebookArgument,
    world: options.WorldOption = World.CLOSED,
    reader: options.ReaderOption = "grammar",
    as_json: options.JsonOption = False,
    min_confidence: options.ConfidenceOption = None,
) -> None:
    """Show each sentence as it was understood."""
    sentences, guesser = _sentences(rulebook), choose_reader(reader, min_confidence)
    sentences = guesser.joined(sentences) if guesser else sentences
    reading, guesses = read_with(guesser, sentences, world)
    by_text = {guess.text: guess for guess in guesses}
    terminal.warn(reading.warnings())
    writer = Writer(reading.setting.vocabulary, world)
    understood: dict[int, list[str]] = {}
    for rule in reading.setting.theory.rules:
        understood.setdefault(rule.sentence, []).append(writer.rule(rule))
    for number, sentence in enumerate(sentences, 1):
        rules, guess = understood.get(number, []), by_text.get(sentence.text)
        if as_json:
            place = {"version": JSON_VERSION, "sentence": number, "line": sentence.line}
            terminal.print_json(
                {**place, "text": sentence.text, "rules": rules, "confidence": guess and guess.confidence}
            )
        else:
            terminal.print_reading(f"line {sentence.line}: {sentence.text}", rules, guess)
    if WORDING in understood and not as_json:
        terminal.print_reading("by the wording alone:", understood[WORDING])
