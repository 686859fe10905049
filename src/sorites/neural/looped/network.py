"""Runs the looped network in NumPy, repeating its block until its state rests.

`training/looped_module.py` is the same network in PyTorch, and names its weights.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorites.errors import LimitError
from sorites.neural.looped.text import TOKENS, Encoded, Indices, Mentions

Floats = NDArray[np.float32]

WIDTH = 32
NORM_EPSILON = 1e-5
SHAPES = {
    "before.weight": (len(TOKENS), WIDTH),
    "after.weight": (len(TOKENS), WIDTH),
    "reader.weight": (2 * WIDTH, WIDTH),
    "reader.bias": (2 * WIDTH,),
    "start": (WIDTH,),
    "block.from_state.weight": (2 * WIDTH, WIDTH),
    "block.to_sentence.weight": (WIDTH, WIDTH),
    "block.to_sentence.bias": (WIDTH,),
    "block.from_sentence.weight": (WIDTH, WIDTH),
    "block.to_word.weight": (WIDTH, WIDTH),
    "block.to_word.bias": (WIDTH,),
    "block.norm.weight": (WIDTH,),
    "block.norm.bias": (WIDTH,),
    "answer.weight": (1, WIDTH),
    "answer.bias": (1,),
}
_AT_REST = 1e-2  # the most that any number of a resting state moves in a round
# No proof is deeper than the number of words, and a trained network takes about a round for each level.
_ROUNDS_PER_WORD, _SPARE_ROUNDS = 2, 100


class Pooling:
    """Takes the maximum of the rows in each group. Every group from 0 to the last must have a row."""

    def __init__(self, groups: Indices) -> None:
        self._order = groups.argsort(kind="stable")
        self._starts = np.flatnonzero(np.diff(groups[self._order], prepend=-1))

    def __call__(self, rows: Floats) -> Floats:
        return np.maximum.reduceat(rows[self._order], self._starts)


class Round(NamedTuple):
    state: Floats  # of each word
    scores: Floats  # of each mention; above 0 where its sentence says that its word is true


class LoopedNetwork:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights

    def settle(self, problem: Encoded) -> dict[int, int]:
        """Returns the words that end up true, in the order in which they became so, each with its sentence.

        That is the sentence of the word's highest-scoring mention, in the round in which it last turned true.
        Raises LimitError if the state does not rest, since no answer is then the network's last word.
        """
        mentions, most = problem.mentions, _ROUNDS_PER_WORD * len(problem.words) + _SPARE_ROUNDS
        settled: dict[int, int] = {}
        by_word, was_true, previous = Pooling(mentions.word), np.zeros(len(problem.words), bool), None
        for state, scores in islice(self.rounds(mentions), most):
            is_true = by_word(scores) > 0
            for word in np.flatnonzero(was_true & ~is_true).tolist():
                del settled[word]
            for word in np.flatnonzero(is_true & ~was_true).tolist():
                own = np.flatnonzero(mentions.word == word)
                settled[word] = int(mentions.sentence[own[scores[own].argmax()]])
            if previous is not None and np.abs(state - previous).max() < _AT_REST:
                return settled
            was_true, previous = is_true, state
        raise LimitError(f"the looped prover's state had not come to rest after {most:,} rounds")

    def rounds(self, mentions: Mentions) -> Iterator[Round]:
        """Yields the outcome of each round, without end."""
        weights, by_sentence, by_word = self._weights, Pooling(mentions.sentence), Pooling(mentions.word)
        neighbours = weights["before.weight"][mentions.before] + weights["after.weight"][mentions.after]
        readings = self._linear("reader", neighbours)
        state = np.tile(weights["start"], (mentions.word.max() + 1, 1))
        while True:
            seen = readings + self._linear("block.from_state", state)[mentions.word]
            summaries = by_sentence(self._linear("block.to_sentence", np.maximum(seen[:, :WIDTH], 0)))
            heard = seen[:, WIDTH:] + self._linear("block.from_sentence", summaries)[mentions.sentence]
            messages = self._normalised(self._linear("block.to_word", np.maximum(heard, 0)))
            state = by_word(messages)
            yield Round(state, self._linear("answer", messages)[:, 0])

    def _linear(self, name: str, rows: Floats) -> Floats:
        product: Floats = rows @ self._weights[f"{name}.weight"].T
        if f"{name}.bias" in self._weights:
            product += self._weights[f"{name}.bias"]
        return product

    def _normalised(self, rows: Floats) -> Floats:
        centred = rows - rows.mean(axis=1, keepdims=True)
        scaled: Floats = centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + NORM_EPSILON)
        return scaled * self._weights["block.norm.weight"] + self._weights["block.norm.bias"]
