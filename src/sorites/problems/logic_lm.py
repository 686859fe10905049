"""Reads Logic-LM's multiple-choice copies of ProofWriter and PrOntoQA."""

from collections.abc import Mapping
from typing import Any

from sorites.logic import Answer, World
from sorites.problems.problem import Problem, split_sentences


def logic_lm_problem(record: Mapping[str, Any]) -> Problem:
    options = {option[0]: Answer(option.partition(")")[2].strip().lower()) for option in record["options"]}
    world = World.OPEN if Answer.UNKNOWN in options.values() else World.CLOSED
    statement = record["question"].partition("?")[2].strip() or record["question"]
    return Problem(record["id"], split_sentences(record["context"]), statement, world, options[record["answer"]])
