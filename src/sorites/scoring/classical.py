"""Scores the classical world on a benchmark: how many questions are right, refused and wrong."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sorites.english.splitting import numbered
from sorites.errors import LimitError, ReadError
from sorites.logic import Answer
from sorites.problems.classical import ClassicalProblem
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
    *sentences, question = problem.formulas if from_formulas else (*problem.sentences, problem.question)
    return ClassicalText(numbered(sentences), from_formulas, problem.benchmark.conventions).checked(question).answer


def score_classical(problems: Iterable[ClassicalProblem], from_formulas: bool) -> ClassicalScores:
    scores = ClassicalScores()
    for problem in problems:
        try:
            answer = answer_to(problem, from_formulas)
        except (ReadError, LimitError) as error:
            scores.outcomes["unread"] += 1
            first = error.refusals[0] if isinstance(error, ReadError) else error
            scores.first_refusal = scores.first_refusal or str(first)
            continue
        miss = "contradictory" if answer is Answer.CONTRADICTORY else "wrong"
        scores.outcomes["right" if answer in problem.accepted else miss] += 1
    return scores
