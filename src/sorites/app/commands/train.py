"""Defines `sorites train`."""

from dataclasses import asdict
from enum import StrEnum
from typing import Annotated, Any

import typer

from sorites.app import options, terminal
from sorites.errors import SoritesError, needing
from sorites.logic import World
from sorites.neural.prover.scheme import Growth, Notation, Scheme
from sorites.neural.training.precision import Precision

app = typer.Typer(help="Train a model. Running the same command again resumes it.", no_args_is_help=True)


class Preset(StrEnum):
    MINI = "mini"
    PAPER = "paper"


class ClassifierPreset(StrEnum):
    SMALL = "small"
    PAPER = "paper"
    LOOPED = "looped"


def _option(panel: str, text: str, **settings: Any) -> Any:
    return typer.Option(help=text, rich_help_panel=panel, **settings)


Data = Annotated[list[str] | None, _option("Data", "A file of problems; repeatable. Default: generated.")]
Dev = Annotated[str | None, _option("Data", "Problems to validate on. Default: some are held out.")]
DevLimit = Annotated[int, _option("Data", "The most questions to validate on.", min=1)]
Steps = Annotated[int | None, _option("Schedule", "The most steps to take.", min=0)]
BatchSize = Annotated[int | None, _option("Schedule", "Examples a step, over all processes.", min=1)]
LearningRate = Annotated[float | None, _option("Schedule", "At its peak.", min=0)]
ValidateEvery = Annotated[int | None, _option("Schedule", "Steps between validations.", min=1)]
Patience = Annotated[int | None, _option("Schedule", "Validations without a gain before stopping; 0: never.", min=0)]
Accumulate = Annotated[int, _option("Schedule", "Run each batch in this many pieces, to save memory.", min=1)]
Seed = Annotated[int, _option("Schedule", "For the weights, the data and dropout.", min=0, max=2**32)]
Minutes = Annotated[float | None, _option("Schedule", "Save and stop after this long.", min=0)]
Workers = Annotated[int | None, _option("Schedule", "Processes that prepare data. Default: some for a GPU.", min=0)]
PrecisionOption = Annotated[Precision, _option("Schedule", "Auto is bf16 on a GPU that has it, and otherwise fp32.")]


