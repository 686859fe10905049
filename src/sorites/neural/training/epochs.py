"""Turns a fixed set of examples into an endless stream."""

import math
from collections.abc import Sequence
from functools import reduce
from random import Random
from typing import Generic, Protocol, TypeVar

from sorites.neural.training.task import Source


class Checksummed(Protocol):
    def checksum(self, so_far: int) -> int:
        """Returns `so_far` updated with this example. Runs store the result, so a change would stop them resuming."""


T = TypeVar("T", bound=Checksummed)


class Epochs(Generic[T]):
    """Goes through its examples in a new order each epoch."""

    def __init__(self, examples: Sequence[T]) -> None:
        self.all = examples
        self._shuffled: tuple[str, list[T]] = ("", [])

    def examples(self, seed: int, block: int, count: int) -> list[T]:
        places = (divmod(place, len(self.all)) for place in range(block * count, (block + 1) * count))
        return [self._epoch(f"epoch {seed} {epoch}")[offset] for epoch, offset in places]

    def _epoch(self, name: str) -> list[T]:
        if self._shuffled[0] != name:
            self._shuffled = name, Random(name).sample(self.all, len(self.all))
        return self._shuffled[1]


def checksum(source: Source) -> int | None:
    """Returns a checksum that shows whether the data changed before a run resumed, or None for generated examples."""
    return reduce(lambda so_far, one: one.checksum(so_far), source.all, 0) if isinstance(source, Epochs) else None


def epoch_steps(source: Source, batch_size: int) -> int | None:
    """Returns the number of steps in an epoch, or None for generated examples."""
    return math.ceil(len(source.all) / batch_size) if isinstance(source, Epochs) else None
