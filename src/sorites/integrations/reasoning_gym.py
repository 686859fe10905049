"""Provides a reasoning-gym dataset. Importing this module registers it as "sorites"."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

from sorites.errors import SoritesError
from sorites.problems.dataset import Dataset
from sorites.problems.generating import stream_of
from sorites.problems.ranges import depth_range
from sorites.scoring.grading.grader import grade

__all__ = ["SoritesConfig", "SoritesDataset"]

NAME = "sorites"


@dataclass
class SoritesConfig:
    sampler: str = "ruletaker"
    depth: str | int | None = None
    world: str = "closed"
    seed: int | None = None
    size: int = 500
    level: str | None = None


class SoritesDataset(ProceduralDataset):  # type: ignore[misc]
    """Item i is row i of `sorites generate` with the same seed, so neighbouring seeds share nothing."""

    def __init__(self, config: SoritesConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._stream = stream_of(config.sampler, self.seed, depth_range(config.depth), config.world, config.level)

    def __getitem__(self, index: int) -> dict[str, Any]:
        """Returns item `index`, even past `size`, since a composite dataset asks for indices up to its own size."""
        if index < 0:
            raise SoritesError(f"there is no item {index}")
        block, place = divmod(index, self._stream.block_size)
        row = _rows(Dataset(self._stream, (block + 1) * self._stream.block_size), block)[place]
        own = {key: row[key] for key in ("id", "problem", "depth")}
        difficulty = {"depth": self.config.depth, "level": self.config.level}
        metadata = {"source_dataset": NAME, "source_index": index, **own, "difficulty": difficulty}
        return {"question": row["prompt"], "answer": row["solution"], "metadata": metadata}

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return grade(entry["metadata"]["problem"], answer).reward


@lru_cache(maxsize=256)  # A trainer asks for items in a shuffled order.
def _rows(dataset: Dataset, block: int) -> list[dict[str, Any]]:
    return dataset.rows(block)


register_dataset(NAME, SoritesDataset, SoritesConfig)
