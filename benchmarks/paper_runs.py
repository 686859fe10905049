"""Names the runs behind the papers' tables, does each of them once, and keeps their scores."""

import json
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import proofinfer_runs
import simplelogic_runs
import torch

from sorites.files import write_lines
from sorites.neural.prover.scheme import Scheme
from sorites.parallel import cores
from sorites.problems.simplelogic.settings import Settings

Scores = dict[str, list[int]]  # the right answers and all the answers, for each measure


class Job(NamedTuple):
    name: str
    prepare: Callable[[], Callable[[], Scores]]  # does what runs share, and returns a run that can be pickled


class Plan(NamedTuple):
    """Makes the jobs of one size and seed."""

    size: str
    seed: int
    scale: float

    @property
    def prover_budget(self) -> proofinfer_runs.Budget:
        return proofinfer_runs.BUDGETS[self.size].scaled(self.scale)

    def _named(self, name: str) -> str:
        return f"{name}, seed {self.seed}, scale {self.scale:g}" + ("" if self.size == "cpu" else f", {self.size}")

    def prover(self, scheme: Scheme, depth: int | None = None, share: float = 1) -> Job:
        depth = self.prover_budget.deepest if depth is None else depth
        name = f"{scheme.notation} {scheme.growth} {scheme.hypothesis}, depth {depth}, share {share:.2f}"
        run = partial(proofinfer_runs.run, scheme, depth, share, self.seed, self.prover_budget)
        return Job(self._named(name), lambda: run)

    def out_of_domain(self, name: str) -> Job:
        return Job(self._named(name), lambda: partial(proofinfer_runs.out_of_domain, name, self.scale))

    def classifier(self, name: str, training: Settings, tests: dict[str, Settings]) -> Job:
        budget = simplelogic_runs.BUDGETS[self.size].scaled(self.scale)

        def prepare() -> Callable[[], Scores]:
            start = simplelogic_runs.pretrained(self.seed, budget)
            return partial(simplelogic_runs.run, start, training, tests, self.seed, budget)

        return Job(self._named(name), prepare)


def scores_of(jobs: Iterable[Job], kept: Path | None, processes: int) -> dict[str, Scores]:
    """Returns the scores of each job by its name. With a file to keep them in, a stopped command resumes."""
    done = json.loads(kept.read_text(encoding="utf-8"))["runs"] if kept is not None and kept.exists() else {}
    waiting = {job.name: job for job in jobs if job.name not in done}
    for name, scores in _finished(waiting.values(), processes):
        done[name] = scores
        if kept is not None:
            write_lines(str(kept), [json.dumps({"version": 1, "runs": done}, indent=1)])
    return done


def _finished(jobs: Iterable[Job], processes: int) -> Iterator[tuple[str, Scores]]:
    if processes == 1:
        yield from ((job.name, job.prepare()()) for job in jobs)
        return
    # A forked process cannot use a GPU that its parent has used.
    threads = max(1, cores() // processes)
    with ProcessPoolExecutor(processes, get_context("spawn"), torch.set_num_threads, (threads,)) as pool:
        names = {pool.submit(job.prepare()): job.name for job in jobs}
        yield from ((names[future], future.result()) for future in as_completed(names))
