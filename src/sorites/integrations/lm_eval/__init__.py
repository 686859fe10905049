"""Provides the task `sorites` for lm-evaluation-harness, which finds it with `--include_path` set to `TASKS`."""

from pathlib import Path

__all__ = ["TASKS"]

TASKS = str(Path(__file__).parent)
