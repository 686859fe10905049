"""Makes an Arrow table of grades. Its columns are the fields of a JSON line, with `id` always as text."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

_GRADE = {
    "version": pa.int32(),
    "id": pa.string(),
    "reward": pa.float64(),
    "status": pa.string(),
    "answer": pa.string(),
    "answer_correct": pa.bool_(),
    "proof_valid": pa.bool_(),
    "steps": pa.int32(),
    "unused_steps": pa.int32(),
    "bad_step": pa.string(),
    "reason": pa.string(),
}


def grade_table(grades: Sequence[Mapping[str, Any]]) -> pa.Table:
    return pa.Table.from_pylist([{**one, "id": str(one["id"])} for one in grades], pa.schema(_GRADE))
