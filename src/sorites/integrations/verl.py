"""Provides a reward function for verl. `sorites generate --chat` writes the columns that go with it."""

from typing import Any

from sorites.scoring.grading.grader import grade

__all__ = ["compute_score"]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Any = None,
    *,
    thinking: bool = False,
    partial_credit: bool = False,
    **_: Any,
) -> dict[str, float]:
    """Grades one completion. The reward is under `score`, which verl trains on, and it logs the other figures."""
    figures = grade(ground_truth, solution_str, thinking=thinking, partial_credit=partial_credit).metrics()
    return {"score": figures.pop("reward"), **figures}
