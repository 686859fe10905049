"""Runs the `sorites` command as a user does."""

import os
import subprocess
import sys


def sorites(*arguments, stdin="", cwd=None, encoding="utf-8"):
    command = [sys.executable, "-m", "sorites", *map(str, arguments)]
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, env=environment, check=False
    )
