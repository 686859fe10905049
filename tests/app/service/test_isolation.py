import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sorites.app.service import isolation
from sorites.app.service.isolation import BusyError, Isolation, TooHeavyError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the limits on memory and priority are Linux's")


def test_a_job_that_wants_too_much_memory_is_stopped():
    with pytest.raises(TooHeavyError, match="memory"):
        Isolation(30).run(bytearray, isolation.MAX_MEMORY)


def test_a_killed_job_spoils_no_other():
    jobs = Isolation(30)
    with pytest.raises(TooHeavyError):
        jobs.run(signal.raise_signal, signal.SIGKILL)
    assert jobs.run(os.getpid) != os.getpid()


def test_a_heavy_job_is_turned_away_when_there_are_too_many(monkeypatch):
    monkeypatch.setattr(isolation, "MOST_HEAVY_JOBS", 0)
    jobs = Isolation(60)
    with ThreadPoolExecutor() as pool:
        heavy = pool.submit(jobs.run, exec, "while True: pass")
        assert jobs.run(abs, -1) == 1
        assert isinstance(heavy.exception(), BusyError)
