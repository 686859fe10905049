"""Provides a task and a scorer for Inspect, to be run as `inspect eval sorites/deduction`."""

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

from sorites.integrations.harness_rows import rows_for
from sorites.scoring.grading.grader import VERSION, grade

__all__ = ["deduction", "proof_scorer"]


@scorer(metrics={"*": [mean(), stderr()]})
def proof_scorer(thinking: bool = False, partial_credit: bool = False) -> Scorer:
    """Grades the answer and the proof of each sample, whose metadata must hold its `problem`."""

    async def score(state: TaskState, target: Target) -> Score:
        # Inspect may already have moved the thinking, with its closing tag, into a part of its own.
        content = state.output.message.content if state.output.choices else ""
        is_apart = not isinstance(content, str) and any(part.type == "reasoning" for part in content)
        problem, completion = state.metadata["problem"], state.output.completion
        graded = grade(problem, completion, thinking=thinking and not is_apart, partial_credit=partial_credit)
        return Score(value=graded.metrics(), answer=graded.answer, explanation=graded.reason, metadata=graded._asdict())

    return score


@task
def deduction(
    sampler: str = "ruletaker",
    count: int = 200,
    seed: int = 0,
    depth: str | int | None = None,
    world: str = "closed",
    data: str | None = None,
    thinking: bool = False,
    level: str | None = None,
    partial_credit: bool = False,
) -> Task:
    """Returns a task of fresh problems or, with `data`, of those in a file from `sorites generate`."""
    samples = [
        Sample(
            row["prompt"], target=row["answer"], id=row["id"], metadata={key: row[key] for key in ("problem", "depth")}
        )
        for row in rows_for(sampler, count, seed, depth, world, data, level)
    ]
    dataset = MemoryDataset(samples, name=data or sampler)
    return Task(dataset=dataset, solver=generate(), scorer=proof_scorer(thinking, partial_credit), version=VERSION)
