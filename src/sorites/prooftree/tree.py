"""Defines the proof tree of the ProofInfer paper, which has sentence numbers and shape but no bindings."""

from collections.abc import Iterable, Iterator, Sequence

from sorites.kernel.steps import Comparison, Derivation, Proof

# A node's label is a sentence number or one of these. Siblings sort by label, which gives the bundled model's order.
HYPOTHESIS = -3
NAF = -2  # a "not" condition that holds
FAIL = -1  # the end of a failure chain

_NAMES = {HYPOTHESIS: "hypothesis", NAF: "NAF", FAIL: "FAIL"}


def label_name(label: int) -> str:
    return _NAMES.get(label) or f"sent{label}"


class Tree:
    """A tree is immutable, with its children in one fixed order. Subtrees may be shared, and no method recurses."""

    __slots__ = ("_hash", "children", "height", "label", "size")

    def __init__(self, label: int, children: Iterable["Tree"] = ()) -> None:
        self.label = label
        self.children: tuple[Tree, ...] = tuple(sorted(children))
        self.size: int = 1 + sum(child.size for child in self.children)  # nodes, once written out
        self.height: int = 1 + max((child.height for child in self.children), default=-1)
        self._hash: int = hash((label, *(child._hash for child in self.children)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self._hash == other._hash and _compare(self, other) == 0

    def __lt__(self, other: "Tree") -> bool:
        return _compare(self, other) < 0

    def __repr__(self) -> str:
        return f"<Tree {label_name(self.label)} of {self.size} nodes>"

    def nodes(self) -> Iterator["Tree"]:
        """Yields each distinct node once, children before their parents."""
        seen: set[int] = set()
        pending = [(self, False)]
        while pending:
            node, expanded = pending.pop()
            if expanded:
                yield node
            elif id(node) not in seen:
                seen.add(id(node))
                pending.append((node, True))
                pending += [(child, False) for child in reversed(node.children)]


def _compare(left: Tree, right: Tree) -> int:
    """Orders trees as their texts would be, token by token, with an opening bracket before a closing one."""
    seen: set[tuple[int, int]] = set()
    pending: list[tuple[Tree, Tree] | int] = [(left, right)]
    while pending:
        item = pending.pop()
        if isinstance(item, int):
            if item:
                return item
            continue
        one, other = item
        if one.label != other.label:
            return one.label - other.label
        if one is not other and (id(one), id(other)) not in seen:
            seen.add((id(one), id(other)))
            pending.append(len(other.children) - len(one.children))
            pending += reversed(list(zip(one.children, other.children, strict=False)))
    return 0


def derivation_tree(proof: Proof) -> Tree | None:
    """Returns the tree of what `proof` derives for certain, or None if it only refutes. Comparisons have no node."""
    trees: dict[int, Tree] = {}
    unprovable = Tree(NAF)
    for index, step in enumerate(proof.steps):
        if isinstance(step, Derivation) and not step.tentative:
            cited = [premise for premise in step.premises if not isinstance(proof.steps[premise], Comparison)]
            trees[index] = Tree(step.sentence, [trees.get(premise, unprovable) for premise in cited])
    roots = [trees[index] for index in proof.conclusions if index in trees]
    return Tree(HYPOTHESIS, roots) if roots else None


def renumbered(tree: Tree, numbers: Sequence[int]) -> Tree:
    """Returns `tree` with each sentence n relabelled as `numbers[n - 1]`."""
    made: dict[int, Tree] = {}
    for node in tree.nodes():
        label = numbers[node.label - 1] if node.label > 0 else node.label
        made[id(node)] = Tree(label, [made[id(child)] for child in node.children])
    return made[id(tree)]


def chain_tree(sentences: Sequence[int]) -> Tree:
    """Returns the tree of a failure chain, in which each rule fails because the next one does."""
    tree = Tree(FAIL)
    for sentence in reversed(sentences):
        tree = Tree(sentence, [tree])
    return Tree(HYPOTHESIS, [tree])


def chain_of(tree: Tree) -> list[int] | None:
    """Returns the sentences of a failure chain, or None for a tree of any other shape."""
    labels = []
    while len(tree.children) == 1:
        tree = tree.children[0]
        labels.append(tree.label)
    if tree.children or labels[-1:] != [FAIL] or any(label < 0 for label in labels[:-1]):
        return None
    return labels[:-1]
