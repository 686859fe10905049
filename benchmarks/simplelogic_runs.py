"""Trains and scores the small BERTs behind SimpleLogic's Tables 2, 4 and 5, all on the same budget."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch

from sorites.neural.classifier.inference import Classifier
from sorites.neural.classifier.tokenizer import word_tokenizer
from sorites.neural.training import small_bert
from sorites.neural.training.classifier_data import SampledSource
from sorites.neural.training.classifier_setup import SMALL
from sorites.neural.training.classifier_task import ClassifierTask
from sorites.neural.training.loop import Run
from sorites.neural.training.task import Schedule
from sorites.problems.problem import Problem
from sorites.problems.simplelogic.puzzle import TEMPLATE_WORDS
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Balance, Settings
from sorites.problems.simplelogic.words import ADJECTIVES

DEPTHS = range(4)
PROBED_DEPTHS = range(2, 4)  # The paper probes at the deeper half of its depths too.
PROBES = ("lp", "lp2", "lp3", "lp4", "lp5", "lp6")
FIRST_LESSONS = ((7, 2), (7, 2), (12, 3))  # the most sentences, and the greatest depth
LEARNING_RATE = 1e-3


class Budget(NamedTuple):
    first_steps: int  # of the model that every run starts from
    steps: int
    batch: int
    test_size: int
    width: int
    layers: int

    def scaled(self, scale: float) -> "Budget":
        return self._replace(
            first_steps=max(1, round(self.first_steps * scale)),
            steps=max(1, round(self.steps * scale)),
            test_size=max(2, round(self.test_size * min(1, scale))),
        )


BUDGETS = {
    "cpu": Budget(first_steps=4000, steps=900, batch=32, test_size=400, width=small_bert.WIDTH, layers=6),
    "gpu": Budget(first_steps=3000, steps=1200, batch=256, test_size=2000, width=128, layers=8),
}


def small(*samplers: str, **changes: object) -> Settings:
    """Returns the settings of small problems. Labels are balanced, so that guessing gets half at every depth."""
    settings = Settings(samplers, DEPTHS, Balance.BOTH, predicates=range(5, 9), released=True)
    return replace(settings, **changes)


def problems(settings: Settings, split: str, count: int) -> list[Problem]:
    drawn = Sampler(settings, strict=False).within(split).examples("tables", count)
    return [example.problem(split, settings.chain_limit) for example in drawn]


def train(classifier: Classifier, lessons: Sequence[Settings], schedule: Schedule, workers: int | None) -> None:
    source = SampledSource(list(map(Sampler, lessons)), schedule.steps * schedule.batch_size, classifier.tokenizer)
    # The last step's model is tested, so validation is only what the training loop needs to run.
    task = ClassifierTask(classifier, source, problems(lessons[-1], "dev", 2), small_bert.optimizers)
    with TemporaryDirectory() as folder:
        for _ in Run(task, replace(schedule, validate_every=schedule.steps), Path(folder), {}).train(workers):
            pass


@cache
def pretrained(seed: int, budget: Budget) -> Classifier:
    """Returns the model that every run starts from, as the paper's all start from BERT. It knows only short RP."""
    torch.manual_seed(seed)
    tokenizer = word_tokenizer([*TEMPLATE_WORDS, *sorted(ADJECTIVES)])
    model = small_bert.new_model(len(tokenizer), len(ADJECTIVES), budget.width, budget.layers)
    classifier = Classifier(model, tokenizer)
    lessons = [small("rp", max_sentences=most, depths=range(depth + 1)) for most, depth in FIRST_LESSONS]
    train(classifier, lessons, replace(SMALL, steps=budget.first_steps, batch_size=budget.batch, seed=seed), None)
    model.cpu()  # It may be sent to other processes.
    return classifier


def right_answers(classifier: Classifier, settings: Settings, count: int) -> list[int]:
    """Returns how many test problems the model gets right, and how many there are."""
    test = problems(settings, "test", count)
    attempts = classifier.attempt(test)
    return [sum(attempt.answer is one.answer for attempt, one in zip(attempts, test, strict=True)), len(test)]


def run(
    start: Classifier, training: Settings, tests: dict[str, Settings], seed: int, budget: Budget
) -> dict[str, list[int]]:
    """Fine-tunes a copy of `start` on one distribution, and returns its right and total answers on each test."""
    classifier = copy.deepcopy(start)
    schedule = replace(SMALL, steps=budget.steps, batch_size=budget.batch, learning_rate=LEARNING_RATE, seed=seed)
    train(classifier, [training], schedule, workers=0)
    return {name: right_answers(classifier, settings, budget.test_size) for name, settings in tests.items()}
