"""Fine-tunes a small pretrained encoder as the learned reader, and exports it for ONNX Runtime."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoTokenizer

from sorites.errors import FileError
from sorites.neural.folders import opening, write_card
from sorites.neural.pretrained import load_pretrained
from sorites.neural.reader.tagger import INPUTS, NETWORK, TOKENIZER, Tagger, is_right
from sorites.neural.reader.tags import Guess, SentenceKind, WordRole, best_guess, encode
from sorites.neural.tensors import aligned, padded
from sorites.neural.training.reader_data import UNTAGGED, ReaderSource, Tagged
from sorites.neural.training.reader_edits import with_other_words
from sorites.neural.training.task import Schedule
from sorites.problems.paraphrases import Template

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SCHEDULE = Schedule(
    steps=2000, batch_size=32, learning_rate=1e-4, validate_every=500, patience=0, clip=1.0, warmup=50, decay=True
)


class _Network(nn.Module):
    def __init__(self, encoder: nn.Module, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.kind, self.role, self.denial = (
            nn.Linear(width, classes) for classes in (len(SentenceKind), len(WordRole), 2)
        )

    def forward(self, ids: Tensor, capitals: Tensor, mask: Tensor | None = None) -> tuple[Tensor, ...]:
        states = self.encoder(input_ids=ids, token_type_ids=capitals, attention_mask=mask).last_hidden_state
        return self.kind(states[:, 0]), self.role(states), self.denial(states)


class _ReaderLoss(nn.Module):
    def __init__(self, network: _Network, positions: int) -> None:
        super().__init__()
        self.network, self._positions = network, positions

    def forward(self, batch: Sequence[Tagged]) -> Tensor:
        device = self.network.kind.weight.device
        ids = aligned([one.encoded.ids for one in batch], UNTAGGED, device, self._positions)
        capitals = padded([one.encoded.capitals for one in batch], 0, device, ids.shape[1])
        kinds, roles, denials = self.network(ids.clamp(min=0), capitals, ids != UNTAGGED)
        wanted = torch.full((2, *ids.shape), UNTAGGED, device=device)
        for row, one in enumerate(batch):
            wanted[:, row, one.encoded.starts] = ids.new_tensor([one.roles, one.denials])
        return (
            cross_entropy(kinds, ids.new_tensor([one.kind for one in batch]), reduction="sum")
            + cross_entropy(roles.flatten(0, 1), wanted[0].flatten(), reduction="sum")
            + cross_entropy(denials.flatten(0, 1), wanted[1].flatten(), reduction="sum")
        )


class ReaderTask:
    monitor = "mean"

    def __init__(self, encoder: str, train: Sequence[Template], dev: Sequence[Template], seed: int) -> None:
        torch.manual_seed(seed)
        model = load_pretrained(AutoModel, encoder, ("embeddings.", "encoder."), attn_implementation="eager")
        with opening(encoder):
            self._tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
        if model.config.model_type != "bert":
            raise FileError(f"{encoder}: the reader needs a BERT encoder, and this is {model.config.model_type}")
        model.pooler = None
        # Words that training never sees then stay comparable with those that it does.
        model.embeddings.word_embeddings.requires_grad_(False)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._network = _Network(model, model.config.hidden_size)
        self.module = _ReaderLoss(self._network, model.config.max_position_embeddings)
        self.source = ReaderSource(train, self._tokenizer)
        rng = Random(0)
        self.validation = [*dev, *(with_other_words(rng, template, held_out=True) for template in dev)]

    def optimizers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        return [torch.optim.AdamW([one for one in self.module.parameters() if one.requires_grad], learning_rate)]

    def attempt(self, items: Sequence[Template]) -> list[Guess | None]:
        def run(*inputs: NDArray[np.int64]) -> list[NDArray[np.float32]]:
            tensors = [torch.from_numpy(array).to(self._network.kind.weight.device) for array in inputs]
            return [output.float().cpu().numpy() for output in self._network(*tensors)]

        tagger = Tagger(self._tokenizer, run)
        return [best_guess(tagger.tag(template.text)) for template in items]

    def figures(self, outputs: Sequence[Guess | None]) -> dict[str, float]:
        as_written, swapped = np.reshape(list(map(is_right, outputs, self.validation)), (2, -1)).mean(axis=1).tolist()
        return {"as_written": as_written, "unseen_words": swapped, "mean": (as_written + swapped) / 2}

    def export(self, folder: Path) -> None:
        sample, device = encode(self._tokenizer, "Ana is tall."), self._network.kind.weight.device
        inputs = (torch.tensor([sample.ids], device=device), torch.tensor([sample.capitals], device=device))
        whole = folder / "unquantised.onnx"
        with warnings.catch_warnings(action="ignore"):  # The tracer warns of each shape that it fixes.
            torch.onnx.export(
                self._network,
                inputs,
                whole,
                input_names=INPUTS,
                dynamic_axes={name: {1: "tokens"} for name in INPUTS},
                dynamo=False,
            )
        logging.disable(logging.WARNING)  # The quantiser's advice to pre-process is for other kinds of model.
        # Without the reduced range, 8-bit products overflow on processors that lack VNNI.
        quantize_dynamic(whole, folder / NETWORK, per_channel=True, reduce_range=True)
        logging.disable(logging.NOTSET)
        whole.unlink()
        self._tokenizer.save(str(folder / TOKENIZER), pretty=False)
        write_card(folder, "reader", {})
