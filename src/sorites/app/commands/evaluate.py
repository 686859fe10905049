"""Defines `sorites eval`."""

from dataclasses import replace
from random import Random
from typing import Annotated, Any

import typer

from sorites.app import options, terminal
from sorites.app.endpoint import LLM, with_endpoint_options
from sorites.errors import SoritesError
from sorites.explain.verdict import JSON_VERSION
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import World
from sorites.parallel import forked_map
from sorites.problems.sharc import Half
from sorites.reasoners import DOCUMENT, FORMULAS, choose_prover, choose_reader, choose_reasoner
from sorites.rulebook import CLASSICAL

_PART = 500  # questions that a worker takes at once


@with_endpoint_options
def evaluate(
    data: Annotated[str, typer.Argument(help="A benchmark file, or one from `sorites generate`; gzip is fine.")],
    world: Annotated[options.AnyWorld | None, typer.Option(help="Override the world that the file implies.")] = None,
    prover: Annotated[str, typer.Option(metavar="exact|neural|looped|llm|DIR", help="What answers.")] = "exact",
    reader: options.ReaderOption = "grammar",
    limit: Annotated[int | None, typer.Option(min=1, help="Score a random sample of this many questions.")] = None,
    seed: Annotated[int, typer.Option(help="The seed of that sample.")] = 0,
    mappings: Annotated[str | None, typer.Option(help="ParaRules' file of sentence boundaries.")] = None,
    as_written: Annotated[bool, typer.Option("--as-written", help="Keep RuleTaker's sentences scrambled.")] = False,
    as_json: options.JsonOption = False,
    beams: options.BeamsOption = 1,
    max_steps: options.MaxStepsOption = 64,
    unconstrained: options.UnconstrainedOption = False,
    min_confidence: options.ConfidenceOption = None,
    vocabulary: options.VocabularyOption = None,
    workers: options.ForksOption = 4,
    half: Annotated[Half | None, typer.Option(help="Of ShARC's texts, which a hash splits in two.")] = None,
    endpoint: Endpoint | None = None,
) -> None:
    """Score answers and proofs on a benchmark file, by depth."""
    # These are imported here so that `sorites --help` does not pay for them at start-up.
    from sorites.app import scores
    from sorites.problems.classical import benchmark_of
    from sorites.problems.formats import problems_from
    from sorites.problems.problem import sample
    from sorites.problems.records import records
    from sorites.problems.sharc import is_sharc
    from sorites.scoring.derived_gold import with_derived_gold
    from sorites.scoring.exact import ExactReasoner, exact_report
    from sorites.scoring.metrics import Report, score

    found = list(records(data))  # Standard input can be read only once.
    first = found[0] if found else None
    if benchmark_of(first) is not None:
        if (
            prover != "exact"
            or reader not in ("grammar", FORMULAS)
            or world not in (None, CLASSICAL)
            or mappings
            or half
        ):
            raise SoritesError("this benchmark is scored in the classical world, by the exact prover")
        _evaluate_classical(found, data, reader == FORMULAS, limit, seed, as_json)
        return
    if reader == FORMULAS:
        raise SoritesError("--reader formulas is for a file in FOLIO's layout")
    if is_sharc(first):
        if prover != "exact" or reader not in ("grammar", DOCUMENT) or world or mappings:
            raise SoritesError("ShARC is scored with the document reader and the exact prover, and takes no world")
        _evaluate_sharc(found, data, half, limit, seed, as_json)
        return
    if half or reader.startswith(DOCUMENT):
        raise SoritesError("--half and --reader document are for a file in ShARC's layout")
    if prover != "exact" and reader != "grammar":
        raise SoritesError("a model is scored on the English alone, so --reader goes only with --prover exact")
    if prover == LLM and (beams, max_steps, unconstrained) != (1, 64, False):
        raise SoritesError("--beams, --max-steps and --unconstrained do not apply to a language model")
    guesser = choose_reader(endpoint if endpoint and reader == LLM else reader, min_confidence, vocabulary)
    problems = problems_from(found, data, mappings, as_written)
    if limit is not None:
        problems = sample(problems, limit, seed)
    if world == CLASSICAL:
        problems = [one.in_classical_logic() for one in problems]
    elif world is not None:
        problems = [replace(problem, world=World(world), is_classical=False) for problem in problems]
    if any(one.is_classical for one in problems) and (prover not in ("exact", LLM) or reader != "grammar"):
        raise SoritesError("classical problems are for the exact prover with the grammar, or for a language model")
    asked = choose_reasoner(endpoint) if endpoint and prover == LLM else None
    neural = None if asked else choose_prover(prover, beams=beams, max_steps=max_steps, constrained=not unconstrained)
    if neural and not neural.gives_proofs:
        problems = [replace(problem, proofs=(), depth_is_of_proof=False) for problem in problems]
    gold = "file" if not asked and any(problem.proofs for problem in problems) else None
    if neural and (completed := with_derived_gold(problems)) != problems:
        problems, gold = completed, "derived"
    if prover == "exact" and reader == "grammar":  # A model has threads of its own, and cannot be forked.
        report, starts = Report(), range(0, len(problems), _PART)
        parts = forked_map(lambda start: exact_report(problems[start : start + _PART]), starts, workers)
        for part in terminal.tracked(parts, "Proving", len(starts)):
            report.add(part)
    else:
        reasoner = asked or neural or ExactReasoner(guesser)
        attempts = terminal.tracked(reasoner.attempt(problems), "Proving", len(problems))
        report = score(zip(problems, attempts, strict=True))
    if report.first_refusal:
        what = "got no answer" if asked else "were not read"
        terminal.warn([f"{report.total.unread:,} questions {what}. The first: {report.first_refusal}"])
    if as_json:
        terminal.print_json(scores.as_dict(report, gold))
    else:
        scores.print_table(report, gold)


