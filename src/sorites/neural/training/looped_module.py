"""Defines the looped network in PyTorch, for training. `neural/looped/network.py` runs the same one in NumPy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from sorites.neural.looped.network import NORM_EPSILON, WIDTH
from sorites.neural.looped.text import TOKENS, Encoded

_ROUNDS = range(8, 13)  # The number varies in training, so that the network cannot rely on it.


class Groups:
    """Relates each mention to its word, or to its sentence."""

    def __init__(self, groups: Tensor, pooling: str) -> None:
        sizes = groups.bincount()
        self._groups, self._pooling, self.count = groups, pooling, len(sizes)
        self._order, self._starts = groups.argsort(stable=True), sizes.cumsum(0) - sizes

    def pooled(self, rows: Tensor) -> Tensor:
        """Returns a row for each group, given one for each mention."""
        # Unlike `scatter_reduce`, this remembers which row won, so its backward pass is cheap.
        return embedding_bag(self._order, rows, self._starts, mode=self._pooling)

    def spread(self, rows: Tensor) -> Tensor:
        """Returns a row for each mention, given one for each group."""
        return rows.index_select(0, self._groups)


class Batch(NamedTuple):
    """Holds several problems as one, with their words and sentences numbered apart, so that none needs padding."""

    problems: Sequence[Encoded]
    words: Groups
    sentences: Groups
    before: Tensor
    after: Tensor
    queries: Tensor


class Block(nn.Module):
    """Tells each sentence the states of its words, and returns what the sentence then says of each of them."""

    def __init__(self) -> None:
        super().__init__()
        self.from_state = nn.Linear(WIDTH, 2 * WIDTH, bias=False)
        self.to_sentence = nn.Linear(WIDTH, WIDTH)
        self.from_sentence = nn.Linear(WIDTH, WIDTH, bias=False)
        self.to_word = nn.Linear(WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, NORM_EPSILON)

    def forward(self, batch: Batch, readings: Tensor, state: Tensor) -> Tensor:
        for_sentence, for_word = (readings + batch.words.spread(self.from_state(state))).chunk(2, dim=1)
        summaries = batch.sentences.pooled(self.to_sentence(for_sentence.relu()))
        heard = for_word + batch.sentences.spread(self.from_sentence(summaries))
        messages: Tensor = self.norm(self.to_word(heard.relu()))
        return messages


class LoopedModule(nn.Module):
    """Maps problems to the log-odds that their queries are true.

    `benchmarks/looped_ablations.py` overrides `pooling`, `embedded` and `blocks` to take its prior away.
    """

    pooling = "max"

    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = nn.Embedding(len(TOKENS), WIDTH), nn.Embedding(len(TOKENS), WIDTH)
        self.reader = nn.Linear(WIDTH, 2 * WIDTH)
        self.start = nn.Parameter(torch.zeros(WIDTH))
        self.block = Block()
        self.answer = nn.Linear(WIDTH, 1)

    def forward(self, problems: Sequence[Encoded], rounds: int | None = None) -> Tensor:
        batch = _joined(problems, self.pooling, self.start.device)
        readings, state = self.reader(self.embedded(batch)), self.start.expand(batch.words.count, WIDTH)
        for block in self.blocks(rounds or int(torch.randint(_ROUNDS.start, _ROUNDS.stop, ()))):
            messages = block(batch, readings, state)
            state = batch.words.pooled(messages)
        # A word is as true as its best mention, so the labels alone teach the scores that later serve as pointers.
        return batch.words.pooled(self.answer(messages))[batch.queries, 0]

    def embedded(self, batch: Batch) -> Tensor:
        neighbours: Tensor = self.before(batch.before) + self.after(batch.after)
        return neighbours

    def blocks(self, rounds: int) -> Sequence[Block]:
        return [self.block] * rounds


def _joined(problems: Sequence[Encoded], pooling: str, device: torch.device) -> Batch:
    parts, queries, words, sentences = [], [], 0, 0
    for problem in problems:
        mentions = problem.mentions
        parts.append(np.stack([mentions.word + words, mentions.sentence + sentences, mentions.before, mentions.after]))
        queries.append(problem.query + words)
        words += len(problem.words)
        sentences += int(mentions.sentence[-1]) + 1
    word, sentence, before, after = torch.tensor(np.concatenate(parts, axis=1), device=device)
    asked = torch.tensor(queries, device=device)
    return Batch(problems, Groups(word, pooling), Groups(sentence, pooling), before, after, asked)
