"""Turns attention heads and threshold gates over named directions into the weights of a stock BERT layer.

LayerNorm stays in place, and is made to do almost nothing. Two dimensions hold a large constant and its negative, which
fixes the variance, and a third takes minus the sum of whatever is written, which keeps the mean at zero.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

WIDTH, HEADS, NEURONS = 768, 12, 3072  # BERT-base's
_HEAD = WIDTH // HEADS
_ANCHOR = 1000.0
_STEEP = 100.0  # at this scale GELU is ReLU

# A row is an affine function of the hidden state: a weight for each dimension, and then a constant.
_BASIS = torch.eye(WIDTH + 1, dtype=torch.float64)
ONE = _BASIS[WIDTH:]


class Residual:
    """Hands out the hidden state's dimensions, as rows that read them."""

    def __init__(self) -> None:
        self._used = 3  # Two dimensions fix the variance, and a third fixes the mean.

    def take(self, count: int = 1) -> Tensor:
        self._used += count
        return _BASIS[self._used - count : self._used]


class Head(NamedTuple):
    """Attends by the product of `query` and `key`, and adds `value` to `target`."""

    query: Sequence[Tensor]
    key: Sequence[Tensor]
    value: Sequence[Tensor]
    target: Sequence[Tensor]


class Neuron(NamedTuple):
    """Adds the positive part of `source` to `target`."""

    source: Tensor
    target: Tensor


def gate(source: Tensor, low: float, high: float, target: Tensor) -> list[Neuron]:
    """Adds 1 to `target` if `source` is above `high`, and nothing if it is below `low`."""
    step = target / (high - low)
    return [Neuron(source - low * ONE, step), Neuron(source - high * ONE, -step)]


def erase(direction: Tensor) -> list[Neuron]:
    return [Neuron(direction, -direction), Neuron(-direction, direction)]


def _balanced(rows: Tensor) -> Tensor:
    written = rows[:, :WIDTH].clone()
    written[:, 2] = -written.sum(dim=1)
    return written


def _read(linear: Any, start: int, rows: Tensor) -> None:
    linear.weight[start : start + len(rows)] = rows[:, :WIDTH]
    linear.bias[start : start + len(rows)] = rows[:, WIDTH]


def clear(model: Any) -> None:
    """Resets the weights of `model` so that every layer passes its input on unchanged."""
    for name, weight in model.named_parameters():
        weight.fill_(_ANCHOR * (2 / WIDTH) ** 0.5 if name.endswith("LayerNorm.weight") else 0)


def wire_embeddings(embeddings: Any, words: Tensor, positions: Tensor) -> None:
    embeddings.word_embeddings.weight[:] = _balanced(words)
    embeddings.position_embeddings.weight[:] = _balanced(positions + _ANCHOR * (_BASIS[0] - _BASIS[1]))


def wire_layer(layer: Any, heads: Sequence[Head], neurons: Sequence[Neuron]) -> None:
    attention = layer.attention
    for start, head in zip(range(0, WIDTH, _HEAD), heads, strict=False):
        query, key, value, target = (torch.cat(list(rows)) for rows in head)
        _read(attention.self.query, start, query * _HEAD**0.5)  # BERT divides its scores by this.
        _read(attention.self.key, start, key)
        _read(attention.self.value, start, value)
        attention.output.dense.weight[:, start : start + len(target)] = _balanced(target).T
    for index, (source, target) in enumerate(neurons):
        _read(layer.intermediate.dense, index, source * _STEEP)
        layer.output.dense.weight[:, index] = _balanced(target)[0] / _STEEP


def wire_answer(model: Any, source: Tensor) -> None:
    """Wires the classifier to answer from the first token's `source`, which must be 0 for false and 1 for true."""
    _read(model.bert.pooler.dense, 0, 10 * (source - 0.5 * ONE))
    model.classifier.weight[:, 0] = torch.tensor([-10.0, 10.0])
