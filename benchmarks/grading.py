"""Times the grader on one core, beside a peer that only finds the answer: clingo, given each problem as a program.

"Groups" are eight completions of a problem in a row, as a trainer sends them. "Singles" parse a new problem each time.
The completions are the solution, that in Markdown with chatter, that with a wrong step, a tree, and a bare answer.
"""

import json
import time
from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

import clingo

import sorites
from sorites.explain.clingo import ClingoProgram
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.rubric import rubric_of
from sorites.rulebook import reading_of

PROBLEMS = 1000
CHATTER = "Let me work through this step by step, starting from the facts and applying each rule in turn.\n" * 4
STYLES: list[Callable[[dict[str, Any]], str]] = [
    lambda row: row["solution"],
    lambda row: CHATTER + row["solution"].replace("Proof:", "## Proof").replace("\nsent", "\n- sent"),
    lambda row: row["solution"].replace("sent", "sent1", 1),
    lambda row: f"<think>{CHATTER}</think>Proof: {row['proof']}\nAnswer: {row['answer']}",
    lambda row: f"{CHATTER}**Answer:** true",
]


def rate(work: Callable[..., object], jobs: Sequence[tuple[str, ...]]) -> float:
    started = time.process_time()
    for job in jobs:
        work(*job)
    return len(jobs) / (time.process_time() - started)


def solve(program: str) -> None:
    control = clingo.Control(["--warn=none"])
    control.add(program)
    control.ground([("base", [])])
    control.solve()


def program_of(row: dict[str, Any]) -> str:
    """For a classical problem, the program looks for one model, which is half of what the answer needs."""
    if isinstance(logic := rubric_of(row).formal, Clausal):
        clauses = [*(clause for _, clause in logic.about_subject()), [logic.goal]]
        bodies = (", ".join(f"{'not ' * (one > 0)}v({abs(one)})" for one in clause) for clause in clauses)
        return f"{{v(1..{len(logic.wordings)})}}." + "".join(f":- {body}." for body in bodies)
    return "\n".join(ClingoProgram(reading_of(sorites.read(" ".join(json.loads(row["problem"])["sentences"])))).lines())


def main() -> None:
    print(f"{'a second':12}{'solutions':>10}{'singles':>10}{'groups':>10}{'clingo':>10}{'singles/clingo':>16}")
    for sampler in ("ruletaker", "classical", "rp", "lp"):
        rows, styles = list(sorites.generate(sampler, PROBLEMS)), cycle(STYLES)
        solutions = rate(sorites.grade, [(row["problem"], row["solution"]) for row in rows])
        singles = rate(sorites.grade, [(row["problem"], next(styles)(row)) for row in rows])
        groups = rate(sorites.grade, [(row["problem"], next(styles)(row)) for row in rows for _ in range(8)])
        peer = rate(solve, [(program_of(row),) for row in rows[:200]])
        print(f"{sampler:12}{solutions:10,.0f}{singles:10,.0f}{groups:10,.0f}{peer:10,.0f}{singles / peer:16.1f}")


if __name__ == "__main__":
    main()
