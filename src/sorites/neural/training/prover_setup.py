"""Builds a prover's task and schedule from a preset and the user's options."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import torch

from sorites.errors import FileError, SoritesError
from sorites.files import read_text
from sorites.logic import World
from sorites.neural.folders import read_card
from sorites.neural.prover import checkpoints
from sorites.neural.prover.inference import Decoding
from sorites.neural.prover.layout import BUNDLED_PROVER, word_text
from sorites.neural.prover.model import ANSWERS, Card, Format
from sorites.neural.prover.scheme import Notation, Scheme
from sorites.neural.prover.text import VOCABULARY, WordText
from sorites.neural.prover.torch_network import TorchNetwork
from sorites.neural.rewriter.model import NETWORK, Rewriter
from sorites.neural.training import mini
from sorites.neural.training.hint_heads import LogicHints, SentenceHints
from sorites.neural.training.prover_data import FileSource, GeneratedSource, MixedSource
from sorites.neural.training.prover_task import ProverTask
from sorites.neural.training.task import Schedule, Source
from sorites.problems.formats import load
from sorites.problems.paraphrases import NoisySplicer, Splicer, read_templates
from sorites.problems.problem import Problem, held_out, sample
from sorites.problems.ruletaker import read_mappings
from sorites.problems.samplers.mixture import Mixture, Shares
from sorites.problems.samplers.ruletaker import RuleTakerSampler
from sorites.prooftree import polish
from sorites.prooftree.tree import label_name
from sorites.scoring.derived_gold import NO_PROOF, with_derived_gold

PAPER_MODEL = "google-t5/t5-large"
PAPER_BEAMS = 5
PAPER = Schedule(steps=1_000_000, batch_size=32, learning_rate=2e-5, validate_every=2000, patience=5, clip=10.0)
MINI = Schedule(
    steps=45_000,
    batch_size=128,
    learning_rate=1.5e-3,
    validate_every=2000,
    patience=0,
    clip=1.0,
    warmup=150,
    decay=True,
)

EVERYDAY = Shares(ruletaker=0.2, everyday=0.2, lanes=0.15, paraphrased=0.3, simple_logic=0.15)

Warn = Callable[[str], None]


@dataclass(frozen=True)
class ProverSettings:
    as_paper: bool
    model: str | None
    scheme: Scheme
    data: Sequence[str]
    dev: str | None
    mappings: Sequence[str]
    paraphrases: str | None
    depths: tuple[int, int] | None
    world: World
    samples: int | None
    dev_limit: int
    beams: int | None
    hints: bool
    width: int
    repeats: int
    max_sentences: int | None
    max_tokens: int | None
    everyday: bool = False
    rewriter: str | None = None


def prepare(settings: ProverSettings, seed: int, warn: Warn, output: Path | None = None) -> ProverTask:
    """`output` is the run's folder, which may hold an earlier part of it."""
    sampler = _sampler(settings)
    problems, validation = _problems(settings, sampler, seed, warn)
    world, *others = {problem.world for problem in (*problems, *validation)} | (set() if problems else {settings.world})
    if others:
        raise SoritesError("the problems mix the closed and the open world, and a model learns only one")
    torch.manual_seed(seed)
    network, form = _model(settings, world, output)
    heads: list[torch.nn.Module] = []
    if settings.hints and not settings.as_paper and isinstance(form.text, WordText):
        width, tokens = network.generator.config.d_model, len(form.text.vocabulary)
        heads = [SentenceHints(width, form.text.markers)]
        if not problems and not form.text.rewriter:  # These hints are placed by the words as they were generated.
            heads.append(LogicHints(width, tokens))
    source: Source
    if problems:
        source = FileSource(problems, form)
    elif isinstance(sampler, Mixture):
        source = MixedSource(sampler, form, hinted=len(heads) > 1)
    else:
        source = GeneratedSource(sampler, form, hinted=len(heads) > 1)
    # Endless problems cannot be counted, so those for validation stand for them.
    counted = source if isinstance(source, FileSource) else FileSource(validation, form)
    if counted.left_out:
        share = f"{len(counted.left_out):,} of {len(problems or validation):,}"
        warn(f"{share} problems do not fit the model, and such are not trained on. The first: {counted.left_out[0]}")
    decoding = Decoding(beams=settings.beams or (PAPER_BEAMS if settings.as_paper else 1), batch_size=32)
    return ProverTask(network, form, source, validation, decoding, settings.as_paper, heads)


def _sampler(settings: ProverSettings) -> RuleTakerSampler | Mixture:
    templates = read_templates(settings.paraphrases) if settings.paraphrases else None
    low, high = settings.depths or (0, 7 if settings.everyday else 5)
    depths = range(low, high + 1)
    if settings.everyday:
        return Mixture(EVERYDAY, depths, NoisySplicer(templates) if templates else None)
    return RuleTakerSampler(depths, world=settings.world, splicer=Splicer(templates) if templates else None)


