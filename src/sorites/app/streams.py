"""Sets up the command's standard streams, and tells where its output goes."""

import io
import os
import stat
import sys
from typing import Any

from sorites.errors import FileError


class _RedirectedOutput(io.FileIO):
    """Standard output as a file or a pipe. A write that fails raises FileError, and later writes are dropped."""

    _has_failed = False

    def write(self, data: Any, /) -> int:
        if self._has_failed:  # Python flushes again as it exits, and would report the failure a second time.
            return memoryview(data).nbytes
        try:
            return super().write(data)
        except OSError as error:
            self._has_failed = True
            if isinstance(error, BrokenPipeError):  # A reader such as `head` has seen enough, which needs no message.
                raise
            raise FileError(f"standard output: {error.strerror or error}") from error


def prepare_streams() -> None:
    """Makes redirected output UTF-8, which on Windows it is not, and lets no character fail to be written."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A terminal that cannot draw the tree still gets the proof.
    original = sys.__stdout__
    if sys.stdout is not original or (original is not None and original.isatty()):
        return
    if original is None:  # It was closed before the command started. Every write to this descriptor fails likewise.
        descriptor, is_unbuffered = os.open(os.devnull, os.O_RDONLY), False
    else:
        descriptor, is_unbuffered = original.fileno(), original.write_through
    buffer = io.BufferedWriter(_RedirectedOutput(descriptor, "w", closefd=False))
    sys.stdout = io.TextIOWrapper(buffer, encoding="utf-8", errors="replace", line_buffering=is_unbuffered)


def output_is_a_file() -> bool:
    """Returns whether standard output is an ordinary file. What goes into a pipe may still end on a terminal."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except (OSError, ValueError):
        return False
