"""Turns a stream of generated problems into rows, or into the packed blocks of a file, in any number of processes."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any, Protocol

from sorites.errors import SoritesError
from sorites.parallel import follow_parent, lazy_map
from sorites.problems.exercise.rows import Worked, as_chat_row, as_row
from sorites.problems.layouts import Layout, Records


class Stream(Protocol):
    """A stream is endless.

    A block depends only on the settings, the seed and its number, so any process can make it.
    """

    @property
    def block_size(self) -> int: ...
    @property
    def generator(self) -> dict[str, Any]:
        """The settings and the seed that decide which problems are drawn."""

    def block(self, number: int, size: int) -> list[Worked]:
        """Returns the first `size` problems of block `number`."""


@dataclass(frozen=True)
class Dataset:
    stream: Stream
    count: int
    layout: Layout = Layout.LINES
    chat: bool = False

    @property
    def block_numbers(self) -> range:
        return range(-(-self.count // self.stream.block_size))

    def size_of(self, block: int) -> int:
        return min(self.stream.block_size, self.count - block * self.stream.block_size)

    def rows(self, block: int) -> list[dict[str, Any]]:
        generator = self.stream.generator
        rows = [as_row(worked, generator) for worked in self.stream.block(block, self.size_of(block))]
        numbered = enumerate(rows, block * self.stream.block_size)
        return [as_chat_row(row, index) for index, row in numbered] if self.chat else rows

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (row for block in self.block_numbers for row in self.rows(block))

    def packed(self, block: int) -> Any:
        return self.layout.pack(self.rows(block), self._table)

    def _table(self, rows: Records) -> Any:
        from sorites.problems.exercise.columns import problem_table

        return problem_table(rows, self.chat)

    def blocks(self, workers: int) -> Iterator[Any]:
        """Yields the packed blocks in order, holding only a few in memory at once."""
        if workers == 1:
            yield from map(self.packed, self.block_numbers)
            return
        pool = ProcessPoolExecutor(workers, get_context("spawn"), follow_parent)
        try:
            yield from lazy_map(pool, self.packed, self.block_numbers, 2 * workers)
        except BrokenProcessPool as error:
            raise SoritesError("a worker was killed, perhaps for want of memory; try fewer --workers") from error
        finally:
            pool.shutdown(cancel_futures=True)
