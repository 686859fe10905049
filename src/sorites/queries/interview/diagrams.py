"""Implements reduced, ordered decision diagrams whose variables may have more than two values.

Equal functions are the same node. So a variable occurs in a diagram exactly if it can change the function's value.
"""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import Any, NamedTuple

from sorites.errors import LimitError

MAX_NODES = 200_000
_LEAF = 1 << 30  # comes after every variable

Node = int


class _Entry(NamedTuple):
    variable: int
    content: Any  # a leaf's value, or else a child for each value of the variable


class Diagrams:
    """Holds the nodes that some diagrams share. A variable is its place in the order."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._numbers: dict[_Entry, Node] = {}
        self._combined: dict[tuple[object, Node, Node], Node] = {}

    def leaf(self, value: Hashable) -> Node:
        return self._node(_Entry(_LEAF, value))

    def branch(self, variable: int, children: Sequence[Node]) -> Node:
        return children[0] if len(set(children)) == 1 else self._node(_Entry(variable, tuple(children)))

    def _node(self, entry: _Entry) -> Node:
        if entry not in self._numbers:
            if len(self._entries) >= MAX_NODES:
                raise LimitError("its conditions combine in too many ways for an interview; ask about a part of it")
            self._numbers[entry] = len(self._entries)
            self._entries.append(entry)
        return self._numbers[entry]

    def value(self, node: Node) -> Any:
        """Returns the value of a constant function, or else None."""
        variable, content = self._entries[node]
        return content if variable == _LEAF else None

    def combine(self, operation: Callable[[Any, Any], Hashable], left: Node, right: Node) -> Node:
        key = operation, left, right
        if key not in self._combined:
            one, other = self._entries[left], self._entries[right]
            first = min(one, other, key=lambda entry: entry.variable)
            if first.variable == _LEAF:
                self._combined[key] = self.leaf(operation(one.content, other.content))
            else:
                lefts = one.content if one.variable == first.variable else [left] * len(first.content)
                rights = other.content if other.variable == first.variable else [right] * len(first.content)
                children = [self.combine(operation, *pair) for pair in zip(lefts, rights, strict=True)]
                self._combined[key] = self.branch(first.variable, children)
        return self._combined[key]

    def _rebuilt(self, root: Node, variable: int, merge: Callable[[Sequence[Node]], Node]) -> Node:
        """Returns the diagram with `merge` of its children in place of each node of `variable`."""
        done: dict[Node, Node] = {}

        def rebuild(node: Node) -> Node:
            own, children = self._entries[node]
            if own > variable:
                return node
            if node not in done:
                done[node] = merge(children) if own == variable else self.branch(own, list(map(rebuild, children)))
            return done[node]

        return rebuild(root)

    def given(self, root: Node, variable: int, choice: int) -> Node:
        return self._rebuilt(root, variable, lambda children: children[choice])

    def over_all(self, root: Node, variable: int, operation: Callable[[Any, Any], Hashable]) -> Node:
        """Returns the function that folds the values for every choice of `variable`."""
        return self._rebuilt(root, variable, lambda children: reduce(partial(self.combine, operation), children))

    def variables(self, root: Node) -> list[int]:
        seen, pending = {root}, [root]
        while pending:
            variable, children = self._entries[pending.pop()]
            new = set(children) - seen if variable != _LEAF else set()
            seen |= new
            pending += new
        return sorted({self._entries[node].variable for node in seen} - {_LEAF})

    def chance(self, root: Node) -> Fraction:
        """Returns the share of all choices for which a function of truth values is true."""
        shares: dict[Node, Fraction] = {}

        def share(node: Node) -> Fraction:
            variable, content = self._entries[node]
            if node not in shares:
                is_leaf = variable == _LEAF
                shares[node] = (
                    Fraction(bool(content)) if is_leaf else sum(map(share, content), Fraction()) / len(content)
                )
            return shares[node]

        return share(root)
