"""Spreads work over a pool of threads or processes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def lazy_map(pool: "Executor", work: Callable[[Item], Result], items: Iterable[Item], ahead: int) -> Iterator[Result]:
    """In order. The pool's own `map` queues every item at once, and so may come to hold every result."""
    queued: deque[Future[Result]] = deque()
    for item in items:
        queued.append(pool.submit(work, item))
        if len(queued) > ahead:
            yield queued.popleft().result()
    for future in queued:
        yield future.result()
