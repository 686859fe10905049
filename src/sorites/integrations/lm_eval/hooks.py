"""Defines the functions that sorites.yaml names."""

from collections.abc import Mapping, Sequence
from typing import Any

from datasets import Dataset

from sorites.integrations.harness_rows import rows_for
from sorites.scoring.grading.grader import grade

_EXAMPLES = 32


def dataset(
    sampler: str = "ruletaker",
    count: int = 200,
    seed: int = 0,
    depth: str | int | None = None,
    world: str = "closed",
    data: str | None = None,
    level: str | None = None,
    **_: Any,
) -> dict[str, Dataset]:
    """Returns the test problems, and few-shot examples from another seed.

    The harness passes the model's own arguments along with `--metadata`, so unknown ones are ignored.
    """
    return {
        "test": Dataset.from_list(rows_for(sampler, count, seed, depth, world, data, level)),
        "examples": Dataset.from_list(rows_for(sampler, _EXAMPLES, ~seed, depth, world, level=level)),
    }


def process_results(doc: Mapping[str, Any], results: Sequence[str]) -> dict[str, float]:
    return grade(doc, results[0]).metrics()
