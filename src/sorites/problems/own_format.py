"""Reads and writes Sorites' own record of a problem, which is a line of JSON or a row of Parquet."""

import json
from collections.abc import Mapping
from typing import Any

from sorites.logic import Answer, World
from sorites.problems.problem import Problem
from sorites.prooftree.codec import decode, encode
from sorites.prooftree.tree import HYPOTHESIS

VERSION = 1
CLASSICAL = "classical"


def as_record(problem: Problem) -> dict[str, Any]:
    return {
        "version": VERSION,
        "id": problem.id,
        "sentences": list(problem.sentences),
        "question": problem.question,
        "world": CLASSICAL if problem.is_classical else problem.world.value,
        "answer": problem.answer.value,
        "depth": problem.depth,
        "proof": encode(problem.proofs[0]) if problem.proofs else None,
        **({} if problem.chain_limit is None else {"chain_limit": problem.chain_limit}),
    }


def check_version(record: Mapping[str, Any]) -> None:
    if record.get("version", VERSION) != VERSION:
        raise ValueError(
            f"its version is {json.dumps(record['version'])}, and this Sorites reads only the number {VERSION}"
        )


def own_problem(record: Mapping[str, Any], number: int) -> Problem:
    """Reads a record, which a user may have written. Only the sentences, the question and the answer are required."""
    check_version(record)
    if not isinstance(record["sentences"], list):
        raise ValueError("'sentences' is not a list")
    proofs = () if record.get("proof") is None else (decode(record["proof"]),)
    if any(tree.label != HYPOTHESIS or not tree.children for tree in proofs):
        raise ValueError("its proof is not of the form (hypothesis(...))")
    if any(node.label > len(record["sentences"]) for tree in proofs for node in tree.nodes()):
        raise ValueError("its proof cites a sentence that it does not have")
    is_classical = record.get("world") == CLASSICAL
    return Problem(
        str(record.get("id", number)),
        tuple(record["sentences"]),
        record["question"],
        World.OPEN if is_classical else World(record.get("world", World.CLOSED)),
        Answer(str(record["answer"]).lower()),
        record.get("depth"),
        proofs,
        depth_is_of_proof=not is_classical,
        any_valid_proof=True,
        chain_limit=record.get("chain_limit"),
        is_classical=is_classical,
    )