@app.command()
def prover(
    output: options.FolderOption,
    preset: Annotated[Preset, typer.Option(help="A small T5 from scratch, or the paper's T5-large.")] = Preset.MINI,
    model: Annotated[str | None, typer.Option(help="Start from 'neural', a folder, or a model on the Hub.")] = None,
    data: Data = None,
    dev: Dev = None,
    dev_limit: DevLimit = 500,
    mappings: Annotated[list[str] | None, _option("Data", "A ParaRules mappings file; repeatable.")] = None,
    paraphrases: Annotated[str | None, _option("Data", "Word generated problems from this mappings file.")] = None,
    depth: Annotated[str | None, _option("Data", "Train only on these depths, such as 0-3.")] = None,
    samples: Annotated[int | None, _option("Data", "Train on only this many questions.", min=1)] = None,
    world: Annotated[World | None, _option("Data", "Of generated problems. Default: closed.")] = None,
    notation: Annotated[Notation, _option("Ablations", "How a proof is written.")] = Notation.BRACKETS,
    growth: Annotated[Growth, _option("Ablations", "What one step adds.")] = Growth.LAYER,
    hypothesis: Annotated[bool, _option("Ablations", "Whether the tree has a hypothesis node.")] = True,
    hints: Annotated[bool | None, _option("Model", "Whether mini is trained with hints. By default it is.")] = None,
    width: Annotated[int | None, _option("Model", "Of mini from scratch. Default: 256.", min=8)] = None,
    repeats: Annotated[int | None, _option("Model", "Of the middle blocks, from scratch. Default: 7.", min=1)] = None,
    max_sentences: Annotated[int | None, _option("Model", "Raise mini's limit of 32.", min=1)] = None,
    max_tokens: Annotated[int | None, _option("Model", "Of input; a quarter as many of output.", min=32)] = None,
    beams: Annotated[int | None, _option("Schedule", "The beam width in validation.", min=1, max=64)] = None,
    steps: Steps = None,
    batch_size: BatchSize = None,
    learning_rate: LearningRate = None,
    validate_every: ValidateEvery = None,
    patience: Patience = None,
    accumulate: Accumulate = 1,
    seed: Seed = 0,
    minutes: Minutes = None,
    workers: Workers = None,
    precision: PrecisionOption = Precision.AUTO,
    everyday: Annotated[bool, _option("Data", "Generate problems in everyday wordings, and SimpleLogic's RP.")] = False,
    rewriter: Annotated[str | None, _option("Model", "'neural', 'none' or a folder. Default: that of --model.")] = None,
) -> None:
    """Train a ProofInfer prover, for --prover DIR."""
    if everyday and (data or world is World.OPEN):
        raise SoritesError("--everyday generates problems of the closed world, and takes no --data or other --world")
    if data and paraphrases:
        raise SoritesError("--paraphrases words generated problems, so it does not go with --data")
    if data and world:
        raise SoritesError("--world is for generated problems; those of --data say which world they are in")
    if (width or repeats) and (model or preset is Preset.PAPER):
        raise SoritesError("--width and --repeats size a model from scratch, not a pretrained one")
    if hints and preset is Preset.PAPER:
        raise SoritesError("--hints is for the mini preset; the paper trains without them")
    depths = options.number_range(depth, "--depth") if depth else None
    with needing("train", "training"):
        from sorites.app.training_run import follow, overridden
        from sorites.neural.training import mini
        from sorites.neural.training.epochs import checksum, epoch_steps
        from sorites.neural.training.prover_setup import MINI, PAPER, ProverSettings, prepare

    settings = ProverSettings(
        as_paper=preset is Preset.PAPER,
        model=model,
        scheme=Scheme(notation, growth, hypothesis),
        data=data or [],
        dev=dev,
        mappings=mappings or [],
        paraphrases=paraphrases,
        depths=(depths[0], depths[-1]) if depths else None,
        world=world or World.CLOSED,
        samples=samples,
        dev_limit=dev_limit,
        beams=beams,
        hints=hints is not False,
        width=width or mini.WIDTH,
        repeats=repeats or mini.REPEATS,
        max_sentences=max_sentences,
        max_tokens=max_tokens,
        everyday=everyday,
        rewriter=rewriter,
    )
    task = prepare(settings, seed, lambda warning: terminal.warn([warning]), output)
    if hints and not task.module.hint_heads:
        raise SoritesError(f"--hints needs a model whose tokens are words, and {model} has subwords")
    schedule = PAPER if settings.as_paper else MINI
    schedule = overridden(schedule, steps=steps, batch_size=batch_size, learning_rate=learning_rate, patience=patience)
    if settings.as_paper:  # The paper validates once an epoch.
        schedule = overridden(schedule, validate_every=epoch_steps(task.source, schedule.batch_size))
    schedule = overridden(
        schedule, validate_every=validate_every, accumulate=accumulate, seed=seed, precision=precision
    )
    task.fit_validation(schedule)
    described = {"kind": "prover", **asdict(settings), "data checksum": checksum(task.source)}
    follow(task, schedule, output, described, workers, minutes)


@app.command()
def classifier(
    output: options.FolderOption,
    preset: Annotated[
        ClassifierPreset, typer.Option(help="A small BERT from scratch, the paper's BERT-base, or the looped network.")
    ] = ClassifierPreset.SMALL,
    model: Annotated[str | None, typer.Option(help="A BERT to start from: a folder, or a model on the Hub.")] = None,
    data: Data = None,
    dev: Dev = None,
    dev_limit: DevLimit = 1400,
    sampler: Annotated[list[str] | None, _option("Data", "Of generated problems; repeatable. Default: rp.")] = None,
    released: options.ReleasedOption = False,
    max_sentences: options.MaxSentencesOption = None,
    width: Annotated[int | None, _option("Model", "Of small from scratch. Default: 64.", min=48, max=4096)] = None,
    layers: Annotated[int | None, _option("Model", "Of small from scratch. Default: 8.", min=1, max=64)] = None,
    steps: Steps = None,
    batch_size: BatchSize = None,
    learning_rate: LearningRate = None,
    validate_every: ValidateEvery = None,
    patience: Patience = None,
    accumulate: Accumulate = 1,
    seed: Seed = 0,
    minutes: Minutes = None,
    workers: Workers = None,
    precision: PrecisionOption = Precision.AUTO,
) -> None:
    """Train a model to answer true or false, for --prover DIR and `sorites audit`."""
    if data and (sampler or released or max_sentences):
        raise SoritesError("--sampler, --released and --max-sentences are for generated problems, not for --data")
    if preset is ClassifierPreset.LOOPED:
        if model or width or layers:
            raise SoritesError("--model, --width and --layers are for a BERT; the looped network has one size")
        with needing("train", "training"):
            from sorites.app.training_run import follow, overridden
            from sorites.neural.training import looped_task
            from sorites.neural.training.epochs import checksum

        chosen = looped_task.LoopedSettings(
            data or [], dev, dev_limit, tuple(sampler or ["rp"]), released, max_sentences
        )
        looped = looped_task.prepare(chosen, seed, lambda warning: terminal.warn([warning]))
        schedule = overridden(looped_task.LOOPED, steps=steps, batch_size=batch_size, learning_rate=learning_rate)
        schedule = overridden(schedule, validate_every=validate_every, patience=patience, accumulate=accumulate)
        schedule = overridden(schedule, seed=seed, precision=precision)
        described = {"kind": "looped", **asdict(chosen), "data checksum": checksum(looped.source)}
        follow(looped, schedule, output, described, workers, minutes)
        return
    if (width or layers) and (model or preset is ClassifierPreset.PAPER):
        raise SoritesError("--width and --layers size a model from scratch, not a pretrained one")
    with needing("train", "training"):
        from sorites.app.training_run import follow, overridden
        from sorites.neural.training.classifier_setup import PAPER, SMALL, ClassifierSettings, by_epochs, prepare
        from sorites.neural.training.epochs import checksum

    as_paper, samplers = preset is ClassifierPreset.PAPER, tuple(sampler or ["rp"])
    settings = ClassifierSettings(
        as_paper, model, data or [], dev, dev_limit, samplers, released, max_sentences, width, layers
    )
    schedule = overridden(PAPER if as_paper else SMALL, steps=steps, batch_size=batch_size, seed=seed)
    task = prepare(settings, schedule, lambda warning: terminal.warn([warning]))
    schedule = overridden(by_epochs(schedule, task, steps) if as_paper else schedule, learning_rate=learning_rate)
    schedule = overridden(schedule, validate_every=validate_every, patience=patience, accumulate=accumulate)
    schedule = overridden(schedule, precision=task.precision_for(precision))
    described = {"kind": "classifier", **asdict(settings), "data checksum": checksum(task.source)}
    follow(task, schedule, output, described, workers, minutes)


