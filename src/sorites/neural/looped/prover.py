"""Wraps the looped network as a reasoner."""

from collections.abc import Iterator, Sequence
from typing import Literal

from sorites.errors import LimitError
from sorites.logic import Answer
from sorites.neural.looped.network import LoopedNetwork
from sorites.neural.looped.proofs import stages
from sorites.neural.looped.text import encode
from sorites.problems.problem import ProblemStatement
from sorites.scoring.reasoner import Attempt


class LoopedProver:
    """Proposes answers and proofs from the English alone, with no help from the grammar, the engine or the kernel."""

    gives_proofs: Literal[True] = True

    def __init__(self, network: LoopedNetwork) -> None:
        self._network = network

    def attempt(self, problems: Sequence[ProblemStatement]) -> Iterator[Attempt]:
        return map(self._attempt, problems)

    def _attempt(self, asked: ProblemStatement) -> Attempt:
        try:
            problem = encode(asked)
            settled = self._network.settle(problem)
        except LimitError as error:
            return Attempt(None, refusal=str(error))
        trees = stages(problem, settled)
        return Attempt(Answer.TRUE if problem.query in settled else Answer.FALSE, trees[-1], stages=trees)
