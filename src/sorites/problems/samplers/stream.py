"""Streams worked problems in equal shares of each depth and answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any, Protocol

from sorites.logic import Answer
from sorites.problems.exercise.rows import Worked
from sorites.problems.samplers.dials import Dials

_BLOCK = 120  # problems, or the nearest number of whole rounds


class QuestionSampler(Protocol):
    @property
    def dials(self) -> Dials: ...
    @property
    def answers(self) -> list[Answer]: ...
    @property
    def settings(self) -> dict[str, Any]: ...

    def questions(self, name: str, depth: int) -> list[Worked]:
        """Returns a question for each answer, in a random order, all about one new theory. `name` is the seed."""


@dataclass(frozen=True)
class BalancedStream:
    """Each split draws theories of its own, so rows that share a theory share a split."""

    sampler: QuestionSampler
    seed: int
    split: str | None = None

    @property
    def block_size(self) -> int:
        round_size = len(self.sampler.dials.depth) * len(self.sampler.answers)
        return max(1, _BLOCK // round_size) * round_size

    @property
    def generator(self) -> dict[str, Any]:
        return self.sampler.settings | {"seed": self.seed, "split": self.split}

    def block(self, number: int, size: int) -> list[Worked]:
        seed = f"{self.seed}-{self.split}" if self.split else self.seed
        return list(islice(self._rounds(f"{seed}-{number}"), size))

    def _rounds(self, name: str) -> Iterator[Worked]:
        """Yields problems without end, in rounds that have one theory of each depth."""
        rng, numbers, depths = Random(f"rounds {name}"), count(), self.sampler.dials.depth
        while True:
            for depth in rng.sample(depths, len(depths)):
                yield from self.sampler.questions(f"{name}-{next(numbers)}", depth)
