"""Trains and scores the small BERTs behind SimpleLogic's Tables 2, 4 and 5, all on the same budget."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from sorites.neural.classifier.inference import Classifier
from sorites.neural.classifier.tokenizer import word_tokenizer
from sorites.neural.training import small_bert
from sorites.neural.training.classifier_data import SampledSource
from sorites.neural.training.classifier_setup import SMALL
from sorites.neural.training.classifier_task import ClassifierTask
from sorites.neural.training.loop import Run
from sorites.problems.problem import Problem
from sorites.problems.simplelogic.puzzle import TEMPLATE_WORDS
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Balance, Settings
from sorites.problems.simplelogic.words import ADJECTIVES

DEPTHS = range(4)
PROBED_DEPTHS = range(2, 4)  # The paper probes at the deeper half of its depths too.
PROBES = ("lp", "lp2", "lp3", "lp4", "lp5", "lp6")
LAYERS = 6
FIRST_LESSONS = ((7, 2), (7, 2), (12, 3))  # the most sentences, and the greatest depth
FIRST_STEPS, STEPS, LEARNING_RATE = 4000, 900, 1e-3
TEST_SIZE = 400


def small(*samplers: str, **changes: object) -> Settings:
    """Returns the settings of small problems. Labels are balanced, so that guessing gets half at every depth."""
    settings = Settings(samplers, DEPTHS, Balance.BOTH, predicates=range(5, 9), released=True)
    return replace(settings, **changes)


def problems(settings: Settings, split: str, count: int) -> list[Problem]:
    drawn = Sampler(settings, strict=False).within(split).examples("tables", count)
    return [example.problem(split, settings.chain_limit) for example in drawn]


def train(classifier: Classifier, lessons: Sequence[Settings], steps: int, learning_rate: float, seed: int) -> None:
    schedule = replace(SMALL, steps=steps, learning_rate=learning_rate, validate_every=steps, seed=seed)
    source = SampledSource(list(map(Sampler, lessons)), steps * schedule.batch_size, classifier.tokenizer)
    # The last step's model is tested, so validation is only what the training loop needs to run.
    task = ClassifierTask(classifier, source, problems(lessons[-1], "dev", 2), small_bert.optimizers)
    with TemporaryDirectory() as folder:
        for _ in Run(task, schedule, Path(folder), {}).train():
            pass


@cache
def pretrained(seed: int, scale: float) -> Classifier:
    """Returns the model that every run starts from, as the paper's all start from BERT. It knows only short RP."""
    torch.manual_seed(seed)
    tokenizer = word_tokenizer([*TEMPLATE_WORDS, *sorted(ADJECTIVES)])
    classifier = Classifier(small_bert.new_model(len(tokenizer), len(ADJECTIVES), small_bert.WIDTH, LAYERS), tokenizer)
    lessons = [small("rp", max_sentences=most, depths=range(depth + 1)) for most, depth in FIRST_LESSONS]
    train(classifier, lessons, max(1, round(FIRST_STEPS * scale)), SMALL.learning_rate, seed)
    return classifier


def right_answers(classifier: Classifier, settings: Settings, scale: float) -> list[int]:
    """Returns how many test problems the model gets right, and how many there are."""
    test = problems(settings, "test", max(2, round(TEST_SIZE * min(1, scale))))
    attempts = classifier.attempt(test)
    return [sum(attempt.answer is one.answer for attempt, one in zip(attempts, test, strict=True)), len(test)]


def run(training: Settings, tests: dict[str, Settings], seed: int, scale: float) -> dict[str, list[int]]:
    """Fine-tunes the pretrained model on one distribution, and returns its right and total answers on each test."""
    classifier = copy.deepcopy(pretrained(seed, scale))
    train(classifier, [training], max(1, round(STEPS * scale)), LEARNING_RATE, seed)
    return {name: right_answers(classifier, settings, scale) for name, settings in tests.items()}
