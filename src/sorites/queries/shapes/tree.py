"""Remembers the shapes that have been proved, as a decision tree on the kinds of a row's cells and then its probes."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from sorites.logic.traces import Outcome, Trace
from sorites.queries.shapes.cells import RowCells
from sorites.queries.shapes.solving import RowSolver
from sorites.queries.shapes.templates import DecidedShape

MOST_SHAPES = 5000  # that are kept; each holds on to its proof


class Branch(NamedTuple):
    """Where a node is, or would be."""

    siblings: dict[Hashable, "ShapeNode"]
    key: Hashable
    tried: frozenset[int] = frozenset()  # the probes on the way to it

    @property
    def node(self) -> "ShapeNode | None":
        return self.siblings.get(self.key)


class ShapeNode:
    """Holds the probes of one row that no node above has. A row with the same outcomes has that row's shape."""

    def __init__(self, trace: Trace, shape: DecidedShape | None, tried: frozenset[int]) -> None:
        self.probes = [number for number in trace.outcomes if number not in tried]
        self.outcomes = tuple(trace.outcomes[number] for number in self.probes)
        self.shape = shape  # With none, each such row needs a proof of its own.
        self._tried = tried.union(self.probes)
        self._children: dict[Hashable, ShapeNode] = {}

    def branch(self, outcomes: tuple[Outcome, ...]) -> Branch:
        """Returns where the rows go whose `outcomes` are not this node's own."""
        return Branch(self._children, outcomes, self._tried)


class ShapeTree:
    def __init__(self, solver: RowSolver) -> None:
        self._solver = solver
        self._roots: dict[Hashable, ShapeNode] = {}
        self.room = MOST_SHAPES

    def root(self, kinds: tuple[Hashable, ...]) -> Branch:
        return Branch(self._roots, kinds)

    def grow(self, branches: Sequence[Branch], rows: Sequence[RowCells]) -> None:
        """Proves each of the `rows`, and puts a node for it at its branch."""
        for branch, (trace, shape) in zip(branches, self._solver.shapes(rows), strict=True):
            branch.siblings[branch.key] = ShapeNode(trace, shape, branch.tried)
        self.room -= len(rows)
