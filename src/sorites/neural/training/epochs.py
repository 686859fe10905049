"""A fixed set of examples as an endless stream."""

from collections.abc import Sequence
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")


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
