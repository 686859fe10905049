"""Defines how a proof is written for the model and how it grows, in the paper's method and in its ablations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sorites.neural.prover.patterns import Options, Pattern
from sorites.prooftree import codec, polish
from sorites.prooftree.tree import FAIL, HYPOTHESIS, NAF, Tree, label_name

SEED = Tree(HYPOTHESIS)


class Notation(StrEnum):
    BRACKETS = "brackets"
    POLISH = "polish"


class Growth(StrEnum):
    LAYER = "layer"
    NODE = "node"
    WHOLE = "whole"


@dataclass(frozen=True)
class Scheme:
    notation: Notation = Notation.BRACKETS
    growth: Growth = Growth.LAYER
    hypothesis: bool = True  # whether the text has the root

    def stages(self, tree: Tree) -> list[Tree]:
        """Returns the stages by which `tree` grows, from the hypothesis alone to the whole tree."""
        nodes = [(tree, -1, 0)]  # in level order, each with its parent's place and its depth
        for place, (node, _, depth) in enumerate(nodes):
            nodes += [(child, place, depth + 1) for child in node.children]
        layer_ends = {depth: place for place, (_, _, depth) in enumerate(nodes, 1)}.values()
        sizes = {Growth.LAYER: layer_ends, Growth.NODE: range(1, len(nodes) + 1), Growth.WHOLE: (1, len(nodes))}
        return [_rebuilt(nodes[:size]) for size in sizes[self.growth]]

    def write(self, tree: Tree) -> list[str]:
        """Returns the symbols of `tree`, which always fit the constraint, since the same code writes both.

        The default scheme gives the text of `codec.encode`.
        """
        return [str(symbol) for symbol in self._exactly(tree)]

    def parse(self, symbols: Sequence[str]) -> Tree:
        """Returns the tree that `symbols` spell. Raises ProofTextError if they are malformed."""
        text = " ".join(symbols)
        if self.notation is Notation.POLISH:
            return polish.decode(text if self.hypothesis else f"# hypothesis {text}")
        return codec.decode(text if self.hypothesis else f"(hypothesis {text})")

    def successors(self, tree: Tree, sentences: int) -> Pattern:
        """Returns a pattern for `tree` and for whatever one step can make of it. The bare hypothesis has to grow."""
        cited = (Options(*((label_name(number),) for number in range(1, sentences + 1))),)
        leaf = self._node(cited, [])
        fail, naf = self._exactly(Tree(FAIL)), self._exactly(Tree(NAF))
        if self.growth is Growth.WHOLE:
            subtree = Options(leaf)
            subtree.patterns.append(self._node(cited, [(Options(fail, self._several((Options((subtree,), naf),))),)]))
            leaf = (subtree,)
        if not tree.children:
            return self._labelled(HYPOTHESIS, [(Options(leaf, fail),)])
        if self.growth is Growth.LAYER:
            return self._with_layer(tree, tree.height, (Options(fail, self._several((Options(leaf, naf),))),))
        grown = self._with_node(tree, tree.height, (Options(leaf, naf, fail),)) if self.growth is Growth.NODE else ()
        return (Options(self._exactly(tree), *grown),)

    def may_grow(self, tree: Tree) -> bool:
        """Returns False only if `successors` leaves no choice, as when the last layer is all NAF and FAIL."""
        return any(isinstance(part, Options) for part in self.successors(tree, 1))

    def _with_layer(self, node: Tree, levels: int, children: Pattern) -> Pattern:
        if levels == 0 and node.label > 0:
            return (Options(self._exactly(node), self._labelled(node.label, [children])),)
        return self._labelled(node.label, [self._with_layer(child, levels - 1, children) for child in node.children])

    def _with_node(self, node: Tree, levels: int, new: Pattern) -> Iterator[Pattern]:
        """Yields the patterns of `node` with `new` added.

        In level order, its parent is in one of the last two layers.
        """
        written = list(map(self._exactly, node.children))
        if levels <= 1 and node.label > 0:
            yield self._labelled(node.label, [*written, new])
        for place, child in enumerate(node.children):
            for grown in self._with_node(child, levels - 1, new):
                yield self._labelled(node.label, [*written[:place], grown, *written[place + 1 :]])

    def _exactly(self, node: Tree) -> Pattern:
        return self._labelled(node.label, list(map(self._exactly, node.children)))

    def _labelled(self, label: int, children: Sequence[Pattern]) -> Pattern:
        if label == HYPOTHESIS and not self.hypothesis:
            return self._siblings(children)
        return self._node((label_name(label),), children)

    def _node(self, name: Pattern, children: Sequence[Pattern]) -> Pattern:
        if self.notation is Notation.BRACKETS:
            return ("(", *name, *self._siblings(children), ")")
        return (polish.APPLY, *name, *self._siblings(children)) if children else name

    def _siblings(self, children: Sequence[Pattern]) -> Pattern:
        joiner = (polish.BOTH,) if self.notation is Notation.POLISH else ()
        parts = [*((*joiner, *child) for child in children[:-1]), *children[-1:]]
        return tuple(item for part in parts for item in part)

    def _several(self, child: Pattern) -> Pattern:
        # The choice falls where the text first shows it, or the open choices would double at each level.
        several = Options()
        if self.notation is Notation.POLISH:
            several.patterns += [child, self._siblings([child, (several,)])]
        else:
            several.patterns.append((*child, Options((), (several,))))
        return (several,)


def _rebuilt(nodes: Sequence[tuple[Tree, int, int]]) -> Tree:
    children: list[list[Tree]] = [[] for _ in nodes]
    for place in range(len(nodes) - 1, 0, -1):
        node, parent, _ = nodes[place]
        children[parent].append(Tree(node.label, children[place]))
    return Tree(HYPOTHESIS, children[0])
