"""Extracts from a problem all that grading needs: its logic and its answer."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from sorites.compile.driver import read_sentences
from sorites.compile.questions import query_for
from sorites.compile.reading import Reading
from sorites.english.splitting import numbered
from sorites.errors import LimitError, ProofError, ReadError, SoritesError
from sorites.logic import WORDING, Answer, World
from sorites.problems.clausal import Clausal, clausal_from_json, clausal_of
from sorites.problems.formal import Formal, formalise
from sorites.problems.formal_json import from_json
from sorites.problems.own_format import CLASSICAL, check_version, own_problem
from sorites.problems.problem import Problem

_MALFORMED = (ValueError, TypeError, AttributeError, LookupError, RecursionError, ProofError)


class Rubric(NamedTuple):
    formal: Formal | Clausal
    answer: Answer


def rubric_of(problem: str | Mapping[str, Any]) -> Rubric:
    """Returns the rubric of a generated row, of its `problem` string, or of a record that has only the English."""
    try:
        stored = problem if isinstance(problem, str) else problem.get("problem") or problem
        return _from_text(stored) if isinstance(stored, str) else _from_record(stored)
    except _MALFORMED as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise SoritesError(f"this is not a problem as `sorites generate` writes them ({cause})") from error


@lru_cache(maxsize=4)  # A trainer grades several completions of one problem in a row.
def _from_text(text: str) -> Rubric:
    return _from_record(json.loads(text))


def _from_record(record: Mapping[str, Any]) -> Rubric:
    if record.get("logic") is None:
        problem = own_problem(record, 1)
        return Rubric(formal_of(problem), problem.answer)
    check_version(record)
    if record["world"] == CLASSICAL:
        return Rubric(clausal_from_json(record["logic"]), Answer(record["answer"]))
    return Rubric(from_json(record["logic"], World(record["world"])), Answer(record["answer"]))


def formal_of(problem: Problem) -> Formal | Clausal:
    """Reads the logic of `problem` from its English. Raises LimitError if a reply could not cite every step."""
    try:
        if problem.is_classical:
            return _clausal_of(problem)
        query = query_for(_reading(problem.plain_sentences or problem.sentences, problem.world), problem.question)
    except ReadError as error:
        raise LimitError(f"it is not read: {error.refusals[0].reason}") from error
    theory, question, writer = query.compiled.theory, query.question, query.writer
    literals = [question.goal, *(literal for rule in theory.rules for literal in rule.literals)]
    plain = all(one.predicate in query.vocabulary.spellings for one in literals) and theory.entities == theory.constants
    if not (plain and question.goal.is_ground) or any(rule.sentence == WORDING for rule in theory.rules):
        raise LimitError("it needs steps that no sentence states, such as comparisons, so a reply cannot cite them")
    return formalise(theory, question, writer.clause, writer.term)


def _clausal_of(problem: Problem) -> Clausal:
    from sorites.queries.classical import ClassicalText  # This loads the SAT solver, which grading does not need.

    *premises, claim = ClassicalText(numbered([*problem.sentences, problem.question]), are_formulas=False).formulas
    return clausal_of(premises, claim)


@lru_cache(maxsize=16)
def _reading(sentences: tuple[str, ...], world: World) -> Reading:
    return read_sentences(numbered(sentences), world)
