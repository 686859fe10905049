"""Runs training, and shows its progress."""

import math
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import typer
from rich.console import Console
from rich.progress import Progress

from sorites.neural.training.loop import Run
from sorites.neural.training.task import Schedule, Task
from sorites.printable import printable_line

_LOG_SECONDS = 30  # between lines, where there is no terminal for a bar


def overridden(schedule: Schedule, **given: Any) -> Schedule:
    return replace(schedule, **{name: value for name, value in given.items() if value is not None})


def _listed(figures: Mapping[str, float]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {value:.1%}" for name, value in figures.items() if name != "step")


def follow(
    task: Task,
    schedule: Schedule,
    folder: Path,
    settings: Mapping[str, Any],
    workers: int | None,
    minutes: float | None,
) -> None:
    run = Run(task, schedule, folder, settings)
    console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True, quiet=not run.is_main)
    if run.progress.history:
        console.print(f"resuming at step {run.progress.step}")
    logged = time.monotonic()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Validating", total=schedule.steps, completed=run.progress.step)
        for step, loss, figures in run.train(workers, math.inf if minutes is None else minutes):
            if figures is not None:
                console.print(f"step {step}: {_listed(figures)}")
                continue
            progress.update(bar, completed=step, description=f"step {step}, loss {loss:.3f}")
            if not console.is_terminal and time.monotonic() - logged > _LOG_SECONDS:
                logged = time.monotonic()
                console.print(f"step {step} of {schedule.steps}: loss {loss:.3f}")
    if run.has_stalled:
        console.print(f"stopped early: no gain in {schedule.patience} validations")
    elif run.progress.step < schedule.steps:
        console.print(f"out of time at step {run.progress.step}; the same command resumes")
    if run.is_main:
        typer.echo(
            f"{printable_line(str(folder))} holds the best model, of step {run.best['step']}: {_listed(run.best)}"
        )
