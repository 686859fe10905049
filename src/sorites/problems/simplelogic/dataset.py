"""A sampler's examples as the packed blocks of a file, made by any number of processes."""

import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from sorites.errors import SoritesError
from sorites.problems.layouts import Layout
from sorites.problems.own_format import as_record
from sorites.problems.simplelogic.sampler import Sampler, describe


@dataclass(frozen=True)
class Dataset:
    sampler: Sampler
    seed: int
    count: int
    layout: Layout

    @property
    def generator(self) -> dict[str, Any]:
        return describe(self.sampler.settings, self.seed) | {"split": self.sampler.split}

    def blocks(self, workers: int) -> Iterator[Any]:
        """In order. Only a few are held at once, however many there are."""
        wanted = self.sampler.blocks(self.count)
        if workers == 1:
            yield from (self._packed(*block) for block in wanted)
            return
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)
        pending: deque[Future[Any]] = deque()
        try:
            for block in wanted:
                pending.append(pool.submit(self._packed, *block))
                if len(pending) > 2 * workers:
                    yield pending.popleft().result()
            yield from (future.result() for future in pending)
        except BrokenProcessPool as error:
            raise SoritesError("a worker was killed, perhaps for want of memory; try fewer --workers") from error
        finally:
            pool.shutdown(cancel_futures=True)

    def _packed(self, block: int, size: int) -> Any:
        examples = self.sampler.block(self.seed, block, size)
        if self.layout is Layout.LIST:
            return self.layout.pack([example.as_authors() for example in examples])
        generator, limit = self.generator, self.sampler.settings.chain_limit
        stream = f"{self.seed}-{self.sampler.split}" if self.sampler.split else self.seed
        numbered = enumerate(examples, block * self.sampler.block_size + 1)
        problems = (example.problem(f"{example.sampler}-{stream}-{number}", limit) for number, example in numbered)
        return self.layout.pack([as_record(problem, generator) for problem in problems])


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
