"""Finds strongly connected components, without recursion."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)

_DONE = 1 << 62


def components(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> Iterator[list[Node]]:
    """Yields each component after all that it reaches, by Tarjan's algorithm. Calls `successors` once for each node."""
    low: dict[Node, int] = {}
    unassigned: list[Node] = []
    path: list[tuple[Node, int, Iterator[Node]]] = []

    def enter(node: Node) -> None:
        low[node] = len(unassigned)
        path.append((node, len(unassigned), iter(successors(node))))
        unassigned.append(node)

    for root in roots:
        if root not in low:
            enter(root)
        while path:
            node, position, rest = path[-1]
            for successor in rest:
                if successor not in low:
                    enter(successor)
                    break
                if low[successor] < low[node]:
                    low[node] = low[successor]
            else:
                path.pop()
                if low[node] == position:
                    component = unassigned[position:]
                    del unassigned[position:]
                    for member in component:
                        low[member] = _DONE
                    yield component
                else:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[node])
