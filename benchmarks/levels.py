"""Measures how hard each named level is for a solver. It says nothing of how any language model does.

"Lines" and "suppositions" are of the solutions that prove a claim. "Conflicts" are those that MiniSat meets in refuting
the opposite claim from the clauses about the subject. "Rules blocked" are the failing conditions in a refutation.
"""

from statistics import fmean
from typing import Any

from pysat.solvers import Minisat22

import sorites
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.rubric import rubric_of
from sorites.problems.samplers.dials import LEVELS

PROBLEMS = {"ruletaker": 120, "classical": 24}


def conflicts(row: dict[str, Any]) -> int:
    logic = rubric_of(row).formal
    assert isinstance(logic, Clausal)
    with Minisat22(bootstrap_with=[clause for _, clause in logic.about_subject()]) as solver:
        assert not solver.solve([-logic.goal if row["answer"] == "true" else logic.goal])
        return int(solver.accum_stats()["conflicts"])


def main() -> None:
    print("| Sampler | Level | Sentences | Lines | Rules blocked | Suppositions | Conflicts |\n|---|---|" + "--:|" * 5)
    for sampler, count in PROBLEMS.items():
        for level in LEVELS:
            rows = list(sorites.generate(sampler, count, level=level))
            proved = [row for row in rows if row["answer"] != "unknown" and "FAIL" not in row["solution"]]
            refuted = [row for row in rows if "FAIL" in row["solution"]]
            classical = proved if sampler == "classical" else []
            columns = [
                [len(row["sentences"]) for row in rows],
                [row["solution"].count("\n") - 1 for row in proved],
                [row["solution"].count(" needs ") for row in refuted],
                [row["solution"].count("Suppose") for row in classical],
                list(map(conflicts, classical)),
            ]
            cells = [f"{fmean(values):,.1f}" if values else "" for values in columns]
            print(f"| {' | '.join([f'`{sampler}`', level, *cells])} |", flush=True)


if __name__ == "__main__":
    main()
