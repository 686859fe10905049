"""Runs beam search over a batch, under a constraint or without one. A beam of one is greedy search."""

from collections.abc import Iterator, Sequence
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
    row: int  # the decoder's row that it grew from


class _Forced(NamedTuple):
    token: int
    state: State | None  # the state after the token


def search(
    decoder: Decoder, text: Text, states: Sequence[State | None], width: int, limit: int
) -> list[tuple[int, ...] | None]:
    """Returns each input's likeliest output without its end token, or None if none ends within `limit` tokens."""
    live = {number: [_Beam(0.0, (), state, number)] for number, state in enumerate(states)}
    best: dict[int, _Beam] = {}
    while beams := [(number, beam) for number, group in live.items() for beam in group if len(beam.tokens) < limit]:
        grown: dict[int, list[_Beam]] = {number: [] for number in live}
        advanced = _advanced(decoder, [beam for _, beam in beams], text, limit)
        for (number, _), (beam, scores) in zip(beams, advanced, strict=True):
            grown[number] += _extensions(beam, scores, text, width)
        for number, group in grown.items():
            live[number] = []
            for beam in sorted(group, key=lambda beam: -beam.score)[:width]:
                if number in best and beam.score <= best[number].score:
                    break  # A score only falls, so this one cannot win.
                if beam.tokens[-1] == text.end:
                    best[number] = beam
                else:
                    live[number].append(beam)
    return [best[number].tokens[:-1] if number in best else None for number in range(len(states))]


def _advanced(
    decoder: Decoder, beams: Sequence[_Beam], text: Text, limit: int
) -> Iterator[tuple[_Beam, NDArray[np.float32]]]:
    """Yields each beam, extended by the tokens that the constraint forces, with the scores of its next token.

    Most of an output copies the tree, so the decoder takes in one call all the tokens until some beam has a choice.
    """
    runs = [[_Forced(beam.tokens[-1] if beam.tokens else decoder.start, beam.state)] for beam in beams]
    for _ in range(limit - len(beams[0].tokens) - 1):
        candidates = (_forced(run[-1].state, text) for run in runs)
        following = [forced for forced in candidates if forced]
        if len(following) < len(runs):
            break
        for run, forced in zip(runs, following, strict=True):
            run.append(forced)
    fed = [[forced.token for forced in run] for run in runs]
    scores = decoder.advance([beam.row for beam in beams], fed)
    for row, beam in enumerate(beams):
        added = fed[row][1:]
        score = beam.score + float(scores[row, range(len(added)), added].sum())
        yield _Beam(score, (*beam.tokens, *added), runs[row][-1].state, row), scores[row, -1]


def _forced(state: State | None, text: Text) -> _Forced | None:
    """Returns the next token if the constraint allows only one, and that one does not end the output."""
    following = {} if state is None else continuations(state, text.spell)
    return _Forced(*following.popitem()) if len(following) == 1 and text.end not in following else None


def _extensions(beam: _Beam, scores: NDArray[np.float32], text: Text, width: int) -> list[_Beam]:
    following = {} if beam.state is None else continuations(beam.state, text.spell)
    allowed = np.arange(len(scores)) if beam.state is None else np.array(sorted(following))
    if len(allowed) > width:
        allowed = allowed[np.argpartition(-scores[allowed], width)[:width]]
    return [
        _Beam(beam.score + float(scores[token]), (*beam.tokens, token), following.get(token), beam.row)
        for token in allowed.tolist()
    ]
