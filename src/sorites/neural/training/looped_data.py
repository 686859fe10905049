"""Makes training examples for the looped network, which hold only a problem's text and its label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from sorites.errors import LimitError
from sorites.logic import Answer
from sorites.neural.looped.text import Encoded, encode
from sorites.neural.training.refusals import taken_examples
from sorites.problems.problem import Problem
from sorites.problems.simplelogic.sampler import Sampler


@dataclass(frozen=True, slots=True)
class LoopedExample:
    encoded: Encoded
    label: bool

    def __len__(self) -> int:
        """Gives every example one length. Batches are not padded, so sorting by size would only make them alike."""
        return 1

    def checksum(self, so_far: int) -> int:
        return crc32(np.array(self.encoded.mentions, "<i4").tobytes(), so_far ^ self.label)


class LoopedSource:
    """Draws fresh problems from a sampler's train split."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler.within("train")

    def examples(self, seed: int, block: int, count: int) -> list[LoopedExample]:
        drawn = self._sampler.examples(f"{seed}-{block}", count)
        return [LoopedExample(encode(one.puzzle), one.label) for one in drawn]


def readable(problems: Sequence[Problem], warn: Callable[[str], None]) -> list[LoopedExample]:
    """Returns the examples that the network takes, and warns of the rest. Raises LimitError if it takes none."""
    return taken_examples(problems, _example, warn)


def _example(problem: Problem) -> LoopedExample:
    encoded = encode(problem)
    if problem.answer not in (Answer.TRUE, Answer.FALSE):
        raise LimitError(f"its label is {problem.answer}, and a classifier is trained on true and false")
    return LoopedExample(encoded, problem.answer is Answer.TRUE)
