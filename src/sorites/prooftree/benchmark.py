"""Writes a checked proof as the benchmarks write theirs: a tree of sentence numbers, or a failure chain."""

from sorites.engine.model import Model
from sorites.kernel.steps import Proof
from sorites.logic import Question
from sorites.prooftree.failure_chain import failure_chain
from sorites.prooftree.tree import Tree, chain_tree, derivation_tree


def benchmark_tree(model: Model, question: Question, proof: Proof, chain_limit: int | None = None) -> Tree | None:
    """Returns the tree of `proof`, or None if the goal is undefined or no failure chain was found within budget."""
    tree = derivation_tree(proof)
    if tree is not None or model.is_possible(question.goal):
        return tree
    chain = failure_chain(model, question.goal, limit=chain_limit)
    return None if chain is None else chain_tree(chain)
