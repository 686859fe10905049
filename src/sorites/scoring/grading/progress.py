"""Measures how far an unfinished or faulty proof got, for partial credit.

A step counts only if the kernel accepts it and the solution needs its claim. Every other line dilutes the credit, so
nothing is gained by writing out all that follows, or by guessing at many steps.
"""

from contextlib import suppress

from sorites.errors import ProofError
from sorites.logic import Answer
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.classical_lines import ClassicalLineReader
from sorites.problems.exercise.lines import Inference, Line, LineReader, last_proof
from sorites.problems.exercise.solution import proof_for, write_solution
from sorites.problems.formal import Claim, Formal
from sorites.scoring.grading.argument import Argument, BadLineError
from sorites.scoring.grading.cases import CaseChecker
from sorites.scoring.grading.evidence import EngineEvidence
from sorites.scoring.grading.suppositions import ClassicalArgument

_MOST_LINES = 200  # that are looked at, since the argument is checked again after each bad one is dropped


def progress(logic: Formal | Clausal, answer: Answer, text: str) -> float:
    """Returns the share of the solution that `text` shows, times the share of its lines that go to showing it."""
    text = last_proof(text)
    try:
        if isinstance(logic, Formal):
            return _forward_progress(logic, answer, text)
        return _case_progress(logic, text) if answer is Answer.UNKNOWN else _classical_progress(logic, text)
    except ProofError:
        return 0


def _claim(line: Line) -> Claim | None:
    return None if line.claim is None else (line.claim, isinstance(line, Inference))


def _forward_progress(formal: Formal, answer: Answer, text: str) -> float:
    goal = formal.question.goal
    hypothesis = goal if formal.question.answer(True) is answer else goal.complement()
    solution = LineReader(formal.phrasebook, hypothesis).read(
        write_solution(proof_for(formal), answer, formal.phrasebook)
    )
    needed = set(map(_claim, solution))
    lines = LineReader(formal.phrasebook, hypothesis).read(text)
    kept = [line for line in lines if _claim(line) in needed][:_MOST_LINES]
    evidence = EngineEvidence(formal.theory) if all(isinstance(line, Inference) for line in solution) else None
    while kept:
        try:
            Argument(formal, kept, evidence).lines_used([])
        except BadLineError as error:
            kept = [line for line in kept if line.text != error.text]
        else:
            shown = len(set(map(_claim, kept)))
            return shown / len(needed) * shown / len(lines)
    return 0


def _classical_progress(logic: Clausal, text: str) -> float:
    phrasebook = logic.phrasebook()
    argument = ClassicalArgument(logic, phrasebook)
    for line in ClassicalLineReader(phrasebook, logic.claim(logic.goal)).steps(text):
        with suppress(BadLineError):
            argument.add(line)
    reached = list(filter(argument.has_proved, map(logic.claim, logic.milestones)))
    return len(reached) / len(logic.milestones) * argument.lines_used(reached) / argument.lines if reached else 0


def _case_progress(logic: Clausal, text: str) -> float:
    lines = ClassicalLineReader(logic.phrasebook(), logic.claim(logic.goal)).cases(text, logic.subject)
    checker, outcomes = CaseChecker(logic), set()
    for line in lines[:_MOST_LINES]:
        with suppress(BadLineError):
            outcomes.add(checker.outcome(line))
    return len(outcomes) / 2 * len(outcomes) / len(lines) if outcomes else 0
