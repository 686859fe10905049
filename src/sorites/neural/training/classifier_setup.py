"""Builds a classifier's task and schedule from a preset and the user's options."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from sorites.errors import FileError, SoritesError
from sorites.logic import Answer, World
from sorites.neural.classifier.inference import LABELS, Classifier
from sorites.neural.classifier.tokenizer import LONGEST, word_tokenizer
from sorites.neural.folders import opening
from sorites.neural.pretrained import load_pretrained
from sorites.neural.training import small_bert
from sorites.neural.training.classifier_data import Labelled, SampledSource, easier_lessons, labelled
from sorites.neural.training.classifier_task import ClassifierTask
from sorites.neural.training.epochs import Epochs, epoch_steps
from sorites.neural.training.refusals import taken_examples
from sorites.neural.training.task import Schedule
from sorites.problems.formats import load
from sorites.problems.problem import Problem, held_out, sample
from sorites.problems.simplelogic.puzzle import TEMPLATE_WORDS, WORD, Puzzle
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import MAX_PREDICATES, Settings
from sorites.problems.simplelogic.words import ADJECTIVES

PAPER_MODEL = "google-bert/bert-base-uncased"
PAPER_EXAMPLES, PAPER_EPOCHS, PAPER_WARMUP = 448_000, 20, 0.05
# The paper's steps and validations follow from the size of its data.
PAPER = Schedule(steps=0, batch_size=64, learning_rate=4e-5, validate_every=1, patience=0, clip=1.0, decay=True)
SMALL = Schedule(
    steps=7500, batch_size=32, learning_rate=2e-3, validate_every=1500, patience=0, clip=1.0, warmup=30, decay=True
)
_UNLIMITED = 10**9


@dataclass(frozen=True)
class ClassifierSettings:
    as_paper: bool
    model: str | None
    data: Sequence[str]
    dev: str | None
    dev_limit: int
    samplers: tuple[str, ...]
    released: bool
    max_sentences: int | None
    width: int | None
    layers: int | None


def prepare(settings: ClassifierSettings, planned: Schedule, warn: Callable[[str], None]) -> ClassifierTask:
    problems = [problem for path in settings.data for problem in _true_or_false(path)]
    validation = _true_or_false(settings.dev) if settings.dev else []
    sampler = None
    if not problems:
        asked = Settings(settings.samplers, max_sentences=settings.max_sentences, released=settings.released)
        sampler = Sampler(asked, strict=False)
        if not validation:
            drawn = sampler.within("dev").examples(0, settings.dev_limit)
            validation = [one.problem("validation", sampler.settings.chain_limit) for one in drawn]
    elif not validation:
        problems, validation = held_out(problems)
    validation = sample(validation, settings.dev_limit, 0)

    torch.manual_seed(planned.seed)
    name = settings.model or (PAPER_MODEL if settings.as_paper else None)
    model, tokenizer = _pretrained(name) if name else _from_scratch(settings, (*problems, *validation))
    tokenizer.model_max_length = _UNLIMITED
    examples = _readable(tokenizer, problems, warn)
    longest = [*examples, *_readable(tokenizer, validation, warn)]
    _extend_positions(model, max(_longest_sampled(tokenizer), *map(len, longest)))
    tokenizer.model_max_length = model.config.max_position_embeddings
    lessons = easier_lessons(sampler.settings) if sampler and not name else []
    run_length = planned.steps * planned.batch_size
    source = SampledSource([*lessons, sampler], run_length, tokenizer) if sampler else Epochs(examples)
    source.examples(0, 0, 1)  # One draw now refuses words that the model lacks, before any worker starts.
    optimizers = _adamw if settings.as_paper else small_bert.optimizers
    return ClassifierTask(Classifier(model, tokenizer), source, validation, optimizers)


def by_epochs(schedule: Schedule, task: ClassifierTask, steps: int | None) -> Schedule:
    """Returns the paper's schedule, scaled to the size of the task's data."""
    epoch = epoch_steps(task.source, schedule.batch_size) or math.ceil(PAPER_EXAMPLES / schedule.batch_size)
    planned = PAPER_EPOCHS * epoch if steps is None else steps
    return replace(schedule, steps=planned, validate_every=epoch, warmup=int(PAPER_WARMUP * planned))


def _adamw(module: nn.Module, learning_rate: float) -> list[torch.optim.Optimizer]:
    return [torch.optim.AdamW(module.parameters(), learning_rate, weight_decay=0)]


def _true_or_false(path: str) -> list[Problem]:
    problems = load(path)
    if any(one.world is World.OPEN or one.answer not in (Answer.TRUE, Answer.FALSE) for one in problems):
        raise FileError(f"{path}: a classifier is trained on the closed world's true and false, and this has more")
    return problems


def _readable(tokenizer: Any, problems: Sequence[Problem], warn: Callable[[str], None]) -> list[Labelled]:
    return taken_examples(problems, lambda problem: labelled(tokenizer, problem, problem.answer), warn)


def _from_scratch(settings: ClassifierSettings, problems: Iterable[Problem]) -> tuple[Any, Any]:
    width, layers = settings.width or small_bert.WIDTH, settings.layers or small_bert.LAYERS
    if width % small_bert.HEAD:
        raise SoritesError(f"--width must be a multiple of {small_bert.HEAD}")
    texts = {text for problem in problems for text in (problem.question, *problem.sentences)}
    seen = {word for text in texts for word in re.findall(rf"{WORD}|\S", text.lower())}
    words = sorted(seen.union(() if settings.data else ADJECTIVES).difference(TEMPLATE_WORDS))
    tokenizer = word_tokenizer([*TEMPLATE_WORDS, *words])
    return small_bert.new_model(len(tokenizer), len(words), width, layers), tokenizer


def _pretrained(name: str) -> tuple[Any, Any]:
    model = load_pretrained(AutoModelForSequenceClassification, name, ("bert.embeddings.", "bert.encoder."), **LABELS)
    if model.config.model_type != "bert":
        raise FileError(f"{name}: a classifier starts from a BERT, and this is {model.config.model_type}")
    with opening(name):
        tokenizer = AutoTokenizer.from_pretrained(name)
    # Once trained, a constructed BERT is no longer one, but its weights are still too far apart in size for bf16.
    if vars(model.config).pop("truth_dimension", None) is not None:
        model.config.needs_fp32 = True
    return model, tokenizer


def _longest_sampled(tokenizer: Any) -> int:
    """Returns a bound on the tokens in any sampler's problem, so that a model can be tested on every sampler."""
    word = max(ADJECTIVES, key=lambda word: len(tokenizer.tokenize(word)))
    puzzle = Puzzle([word] * MAX_PREDICATES, [([word] * 3, word)] * 4 * MAX_PREDICATES, word)
    return max(LONGEST, len(tokenizer(" ".join(puzzle.sentences), puzzle.question).input_ids))


def _extend_positions(model: Any, positions: int) -> None:
    """Lengthens the position embeddings by repeating them, which keeps what the model knows of neighbours."""
    embeddings, known = model.bert.embeddings, model.config.max_position_embeddings
    if positions > known:
        places = torch.arange(positions)
        table = embeddings.position_embeddings.weight.detach()[places % known]
        embeddings.position_embeddings = nn.Embedding.from_pretrained(table, freeze=False)
        embeddings.position_ids, embeddings.token_type_ids = places[None], torch.zeros_like(places)[None]
        model.config.max_position_embeddings = positions
