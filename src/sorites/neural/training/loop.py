"""Runs the training loop of every model, on a CPU, a GPU or several of either."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from sorites.errors import SoritesError
from sorites.neural.training.batches import batches
from sorites.neural.training.hardware import arithmetic, default_workers, uses_bf16, within_memory
from sorites.neural.training.run_folder import RunFolder
from sorites.neural.training.task import Schedule, Task

_CHECKPOINT_SECONDS = 300


class Update(NamedTuple):
    step: int
    loss: float | None = None
    figures: Mapping[str, float] | None = None


class Run:
    """Resumes whatever `folder` holds. `settings` describe the task, so that another is not resumed by mistake."""

    def __init__(self, task: Task, schedule: Schedule, folder: Path, settings: Mapping[str, Any]) -> None:
        # Accelerate's own mixed precision would cover the loss but not validation, and is fixed once in a process.
        self._accelerator = accelerator = Accelerator(cpu=not torch.cuda.is_available(), mixed_precision="no")
        self._is_bf16 = uses_bf16(schedule.precision, accelerator.device)
        if schedule.batch_size % (accelerator.num_processes * schedule.accumulate):
            raise SoritesError("the batch size must be a multiple of the number of processes times --accumulate")
        self.task, self.schedule, self.is_main = task, schedule, accelerator.is_main_process
        self._folder = RunFolder(folder, {**settings, **asdict(schedule), "processes": accelerator.num_processes})
        try:
            self._module = accelerator.prepare(task.module)
        except torch.OutOfMemoryError as error:
            raise SoritesError("out of memory: the model's weights alone do not fit on the GPU") from error
        self._optimizers = task.optimizers(schedule.learning_rate)
        self._rates = [group["lr"] for optimizer in self._optimizers for group in optimizer.param_groups]
        self.progress = self._folder.restore(task.module, self._optimizers)
        accelerator.wait_for_everyone()
        if self.is_main:
            self._folder.log(self.progress)

    @property
    def best(self) -> Mapping[str, float]:
        """The figures of the model in the folder, which is the best one validated, or the latest of equals."""
        return max(reversed(self.progress.history), key=lambda figures: figures[self.task.monitor])

    @property
    def has_stalled(self) -> bool:
        figures = [validation[self.task.monitor] for validation in self.progress.history]
        return 0 < self.schedule.patience < len(figures) - figures.index(max(figures))

    def train(self, workers: int | None = None, minutes: float = math.inf) -> Iterator[Update]:
        """Yields an update for each step and validation, until the last step, a stall in validation, or `minutes`."""
        device, processes = self._accelerator.device, self._accelerator.num_processes
        with within_memory(self.schedule, processes):
            yield from self._updates(default_workers(device, processes) if workers is None else workers, minutes)

    def _arithmetic(self) -> AbstractContextManager[None]:
        return arithmetic(self._accelerator.device, self._is_bf16)

    def _updates(self, workers: int, minutes: float) -> Iterator[Update]:
        accelerator, schedule, progress = self._accelerator, self.schedule, self.progress
        started = saved = time.monotonic()
        if not progress.history:
            yield self._validate()
        rank, processes = accelerator.process_index, accelerator.num_processes
        steps = range(progress.step, progress.step if self.has_stalled else schedule.steps)
        size = schedule.batch_size // processes
        for batch in batches(self.task.source, schedule.seed, size, steps, rank, processes, workers):
            loss = self._step(batch)
            yield Update(progress.step, loss)
            if time.monotonic() - started > 60 * minutes:
                accelerator.set_trigger()
            out_of_time = accelerator.check_trigger()
            due = progress.step % schedule.validate_every == 0 or progress.step == schedule.steps
            if due:
                yield self._validate()
            elif out_of_time or time.monotonic() - saved > _CHECKPOINT_SECONDS:
                self._save()
            else:
                continue
            saved = time.monotonic()
            if out_of_time or self.has_stalled:
                break
        accelerator.wait_for_everyone()
        accelerator.end_training()

    def _step(self, batch: Sequence[Any]) -> float:
        accelerator, schedule, step = self._accelerator, self.schedule, self.progress.step
        torch.manual_seed(Random(f"dropout {schedule.seed} {step} {accelerator.process_index}").getrandbits(63))
        self._module.train()
        total, size = 0.0, len(batch) // schedule.accumulate
        for start in range(0, len(batch), size):
            with nullcontext() if start + size == len(batch) else accelerator.no_sync(self._module):
                with self._arithmetic():
                    loss = self._module(batch[start : start + size]) / len(batch)
                accelerator.backward(loss)
            total += loss.item()
        if not accelerator.clip_grad_norm_(self._module.parameters(), schedule.clip).isfinite():
            raise SoritesError(f"the gradient is not finite at step {step + 1}; try a lower --learning-rate")
        groups = [group for optimizer in self._optimizers for group in optimizer.param_groups]
        for group, rate in zip(groups, self._rates, strict=True):
            group["lr"] = rate * schedule.scale(step)
        for optimizer in self._optimizers:
            optimizer.step()
            optimizer.zero_grad()
        self.progress.step += 1
        return total

    def _validate(self) -> Update:
        self._module.eval()
        with torch.no_grad(), self._accelerator.split_between_processes(list(self.task.validation)) as share:
            with self._arithmetic():
                own = self.task.attempt(share)
            outputs = gather_object(own)
        # With fewer items than processes, some versions of Accelerate repeat the last one.
        figures = self.task.figures(outputs[: len(self.task.validation)])
        self.progress.history.append({"step": self.progress.step, **figures})
        if self.is_main and self.best is self.progress.history[-1]:
            self._folder.publish(self.task.export)
        self._save()
        return Update(self.progress.step, figures=figures)

    def _save(self) -> None:
        if self.is_main:
            self._folder.save(self.task.module, self._optimizers, self.progress)
