"""SimpleLogic's examples, put into English by the paper's templates."""

from collections.abc import Mapping
from typing import Any

from sorites.logic import Answer, World
from sorites.problems.problem import Problem


def simplelogic_problem(record: Mapping[str, Any], number: int) -> Problem:
    facts = [f"Alice is {fact}." for fact in record["facts"]]
    rules = [f"If {' and '.join(conditions)}, {conclusion}." for conditions, conclusion in record["rules"]]
    answer = {0: Answer.FALSE, 1: Answer.TRUE}[record["label"]]
    question = f"Alice is {record['query']}."
    return Problem(str(number), (*facts, *rules), question, World.CLOSED, answer, record.get("depth"))