def _problems(
    settings: ProverSettings, sampler: RuleTakerSampler | Mixture, seed: int, warn: Warn
) -> tuple[list[Problem], list[Problem]]:
    """Returns the problems to train on and those to validate on. If there are none to train on, they are generated."""
    for path in settings.mappings:
        read_mappings(read_text(path), path)  # Otherwise a damaged file would be taken for one that does not match.
    problems = [problem for path in settings.data for problem in _with_proofs(path, settings.mappings, warn)]
    if settings.depths and problems:
        problems = [one for one in problems if min(tree.height for tree in one.proofs) - 1 in sampler.depths]
        if not problems:
            raise SoritesError("the data holds no problem of that --depth")
    if settings.dev:
        validation = _with_proofs(settings.dev, settings.mappings, warn)
    elif problems:
        problems, validation = held_out(problems)
    else:
        validation = list(islice(sampler.problems("validation"), settings.dev_limit))
    if settings.samples:
        generated = islice(sampler.problems(f"train-{seed}"), settings.samples)
        problems = sample(problems, settings.samples, seed) if problems else list(generated)
    return problems, sample(validation, settings.dev_limit, 0)


def _with_proofs(path: str, mappings: Sequence[str], warn: Warn) -> list[Problem]:
    problems = None
    for candidate in mappings:
        with suppress(FileError):  # These mappings may belong to another data file.
            problems = problems or load(path, candidate)
    problems = with_derived_gold(problems or load(path))
    usable = [one for one in problems if one.proofs not in ((), (NO_PROOF,)) and one.answer in _labels(one.world)]
    if not usable:
        raise FileError(f"{path}: it has no gold proofs, and none can be derived; ParaRules needs --mappings")
    if len(usable) < len(problems):
        warn(f"{path}: {len(problems) - len(usable):,} problems have no proof of their label, and are left out")
    return usable


def _labels(world: World) -> Sequence[str]:
    return ANSWERS if world is World.OPEN else ANSWERS[:-1]


def _model(settings: ProverSettings, world: World, output: Path | None) -> tuple[TorchNetwork, Format]:
    if settings.model == "neural":
        network, form = checkpoints.load_bundled()
    elif settings.model or settings.as_paper:
        source = settings.model or PAPER_MODEL
        # This is checked before gigabytes are downloaded.
        if settings.max_sentences and not checkpoints.has_words(source):
            raise SoritesError(f"{source} has subwords, and so no --max-sentences to raise; its limit is --max-tokens")
        network, form = checkpoints.load(source)
    else:
        words = mini.new_text()
        form = Format(words, mini.CARD)
        network = TorchNetwork(mini.new_generator(words, settings.width, settings.repeats), None)
    config, text = network.generator.config, form.text
    if not settings.as_paper and config.model_type != "t5":
        raise SoritesError(f"the mini preset trains a T5, and this is {config.model_type}; use --preset paper")
    # The bundled model's words and limits may have changed since a run began, so a run keeps its own.
    begun = output if output is not None and (output / VOCABULARY).is_file() else None
    if isinstance(text, WordText):
        text = word_text(begun) if begun else _extended(text, settings)
        mini.extend_embeddings(network.generator, text)
    elif settings.rewriter:
        raise SoritesError("--rewriter needs a model whose tokens are words, and this one has subwords")
    classes = len(_labels(world))
    if network.classifier is None or network.classifier.out_features != classes:
        network.classifier = torch.nn.Linear(config.d_model, classes)
    card = replace(Card.load(begun) if begun else form.card, scheme=settings.scheme, world=world)
    if isinstance(text, WordText):
        card = replace(card, irregular_plurals=text.irregular_plurals, rewriter=bool(text.rewriter))
    if settings.max_tokens:
        card = replace(card, input_tokens=settings.max_tokens, output_tokens=settings.max_tokens // 4)
    return network, Format(text, card)


def _extended(text: WordText, settings: ProverSettings) -> WordText:
    wanted = [label_name(number + 1) for number in range(settings.max_sentences or 0)]
    if settings.scheme.notation is Notation.POLISH:
        wanted += [polish.APPLY, polish.BOTH]
    rewriter = text.rewriter if settings.rewriter is None else _named_rewriter(settings.rewriter)
    if settings.everyday and not rewriter:
        wanted += mini.EVERYDAY_WORDS
    knows_plurals = text.irregular_plurals or settings.everyday or bool(rewriter)
    return WordText(list(dict.fromkeys([*text.vocabulary, *wanted])), knows_plurals, rewriter)


def _named_rewriter(name: str) -> Rewriter | None:
    if name == "none":
        return None
    if name == "neural":
        return Rewriter.load(BUNDLED_PROVER)
    if not Path(name, NETWORK).is_file():
        raise FileError(f"{name}: a rewriter is 'neural', 'none', or a folder from `sorites train rewriter`")
    read_card(Path(name), "rewriter")
    return Rewriter.load(Path(name))
