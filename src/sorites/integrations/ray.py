"""Spreads work over a Ray cluster, as tasks of Ray Data that each write one Parquet shard."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa
import ray
import ray.data

from sorites.errors import SoritesError
from sorites.files import new_folder
from sorites.problems.parquet import write_tables

Job = TypeVar("Job")

MOST_SHARDS = 1000


def write_shards(folder: str, jobs: Sequence[Job], work: Callable[[Job], pa.Table], least: int = 1) -> None:
    """Writes the table of each job to Parquet shards, of at least `least` jobs each, whose names are in their order.

    The cluster is the one that RAY_ADDRESS names, or else a local one. Every node must see the folder, which appears
    only once it is complete.
    """
    size = max(least, -(-len(jobs) // MOST_SHARDS))
    shares = [jobs[start : start + size] for start in range(0, len(jobs), size)]
    with new_folder(Path(folder)) as scratch, redirect_stdout(sys.stderr):
        _connect()
        try:
            stored = [ray.put(share) for share in shares]

            def write(row: dict[str, Any]) -> dict[str, str]:
                path = scratch / f"part-{row['id']:05}.parquet"
                return {"error": _written(path, map(work, ray.get(stored[row["id"]])))}

            for outcome in ray.data.range(len(shares), override_num_blocks=len(shares)).map(write).iter_rows():
                if outcome["error"]:
                    raise SoritesError(outcome["error"])
        except ray.exceptions.RayError as error:
            raise SoritesError(f"a Ray task failed: {str(error).strip().splitlines()[-1]}") from error
        finally:
            ray.shutdown()
        if len(list(scratch.glob("part-*.parquet"))) != len(shares):
            raise SoritesError(f"{folder}: some shards are missing; every node must see this folder")


def _connect() -> None:
    if os.environ.get("RAY_ADDRESS", "").startswith("ray://"):
        raise SoritesError(
            "Ray Data does not work over a ray:// address; run this on the cluster, as `ray job submit` does"
        )
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    try:
        ray.init(include_dashboard=False, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise SoritesError(f"Ray did not start: {error}") from error
    ray.data.DataContext.get_current().enable_progress_bars = sys.stderr.isatty()


def _written(path: Path, tables: Iterable[pa.Table]) -> str:
    """Writes one shard, and returns the message of any error, since Ray would wrap the error in a traceback."""
    try:
        write_tables(str(path), tables)
    except SoritesError as error:
        return str(error)
    return ""
