"""Makes the explanation of a model's proof that the kernel rejected, or had no reading to check against."""

from collections.abc import Sequence
from dataclasses import dataclass

from sorites.document.sentences import Sentence
from sorites.explain.explanation import Citation, Explanation, Ground, NodeKind, Proposal
from sorites.prooftree.tree import FAIL, HYPOTHESIS, NAF, Tree, label_name

_LEAVES = {NAF: "the model takes a 'not' condition to hold", FAIL: "the model stops here, and gives no reason"}


@dataclass(frozen=True)
class ProposedNode:
    """One node of a tree of sentence numbers, which says nothing of who the sentence is applied to."""

    claim: str
    note: str
    citation: Citation | None
    grounds: Sequence[Ground]

    kind = NodeKind.PROPOSED
    tentative = False
    is_shown = True
    is_evident = True
    tells_why_absent = False
    is_opened = False
    is_whole = False
    is_routine = False
    circle = None

    @property
    def nearest_sentence(self) -> Sentence | None:
        return self.citation.sentence if self.citation else None


def explain_unchecked(
    question: str, proposal: Proposal, tree: Tree | None, sentences: Sequence[Sentence], bad_step: Tree | None = None
) -> Explanation:
    """A classifier gives no `tree`."""
    root = tree or Tree(HYPOTHESIS)
    branches = [branch for branch in root.nodes() if branch is not root]
    places = {id(branch): place for place, branch in enumerate(branches)}
    nodes = [_node(branch, tuple(places[id(child)] for child in branch.children), sentences) for branch in branches]
    roots = [places[id(child)] for child in root.children]
    cited = dict.fromkeys(node.citation.sentence for node in nodes if node.citation)
    evidence = proposal._replace(bad_node=places.get(id(bad_step)))
    return Explanation(question, evidence, nodes, roots, roots, assumptions=[one for one in cited if one.is_assumed])


def _node(branch: Tree, premises: tuple[int, ...], sentences: Sequence[Sentence]) -> ProposedNode:
    grounds, name = [Ground(None, premises)] if premises else [], label_name(branch.label)
    if not 0 < branch.label <= len(sentences):
        return ProposedNode(_LEAVES.get(branch.label, "no such sentence"), f"({name})", None, grounds)
    sentence = sentences[branch.label - 1]
    return ProposedNode(sentence.text, f"({name}, {sentence.source})", Citation(branch.label, sentence), grounds)
