"""Whether a proof counts as right, by the convention of the published figures."""

from sorites.english.reading import Reading, numbered
from sorites.errors import ProofError, ReadError
from sorites.problems.problem import Problem
from sorites.proof.binding import check_tree
from sorites.proof.tree import FAIL, HYPOTHESIS, Tree, chain_of


def _graph(tree: Tree) -> tuple[set[int], set[tuple[int, int]]]:
    """Nodes and edges as sets: every NAF is one node, and FAIL is dropped."""
    nodes = [node for node in tree.nodes() if node.label not in (HYPOTHESIS, FAIL)]
    edges = {(child.label, node.label) for node in nodes for child in node.children if child.label != FAIL}
    return {node.label for node in nodes}, edges


def matches_gold(problem: Problem, tree: Tree) -> bool:
    return _graph(tree) in map(_graph, problem.proofs)


def ties_with_gold(problem: Problem, tree: Tree) -> bool:
    """Whether `tree` is another failure chain that is valid, and as deep as the gold one."""
    chain, gold = chain_of(tree), chain_of(problem.proofs[0])
    if chain is None or gold is None or len(chain) != len(gold):
        return False
    try:
        inquiry = Reading(numbered(problem.sentences), problem.world).ask(problem.question)
        check_tree(inquiry.setting.theory, inquiry.question, tree, inquiry.setting.prover.certify)
    except (ReadError, ProofError):
        return False
    return True
