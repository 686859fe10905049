"""Makes an Arrow table of generated rows. Its columns are the fields of a JSON line, with `generator` as JSON text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

_PROBLEM = {
    "version": pa.int32(),
    "id": pa.string(),
    "sentences": pa.list_(pa.string()),
    "question": pa.string(),
    "world": pa.string(),
    "answer": pa.string(),
    "depth": pa.int32(),
    "proof": pa.string(),
    "chain_limit": pa.int32(),
    "theory": pa.string(),
    "generator": pa.string(),
    "prompt": pa.string(),
    "solution": pa.string(),
    "problem": pa.string(),
}
_CHAT = {
    **_PROBLEM,
    "prompt": pa.list_(pa.struct({"role": pa.string(), "content": pa.string()})),
    "data_source": pa.string(),
    "ability": pa.string(),
    "reward_model": pa.struct({"style": pa.string(), "ground_truth": pa.string()}),
    "extra_info": pa.struct({"split": pa.string(), "index": pa.int64()}),
}


def problem_table(rows: Sequence[Mapping[str, Any]], chat: bool) -> pa.Table:
    schema = pa.schema(_CHAT if chat else _PROBLEM)
    return pa.Table.from_pylist([{**one, "generator": json.dumps(one["generator"])} for one in rows], schema)
