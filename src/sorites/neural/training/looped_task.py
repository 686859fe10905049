"""Defines the looped network's loss, optimizer and validation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sorites.errors import LimitError
from sorites.neural.looped.folder import save_network
from sorites.neural.looped.network import Floats, LoopedNetwork
from sorites.neural.looped.text import encode
from sorites.neural.training.epochs import Epochs
from sorites.neural.training.looped_data import LoopedExample, LoopedSource, readable
from sorites.neural.training.looped_module import LoopedModule
from sorites.neural.training.task import Schedule, Source
from sorites.problems.formats import load
from sorites.problems.problem import held_out, sample
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Settings

LOOPED = Schedule(steps=1000, batch_size=32, learning_rate=3e-3, validate_every=500, patience=0, clip=1.0, decay=True)


@dataclass(frozen=True)
class LoopedSettings:
    data: Sequence[str]
    dev: str | None
    dev_limit: int
    samplers: tuple[str, ...]
    released: bool
    max_sentences: int | None


class _LoopedLoss(nn.Module):
    def __init__(self, network: LoopedModule) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Sequence[LoopedExample]) -> Tensor:
        scores = self.network([one.encoded for one in batch]).float()
        labels = torch.tensor([float(one.label) for one in batch], device=scores.device)
        return binary_cross_entropy_with_logits(scores, labels, reduction="sum")


class LoopedTask:
    monitor = "answer_accuracy"

    def __init__(self, network: LoopedModule, source: Source, validation: Sequence[LoopedExample]) -> None:
        self.module, self.source, self.validation = _LoopedLoss(network), source, validation

    def optimizers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        return [torch.optim.AdamW(self.module.parameters(), learning_rate, weight_decay=0)]

    def attempt(self, items: Sequence[LoopedExample]) -> list[bool]:
        """Returns whether each answer is right when the network is run as users run it, until it rests."""
        network = LoopedNetwork(self._weights())
        return [_is_right(network, one) for one in items]

    def figures(self, outputs: Sequence[bool]) -> dict[str, float]:
        return {"answer_accuracy": sum(outputs) / len(outputs)}

    def export(self, folder: Path) -> None:
        save_network(folder, self._weights())

    def _weights(self) -> dict[str, Floats]:
        return {name: value.cpu().numpy() for name, value in self.module.network.state_dict().items()}


def _is_right(network: LoopedNetwork, example: LoopedExample) -> bool:
    try:
        return (example.encoded.query in network.settle(example.encoded)) == example.label
    except LimitError:
        return False


def prepare(settings: LoopedSettings, seed: int, warn: Callable[[str], None]) -> LoopedTask:
    problems = [problem for path in settings.data for problem in load(path)]
    kept = load(settings.dev) if settings.dev else []
    if problems and not kept:
        problems, kept = held_out(problems)
    validation = readable(sample(kept, settings.dev_limit, 0), warn)
    source: Source
    if problems:
        source = Epochs(readable(problems, warn))
    else:
        asked = Settings(settings.samplers, max_sentences=settings.max_sentences, released=settings.released)
        sampler = Sampler(asked, strict=False)
        source = LoopedSource(sampler)
        if not validation:
            drawn = sampler.within("dev").examples(0, settings.dev_limit)
            validation = [LoopedExample(encode(one.puzzle), one.label) for one in drawn]
    torch.manual_seed(seed)
    return LoopedTask(LoopedModule(), source, validation)
