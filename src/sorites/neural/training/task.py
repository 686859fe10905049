"""Defines what the training loop needs of a model and its data."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import torch

from sorites.neural.training.precision import Precision


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch_size: int  # examples a step, over all processes
    learning_rate: float
    validate_every: int
    patience: int  # validations without a better figure before stopping; 0 never stops early
    clip: float
    warmup: int = 0
    decay: bool = False  # linearly, to nothing at the last step
    accumulate: int = 1  # pieces that a batch is run in, to save memory
    seed: int = 0
    precision: Precision = Precision.AUTO

    def scale(self, step: int) -> float:
        """Returns the factor that the learning rate is multiplied by at `step`, which counts from 0."""
        return min(1, (step + 1) / (self.warmup + 1)) * (1 - step / self.steps if self.decay else 1)


class Source(Protocol):
    def examples(self, seed: int, block: int, count: int) -> Sequence[Any]:
        """Returns one block of an endless stream. It depends on the arguments alone, so a run can resume at any step.

        Examples have a `len`, by which they are batched.
        """


class Task(Protocol):
    monitor: str  # the figure that chooses the best model; higher is better

    @property
    def module(self) -> torch.nn.Module:
        """The module that takes a list of examples and returns the sum of their losses."""

    @property
    def source(self) -> Source: ...

    @property
    def validation(self) -> Sequence[Any]: ...

    def optimizers(self, learning_rate: float) -> list[torch.optim.Optimizer]: ...

    def attempt(self, items: Sequence[Any]) -> list[Any]:
        """Returns the model's outputs for `items`, which are a part of `validation`."""

    def figures(self, outputs: Sequence[Any]) -> dict[str, float]:
        """Scores the outputs for all of `validation`."""

    def export(self, folder: Path) -> None: ...
