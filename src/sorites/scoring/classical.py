"""Scores the classical world on a benchmark: how many questions are right, refused and wrong."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from sorites.engine.prover import Prover
from sorites.english.splitting import numbered
from sorites.errors import LimitError, ReadError
from sorites.logic import Answer, Question, Theory, World
from sorites.logic.first_order import names_in
from sorites.lowering.first_order import as_literal, forward_rules
from sorites.problems.classical import LOGICNLI, ClassicalProblem
from sorites.queries.classical import ClassicalText


@dataclass
class ClassicalScores:
    outcomes: Counter[str] = field(default_factory=Counter)
    first_refusal: str = ""

    def as_dict(self) -> dict[str, Any]:
        """`contradictory` counts the wrong answers in which the premises were proved to clash."""
        counts, total = self.outcomes, self.outcomes.total()
        return {
            "questions": total,
            "right": counts["right"],
            "unread": counts["unread"],
            "wrong": counts["wrong"] + counts["contradictory"],
            "contradictory": counts["contradictory"],
            "answer_accuracy": counts["right"] / total,
        }


def answer_to(problem: ClassicalProblem, from_formulas: bool) -> Answer:
    if problem.benchmark is LOGICNLI:
        return _forward_answer(problem)
    *sentences, question = problem.formulas if from_formulas else (*problem.sentences, problem.question)
    return ClassicalText(numbered(sentences), from_formulas, problem.benchmark.conventions).checked(question).answer


@lru_cache(maxsize=1)
def _forward_prover(sentences: tuple[str, ...]) -> Prover:
    formulas = ClassicalText(numbered(sentences), False, LOGICNLI.conventions).formulas
    names = names_in(formulas)
    rules = [rule for number, formula in enumerate(formulas, 1) for rule in forward_rules(formula, number, names)]
    return Prover(Theory(rules, World.OPEN))


def _forward_answer(problem: ClassicalProblem) -> Answer:
    """LogicNLI's contradictions stay local, as they do in the open world and do not in the classical one."""
    (claim,) = ClassicalText(numbered([problem.question]), False, LOGICNLI.conventions).formulas
    if (goal := as_literal(claim)) is None:
        raise LimitError("a statement of LogicNLI makes one claim")
    return _forward_prover(problem.sentences).answer(Question(goal)).answer


def score_classical(problems: Iterable[ClassicalProblem], from_formulas: bool) -> ClassicalScores:
    scores = ClassicalScores()
    for problem in problems:
        try:
            answer = answer_to(problem, from_formulas)
        except (ReadError, LimitError) as error:
            scores.outcomes["unread"] += 1
            first = error.refusals[0] if isinstance(error, ReadError) else None
            reason = f"'{first.sentence}': {first.reason}" if first else str(error)
            scores.first_refusal = scores.first_refusal or reason
            continue
        miss = "contradictory" if answer is Answer.CONTRADICTORY else "wrong"
        scores.outcomes["right" if answer in problem.accepted else miss] += 1
    return scores
