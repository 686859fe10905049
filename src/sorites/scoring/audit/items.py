"""Defines what an audit needs of a problem, for SimpleLogic's puzzles and for any problem in English."""

from dataclasses import dataclass, replace
from typing import Protocol

from sorites.errors import LimitError
from sorites.logic import Answer
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.rubric import formal_of
from sorites.problems.formal import Formal
from sorites.problems.problem import Problem
from sorites.problems.simplelogic.puzzle import Puzzle
from sorites.problems.simplelogic.working import formalise_puzzle
from sorites.scoring.audit import variants
from sorites.scoring.exact import ExactReasoner


class Item(Protocol):
    @property
    def expected(self) -> Answer: ...
    @property
    def shape(self) -> object:
        """A key that is the same for two items that a report need not both show."""

    def blind(self, name: str) -> Problem:
        """Returns the problem with nothing that would give its answer away."""

    def logic(self) -> Formal | Clausal | None:
        """Returns what a proof is checked against, or None if no proof of it can be checked."""

    def without(self, sentence: int) -> "Item | None":
        """Returns the item without the sentence at this index, or None if its answer would then not be known."""


@dataclass(frozen=True)
class PuzzleItem:
    puzzle: Puzzle
    chain_limit: int

    @property
    def expected(self) -> Answer:
        return Answer.TRUE if self.puzzle.query in self.puzzle.proved() else Answer.FALSE

    @property
    def shape(self) -> object:
        return variants.shape(self.puzzle)

    def blind(self, name: str) -> Problem:
        return self.puzzle.problem(name, Answer.UNKNOWN, None, self.chain_limit)

    def logic(self) -> Formal:
        return formalise_puzzle(self.puzzle)

    def without(self, sentence: int) -> "PuzzleItem":
        return replace(self, puzzle=variants.without(self.puzzle, sentence))


@dataclass(frozen=True)
class TextItem:
    """The exact prover labels each edit, so one is made only if that prover agrees with the problem's own label."""

    problem: Problem
    is_editable: bool

    @classmethod
    def of(cls, problem: Problem) -> "TextItem":
        return cls(problem, _exact_answer(problem) is problem.answer)

    @property
    def expected(self) -> Answer:
        return self.problem.answer

    @property
    def shape(self) -> object:
        return self.problem.sentences, self.problem.question

    def blind(self, name: str) -> Problem:
        return replace(self.problem, id=name, answer=Answer.UNKNOWN, depth=None, proofs=(), plain_sentences=())

    def logic(self) -> Formal | Clausal | None:
        try:
            return formal_of(self.problem)
        except LimitError:
            return None

    def edited(self, sentences: tuple[str, ...], question: str) -> "TextItem | None":
        problem = replace(self.problem, sentences=sentences, question=question, proofs=(), plain_sentences=())
        answer = _exact_answer(problem) if self.is_editable else None
        if answer is None or answer is Answer.CONTRADICTORY:
            return None
        return TextItem(replace(problem, answer=answer), True)

    def without(self, sentence: int) -> "TextItem | None":
        sentences = self.problem.sentences
        return self.edited(sentences[:sentence] + sentences[sentence + 1 :], self.problem.question)


def _exact_answer(problem: Problem) -> Answer | None:
    (attempt,) = ExactReasoner().attempt([replace(problem, proofs=(), depth_is_of_proof=False)])
    return attempt.answer
