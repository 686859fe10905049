"""The problems of an audit. They depend on its settings and seed, and not on the reasoner."""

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


def build_suite(settings: Settings, count: int, seed: int) -> Suite:
    if count < 2 or count % 2:
        raise SoritesError("the count for each sampler and depth must be even, since half are true")
    settings = replace(settings, samplers=tuple(dict.fromkeys(settings.samplers)), balance=Balance.BOTH)
    cases: list[Case] = []
    unrestricted: list[Puzzle] = []
    for name in settings.samplers:
        alone = replace(settings, samplers=(name,))
        cases += _cases(Sampler(alone, strict=False), count, seed)
        if settings.max_sentences:
            whole = Sampler(replace(alone, max_sentences=None), strict=False).within("test")
            unrestricted += [one.puzzle for one in whole.examples(f"coverage {seed}", 2 * len(whole.depths))]
    return Suite(settings, count, seed, cases, unrestricted)


def _cases(sampler: Sampler, count: int, seed: int) -> Iterator[Case]:
    size, settings = count * len(sampler.depths), sampler.settings
    shortcut = Shortcut(sampler.within("train").examples(f"shortcut {seed}", _SHORTCUT_SHARE * size))
    rng = Random(f"edits {settings.samplers} {seed}")
    for place, example in enumerate(sampler.within("test").examples(f"audit {seed}", size)):
        puzzle, edits = example.puzzle, {}
        if place < size / _EDITED_ONE_IN:  # the first rounds, each of which has every depth and label
            edits["renamed"] = variants.renamed(rng, puzzle, settings.words)
            edits["reordered"] = variants.reordered(rng, puzzle)
            if flipped := variants.flipped(rng, puzzle, sampler.depths[-1]):
                edits["flipped"] = flipped
        yield Case(example, shortcut.guess(puzzle) == example.label, edits)
