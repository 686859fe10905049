"""Pairs a file of completions with a file of problems, and grades them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sorites.errors import FileError, SoritesError
from sorites.problems.exercise.reply import text_of
from sorites.problems.formats import problems_in
from sorites.problems.own_format import as_record
from sorites.problems.records import records
from sorites.scoring.grading.grader import grade

VERSION = 1  # of the format of grades


class Submission(NamedTuple):
    id: str | int
    problem: str
    completion: str


def submissions(problems_path: str, completions_path: str) -> list[Submission]:
    """Returns each completion with its problem, in the order of the completions. Several may share an id."""
    if problems_path == completions_path == "-":
        raise FileError("standard input can be read only once")
    problems: dict[str, str] = {}
    for name, problem in _problems(problems_path):
        if problems.setdefault(name, problem) != problem:
            raise FileError(f"{problems_path}: two problems have the id '{name}'")
    found = []
    for number, record in enumerate(records(completions_path), 1):
        try:
            if not (isinstance(record, dict) and "completion" in record and type(record.get("id")) in (str, int)):
                raise SoritesError('it is not of the form {"id": ..., "completion": ...}')
            if str(record["id"]) not in problems:
                raise SoritesError(f"{problems_path} has no problem with the id '{record['id']}'")
            # JSON can spell half of a surrogate pair, which Parquet cannot hold.
            completion = text_of(record["completion"]).encode(errors="replace").decode()
        except SoritesError as error:
            raise FileError(f"{completions_path}, record {number}: {error}") from error
        found.append(Submission(record["id"], problems[str(record["id"])], completion))
    if not found:
        raise FileError(f"{completions_path}: it holds no completions")
    return found


def _problems(path: str) -> Iterator[tuple[str, str]]:
    """Yields the id and the JSON of each problem in a file. The JSON of a benchmark's problem has no logic."""
    for number, record in enumerate(records(path), 1):
        if isinstance(record, dict) and isinstance(record.get("problem"), str) and "id" in record:
            yield str(record["id"]), record["problem"]
        else:
            for problem in problems_in(record, number, path):
                yield problem.id, json.dumps(as_record(replace(problem, proofs=())))


def graded(batch: Sequence[Submission], thinking: bool, partial_credit: bool = False) -> list[dict[str, Any]]:
    rows = []
    for name, problem, completion in batch:
        try:
            found = grade(problem, completion, thinking=thinking, partial_credit=partial_credit)
        except SoritesError as error:
            raise FileError(f"problem '{name}' cannot be graded: {error}") from error
        rows.append({"version": VERSION, "id": name, **found._asdict()})
    return rows
