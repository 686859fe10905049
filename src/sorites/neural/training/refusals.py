"""Leaves out of a training set the problems that a model does not take, and says so."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sorites.errors import LimitError
from sorites.problems.problem import Problem

Example = TypeVar("Example")


def taken_examples(
    problems: Sequence[Problem], example_of: Callable[[Problem], Example], warn: Callable[[str], None]
) -> list[Example]:
    """`example_of` raises LimitError for a problem that the model does not take. So does this, if it takes none."""
    examples, refusals = [], []
    for problem in problems:
        try:
            examples.append(example_of(problem))
        except LimitError as error:
            refusals.append(f"{problem.id}: {error}")
    if refusals and not examples:
        raise LimitError(f"the model takes none of the problems; {refusals[0]}")
    if refusals:
        warn(f"the model does not take {len(refusals):,} of {len(problems):,} problems. The first: {refusals[0]}")
    return examples
