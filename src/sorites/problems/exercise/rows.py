"""Writes a generated problem as a row of a dataset."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from sorites.kernel.steps import Proof
from sorites.problems.exercise.prompt import prompt_for
from sorites.problems.exercise.solution import write_solution
from sorites.problems.formal import Formal
from sorites.problems.formal_json import as_json
from sorites.problems.own_format import as_record
from sorites.problems.problem import Problem

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Worked(NamedTuple):
    problem: Problem
    formal: Formal
    proof: Proof  # in the terms of `formal`


def as_row(worked: Worked, generator: Mapping[str, object]) -> dict[str, Any]:
    problem, formal, proof = worked
    record = as_record(problem)
    return {
        **record,
        "generator": generator,
        "prompt": prompt_for(problem),
        "solution": write_solution(proof, problem.answer, formal.phrasebook),
        "problem": _compact({**record, "logic": as_json(formal)}),
    }


def as_chat_row(row: Mapping[str, Any], index: int) -> dict[str, Any]:
    """Returns `row` with its prompt as chat messages, and with the other columns that verl reads."""
    return {
        **row,
        "prompt": [{"role": "user", "content": row["prompt"]}],
        "data_source": "sorites",
        "ability": "logic",
        "reward_model": {"style": "rule", "ground_truth": row["problem"]},
        "extra_info": {"split": row["generator"].get("split") or "train", "index": index},
    }
