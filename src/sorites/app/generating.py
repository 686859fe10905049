"""`sorites generate`."""

import json
import os
import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import islice
from typing import Annotated, Any

import typer

from sorites.app import options, terminal
from sorites.errors import SoritesError
from sorites.files import write_lines
from sorites.logic import World
from sorites.problems.layouts import Layout
from sorites.problems.simplelogic.settings import DEPTHS, SAMPLERS, SPLITS, Balance, Settings
from sorites.problems.simplelogic.words import vocabulary

app = typer.Typer(help="Write fresh problems, with gold proofs.", no_args_is_help=True)

Count = Annotated[int, typer.Option("--count", "-n", min=1, help="How many problems.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same file.")]
_BLOCK = 200  # RuleTaker problems packed at once
_WORTH_A_WORKER = 20_000  # problems


class Wording(StrEnum):
    PLAIN = "plain"
    VARIED = "varied"
    MIXED = "mixed"


@app.command()
def ruletaker(
    count: Count = 1000,
    seed: Seed = 0,
    output: Annotated[str, typer.Option("--output", "-o", help="A .jsonl, .jsonl.gz or .parquet file, or -.")] = "-",
    depth: Annotated[str, typer.Option(help="The depth of the proofs, or a range of depths.")] = "0-5",
    relations: Annotated[bool | None, typer.Option(help="By default, in half of the theories.")] = None,
    negation: Annotated[bool | None, typer.Option(help="By default, in half of the theories.")] = None,
    wording: Annotated[Wording, typer.Option(help="RuleTaker's forms, more forms, or half of each.")] = Wording.MIXED,
    world: options.WorldOption = World.CLOSED,
) -> None:
    """Problems like RuleTaker's, at any depth."""
    from sorites.problems.own_format import as_record
    from sorites.problems.samplers.ruletaker import VERSION, RuleTakerSampler

    if (layout := Layout.of(output)) is Layout.LIST:
        raise SoritesError(f"{output}: these problems are written as JSON Lines; end the name with .jsonl")
    varied = None if wording is Wording.MIXED else wording is Wording.VARIED
    sampler = RuleTakerSampler(options.number_range(depth, "--depth"), relations, negation, varied, world)
    settings = {"seed": seed, "depth": depth, "relations": relations, "negation": negation, "wording": wording}
    problems = islice(sampler.problems(seed), count)
    records = (as_record(problem, {"name": "ruletaker", "version": VERSION, **settings}) for problem in problems)
    total = -(-count // _BLOCK)
    _write(layout, output, (layout.pack(list(islice(records, _BLOCK))) for _ in range(total)), total)


def simplelogic(
    context: typer.Context,
    count: Count = 1000,
    seed: Seed = 0,
    output: Annotated[
        str, typer.Option("--output", "-o", help="A .jsonl or .parquet file, .json for the authors' layout, or -.")
    ] = "-",
    depth: Annotated[str | None, typer.Option(help="A depth or a range. Default: all that it reaches of 0-6.")] = None,
    balance: Annotated[Balance, typer.Option(help="Equal shares of each depth, or of each depth and label.")] = (
        Balance.DEPTH
    ),
    mix: Annotated[list[str] | None, typer.Option(help="Another sampler, for an equal share; repeatable.")] = None,
    split: Annotated[str | None, typer.Option(help="Shares of train, dev and test files, such as 80,10,10.")] = None,
    released: options.ReleasedOption = False,
    fact_p: Annotated[float | None, typer.Option(help="For rp: draw a binomial number of facts.")] = None,
    rule_p: Annotated[float | None, typer.Option(help="For rp: draw a binomial number of rules.")] = None,
    predicates: Annotated[str, typer.Option(help="How many a problem has.")] = "5-30",
    max_sentences: options.MaxSentencesOption = None,
    vocab: options.VocabOption = None,
    workers: Annotated[int | None, typer.Option(min=1, max=256, help="Processes. The file is the same.")] = None,
) -> None:
    layout, parts = Layout.of(output), _parts(output, count, split)
    settings = Settings(
        (str(context.info_name), *(mix or ())),
        options.number_range(depth, "--depth") if depth else DEPTHS,
        balance,
        options.number_range(predicates, "--predicates"),
        max_sentences,
        released,
        fact_p,
        rule_p,
        vocabulary(vocab),
    )
    # Imported only now, so that a bad request is refused before Numba has loaded.
    from sorites.problems.simplelogic.dataset import Dataset
    from sorites.problems.simplelogic.sampler import Sampler

    whole = Sampler(settings, strict=bool(depth))
    if missed := [str(one) for one in settings.depths if one not in whole.depths]:
        terminal.warn([f"with these settings, depth {', '.join(missed)} is out of reach, and is left out"])
    for name, path, size in parts:
        dataset = Dataset(whole.within(name), seed, size, layout)
        processes = workers or max(1, min(_cores(), size // _WORTH_A_WORKER))
        _write(layout, path, dataset.blocks(processes), -(-size // whole.block_size))
        if layout is Layout.LIST:  # the authors' layout has no place for this
            write_lines(f"{path}.meta", [json.dumps({"version": 1, "count": size, "generator": dataset.generator})])


for _name, _summary in SAMPLERS.items():
    app.command(_name, help=_summary, rich_help_panel="SimpleLogic")(simplelogic)


def _parts(output: str, count: int, split: str | None) -> list[tuple[str | None, str, int]]:
    """The split, path and size of each file."""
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _write(layout: Layout, path: str, blocks: Iterable[Any], total: int) -> None:
    layout.write(path, blocks if path == "-" else terminal.tracked(blocks, f"Writing {path}", total))
