"""Writes an explanation as a short list of reasons: for each rule that bears on a claim, the deciding conditions."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sorites.explain.explanation import NodeKind, premises_of
from sorites.explain.steps import StepNode, StepNodes
from sorites.explain.worked_steps import WorkedNode

_WORDING = "the wording"  # the source of a step that no sentence gives
_MEMBERS = 8  # of an aggregate, whose reasons are given


class Reason(NamedTuple):
    claim: str
    source: str  # of the rule, such as "line 4"
    applies: bool | None  # None, where that is undecided
    conditions: list[str]  # those that it rests on, or all that fail

    @property
    def heading(self) -> str:
        if self.source == _WORDING:
            standing = {True: "proved that", False: "not proved that", None: "undecided whether"}[self.applies]
            return f"it is {standing} {self.claim}"
        verb = {True: "gives", False: "does not give", None: "may give"}[self.applies]
        return f"{self.source} {verb} '{self.claim}'"

    def __str__(self) -> str:
        return f"{self.heading}: {'; '.join(self.conditions)}" if self.conditions else self.heading


def reasons_behind(nodes: StepNodes, root: int) -> Iterator[Reason]:
    """Yields a reason for each rule that bears on the claim at `root`, nearest first, and each once."""
    return _Reasons(nodes, root).all()


def summary(nodes: StepNodes, root: int) -> str:
    """Returns all the reasons for the claim at `root` in one line."""
    node, reasons = nodes[root], _Reasons(nodes, root)
    if node.only_compares or not node.grounds:
        return "; ".join(reasons.conditions([root], node))
    return ". ".join(map(str, reasons.all()))


def worked_sum(nodes: StepNodes, roots: Iterable[int]) -> str:
    """Returns in one line how the figures at `roots` are reached, each step with its source."""
    parts: list[str] = []
    for root in roots:
        node, reasons = nodes[root], _Reasons(nodes, root, is_terse=True)
        parts += map(_as_working, reasons.all()) if node.grounds else reasons.conditions([root], node)
    return ". ".join(dict.fromkeys(parts))


def _as_working(reason: Reason) -> str:
    if not reason.applies:
        return str(reason)
    claim = reason.claim if reason.source == _WORDING else f"{reason.claim} ({reason.source})"
    return f"{claim}: {'; '.join(reason.conditions)}" if reason.conditions else claim


class _Reasons:
    """Goes through the nodes level by level. Wording a condition also queues it, if it has reasons of its own."""

    def __init__(self, nodes: StepNodes, root: int, is_terse: bool = False) -> None:
        """If `is_terse`, a step of a sum that has a reason of its own is not also listed among the conditions."""
        self._nodes, self._is_terse, self._routine = nodes, is_terse, set[int]()
        self._pending, self._queued, self._given = deque([root]), {root}, set[int]()

    def all(self) -> Iterator[Reason]:
        while self._pending:
            self._given.add(index := self._pending.popleft())
            node = self._nodes[index]
            applies = None if node.tentative else node.kind is not NodeKind.UNPROVABLE
            for citation, premises in node.grounds:
                conditions = list(dict.fromkeys(self.conditions(premises, node)))
                if not conditions and not applies and self._nodes.query.compiled.checker is not None:
                    continue  # The rule for a missing input does not apply, which goes without saying.
                yield Reason(node.clause, citation.sentence.source if citation else _WORDING, applies, conditions)

    def conditions(self, premises: Iterable[int], parent: StepNode) -> Iterator[str]:
        for index in premises:
            node = self._nodes[index]
            if node.is_whole:
                yield node.lack
                continue
            if node.is_unknown_figure:
                yield from self._unknown_figure(index)
                continue
            # Where a claim is undecided, only the conditions that are undecided too are to blame.
            if not node.is_shown or (parent.tentative and not node.tentative and not node.is_doubt):
                continue
            if node.kind is NodeKind.COMPARISON:
                yield node.clause
            elif node.kind is NodeKind.CALCULATION and node.grounds and isinstance(node, WorkedNode):
                yield from self._aggregate(node)
            elif node.only_compares or (node.kind is NodeKind.WORDING and node.grounds):
                yield from self._inlined(node)
            elif node.kind is not NodeKind.UNPROVABLE:
                yield from self._derived(index)
            elif not node.is_listing:
                yield from self._lacking(index, parent)

    def _aggregate(self, node: WorkedNode) -> Iterator[str]:
        """Yields an aggregate, and what its first members rest on."""
        yield node.clause
        blamed = node.members
        for member in blamed[:_MEMBERS]:
            yield from self.conditions(premises_of(member), member)
        if len(blamed) > _MEMBERS:
            yield f"and so on for {len(blamed) - _MEMBERS:,} more"

    def _unknown_figure(self, index: int) -> list[str]:
        node = self._nodes[index]
        if node.is_opened:
            self._queue(index)
        elif node.grounds and node.tentative and index not in self._given:
            self._given.add(index)
            return list(self.conditions(premises_of(node), node)) or [node.lack]
        return [node.lack]

    def _derived(self, index: int) -> list[str]:
        node = self._nodes[index]
        if index in self._routine:
            return []
        if node.is_routine:
            self._routine.add(index)
        text = f"it is undecided whether {node.clause}" if node.tentative else node.clause
        if node.grounds:
            self._queue(index)
            return [] if self._is_terse else [text]
        return [text if node.citation is None else f"{text} ({node.citation.sentence.source})"]

    def _lacking(self, index: int, parent: StepNode) -> list[str]:
        node = self._nodes[index]
        if node.is_by_wording:
            return (list(node.empty_cells()) if node.tentative else []) or [node.lack]
        if index in self._given and node.circle is not None and node.circle == parent.circle:
            return [f"{node.lack} (circular support)"]
        if node.tentative or parent.kind is NodeKind.UNPROVABLE:
            self._queue(index)
        return [node.lack]

    def _inlined(self, node: StepNode) -> list[str]:
        """A step that only compares or rewords is given by what it rests on."""
        inner = [index for index in premises_of(node) if not self._nodes[index].only_compares]
        is_undecided = node.tentative and node.kind is not NodeKind.UNPROVABLE
        loops = is_undecided and any(self._nodes[index].step.literal == node.step.literal for index in inner)
        parts = [] if loops else list(self.conditions(inner, node))
        if not parts and node.tentative and node.only_compares and self._nodes.query.calculates:
            return [f"it is undecided whether {node.clause}"]
        if not parts:
            return [node.lack if node.kind is NodeKind.UNPROVABLE else node.clause]
        return [", and ".join(parts)] if node.only_compares else parts

    def _queue(self, index: int) -> None:
        if index not in self._queued:
            self._queued.add(index)
            self._pending.append(index)
