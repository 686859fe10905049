"""Makes an endless, seeded stream of SimpleLogic examples, in blocks that can be made in any order."""

from collections.abc import Iterator, Sequence
from copy import copy
from hashlib import blake2b
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from sorites.errors import SoritesError
from sorites.problems.simplelogic.draft import DRAFT, NONE
from sorites.problems.simplelogic.filling import Recipe, fill
from sorites.problems.simplelogic.puzzle import Example, Puzzle
from sorites.problems.simplelogic.settings import MAX_PREDICATES, SAMPLERS, SPLITS, Balance, Settings

VERSION = 1  # raised whenever a seed comes to give other problems
_ROUNDS = 128  # in a block; a round has one example of each cell of each sampler
_DRAWS = 500_000  # between returns to Python, which is when Ctrl-C is heard
_TRIAL_DRAWS, _TRIAL_FINDS = 3_000_000, 2  # a cell that is any rarer is out of reach
_PATIENCE = 200  # times `_DRAWS` without a find

Cell = Sequence[tuple[int, bool]]  # the depths and labels that share one quota


def _key(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def describe(settings: Settings, seed: int) -> dict[str, Any]:
    """Returns, as JSON fields, everything that decides which problems are drawn."""
    return {
        "name": "+".join(settings.samplers),
        "version": VERSION,
        "seed": seed,
        "depths": list(settings.depths),
        "balance": settings.balance.value,
        "predicates": [settings.predicates[0], settings.predicates[-1]],
        "max_sentences": settings.max_sentences,
        "released": settings.released,
        "fact_p": settings.fact_p,
        "rule_p": settings.rule_p,
        "vocabulary": f"{_key(' '.join(settings.words)):016x}",
    }


class Sampler:
    """Draws examples for some settings.

    If a depth is out of reach, a `strict` sampler raises SoritesError, and any other leaves it out of `depths`.
    """

    def __init__(self, settings: Settings, strict: bool = True) -> None:
        self.settings = settings
        self.split: str | None = None
        self._words = np.array(settings.words, object)
        self._word_keys = np.array([_key(word) for word in settings.words], np.uint64)
        self.depths = list(settings.depths)
        for name in dict.fromkeys(settings.samplers):
            missed = self._out_of_reach(name)
            if missed and (strict or missed == self.depths):
                labels = " with both labels" if settings.balance is Balance.BOTH else ""
                raise SoritesError(
                    f"with these settings, {name} does not reach depth {', '.join(map(str, missed))}{labels}:"
                    " such problems are impossible, or too rare to find"
                )
            self.depths = [depth for depth in self.depths if depth not in missed]
        self._round_size = len(self._cells()) * len(settings.samplers)
        self.block_size = _ROUNDS * self._round_size

    def within(self, split: str | None) -> "Sampler":
        """Returns a sampler for `split` alone. Two splits never share a problem, whatever their samplers and seeds."""
        narrowed = copy(self)
        narrowed.split = split
        return narrowed

    def examples(self, seed: int | str, count: int) -> Iterator[Example]:
        """Yields the first `count` examples of `seed`. A greater count only adds examples to the end."""
        for block, start in enumerate(range(0, count, self.block_size)):
            yield from self.block(seed, block, min(self.block_size, count - start))

    def block(self, seed: int | str, block: int, size: int) -> list[Example]:
        """Returns the first `size` examples of a block."""
        stream, rounds = f"{self.split} {seed} {block}", -(-size // self._round_size)
        columns: list[list[Example]] = []
        for place, name in enumerate(self.settings.samplers):
            kept, counts = self._filled(name, f"{place} {stream}", self._cells(), rounds, None)
            if counts.min() < rounds:
                raise SoritesError(f"with these settings, {name} finds too few problems; ask for shallower ones")
            columns += [self._unpacked(name, drafts) for drafts in kept]
        rng = Random(f"rounds {stream}")
        return [one for examples in zip(*columns, strict=True) for one in rng.sample(examples, len(examples))][:size]

    def _cells(self) -> list[Cell]:
        if self.settings.balance is Balance.BOTH:
            return [[(depth, label)] for depth in self.depths for label in (False, True)]
        by_depth: list[Cell] = [[(depth, False), (depth, True)] for depth in self.depths]
        return by_depth if self.settings.balance is Balance.DEPTH else [[one for cell in by_depth for one in cell]]

    def _out_of_reach(self, name: str) -> list[int]:
        cells = self._cells()
        _, counts = self._filled(name, "trial", cells, _TRIAL_FINDS, _TRIAL_DRAWS)
        return sorted(
            {depth for cell, found in zip(cells, counts, strict=True) if found < _TRIAL_FINDS for depth, _ in cell}
        )

    def _filled(self, name: str, stream: str, cells: Sequence[Cell], quota: int, draws: int | None) -> tuple[Any, Any]:
        """Tries to draw `quota` drafts for each cell. Returns the drafts, and how many were found for each cell."""
        cell_of = np.full((MAX_PREDICATES + 1, 2), NONE)
        for index, cell in enumerate(cells):
            for depth, label in cell:
                cell_of[depth, int(label)] = index
        scratch, kept, counts = np.zeros(1, DRAFT), np.zeros((len(cells), quota), DRAFT), np.zeros(len(cells), np.int64)
        recipe = self._recipe(name)
        # The settings are part of the seed, or two files with one seed would share their problems.
        scratch["random"] = _key(f"{describe(self.settings, 0)} {stream}")
        drawn = barren = 0
        while counts.min() < quota and drawn != draws and barren < _PATIENCE:
            before = counts.sum()
            fill(scratch, recipe, cell_of, kept, counts, self._word_keys, _DRAWS)
            drawn += _DRAWS
            barren = 0 if counts.sum() > before else barren + 1
        return kept, counts

    def _recipe(self, name: str) -> Recipe:
        settings = self.settings
        return Recipe(
            list(SAMPLERS).index(name),
            bool(settings.released),
            float(NONE if settings.fact_p is None else settings.fact_p),
            float(NONE if settings.rule_p is None else settings.rule_p),
            settings.predicates[0],
            settings.predicates[-1],
            NONE if settings.max_sentences is None else settings.max_sentences,
            settings.chain_limit,
            NONE if self.split is None else SPLITS.index(self.split),
        )

    def _unpacked(self, name: str, drafts: Any) -> list[Example]:
        """Returns `drafts` as examples. This is most of their cost, so NumPy looks up all the words at once."""
        words = self._words[drafts["words"]]
        owners, rules = np.nonzero(np.arange(drafts["heads"].shape[1]) < drafts["rules"][:, None])
        conditions, bodies = drafts["conditions"][owners, rules], np.empty(len(rules), object)
        lengths = (conditions != NONE).sum(axis=1)
        for length in (1, 2, 3):
            (rows,) = np.nonzero(lengths == length)
            columns = words[owners[rows], conditions[rows, :length].T].tolist()
            bodies[rows] = np.fromiter(zip(*columns, strict=True), object, len(rows))
        clauses = zip(bodies.tolist(), words[owners, drafts["heads"][owners, rules]].tolist(), strict=True)
        fields = ("predicates", "rules", "fact_order", "query", "true", "depth", "chain")
        examples = []
        for named, predicates, count, order, query, true, depth, chain in zip(
            words.tolist(), *(drafts[field].tolist() for field in fields), strict=True
        ):
            facts = [named[fact] for fact in order if fact != NONE]
            puzzle = Puzzle(facts, list(islice(clauses, count)), named[query])
            label = bool(true >> query & 1)
            cited = () if label else [len(facts) + 1 + rule for rule in chain[:depth]]
            # The predicates are sorted, since their order would give away their layers and labels.
            examples.append(Example(name, sorted(named[:predicates]), puzzle, label, depth, cited))
        return examples
