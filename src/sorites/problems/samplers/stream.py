"""Streams RuleTaker-like problems in equal shares of each depth and answer, each with its solution."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any

from sorites.engine.prover import Prover
from sorites.logic import Answer, Question, World
from sorites.problems.exercise.rows import Worked
from sorites.problems.formal import formalise
from sorites.problems.problem import Problem
from sorites.problems.samplers.ruletaker import RuleTakerSampler, Sample

VERSION = 2  # raised whenever a seed comes to give other problems
_BLOCK = 120  # problems, or the nearest number of whole rounds

_Drawn = tuple[Sample, Problem, Question]


@dataclass(frozen=True)
class RuleTakerStream:
    sampler: RuleTakerSampler
    seed: int

    @property
    def _cells(self) -> list[tuple[int | None, Answer]]:
        answers = [Answer.TRUE, Answer.FALSE]
        if self.sampler.world is World.OPEN:
            answers.append(Answer.UNKNOWN)
        return [(depth, answer) for depth in self.sampler.depths for answer in answers]

    @property
    def block_size(self) -> int:
        return max(1, _BLOCK // len(self._cells)) * len(self._cells)

    @property
    def generator(self) -> dict[str, Any]:
        sampler = self.sampler
        return {
            "name": "ruletaker",
            "version": VERSION,
            "seed": self.seed,
            "depth": f"{sampler.depths[0]}-{sampler.depths[-1]}",
            "world": sampler.world.value,
            "relations": sampler.relations,
            "negation": sampler.negation,
            "wording": {None: "mixed", True: "varied", False: "plain"}[sampler.varied],
        }

    def block(self, number: int, size: int) -> list[Worked]:
        return [_worked(*drawn) for drawn in islice(self._rounds(f"{self.seed}-{number}"), size)]

    def _rounds(self, name: str) -> Iterator[_Drawn]:
        """Yields problems without end, in rounds that have one problem for each depth and answer."""
        rng, samples = Random(f"rounds {name}"), (self.sampler.sample(f"{name}-{number}") for number in count())
        waiting: dict[tuple[int | None, Answer], list[_Drawn]] = {cell: [] for cell in self._cells}
        while True:
            while not all(waiting.values()):
                sample = next(samples)
                for problem, question in sample.questions:
                    waiting[problem.depth, problem.answer].append((sample, problem, question))
            # The latest of each cell is taken, so that a theory's questions do not trickle out over many rounds.
            yield from rng.sample([drawn.pop() for drawn in waiting.values()], len(waiting))


def _worked(sample: Sample, problem: Problem, question: Question) -> Worked:
    formal = formalise(sample.prover.theory, question, sample.templates.clause, sample.templates.name)
    goal, prover = formal.question.goal, Prover(formal.theory)
    failing = [goal, goal.complement()] if problem.world is World.OPEN else [goal]
    proved = [side for side in (goal, goal.complement()) if prover.model.is_true(side)]
    return Worked(problem, formal, prover.certify(proved or failing))
