"""Defines a prover's loss, optimizers and validation."""

import os
from collections.abc import Sequence
from pathlib import Path

import torch
from sacrebleu import corpus_bleu
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad

from sorites.neural.prover import checkpoints
from sorites.neural.prover.inference import Decoding, NeuralProver
from sorites.neural.prover.model import Format
from sorites.neural.prover.torch_network import TorchNetwork
from sorites.neural.tensors import aligned
from sorites.neural.training import mini
from sorites.neural.training.prover_data import ProverExample, taught_proof
from sorites.neural.training.t5_passes import is_mini, mini_pass, stock_pass
from sorites.neural.training.task import Schedule, Source
from sorites.problems.problem import Problem
from sorites.scoring.metrics import score
from sorites.scoring.reasoner import Attempt

_PADDING = -100


class _ProverLoss(nn.Module):
    def __init__(self, network: TorchNetwork, as_paper: bool, hint_heads: Sequence[nn.Module]) -> None:
        super().__init__()
        self.network, self._as_paper = network, as_paper
        self.hint_heads = nn.ModuleList(hint_heads)

    def forward(self, batch: Sequence[ProverExample]) -> Tensor:
        generator = self.network.generator
        ids, mask = self.network.tokens([one.context + one.before for one in batch])
        wanted = aligned([one.after for one in batch], _PADDING, ids.device, self.network.positions)
        labels = wanted.new_tensor([one.answer for one in batch])
        written = pad(wanted[:, :-1].clamp(min=0), (1, 0), value=generator.config.decoder_start_token_id)
        if is_mini(generator.config):
            outputs, states, scores = mini_pass(generator, ids, mask, written)
        else:
            outputs, states, scores = stock_pass(generator, ids, mask, written, keeps_blocks=bool(self.hint_heads))
        tokens = cross_entropy(scores.flatten(0, 1).float(), wanted.flatten(), reduction="none").view_as(wanted)
        # The paper's equation 8 is a mean over tokens. A sum weighs each choice alike, however long the copied part.
        loss = (tokens.sum(dim=1) / ((wanted != _PADDING).sum(dim=1) if self._as_paper else 1)).sum()
        answers = self.network.answer_scores(states, mask)
        assert answers is not None
        loss = loss + (1 if self._as_paper else 0.3) * cross_entropy(answers.float(), labels, reduction="sum")
        for heads in self.hint_heads:
            loss = loss + len(batch) * heads(outputs, batch)
        return loss


class ProverTask:
    def __init__(
        self,
        network: TorchNetwork,
        form: Format,
        source: Source,
        validation: Sequence[Problem],
        decoding: Decoding,
        as_paper: bool,
        hint_heads: Sequence[nn.Module],
    ) -> None:
        self._network, self._form, self._decoding, self._as_paper = network, form, decoding, as_paper
        self.module, self.source, self.validation = _ProverLoss(network, as_paper, hint_heads), source, validation
        self.monitor = "bleu" if as_paper else "proof_accuracy"

    def fit_validation(self, schedule: Schedule) -> None:
        """Limits validation to as many rows as a piece of a batch has, so that --accumulate saves memory there too."""
        rows = schedule.batch_size // (int(os.environ.get("WORLD_SIZE", "1")) * schedule.accumulate)
        inputs = min(self._decoding.batch_size, rows // self._decoding.beams)  # Each beam has a cache of its own.
        self._decoding = self._decoding._replace(batch_size=max(1, inputs))

    def optimizers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        if self._as_paper:
            return [torch.optim.AdamW(self.module.parameters(), learning_rate)]
        return mini.optimizers(self.module, learning_rate, self._network.generator.config.d_kv)

    def attempt(self, items: Sequence[Problem]) -> list[Attempt]:
        return list(NeuralProver(self._network, self._form, self._decoding).attempt(items))

    def figures(self, outputs: Sequence[Attempt]) -> dict[str, float]:
        total = score(zip(self.validation, outputs, strict=True)).total
        write = self._form.card.scheme.write
        written = [" ".join(write(output.stages[-1])) for output in outputs]
        gold = [" ".join(write(taught_proof(problem))) for problem in self.validation]
        return {
            "answer_accuracy": total.right_answers / total.questions,
            "proof_accuracy": total.right_proofs / total.questions,
            "bleu": corpus_bleu(written, [gold], tokenize="none", force=True).score / 100,
        }

    def export(self, folder: Path) -> None:
        checkpoints.save(self._network, self._form, folder)
