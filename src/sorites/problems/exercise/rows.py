"""Writes a generated problem as a row of a dataset."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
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
    solution: str
    logic: dict[str, Any]  # as JSON


def worked(problem: Problem, formal: Formal, proof: Proof) -> Worked:
    """`proof` is in the terms of `formal`."""
    return Worked(problem, write_solution(proof, problem.answer, formal.phrasebook), as_json(formal))


def as_row(example: Worked, generator: Mapping[str, object]) -> dict[str, Any]:
    record = as_record(example.problem)
    return {
        **record,
        "theory": theory_hash(example.problem.sentences),
        "generator": generator,
        "prompt": prompt_for(example.problem),
        "solution": example.solution,
        "problem": _compact({**record, "logic": example.logic}),
    }


def theory_hash(sentences: Sequence[str]) -> str:
    """Returns a name for a theory, which is the same in whatever order its sentences come."""
    return sha256("\n".join(sorted(sentences)).encode()).hexdigest()[:16]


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
