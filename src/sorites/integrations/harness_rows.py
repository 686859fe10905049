"""Supplies the rows that Inspect and lm-evaluation-harness evaluate on."""

from typing import Any

from sorites.errors import FileError
from sorites.problems.generating import generate
from sorites.problems.ranges import depth_range
from sorites.problems.records import records


def rows_for(
    sampler: str,
    count: int,
    seed: int,
    depth: str | int | None,
    world: str,
    path: str | None = None,
    level: str | None = None,
) -> list[dict[str, Any]]:
    """Returns the fields that a harness needs, for fresh problems or for all those in the generated file at `path`."""
    kept = ("id", "prompt", "solution", "answer", "depth", "problem")
    rows = (
        records(path)
        if path
        else generate(sampler, count, seed=seed, depths=depth_range(depth), world=world, level=level)
    )
    try:
        found = [{key: row[key] for key in kept} for row in rows]
    except (KeyError, TypeError) as error:
        raise FileError(f"{path}: this is not a file from `sorites generate`") from error
    return [row if isinstance(row["prompt"], str) else row | {"prompt": row["prompt"][-1]["content"]} for row in found]
