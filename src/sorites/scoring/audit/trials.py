"""Puts puzzles to a reasoner, with nothing that would give their answers away, and judges what comes back."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from sorites.engine.prover import Prover
from sorites.errors import ProofError, SoritesError
from sorites.logic import Answer, Condition, Literal, Question, Rule, Theory
from sorites.problems.simplelogic.puzzle import Puzzle
from sorites.proof.binding import check_tree
from sorites.scoring.audit.variants import without
from sorites.scoring.reasoner import Attempt, Reasoner

Track = Callable[[Iterable[Any], str, int], Iterable[Any]]  # shows progress, under a label, through so many items


def untracked(items: Iterable[Any], label: str, total: int) -> Iterable[Any]:
    return items


class Outcome(NamedTuple):
    puzzle: Puzzle
    expected: Answer
    attempt: Attempt
    flaw: str  # why the kernel rejects its proof, if it gave one

    @property
    def is_answered(self) -> bool:
        return self.attempt.answer is not None

    @property
    def is_right(self) -> bool:
        return self.attempt.answer == self.expected

    @property
    def fault(self) -> str:
        """The kind of failure; empty for a success or a refusal."""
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
        """Drops each sentence in turn, and leaves it out if the reasoner still fails in the same way."""
        for sentence in reversed(range(failure.puzzle.size)):
            smaller = without(failure.puzzle, sentence)
            if smaller.size and _expected(smaller) is failure.expected:
                (outcome,) = self.ask([smaller])
                failure = outcome if outcome.fault == failure.fault else failure
        return failure


def _expected(puzzle: Puzzle) -> Answer:
    return Answer.TRUE if puzzle.proof() else Answer.FALSE


def _judged(puzzle: Puzzle, attempt: Attempt) -> Outcome:
    return Outcome(puzzle, _expected(puzzle), attempt, _flaw(puzzle, attempt))


def _flaw(puzzle: Puzzle, attempt: Attempt) -> str:
    if attempt.answer is None or attempt.tree is None:
        return attempt.fault
    clauses = [*(((), fact) for fact in puzzle.facts), *puzzle.rules]
    theory = Theory(
        Rule(_literal(conclusion), tuple(Condition(_literal(word)) for word in conditions), number)
        for number, (conditions, conclusion) in enumerate(clauses, 1)
    )
    try:
        answer, _ = check_tree(
            theory,
            Question(_literal(puzzle.query)),
            attempt.tree,
            Prover(theory).certify,
            lambda one: f"'{one.predicate}'",
        )
    except ProofError as error:
        return str(error)
    return "" if answer == attempt.answer else f"the proof supports the answer {answer}"


def _literal(word: str) -> Literal:
    return Literal(word, ("Alice",))
