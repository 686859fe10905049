"""Derives gold proofs for RuleTaker's files that lack them, by conventions that reproduce the published ones."""

from collections.abc import Sequence
from dataclasses import replace

from sorites.problems.problem import Problem
from sorites.prooftree.tree import HYPOTHESIS, Tree
from sorites.scoring.exact import ExactReasoner

NO_PROOF = Tree(HYPOTHESIS)  # stands for the gold of a label that has no proof; nothing matches it


def with_derived_gold(problems: Sequence[Problem]) -> list[Problem]:
    """Returns `problems` with gold proofs added where they lack them. One that the grammar cannot read gets none."""
    lacking = [problem for problem in problems if problem.depth_is_of_proof and not problem.proofs]
    derived = {}
    for problem, attempt in zip(lacking, ExactReasoner().attempt(lacking), strict=True):
        if attempt.answer is not None:
            tree = attempt.tree if attempt.answer == problem.answer else None
            derived[id(problem)] = replace(problem, proofs=(tree or NO_PROOF,), any_valid_proof=tree is not None)
    return [derived.get(id(problem), problem) for problem in problems]