def _evaluate_classical(
    found: list[Any], path: str, from_formulas: bool, limit: int | None, seed: int, as_json: bool
) -> None:
    from sorites.problems.classical import classical_problems
    from sorites.scoring.classical import score_classical

    problems = [one for number, record in enumerate(found, 1) for one in classical_problems(record, number, path)]
    if from_formulas and not all(one.formulas for one in problems):
        raise SoritesError(f"{path}: it does not give each conclusion as a formula")
    if limit is not None and limit < len(problems):
        problems = Random(seed).sample(problems, limit)
    benchmark = problems[0].benchmark
    scores = score_classical(terminal.tracked(problems, "Proving", len(problems)), from_formulas)
    figures, note = scores.as_dict(), "" if from_formulas else benchmark.note
    if scores.first_refusal:
        terminal.warn([f"{figures['unread']:,} questions were refused. The first: {scores.first_refusal}"])
    if as_json:
        terminal.print_json({"version": JSON_VERSION, "format": benchmark.name, **figures, "conventions": note})
        return
    typer.echo(
        "{name}, {questions:,} questions: {right:,} right ({answer_accuracy:.1%}), {unread:,} refused, "
        "{wrong:,} wrong, of which {contradictory:,} have premises that clash.".format(name=benchmark.name, **figures)
    )
    if note:
        typer.echo(note)


def _evaluate_sharc(
    found: list[Any], path: str, half: Half | None, limit: int | None, seed: int, as_json: bool
) -> None:
    from sorites.app import scores
    from sorites.problems.sharc import turn_of
    from sorites.scoring.sharc.turns import score

    turns = [turn_of(record, number, path) for number, record in enumerate(found, 1)]
    turns = [turn for turn in turns if half in (None, turn.half)]
    if not turns:
        raise SoritesError(f"{path}: none of its texts is in the {half} half")
    if limit is not None and limit < len(turns):
        turns = Random(seed).sample(turns, limit)
    figures = score(terminal.tracked(turns, "Interviewing", len(turns)), seed).as_dict()
    if as_json:
        terminal.print_json({"version": JSON_VERSION, **figures})
    else:
        scores.print_sharc(figures)
