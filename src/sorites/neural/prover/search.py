"""Beam search over a batch, under a constraint or without one. A beam of one is greedy search."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sorites.neural.prover.model import Decoder
from sorites.neural.prover.patterns import State, continuations
from sorites.neural.prover.text import Text


class _Beam(NamedTuple):
    score: float  # the log probability of its tokens
    tokens: tuple[int, ...]
    state: State | None
    row: int  # of the decoder, that it grew from


def search(
    decoder: Decoder, text: Text, states: Sequence[State | None], width: int, limit: int
) -> list[tuple[int, ...] | None]:
    """The likeliest output for each input, less its end token. None where no output ends within `limit` tokens."""
    live = {number: [_Beam(0.0, (), state, number)] for number, state in enumerate(states)}
    best: dict[int, _Beam] = {}
    for length in range(limit):
        beams = [(number, beam) for number, group in live.items() for beam in group]
        if not beams:
            break
        tokens = [beam.tokens[-1] for _, beam in beams] if length else None
        scores = _log_softmax(decoder.advance([beam.row for _, beam in beams], tokens))
        grown: dict[int, list[_Beam]] = {number: [] for number in live}
        for row, (number, beam) in enumerate(beams):
            grown[number] += _extensions(beam, row, scores[row], text, width)
        for number, group in grown.items():
            live[number] = []
            for beam in sorted(group, key=lambda beam: -beam.score)[:width]:
                if number in best and beam.score <= best[number].score:
                    break  # a score only falls, so this one cannot win
                if beam.tokens[-1] == text.end:
                    best[number] = beam
                else:
                    live[number].append(beam)
    return [best[number].tokens[:-1] if number in best else None for number in range(len(states))]


def _extensions(beam: _Beam, row: int, scores: NDArray[np.float32], text: Text, width: int) -> list[_Beam]:
    following = {} if beam.state is None else continuations(beam.state, text.spell)
    allowed = np.arange(len(scores)) if beam.state is None else np.array(sorted(following))
    if len(allowed) > width:
        allowed = allowed[np.argpartition(-scores[allowed], width)[:width]]
    return [
        _Beam(beam.score + float(scores[token]), (*beam.tokens, token), following.get(token), row)
        for token in allowed.tolist()
    ]


def _log_softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))
