"""Makes the batch of each step, as a function of the step's number."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random
from typing import Any

import torch
from torch.utils.data import DataLoader, Dataset

from sorites.neural.training.task import Source

_POOL = 16  # batches drawn together, so that examples of like length can share one
_SLACK = 40  # tokens
_TIMEOUT = 600  # seconds to wait for a worker


class _Pools(Dataset[list[list[Any]]]):
    def __init__(self, source: Source, seed: int, size: int) -> None:
        self._source, self._seed, self._size = source, seed, size

    def __getitem__(self, block: int) -> list[list[Any]]:
        rng, drawn = Random(f"pool {self._seed} {block}"), self._source.examples(self._seed, block, _POOL * self._size)
        # The sort by length is only rough, or a batch would hold one stage of its proofs, or one kind of sentence.
        examples = sorted(drawn, key=lambda example: len(example) + rng.uniform(0, _SLACK))
        pool = [examples[start : start + self._size] for start in range(0, len(examples), self._size)]
        rng.shuffle(pool)
        return pool


def _unchanged(pool: Any) -> Any:
    return pool


def batches(
    source: Source, seed: int, size: int, steps: range, rank: int, processes: int, workers: int
) -> Iterator[list[Any]]:
    """Returns the batches of process `rank` for `steps`. The number of workers makes no difference to them."""
    pools = range(steps.start // _POOL, -(-steps.stop // _POOL))
    loader = DataLoader(
        _Pools(source, seed, size),
        batch_size=None,
        sampler=range(pools.start * processes + rank, pools.stop * processes, processes),
        collate_fn=_unchanged,
        num_workers=workers,
        timeout=_TIMEOUT if workers else 0,
        generator=torch.Generator(),  # Otherwise the loader would draw on the stream that dropout uses.
    )
    skipped = steps.start % _POOL
    return islice(chain.from_iterable(loader), skipped, skipped + len(steps))
