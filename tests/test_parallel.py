"""The workers of `decide` and `eval` end with the process that started them."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

# The command's own pool is used. Each worker says that it has started, and then never finishes its work.
STALLED = """
import os, threading
from sorites import parallel
from sorites.app.cli import main

def stall(item):
    os.write(2, b"working\\n")
    threading.Event().wait()

parallel._call, parallel.cores = stall, lambda: 2
main()
"""
PROBLEM = '{"rules": [[["calm"], "wise"]], "facts": ["calm"], "query": "wise", "label": 1, "depth": 1}\n'
PATIENCE = 60  # seconds, which pass only if the test fails


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
@pytest.mark.parametrize("arguments", [["decide", "r.txt", "--facts", "t.csv"], ["eval", "p.jsonl"]], ids=" ".join)
def test_a_killed_command_leaves_no_workers(tmp_path, arguments):
    (tmp_path / "r.txt").write_text("An applicant is eligible if their income is less than 500.")
    (tmp_path / "t.csv").write_text("Applicant,Income\n" + "".join(f"A{row},100\n" for row in range(80_000)))
    (tmp_path / "p.jsonl").write_text(PROBLEM * 1000)
    with subprocess.Popen(
        [sys.executable, "-c", STALLED, *arguments],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as command:
        try:
            assert [command.stderr.readline() for _ in range(2)] == [b"working\n"] * 2
            command.kill()
            # Each worker holds the pipe open, so it ends only when all of them have.
            assert select.select([command.stderr], [], [], PATIENCE)[0]
            assert command.stderr.read() == b""
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)
