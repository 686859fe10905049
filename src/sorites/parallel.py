"""Spreads work over a pool of threads or processes."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from sorites.errors import LimitError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_FORKS = 4  # each comes to hold its own copy of what it touches
_inherited: list[Callable[[int], Any]] = []


def cores() -> int:
    """Returns the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def lazy_map(pool: "Executor", work: Callable[[Item], Result], items: Iterable[Item], ahead: int) -> Iterator[Result]:
    """Yields `work(item)` for each item, in order, submitting at most `ahead` items beyond the one awaited.

    The pool's own `map` queues every item at once, and so may come to hold every result.
    """
    queued: deque[Future[Result]] = deque()
    for item in items:
        queued.append(pool.submit(work, item))
        if len(queued) > ahead:
            yield queued.popleft().result()
    for future in queued:
        yield future.result()


def forked_map(work: Callable[[int], Result], items: Sequence[int], workers: int) -> Iterator[Result]:
    """Yields `work(item)` for each item, in order, from up to `workers` forked processes.

    They inherit the data that `work` uses, which would take long to send.
    """
    workers = min(workers, _MOST_FORKS, cores(), len(items))
    if workers < 2 or sys.platform != "linux":  # Forking is safe only there.
        yield from map(work, items)
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    gc.freeze()  # Otherwise the collector would touch, and so copy, every object.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_fork, (work,))
    try:
        yield from lazy_map(pool, _call, items, workers)
    except BrokenProcessPool:
        raise LimitError("a worker was stopped, perhaps for lack of memory; try --workers 1") from None
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()


def follow_parent() -> None:
    """Makes this worker ignore Ctrl-C, which its parent handles, and exit when the parent ends in any way."""
    from multiprocessing import parent_process
    from threading import Thread

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()


def _start_fork(work: Callable[[int], Any]) -> None:
    _inherited.append(work)
    follow_parent()


def _call(item: int) -> Any:
    return _inherited[0](item)
