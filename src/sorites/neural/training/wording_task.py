"""Teaches a prover new wordings by distillation, without touching the blocks that reason.

A frozen copy reads each problem in plain wording. The prover's first blocks are trained to give the same states, at the
same names and predicates, for the everyday wording. Every sentence gives a signal, and few blocks have to run, so this
needs far less arithmetic than training on proofs does.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from torch import Tensor, nn

from sorites.errors import SoritesError
from sorites.logic import World
from sorites.neural.prover import checkpoints
from sorites.neural.prover.model import Format
from sorites.neural.prover.text import WordText
from sorites.neural.prover.torch_network import TorchNetwork
from sorites.neural.training import mini
from sorites.neural.training.hint_heads import block_outputs
from sorites.neural.training.task import Schedule
from sorites.neural.training.wording_data import WordingExample, WordingSource
from sorites.problems.paraphrases import Splicer
from sorites.problems.samplers.mixture import Mixture, Shares

SCHEDULE = Schedule(
    steps=1500, batch_size=8, learning_rate=1e-3, validate_every=100, patience=0, clip=1.0, warmup=20, decay=True
)
SHARES = Shares(everyday=0.68, familiar=0.12, paraphrased=0.15, simple_logic=0.05)

# Each new word starts as the known word that is most like it.
NEW_WORDS = {
    "every": "all",
    "each": "all",
    "anything": "something",
    "everything": "something",
    "whatever": "something",
    "nothing": "something",
    "everybody": "everyone",
    "whoever": "anyone",
    "nobody": "anyone",
    "unless": "not",
    "provided": "if",
}
# States are compared after the first blocks and after some rounds of reasoning, which show what differences matter.
_ROUNDS = (1, 2, 2, 3)
_VALIDATION_EXAMPLES = 48


@contextmanager
def _only_first(encoder: Any, blocks: int) -> Iterator[None]:
    whole = encoder.block
    encoder.block = whole[:blocks]
    try:
        yield
    finally:
        encoder.block = whole


def _states(network: TorchNetwork, inputs: Sequence[Sequence[int]], blocks: int) -> list[Tensor]:
    """Returns the states after the blocks that read, and after the first `blocks`."""
    encoder = network.generator.encoder
    with _only_first(encoder, blocks), block_outputs(encoder) as outputs:
        network.states(inputs)
    return [outputs[mini.PRELUDE - 1], outputs[-1]]


class _WordingLoss(nn.Module):
    def __init__(self, student: TorchNetwork, teacher: TorchNetwork) -> None:
        super().__init__()
        self.student, self.teacher = student, teacher

    def forward(self, batch: Sequence[WordingExample]) -> Tensor:
        rounds = _ROUNDS[int(torch.randint(len(_ROUNDS), ())) if self.training else -1]
        blocks = mini.PRELUDE + 2 * rounds
        found = _states(self.student, [one.everyday for one in batch], blocks)
        with torch.no_grad():
            wanted = _states(self.teacher, [one.plain for one in batch], blocks)
        places = [(row, *pair) for row, one in enumerate(batch) for pair in one.places]
        rows, ours, theirs = torch.tensor(places, device=found[0].device).T
        errors = [_relative_error(mine[rows, ours], its[rows, theirs]) for mine, its in zip(found, wanted, strict=True)]
        return len(batch) * torch.stack(errors).mean()


def _relative_error(found: Tensor, wanted: Tensor) -> Tensor:
    """Returns the root mean square of the distances between states, relative to their size."""
    squares = (found.float() - wanted.float()).square().sum(dim=1) / wanted.float().square().sum(dim=1)
    return squares.mean().add(1e-12).sqrt()


class WordingTask:
    monitor = "agreement"

    def __init__(self, model: str, teacher_name: str, splicer: Splicer | None) -> None:
        (self._student, form), (teacher, teachers_form) = _loaded(model), _loaded(teacher_name)
        assert isinstance(form.text, WordText) and isinstance(teachers_form.text, WordText)
        known = teachers_form.text.vocabulary
        if form.text.vocabulary[: len(known)] != known or _shape(teacher) != _shape(self._student):
            raise SoritesError(f"{model} does not come from {teacher_name}, so their states cannot be compared")
        text = _with_new_words(self._student.generator, form.text)
        self._form = Format(text, replace(form.card, irregular_plurals=True))
        _train_only_reading(self._student.generator, text)
        self.module = _WordingLoss(self._student, teacher)
        self.source = WordingSource(Mixture(SHARES, splicer=splicer), self._form, len(known))
        self.validation = list(islice(self.source.stream("validation"), _VALIDATION_EXAMPLES))

    def optimizers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        return mini.optimizers(self._student, learning_rate, self._student.generator.config.d_kv)

    def attempt(self, items: Sequence[WordingExample]) -> list[float]:
        return [self.module([item]).item() for item in items]

    def figures(self, outputs: Sequence[float]) -> dict[str, float]:
        return {"agreement": 1 - fmean(outputs)}

    def export(self, folder: Path) -> None:
        checkpoints.save(self._student, self._form, folder)


def _loaded(name: str) -> tuple[TorchNetwork, Format]:
    """Returns a prover with all of its weights frozen."""
    network, form = checkpoints.load_bundled() if name == "neural" else checkpoints.load(name)
    if not isinstance(form.text, WordText) or not hasattr(network.generator.config, "encoder_block_source"):
        raise SoritesError(f"{name} was not trained with the mini preset, so it has no blocks that only read")
    if form.card.world is not World.CLOSED:
        raise SoritesError(f"{name} is for the {form.card.world} world, and these wordings are for the closed one")
    return network.requires_grad_(False), form


def _shape(network: TorchNetwork) -> tuple[int, int]:
    return network.generator.config.d_model, network.generator.config.num_layers


@torch.no_grad()
def _with_new_words(generator: Any, known: WordText) -> WordText:
    added = [word for word in NEW_WORDS if word not in known.vocabulary]
    text = WordText([*known.vocabulary, *added], irregular_plurals=True)
    embeddings = generator.resize_token_embeddings(len(text.vocabulary), mean_resizing=False).weight
    for word in added:
        embeddings[text.spell(word)] = embeddings[text.spell(NEW_WORDS[word])]
    return text


def _train_only_reading(generator: Any, text: WordText) -> None:
    """Unfreezes the first blocks and the words' embeddings, but nothing that the other blocks share."""
    for name, weight in generator.encoder.block[: mini.PRELUDE].named_parameters():
        weight.requires_grad_("relative_attention_bias" not in name)
    first_word = text.vocabulary.index(".")

    def without_symbols(gradient: Tensor) -> Tensor:
        return torch.cat([torch.zeros_like(gradient[:first_word]), gradient[first_word:]])

    generator.shared.weight.requires_grad_().register_hook(without_symbols)
