"""Runs Python as a whole process, and measures its time and peak memory."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

DATA = Path(os.environ.get("SORITES_DATA", Path(__file__).parents[2] / "shared/data"))

# A child starts with its parent's peak memory, so the measuring is left to a small parent.
_METER = """import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - started, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def python(*arguments: object, given: str = "") -> Run:
    command = [sys.executable, "-S", "-c", _METER, sys.executable, *map(str, arguments)]
    result = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        raise SystemExit(f"{command[5:]} failed:\n{result.stderr}")
    seconds, peak = map(float, result.stderr.split()[-2:])
    return Run(seconds, peak / (1 << (20 if sys.platform == "darwin" else 10)), result.stdout)


def agree(work: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"{work}: the results differ")


def row(work: str, ours: Run, peer: str = "", theirs: Run | None = None) -> str:
    own, other = (f"{run.seconds:7.2f} s{run.megabytes:6.0f} MB" if run else "" for run in (ours, theirs))
    ratio = f"{theirs.seconds / ours.seconds:8.2f} times as fast" if theirs else ""
    return f"{work:10}{own}   {peer:7}{other}{ratio}"
