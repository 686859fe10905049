"""Draws the problems of an audit. They depend on its settings and seed, and not on the reasoner."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from sorites.errors import SoritesError
from sorites.problems.simplelogic.puzzle import Example, Puzzle
from sorites.problems.simplelogic.sampler import Sampler
from sorites.problems.simplelogic.settings import Balance, Settings
from sorites.scoring.audit import variants
from sorites.scoring.audit.shortcut import Shortcut
from sorites.scoring.audit.trials import Track, untracked

_EDITED_ONE_IN = 4
_SHORTCUT_SHARE = 25  # it learns from this many times as many problems as it is tested on


class Case(NamedTuple):
    example: Example
    shortcut_is_right: bool
    edits: dict[str, Puzzle]  # of "flipped", "renamed" and "reordered"; only some cases have any


@dataclass(frozen=True)
class Suite:
    settings: Settings
    count: int  # for each sampler and depth, half of them true
    seed: int
    cases: list[Case]
    unrestricted: list[Puzzle]  # of any size, to measure coverage where `cases` are limited in size
    left_out: list[str]  # samplers that reach none of the depths


def build_suite(settings: Settings, count: int, seed: int, track: Track = untracked) -> Suite:
    if count < 2 or count % 2:
        raise SoritesError("the count for each sampler and depth must be even, since half are true")
    settings = replace(settings, samplers=tuple(dict.fromkeys(settings.samplers)), balance=Balance.BOTH)
    cases: list[Case] = []
    unrestricted: list[Puzzle] = []
    left_out = []
    for name in track(settings.samplers, "Sampling", len(settings.samplers)):
        alone = replace(settings, samplers=(name,))
        try:
            sampler = Sampler(alone, strict=False)
        except SoritesError:
            left_out.append(name)
            if len(left_out) == len(settings.samplers):
                raise
            continue
        cases += _cases(sampler, count, seed)
        if settings.max_sentences:
            whole = Sampler(replace(alone, max_sentences=None), strict=False).within("test")
            unrestricted += [one.puzzle for one in whole.examples(f"coverage {seed}", 2 * len(whole.depths))]
    return Suite(settings, count, seed, cases, unrestricted, left_out)


def _cases(sampler: Sampler, count: int, seed: int) -> Iterator[Case]:
    size, settings = count * len(sampler.depths), sampler.settings
    shortcut = Shortcut(sampler.within("train").examples(f"shortcut {seed}", _SHORTCUT_SHARE * size))
    rng = Random(f"edits {settings.samplers} {seed}")
    for place, example in enumerate(sampler.within("test").examples(f"audit {seed}", size)):
        puzzle, edits = example.puzzle, {}
        if place < size / _EDITED_ONE_IN:  # These are the first rounds, each of which has every depth and label.
            edits["renamed"] = variants.renamed(rng, puzzle, settings.words)
            edits["reordered"] = variants.reordered(rng, puzzle)
            if flipped := variants.flipped(rng, puzzle, sampler.depths[-1]):
                edits["flipped"] = flipped
        yield Case(example, shortcut.guess(puzzle) == example.label, edits)
