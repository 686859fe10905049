"""Guesses an answer from the numbers of facts and rules, as a baseline that does no reasoning."""

from collections.abc import Iterable

import numpy as np

from sorites.problems.simplelogic.puzzle import Example, Puzzle

_REACH = np.array([1.0, 4.0])  # in facts and in rules: how far off an example still has a vote


def _counts(puzzle: Puzzle) -> tuple[int, int]:
    return len(puzzle.facts), len(puzzle.rules)


class Shortcut:
    def __init__(self, examples: Iterable[Example]) -> None:
        seen = np.array([(*_counts(example.puzzle), 1 if example.label else -1) for example in examples])
        self._counts, self._votes = seen[:, :2], seen[:, 2]

    def guess(self, puzzle: Puzzle) -> bool:
        distances = (((self._counts - _counts(puzzle)) / _REACH) ** 2).sum(axis=1)
        return bool(np.exp((distances.min() - distances) / 2) @ self._votes > 0)
