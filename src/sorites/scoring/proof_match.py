"""Decides whether a proof counts as right, by the convention of the published figures."""

from sorites.compile.driver import read_sentences
from sorites.compile.questions import query_for
from sorites.english.splitting import numbered
from sorites.errors import ProofError, ReadError
from sorites.kernel.steps import Derivation, Proof
from sorites.logic import Literal
from sorites.problems.problem import Problem
from sorites.prooftree.binding import check_tree
from sorites.prooftree.tree import FAIL, HYPOTHESIS, Tree, chain_of


def _graph(tree: Tree) -> tuple[set[int], set[tuple[int, int]]]:
    """Returns the nodes and the edges of `tree` as sets, in which every NAF is one node and FAIL is dropped."""
    nodes = [node for node in tree.nodes() if node.label not in (HYPOTHESIS, FAIL)]
    edges = {(child.label, node.label) for node in nodes for child in node.children if child.label != FAIL}
    return {node.label for node in nodes}, edges


def matches_gold(problem: Problem, tree: Tree) -> bool:
    """Returns whether `tree` is a gold proof or, where the gold is incomplete, could have been listed as one.

    RuleTaker's gold lists every proof in which no goal repeats on a path, and one failure chain.
    """
    if not tree.children:
        return False
    if _graph(tree) in map(_graph, problem.proofs):
        return True
    if not (problem.any_valid_proof and problem.proofs) or chain_of(tree) is not None:
        return False
    proof = _checked(problem, tree)
    return proof is not None and not _repeats_a_goal(proof)


def ties_with_gold(problem: Problem, tree: Tree) -> bool:
    """Returns whether `tree` is a valid failure chain that is as deep as the gold one."""
    chain, gold = chain_of(tree), chain_of(problem.proofs[0])
    if chain is None or gold is None or len(chain) != len(gold):
        return False
    return _checked(problem, tree) is not None


def _checked(problem: Problem, tree: Tree) -> Proof | None:
    try:
        reading = read_sentences(numbered(problem.plain_sentences or problem.sentences), problem.world)
        query = query_for(reading, problem.question)
        return check_tree(query.compiled.theory, query.question, tree, query.compiled.prover.certify).proof
    except (ReadError, ProofError):
        return None


def _repeats_a_goal(proof: Proof) -> bool:
    below: dict[int, set[Literal]] = {}
    for index, step in enumerate(proof.steps):
        if isinstance(step, Derivation):
            used = set().union(*(below.get(premise, ()) for premise in step.premises))
            if step.literal in used:
                return True
            below[index] = used | {step.literal}
    return False
