"""Puts puzzles to a reasoner, with nothing that would give their answers away, and judges what comes back."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from sorites.errors import ProofError, SoritesError
from sorites.logic import Answer
from sorites.problems.simplelogic.puzzle import Puzzle
from sorites.problems.simplelogic.working import formalise_puzzle
from sorites.scoring.audit.variants import without
from sorites.scoring.grading.grader import check_tree_for, review
from sorites.scoring.reasoner import Attempt, Reasoner

Track = Callable[[Iterable[Any], str, int], Iterable[Any]]  # shows progress, under a label, through so many items


def untracked(items: Iterable[Any], label: str, total: int) -> Iterable[Any]:
    return items


class Outcome(NamedTuple):
    puzzle: Puzzle
    expected: Answer
    attempt: Attempt
    flaw: str  # why the kernel rejects its proof, if it gave one
    has_proof: bool

    @property
    def is_answered(self) -> bool:
        return self.attempt.answer is not None

    @property
    def is_right(self) -> bool:
        return self.attempt.answer == self.expected

    @property
    def fault(self) -> str:
        """The kind of failure, which is empty for a success or a refusal."""
        if self.is_answered and not self.is_right:
            return f"wrong on a {self.expected} query"
        return "invalid proof" if self.flaw else ""


class Examiner:
    def __init__(self, reasoner: Reasoner, chain_limit: int) -> None:
        self._reasoner, self._chain_limit = reasoner, chain_limit

    def ask(self, puzzles: Sequence[Puzzle], track: Track = untracked, label: str = "") -> list[Outcome]:
        order = Random(0).sample(range(len(puzzles)), len(puzzles))
        problems = [
            puzzles[index].problem(str(number), Answer.UNKNOWN, None, self._chain_limit)
            for number, index in enumerate(order, 1)
        ]
        attempts = list(track(self._reasoner.attempt(problems), label, len(problems)))
        if len(attempts) != len(problems):
            raise SoritesError(f"the reasoner made {len(attempts):,} attempts at {len(problems):,} problems")
        placed = dict(zip(order, attempts, strict=True))
        return [_judged(puzzle, placed[index]) for index, puzzle in enumerate(puzzles)]

    def shrunk(self, failure: Outcome) -> Outcome:
        """Shrinks a failing puzzle by dropping each sentence without which the reasoner still fails in the same way."""
        for sentence in reversed(range(failure.puzzle.size)):
            smaller = without(failure.puzzle, sentence)
            if smaller.size and _expected(smaller) is failure.expected:
                (outcome,) = self.ask([smaller])
                failure = outcome if outcome.fault == failure.fault else failure
        return failure


def _expected(puzzle: Puzzle) -> Answer:
    return Answer.TRUE if puzzle.query in puzzle.proved() else Answer.FALSE


def _judged(puzzle: Puzzle, attempt: Attempt) -> Outcome:
    if attempt.answer is not None and attempt.reply is not None:
        found = review(formalise_puzzle(puzzle), attempt.answer, attempt.reply.text)
        flaw = f"at '{found.bad_step}', {found.reason}" if found.bad_step else found.reason
        return Outcome(puzzle, _expected(puzzle), attempt, (flaw or "") if found.steps else "", found.steps > 0)
    flaw = _flaw(puzzle, attempt)
    return Outcome(puzzle, _expected(puzzle), attempt, flaw, bool(attempt.tree or flaw))


def _flaw(puzzle: Puzzle, attempt: Attempt) -> str:
    if attempt.answer is None or attempt.tree is None:
        return attempt.fault
    try:
        check_tree_for(formalise_puzzle(puzzle), attempt.answer, attempt.tree)
    except ProofError as error:
        return str(error)
    return ""
