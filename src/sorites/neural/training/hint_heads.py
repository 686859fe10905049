"""Defines linear read-outs of the encoder's states, which are trained on hints and are not saved with the model."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, rms_norm

from sorites.neural.tensors import padded
from sorites.neural.training.hints import NEVER, ROLES
from sorites.neural.training.mini import PRELUDE
from sorites.neural.training.prover_data import ProverExample


def _at(output: Tensor, rows: Tensor) -> Tensor:
    # The gradient of plain indexing is very slow on a GPU where places repeat.
    chosen = output.flatten(0, 1).index_select(0, rows[:, 0] * output.shape[1] + rows[:, 1])
    return rms_norm(chosen.float(), output.shape[-1:])


def _mean_loss(scores: Tensor, wanted: Tensor) -> Tensor:
    """Returns the cross-entropy, summed over the several choices in each row and averaged over the rows."""
    each = scores.unflatten(1, (wanted.shape[1], -1)).flatten(0, 1)
    return cross_entropy(each, wanted.flatten(), reduction="sum") / max(1, len(wanted))


def _blank(width: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(width, outputs)
    nn.init.zeros_(layer.weight)
    return layer


class SentenceHints(nn.Module):
    """Trains each word to predict its sentence, and whether the next step cites it. Any proof gives these targets."""

    def __init__(self, width: int, markers: Sequence[int]) -> None:
        super().__init__()
        self._markers = markers
        self.sentence, self.cited = _blank(width, len(self._markers)), nn.Linear(width, 1)

    def forward(self, outputs: Sequence[Tensor], batch: Sequence[ProverExample]) -> Tensor:
        ids = padded([one.context for one in batch], -1, outputs[0].device)
        sentences = torch.isin(ids, ids.new_tensor(self._markers)).cumsum(dim=1) - 1
        rows = ((ids >= 0) & (sentences >= 0)).nonzero()
        own = sentences[rows[:, 0], rows[:, 1]]
        added = [Counter(one.after) - Counter(one.before) for one in batch]
        cited = ids.new_tensor([[marker in new for marker in self._markers] for new in added])[rows[:, 0], own]
        placing = _mean_loss(self.sentence(_at(outputs[PRELUDE - 1], rows)), own[:, None])
        citing = binary_cross_entropy_with_logits(self.cited(_at(outputs[-1], rows))[:, 0].float(), cited.float())
        return 0.5 * placing + 4 * citing


class LogicHints(nn.Module):
    """Trains the encoder to predict each literal's role and arguments, what holds after each repeat, and each goal."""

    def __init__(self, width: int, tokens: int) -> None:
        super().__init__()
        self.role, self.truth = _blank(width, ROLES), _blank(width, tokens)
        self.arguments, self.goal = _blank(width, 2 * tokens), _blank(width, 3 * tokens)

    def forward(self, outputs: Sequence[Tensor], batch: Sequence[ProverExample]) -> Tensor:
        def table(field: str) -> Tensor:
            parts = [getattr(one.hints, field) for one in batch]
            owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))
            return torch.from_numpy(np.column_stack([owners, np.concatenate(parts)])).to(outputs[0].device).long()

        literals, truths, goals = table("literals"), table("truths"), table("goals")
        read = _at(outputs[PRELUDE - 1], literals)
        loss = 0.5 * (_mean_loss(self.role(read), literals[:, 2:3]) + _mean_loss(self.arguments(read), literals[:, 3:]))
        loss += _mean_loss(self.goal(_at(outputs[-1], goals)), goals[:, 2:]) / 3
        rounds, entities = outputs[PRELUDE + 1 : -1 : 2], truths[:, 2:3]
        for number, output in enumerate(rounds, 1):
            scores = self.truth(_at(output, truths)).gather(1, entities)[:, 0].float()
            holds = truths[:, 3] <= (number if number < len(rounds) else NEVER - 1)
            # A theory without facts has no entity, so a small batch may have no row to take the mean of.
            total = binary_cross_entropy_with_logits(scores, holds.float(), reduction="sum")
            loss += 6 * total / max(1, len(truths)) / len(rounds)
        return loss