@app.command()
def reader(
    output: options.FolderOption,
    data: Annotated[str, typer.Option(help="ParaRules' mappings file for its train split.")],
    dev: Annotated[str, typer.Option(help="ParaRules' mappings file for its dev split.")],
    model: Annotated[str | None, typer.Option(help="A BERT encoder to start from, in place of MiniLM.")] = None,
    steps: Steps = None,
    batch_size: BatchSize = None,
    learning_rate: LearningRate = None,
    validate_every: ValidateEvery = None,
    patience: Patience = None,
    accumulate: Accumulate = 1,
    seed: Seed = 0,
    minutes: Minutes = None,
    workers: Workers = None,
    precision: PrecisionOption = Precision.AUTO,
) -> None:
    """Train the learned reader, for --reader DIR."""
    with needing("train", "training"):
        from sorites.app.training_run import follow, overridden
        from sorites.neural.training.reader_task import ENCODER, SCHEDULE, ReaderTask
        from sorites.problems.paraphrases import read_templates

    task = ReaderTask(model or ENCODER, read_templates(data), read_templates(dev), seed)
    schedule = overridden(SCHEDULE, steps=steps, batch_size=batch_size, learning_rate=learning_rate, seed=seed)
    schedule = overridden(schedule, validate_every=validate_every, patience=patience)
    schedule = overridden(schedule, accumulate=accumulate, precision=precision)
    follow(task, schedule, output, {"kind": "reader", "model": model, "data": data, "dev": dev}, workers, minutes)


@app.command()
def rewriter(
    output: options.FolderOption,
    paraphrases: Annotated[str | None, _option("Data", "Word some sentences from this mappings file.")] = None,
    dev_limit: Annotated[int, _option("Data", "Sentences to validate on.", min=1)] = 4000,
    steps: Steps = None,
    batch_size: BatchSize = None,
    learning_rate: LearningRate = None,
    validate_every: ValidateEvery = None,
    patience: Patience = None,
    accumulate: Accumulate = 1,
    seed: Seed = 0,
    minutes: Minutes = None,
    workers: Workers = None,
    precision: PrecisionOption = Precision.AUTO,
) -> None:
    """Train the tagger that puts sentences into plain wording, for `train prover --rewriter DIR`."""
    with needing("train", "training"):
        from sorites.app.training_run import follow, overridden
        from sorites.neural.training.rewriter_task import SCHEDULE, RewriterTask
        from sorites.problems.paraphrases import read_templates

    task = RewriterTask(read_templates(paraphrases) if paraphrases else [], dev_limit, seed)
    schedule = overridden(SCHEDULE, steps=steps, batch_size=batch_size, learning_rate=learning_rate, seed=seed)
    schedule = overridden(schedule, validate_every=validate_every, patience=patience)
    schedule = overridden(schedule, accumulate=accumulate, precision=precision)
    described = {"kind": "rewriter", "paraphrases": paraphrases, "dev_limit": dev_limit}
    follow(task, schedule, output, described, workers, minutes)
