"""Defines `sorites generate`."""

import re
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sorites.app import options, terminal
from sorites.errors import SoritesError, needing
from sorites.logic import World
from sorites.parallel import cores
from sorites.problems.generating import SIMPLELOGIC_DEPTHS
from sorites.problems.layouts import Layout
from sorites.problems.meta import write_meta
from sorites.problems.samplers.dials import LEVELS, Dials, dials_for
from sorites.problems.simplelogic.settings import DEPTHS, SAMPLERS, SPLITS, Balance, Settings
from sorites.problems.simplelogic.words import vocabulary

if TYPE_CHECKING:
    from sorites.problems.dataset import Dataset
    from sorites.problems.samplers.stream import QuestionSampler
    from sorites.problems.simplelogic.sampler import Sampler

app = typer.Typer(help="Write fresh problems, with prompts and gold proofs.", no_args_is_help=True)

Count = Annotated[int, typer.Option("--count", "-n", min=1, help="How many problems.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same file.")]
Chat = Annotated[bool, typer.Option("--chat", help="Write prompts as chat messages, with verl's columns.")]
Workers = Annotated[int | None, typer.Option(min=1, max=256, help="Processes. The file is the same.")]
Output = Annotated[str, typer.Option("--output", "-o", help="A .jsonl, .jsonl.gz or .parquet file, or -.")]
Split = Annotated[str | None, typer.Option(help="Shares of train, dev and test files, such as 80,10,10.")]
_WORTH_A_WORKER = 10  # blocks
_Part = tuple[str | None, str, int]  # the split, the path and the size of a file to write


def _dial(text: str, metavar: str = "A-B") -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="Difficulty")


Level = Annotated[str | None, _dial("Sets every dial that is not given.", "|".join(LEVELS))]
Depth = Annotated[str | None, _dial("The depth of the proofs, or a range. Default: 1-5.")]
Distractors = Annotated[str | None, _dial("Sentences that the answer does not need. Default: 2-8.")]
Branching = Annotated[str | None, _dial("Ways to conclude each claim; all but one are dead ends. Default: 1-2.")]
Entities = Annotated[str | None, _dial("People or animals. Default: 2-3, and at least one for each answer.")]


class WordingStyle(StrEnum):
    PLAIN = "plain"
    VARIED = "varied"
    MIXED = "mixed"


@app.command()
def ruletaker(
    count: Count = 1000,
    seed: Seed = 0,
    output: Output = "-",
    level: Level = None,
    depth: Depth = None,
    distractors: Distractors = None,
    branching: Branching = None,
    entities: Entities = None,
    relations: Annotated[bool | None, typer.Option(help="By default, in half of the theories.")] = None,
    negation: Annotated[bool | None, typer.Option(help="By default, in half of a closed world's theories.")] = None,
    wording: Annotated[
        WordingStyle, typer.Option(help="RuleTaker's forms, more forms, or half of each.")
    ] = WordingStyle.MIXED,
    world: options.WorldOption = World.CLOSED,
    split: Split = None,
    chat: Chat = False,
    workers: Workers = None,
    ray: options.RayOption = False,
) -> None:
    """Problems like RuleTaker's, at any depth."""
    from sorites.problems.samplers.lanes import LaneSampler

    dials = _dials(level, depth=depth, distractors=distractors, branching=branching, entities=entities)
    varied = None if wording is WordingStyle.MIXED else wording is WordingStyle.VARIED
    sampler = LaneSampler(dials, world, relations, negation, varied)
    _write_balanced(sampler, seed, _parts(output, count, split), chat, workers, ray)


@app.command()
def classical(
    count: Count = 1000,
    seed: Seed = 0,
    output: Output = "-",
    level: Level = None,
    depth: Depth = None,
    distractors: Distractors = None,
    branching: Branching = None,
    entities: Entities = None,
    splits: Annotated[str | None, _dial("Case splits: suppositions in the solution. Default: 0-2.")] = None,
    split: Split = None,
    chat: Chat = False,
    workers: Workers = None,
    ray: options.RayOption = False,
) -> None:
    """Problems that need contraposition and reasoning by cases."""
    from sorites.problems.samplers.classical import ClassicalSampler

    dials = _dials(level, depth=depth, distractors=distractors, branching=branching, entities=entities, splits=splits)
    _write_balanced(ClassicalSampler(dials), seed, _parts(output, count, split), chat, workers, ray)


def _dials(level: str | None, **given: str | None) -> Dials:
    return dials_for(level, **{name: options.number_range(text, f"--{name}") for name, text in given.items() if text})


def _write_balanced(
    sampler: "QuestionSampler", seed: int, parts: list[_Part], chat: bool, workers: int | None, ray: bool
) -> None:
    from sorites.problems.dataset import Dataset
    from sorites.problems.samplers.stream import BalancedStream

    for name, path, size in parts:
        if (layout := _layout(path, ray)) is Layout.LIST:
            raise SoritesError(f"{path}: these problems are written as JSON Lines; end the name with .jsonl")
        _write(Dataset(BalancedStream(sampler, seed, name), size, layout, chat), path, workers, ray)


