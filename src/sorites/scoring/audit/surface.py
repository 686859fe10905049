"""Guesses the answer to a problem in English from counts of its words and sentences, with no reasoning."""

import re
from collections import Counter
from collections.abc import Iterable
from math import log

from sorites.logic import Answer
from sorites.problems.problem import Problem

_SUBJECT = re.compile(
    r"(?!(?:If|All|Every|Each|No|Some|Any|When)(?:one|thing|body|ever)?\b)"
    r"(?:The [a-z]+|[A-Z][a-z]+)(?= (?!things\b)\w+s\b(?! (?:are|who|that)\b))"
)
_DENIAL = re.compile(r"\bnot\b|n't\b")
_MOST = 8  # Greater counts are lumped together.


def subject_of(text: str) -> str:
    """Returns the name or the "the ..." that a fact starts with, or "" for any other sentence."""
    found = _SUBJECT.match(text)
    return found[0] if found else ""


def surface_counts(problem: Problem) -> dict[str, int]:
    subject, last = subject_of(problem.question), problem.question.rstrip(".?").rpartition(" ")[2]
    subjects = Counter(filter(None, map(subject_of, problem.sentences)))
    naming = [text for text in problem.sentences if re.search(rf"\b{re.escape(last)}s?\b", text, re.IGNORECASE)]
    ending = [text for text in naming if text.rstrip(".").removesuffix("s").endswith(last.removesuffix("s"))]
    counts = {
        "sentences": len(problem.sentences) // 8,
        "facts": subjects.total() // 4,
        "facts about the subject": subjects[subject],
        "others with more facts": sum(count > subjects[subject] for count in subjects.values()),
        "others with fewer facts": sum(count < subjects[subject] for count in subjects.values()),
        "mentions of the subject": " ".join(problem.sentences).lower().count(subject.lower()) // 2 if subject else 0,
        "mentions of the last word": len(naming),
        "sentences that end in it": len(ending),
        "sentences that end in its denial": sum(bool(_DENIAL.search(text[-len(last) - 8 :])) for text in ending),
    }
    return {name: min(count, _MOST) for name, count in counts.items()}


class SurfaceShortcut:
    """Applies naive Bayes to the counts, apart for questions with and without "not", which turns the answer round."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self._seen: Counter[object] = Counter()
        self._answers: dict[Answer, None] = {}
        for problem in problems:
            self._answers[problem.answer] = None
            self._seen.update(_events(problem, problem.answer))

    def guess(self, problem: Problem) -> Answer:
        def likelihood(answer: Answer) -> float:
            prior, *counts = (self._seen[event] for event in _events(problem, answer))
            return log(prior + 1) + sum(log((count + 1) / (prior + _MOST + 1)) for count in counts)

        return max(self._answers, key=likelihood, default=Answer.TRUE)


def _events(problem: Problem, answer: Answer) -> list[object]:
    kind = answer, bool(_DENIAL.search(problem.question))
    return [kind, *((kind, name, count) for name, count in surface_counts(problem).items())]
