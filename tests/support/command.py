"""Runs the `sorites` command as a user does."""

import os
import subprocess
import sys

from typer.testing import CliRunner

from sorites.app.cli import application


def sorites(*arguments, stdin="", cwd=None, encoding="utf-8"):
    command = [sys.executable, "-m", "sorites", *map(str, arguments)]
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, env=environment, check=False
    )


def invoke(*arguments):
    """In this process, which saves loading PyTorch or Numba each time. Bad input raises SoritesError."""
    result = CliRunner().invoke(application(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result
