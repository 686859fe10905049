"""Provides a reward function for TRL's GRPO and RLOO trainers."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from sorites.errors import SoritesError
from sorites.scoring.grading.grader import grade

__all__ = ["proof_reward"]


def proof_reward(
    completions: Sequence[Any],
    problem: Sequence[str | None] | None = None,
    *,
    thinking: bool = False,
    partial_credit: bool = False,
    log_metric: Callable[[str, float], None] | None = None,
    **_: Any,
) -> list[float | None]:
    """Returns the reward of each completion, or None for a row with no `problem`, which belongs to another task.

    TRL passes the dataset's columns by name.
    """
    if problem is None:
        raise SoritesError("the reward needs the dataset's 'problem' column, so keep it when you select columns")
    pairs = zip(problem, completions, strict=True)
    grades = [
        None if one is None else grade(one, completion, thinking=thinking, partial_credit=partial_credit)
        for one, completion in pairs
    ]
    if log_metric is not None and (own := [one for one in grades if one is not None]):
        for name in own[0].metrics().keys() - {"reward"}:
            log_metric(f"sorites/{name}", fmean(one.metrics()[name] for one in own))
    return [None if one is None else one.reward for one in grades]
