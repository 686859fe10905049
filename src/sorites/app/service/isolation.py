"""Runs each job in a process of its own, so that a heavy one can be slowed and stopped, and leaves nothing behind."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from multiprocessing.connection import Connection
from threading import Event, Lock, Semaphore
from typing import Any, TypeVar, cast

from sorites.errors import LimitError, SoritesError

T = TypeVar("T")

MOST_JOBS = 16  # at once; the rest wait their turn
MOST_HEAVY_JOBS = 4
HEAVY = 2  # seconds of processor time
MAX_MEMORY = 2 << 30  # bytes, on Linux

_GROWN_HEAVY = "heavy"
_GLANCE = 0.1  # seconds between looks at whether a job is still wanted


class TooHeavyError(LimitError):
    """A job ran out of time or memory."""


class BusyError(SoritesError):
    """The server cannot run a job now, but may be able to later."""


class Isolation:
    """Runs jobs for any thread. Where the system can fork, a job starts from a process that is already warm."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._jobs, self._heavy_jobs = seconds, Semaphore(MOST_JOBS), Semaphore(MOST_HEAVY_JOBS)
        self.stopping = Event()
        self._lock = Lock()  # Starting a process polls all the others, which races with joining them.
        forks = "forkserver" in multiprocessing.get_all_start_methods()
        self._context = cast(Any, multiprocessing.get_context("forkserver" if forks else "spawn"))
        if forks:
            self._context.set_forkserver_preload(["sorites.app.cli", "sorites.app.service.warm"])
            # An empty job starts the fork server now, so that no request waits for it.
            first = self._context.Process(target=int)
            first.start()
            first.join()

    def run(self, job: Callable[..., T], *arguments: Any, abandoned: Event | None = None, patience: int = 1) -> T:
        """Returns the result of `job` from a new process. Raises the job's own error, TooHeavyError or BusyError.

        The job may take `patience` times as long as usual.
        """
        seconds = self._seconds * patience
        with self._jobs:
            receiver, sender = self._context.Pipe(duplex=False)
            process = self._context.Process(target=_work, args=(job, arguments, sender, seconds), daemon=True)
            with receiver:
                with self._lock, sender:
                    process.start()
                try:
                    outcome: T | SoritesError = self._outcome(receiver, abandoned or Event(), seconds)
                finally:
                    with self._lock:
                        if process.is_alive():
                            process.kill()
                        process.join()
                        process.close()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _outcome(self, receiver: Connection, abandoned: Event, seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        with ExitStack() as held:
            while time.monotonic() < deadline:
                if self.stopping.is_set() or abandoned.is_set():
                    return BusyError("the server is stopping, or the client has gone")
                if not receiver.poll(_GLANCE):
                    continue
                try:
                    message = receiver.recv()
                except (EOFError, OSError):
                    return _out_of_memory()
                if message != _GROWN_HEAVY:
                    return message[0]
                if not self._heavy_jobs.acquire(blocking=False):
                    return BusyError("this request is a heavy one, and so are several others; try it again later")
                held.callback(self._heavy_jobs.release)
        return TooHeavyError(f"it takes longer than the limit of {seconds:g} s; the command has no such limit")


def _out_of_memory() -> TooHeavyError:
    return TooHeavyError("its process was stopped, most likely for want of memory; the command has no such limit")


def _work(job: Callable[..., Any], arguments: tuple[Any, ...], sender: Connection, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server handles Ctrl-C.
    if sys.platform != "win32":
        _restrain(sender, seconds)
    outcome: Any = _out_of_memory()
    try:
        outcome = job(*arguments)
    except SoritesError as error:
        outcome = error
    except MemoryError:
        pass
    except Exception as error:  # This is a bug, which the server must not take for a lack of memory.
        outcome = RuntimeError(f"{job.__name__} failed: {error!r}")
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_IGN)
    sender.send((outcome,))


def _restrain(sender: Connection, seconds: float) -> None:
    import resource

    def give_way(*_: object) -> None:
        os.nice(10)
        sender.send(_GROWN_HEAVY)

    signal.signal(signal.SIGPROF, give_way)
    signal.setitimer(signal.ITIMER_PROF, HEAVY)
    signal.alarm(int(seconds) + 5)  # The alarm ends the job even if the server is killed first.
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if sys.platform == "linux" and not 0 <= soft <= MAX_MEMORY:
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, hard))
