"""Defines a classifier's loss, optimizers and validation."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from sorites.errors import SoritesError
from sorites.neural.classifier.inference import Classifier, run
from sorites.neural.folders import write_card
from sorites.neural.training.classifier_data import Labelled
from sorites.neural.training.precision import Precision
from sorites.neural.training.task import Source
from sorites.problems.problem import Problem
from sorites.scoring.metrics import score
from sorites.scoring.reasoner import Attempt

Optimizers = Callable[[nn.Module, float], list[torch.optim.Optimizer]]


class _ClassifierLoss(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: Sequence[Labelled]) -> Tensor:
        scores = run(self.model, [one.encoded for one in batch]).logits.float()
        labels = torch.tensor([int(one.label) for one in batch], device=scores.device)
        return cross_entropy(scores, labels, reduction="sum")


class ClassifierTask:
    monitor = "answer_accuracy"

    def __init__(
        self, classifier: Classifier, source: Source, validation: Sequence[Problem], optimizers: Optimizers
    ) -> None:
        self._classifier, self._optimizers = classifier, optimizers
        self.module, self.source, self.validation = _ClassifierLoss(classifier.model), source, validation

    def precision_for(self, asked: Precision) -> Precision:
        """Returns the precision to train in. Raises SoritesError if the model would not survive the one `asked` for."""
        if not getattr(self._classifier.model.config, "needs_fp32", False):
            return asked
        if asked is Precision.BF16:
            raise SoritesError("a constructed BERT loses its reasoning in bf16; use --precision fp32")
        return Precision.FP32

    def optimizers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        return self._optimizers(self.module, learning_rate)

    def attempt(self, items: Sequence[Problem]) -> list[Attempt]:
        return list(self._classifier.attempt(items))

    def figures(self, outputs: Sequence[Attempt]) -> dict[str, float]:
        total = score(zip(self.validation, outputs, strict=True)).total
        return {"answer_accuracy": total.right_answers / total.questions}

    def export(self, folder: Path) -> None:
        self._classifier.model.save_pretrained(folder)
        self._classifier.tokenizer.save_pretrained(folder)
        write_card(folder, "classifier", {})
