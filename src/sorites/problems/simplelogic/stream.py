"""Gives a sampler's examples as worked problems, or in the authors' layout."""

from dataclasses import dataclass
from typing import Any

from sorites.problems.dataset import Dataset
from sorites.problems.exercise.rows import Worked, worked
from sorites.problems.simplelogic.sampler import Sampler, describe
from sorites.problems.simplelogic.working import formalise_puzzle, proof_of


@dataclass(frozen=True)
class SimpleLogicStream:
    sampler: Sampler
    seed: int

    @property
    def block_size(self) -> int:
        return self.sampler.block_size

    @property
    def generator(self) -> dict[str, Any]:
        return describe(self.sampler.settings, self.seed) | {"split": self.sampler.split}

    def block(self, number: int, size: int) -> list[Worked]:
        stream = f"{self.seed}-{self.sampler.split}" if self.sampler.split else self.seed
        found = []
        for index, example in enumerate(self.sampler.block(self.seed, number, size), number * self.block_size + 1):
            problem = example.problem(f"{example.sampler}-{stream}-{index}", self.sampler.settings.chain_limit)
            found.append(worked(problem, formalise_puzzle(example.puzzle), proof_of(example.puzzle)))
        return found


@dataclass(frozen=True)
class AuthorsDataset(Dataset):
    stream: SimpleLogicStream

    def rows(self, block: int) -> list[dict[str, Any]]:
        return [one.as_authors() for one in self.stream.sampler.block(self.stream.seed, block, self.size_of(block))]
