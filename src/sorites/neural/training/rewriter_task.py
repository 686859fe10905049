"""Trains the rewriter, a bidirectional LSTM that tags words, and exports it for ONNX Runtime."""

import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from sorites.files import replacing, write_lines
from sorites.neural.folders import write_card
from sorites.neural.rewriter.model import INPUT, NETWORK, WORDS, best_tags
from sorites.neural.rewriter.tags import Role, Tag, clauses
from sorites.neural.rewriter.words import FORMS
from sorites.neural.training.rewriter_data import Labelled, RewriterExample, RewriterSource
from sorites.neural.training.task import Schedule
from sorites.problems.paraphrases import Template

SCHEDULE = Schedule(
    steps=10_000, batch_size=64, learning_rate=4e-3, validate_every=1000, patience=0, clip=5.0, warmup=100, decay=True
)
_EMBEDDING, _HIDDEN, _LAYERS, _POINTER = 64, 96, 2, 48
_POINTERS = 3  # to the subject, the object and the head
_REACH = 8  # A pointer has a learned bias for each distance up to this.
_SHUT = -1e4  # a score that gets no weight
_PADDING = -100


class _BothWays(nn.Module):
    """Runs two LSTMs over padded rows. Packing the rows would give the same result, but slowly on a CPU."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.forwards, self.backwards = (nn.LSTM(width, _HIDDEN, batch_first=True) for _ in range(2))

    def forward(self, states: Tensor, mirror: Tensor) -> Tensor:
        def reversed_rows(rows: Tensor) -> Tensor:
            return rows.gather(1, mirror[:, :, None].expand_as(rows))

        return torch.cat([self.forwards(states)[0], reversed_rows(self.backwards(reversed_rows(states))[0])], dim=-1)


class _Network(nn.Module):
    def __init__(self, tokens: int) -> None:
        super().__init__()
        self.token, self.form = nn.Embedding(tokens, _EMBEDDING), nn.Embedding(FORMS, _EMBEDDING)
        self.layers = nn.ModuleList(_BothWays(2 * _HIDDEN if number else _EMBEDDING) for number in range(_LAYERS))
        self.role = nn.Linear(2 * _HIDDEN, len(Role))
        self.query, self.key = (nn.Linear(2 * _HIDDEN, _POINTERS * _POINTER) for _ in range(2))
        self.distance = nn.Embedding(2 * _REACH + 1, _POINTERS)
        nn.init.zeros_(self.distance.weight)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the scores of each word's roles, and of the positions that each of its pointers may choose."""
        is_word, positions = features[:, :, 0] >= 0, torch.arange(features.shape[1], device=features.device)
        mirror = torch.where(is_word, is_word.sum(dim=1, keepdim=True) - 1 - positions, positions)
        known = features.clamp(min=0)
        states = self.token(known[:, :, 0]) + self.form(known[:, :, 1])
        for number, layer in enumerate(self.layers):
            states = states + layer(states, mirror) if number else layer(states, mirror)
        shape = (*states.shape[:2], _POINTERS, _POINTER)
        queries, keys = (part(states).view(shape).transpose(1, 2) for part in (self.query, self.key))
        distances = (positions[None] - positions[:, None]).clamp(-_REACH, _REACH) + _REACH
        pointers = (queries @ keys.transpose(2, 3)).transpose(1, 2) + self.distance(distances).transpose(1, 2)
        return self.role(states), pointers.masked_fill(~is_word[:, None, None], _SHUT)


class _RewriterLoss(nn.Module):
    def __init__(self, network: _Network) -> None:
        super().__init__()
        self.network = network

    def scores(self, batch: Sequence[RewriterExample]) -> tuple[Tensor, Tensor]:
        features = np.full((len(batch), max(len(one.features) for one in batch), 2), _PADDING)
        for row, one in enumerate(batch):
            features[row, : len(one.features)] = one.features
        roles, pointers = self.network(torch.from_numpy(features).to(self.network.role.weight.device))
        return roles.float(), pointers.float()

    def forward(self, batch: Sequence[RewriterExample]) -> Tensor:
        roles, pointers = self.scores(batch)
        wanted_roles, is_right = np.full(roles.shape[:2], _PADDING), np.zeros(pointers.shape, bool)
        for row, one in enumerate(batch):
            for position, target in enumerate(one.targets, 1):
                wanted_roles[row, position] = target.role
                for pointer, positions in enumerate((target.subjects, target.objects, (target.head,))):
                    for at in positions:
                        is_right[row, position, pointer, at] = True
        wanted, right = (torch.from_numpy(array).to(roles.device) for array in (wanted_roles, is_right))
        is_taught = right.any(dim=-1)
        chances = pointers[is_taught].log_softmax(dim=-1).masked_fill(~right[is_taught], _SHUT).logsumexp(dim=-1)
        return cross_entropy(roles.flatten(0, 1), wanted.flatten(), reduction="sum") - chances.sum()


class RewriterTask:
    monitor = "sentence_accuracy"

    def __init__(self, templates: Sequence[Template], dev_limit: int, seed: int) -> None:
        self.source = RewriterSource(templates)
        self.validation = list(islice(self.source.sentences("validation"), dev_limit))
        torch.manual_seed(seed)
        self.module = _RewriterLoss(_Network(len(self.source.vocabulary)))

    def optimizers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        return [torch.optim.AdamW(self.module.parameters(), learning_rate, betas=(0.9, 0.98))]

    def attempt(self, items: Sequence[Labelled]) -> list[list[Tag]]:
        tags = []
        for start in range(0, len(items), SCHEDULE.batch_size):
            batch = list(map(self.source.example, items[start : start + SCHEDULE.batch_size]))
            roles, pointers = (scores.cpu().numpy() for scores in self.module.scores(batch))
            tags += [best_tags(roles[row], pointers[row])[: len(one.targets)] for row, one in enumerate(batch)]
        return tags

    def figures(self, outputs: Sequence[Sequence[Tag]]) -> dict[str, float]:
        right = 0
        for labelled, tags in zip(self.validation, outputs, strict=True):
            words = [word.text for word in labelled.words]
            right += clauses(words, tags) == clauses(words, [target.tag for target in labelled.targets])
        return {self.monitor: right / len(outputs)}

    def export(self, folder: Path) -> None:
        network, axes = self.module.network, {INPUT: {1: "positions"}}
        sample = torch.zeros((1, 5, 2), dtype=torch.long, device=network.role.weight.device)
        # The tracer warns of each shape that it fixes.
        with replacing(folder / NETWORK) as scratch, warnings.catch_warnings(action="ignore"):
            torch.onnx.export(network, (sample,), scratch, input_names=[INPUT], dynamic_axes=axes, dynamo=False)
        write_lines(str(folder / WORDS), self.source.vocabulary)
        write_card(folder, "rewriter", {})