def simplelogic(
    context: typer.Context,
    count: Count = 1000,
    seed: Seed = 0,
    output: Annotated[
        str, typer.Option("--output", "-o", help="A .jsonl or .parquet file, .json for the authors' layout, or -.")
    ] = "-",
    depth: Annotated[
        str | None, typer.Option(help="A depth or a range. Default: what it reaches of 1-6, or for .json of 0-6.")
    ] = None,
    balance: Annotated[
        Balance | None,
        typer.Option(help="Equal shares of each depth and label (both) or, the default for .json, depth."),
    ] = None,
    mix: Annotated[list[str] | None, typer.Option(help="Another sampler, for an equal share; repeatable.")] = None,
    split: Split = None,
    released: options.ReleasedOption = False,
    fact_p: Annotated[float | None, typer.Option(help="For rp: draw a binomial number of facts.")] = None,
    rule_p: Annotated[float | None, typer.Option(help="For rp: draw a binomial number of rules.")] = None,
    predicates: Annotated[str, typer.Option(help="How many a problem has.")] = "5-30",
    max_sentences: options.MaxSentencesOption = None,
    vocab: options.VocabOption = None,
    chat: Chat = False,
    workers: Workers = None,
    ray: options.RayOption = False,
) -> None:
    layout, parts = _layout(output, ray), _parts(output, count, split)
    authors = layout is Layout.LIST  # The authors' layout comes with their paper's mix.
    if authors and chat:
        raise SoritesError(f"{output}: the authors' layout has no prompts; end the name with .jsonl or .parquet")
    default_depths = DEPTHS if authors else SIMPLELOGIC_DEPTHS
    settings = Settings(
        (str(context.info_name), *(mix or ())),
        options.number_range(depth, "--depth") if depth else default_depths,
        balance or (Balance.DEPTH if authors else Balance.BOTH),
        options.number_range(predicates, "--predicates"),
        max_sentences,
        released,
        fact_p,
        rule_p,
        vocabulary(vocab),
    )
    whole = _sampler(settings, depths_given=bool(depth), balance_given=bool(balance))
    from sorites.problems.dataset import Dataset
    from sorites.problems.simplelogic.stream import AuthorsDataset, SimpleLogicStream

    for name, path, size in parts:
        stream = SimpleLogicStream(whole.within(name), seed)
        _write((AuthorsDataset if authors else Dataset)(stream, size, layout, chat), path, workers, ray)


def _sampler(settings: Settings, depths_given: bool, balance_given: bool) -> "Sampler":
    """Returns a sampler for `settings`. If they are out of reach, it relaxes those that the user did not give."""
    # This is imported only now, so that a bad request is refused before Numba has loaded.
    from sorites.problems.simplelogic.sampler import Sampler

    try:
        sampler = Sampler(settings, strict=depths_given)
    except SoritesError as error:
        if balance_given or settings.balance is not Balance.BOTH:
            raise
        sampler = Sampler(replace(settings, balance=Balance.DEPTH), strict=depths_given)
        terminal.warn([f"the labels are not balanced, since {error}"])
    if missed := [str(one) for one in settings.depths if one not in sampler.depths]:
        terminal.warn([f"with these settings, depth {', '.join(missed)} is out of reach, and is left out"])
    return sampler


for _name, _summary in SAMPLERS.items():
    app.command(_name, help=_summary, rich_help_panel="SimpleLogic")(simplelogic)


def _parts(output: str, count: int, split: str | None) -> list[_Part]:
    if split is None:
        return [(None, output, count)]
    found = re.fullmatch(r"(\d{1,9})[,/:](\d{1,9})[,/:](\d{1,9})", split.replace(" ", ""))
    if not found or not any(shares := [int(share) for share in found.groups()]):
        raise SoritesError("--split takes the shares of train, dev and test, such as 80,10,10")
    if not (named := re.fullmatch(r"(?is)(.+)(\.(?:jsonl?|parquet)(?:\.gz)?)", output)):
        raise SoritesError("--split writes several files; give -o a name such as rp.jsonl")
    sizes = [count * share // sum(shares) for share in shares]
    sizes[shares.index(max(shares))] += count - sum(sizes)
    if any(share and not size for share, size in zip(shares, sizes, strict=True)):
        raise SoritesError(f"{count} problems are too few to split {split}")
    return [(name, f"{named[1]}-{name}{named[2]}", size) for name, size in zip(SPLITS, sizes, strict=True) if size]


def _layout(output: str, ray: bool) -> Layout:
    return Layout.PARQUET if ray and options.shard_folder(output) else Layout.of(output)


def _write(dataset: "Dataset", path: str, workers: int | None, ray: bool) -> None:
    numbers = dataset.block_numbers
    if ray:
        with needing("ray", "--ray"):
            from sorites.integrations.ray import write_shards
        write_shards(path, numbers, dataset.packed)
    else:
        blocks = dataset.blocks(workers or max(1, min(cores(), len(numbers) // _WORTH_A_WORKER)))
        dataset.layout.write(path, blocks if path == "-" else terminal.tracked(blocks, f"Writing {path}", len(numbers)))
    write_meta(path, dataset.count, dataset.stream.generator)
