"""Reads a benchmark file, telling its format from its content."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sorites.errors import FileError
from sorites.files import read_text
from sorites.problems.logic_lm import logic_lm_problem
from sorites.problems.own_format import own_problem
from sorites.problems.problem import Problem
from sorites.problems.records import naming_record, records
from sorites.problems.ruletaker import Mappings, meta_problems, plain_problems, read_mappings
from sorites.problems.simplelogic.puzzle import UNSTATED, authors_problem
from sorites.problems.simplelogic.settings import DEPTHS


def load(path: str, mappings_path: str | None = None, as_written: bool = False) -> list[Problem]:
    """Returns the problems in a file of any known format. Raises FileError, naming the record at fault."""
    return problems_from(records(path), path, mappings_path, as_written)


def problems_from(found: Iterable[Any], path: str, mappings_path: str | None, as_written: bool) -> list[Problem]:
    """Returns the problems in the records that were `found` at `path`."""
    mappings = None if mappings_path is None else read_mappings(read_text(mappings_path), mappings_path)
    problems: list[Problem] = []
    for number, record in enumerate(found, 1):
        problems += problems_in(record, number, path, mappings, as_written)
    if not problems:
        raise FileError(f"{path}: it holds no questions")
    return _with_chain_limits(problems)


def problems_in(
    record: Any, number: int, path: str, mappings: Mappings | None = None, as_written: bool = False
) -> list[Problem]:
    with naming_record(path, number):
        return list(map(_validated, _problems(record, number, mappings, as_written)))


def _with_chain_limits(problems: list[Problem]) -> list[Problem]:
    """Fills in the chain limit that SimpleLogic's files leave unstated, which is the greatest depth in the file."""
    depths = [one.depth for one in problems if one.chain_limit == UNSTATED and one.depth is not None]
    limit = max(depths, default=DEPTHS.stop)
    return [replace(one, chain_limit=limit) if one.chain_limit == UNSTATED else one for one in problems]


def _problems(record: Any, number: int, mappings: Mappings | None, as_written: bool) -> Iterable[Problem]:
    fields = set(record) if isinstance(record, dict) else set()
    if {"triples", "rules", "questions"} <= fields:
        return meta_problems(record, mappings)
    if {"context", "questions"} <= fields:
        return plain_problems(record, mappings, as_written)
    if {"context", "question", "options"} <= fields:
        return [logic_lm_problem(record)]
    if {"rules", "facts", "query"} <= fields:
        return [authors_problem(record, number)]
    if {"sentences", "question", "answer"} <= fields:
        return [own_problem(record, number)]
    raise ValueError("this is not in the format of Sorites, RuleTaker, ProofWriter, Logic-LM or SimpleLogic")


def _validated(problem: Problem) -> Problem:
    if not all(isinstance(text, str) for text in (problem.question, *problem.sentences)):
        raise ValueError("a sentence or question is not text")
    for name, number in (("depth", problem.depth), ("chain limit", problem.chain_limit)):
        if not isinstance(number, int | None):
            raise ValueError(f"the {name} {number!r} is not a whole number")
    return problem
