"""The nodes of a proof that calculates. They read as a worked sum, and say once that a figure is not known."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from sorites.compile.questions import Query
from sorites.explain.doubts import absence, is_today, name_of
from sorites.explain.explanation import Ground, NodeKind, premises_of
from sorites.explain.figures import folding, own_working, working
from sorites.explain.steps import StepNode, StepNodes
from sorites.explain.unknown_figures import UnknownFigures
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Comparison, Computation, Derivation, Refutation
from sorites.logic import ANY, Covered, Described, Term, Value
from sorites.logic.functions import Possibly
from sorites.logic.values import INFINITY, bounds

_OPENED = 4  # With more rules than this before it, "otherwise" does not go through them.


def nodes_for(query: Query, checked: CheckedAnswer) -> StepNodes:
    return WorkedNodes(query, checked) if query.calculates else StepNodes(query, checked)


class WorkedNodes(StepNodes):
    def __init__(self, query: Query, checked: CheckedAnswer) -> None:
        super().__init__(query, checked)
        self.unknown = UnknownFigures(self.steps, query.vocabulary)
        # These calculations are written as part of the claim that they give a figure.
        self.folded = {own_working(step, self.steps) for step in self.steps if isinstance(step, Derivation)}

    def _node_at(self, index: int) -> StepNode:
        return UnknownFigureNode(self, index) if index in self.unknown.patterns else WorkedNode(self, index)

    def shown_for(self, index: int) -> int:
        return self.unknown.shown_for(index)

    def in_reading_order(self, premises: Iterable[int]) -> tuple[int, ...]:
        """Figures come before the sums that take them, and those before comparisons. What is undecided comes once."""
        found: dict[object, int] = {}
        for index in map(self.shown_for, premises):
            step = self.steps[index]
            found.setdefault(step.literal if step.tentative else index, index)
        return tuple(sorted(found.values(), key=self._stage))

    def _stage(self, index: int) -> int:
        step = self.steps[index]
        return 2 if isinstance(step, Comparison) else int(isinstance(step, Computation) and not step.premises)


class WorkedNode(StepNode):
    _nodes: WorkedNodes

    def __init__(self, nodes: WorkedNodes, index: int) -> None:
        super().__init__(nodes, index)
        literal = self.step.literal
        is_test = literal.is_comparison or isinstance(literal.predicate, Possibly)
        are_apart = literal.is_comparison and literal.passes and not any(isinstance(one, Value) for one in literal.args)
        if index in nodes.folded or are_apart or (is_test and any(map(_may_be_anything, literal.args))):
            self.is_shown = False
        # The sentence that has a test or an aggregate is cited by the claim above it.
        is_cited = not isinstance(literal.predicate, Described)
        self.grounds = [
            Ground(citation if is_cited else None, nodes.in_reading_order(premises))
            for citation, premises in self.grounds
        ]

    @property
    def only_compares(self) -> bool:
        literal = self.step.literal
        is_test = isinstance(literal.predicate, Described) and not literal.predicate.title and literal.is_ground
        gives_figure = any(isinstance(term, Value) for term in literal.args)
        return bool(self.grounds) if is_test and not gives_figure else super().only_compares

    @property
    def is_opened(self) -> bool:
        return isinstance(self.step.literal.predicate, Covered) and len(self.grounds) <= _OPENED

    @property
    def is_routine(self) -> bool:
        phrase = self._nodes.query.vocabulary.find(self.step.literal.predicate)
        return self.kind is NodeKind.FACT and phrase is not None and phrase.kind is not None and phrase.arity == 1

    @cached_property
    def members(self) -> list[StepNode]:
        """Those of an aggregate. If it is not exact, only those that are to blame."""
        cited = (self._nodes[index] for index in premises_of(self))
        found = [one for one in cited if isinstance(one.step, Derivation)]
        return [one for one in found if one.tentative or one.is_doubt] if self.is_doubt else found

    @cached_property
    def clause(self) -> str:
        step, nodes, clause = self.step, self._nodes, super().clause
        if isinstance(step, Computation) and step.premises:
            return clause + folding(step, nodes.steps, nodes.writer)
        if isinstance(step, Derivation) and (own := own_working(step, nodes.steps)) is not None:
            return clause + working(nodes.steps[own].literal, nodes.writer)
        return clause

    @property
    def _lists_nothing(self) -> bool:
        """Whether it says that an aggregate has no members."""
        members = self.step.literal.predicate
        is_listing = isinstance(members, Described) and bool(members.title) and self.step.literal.args[-1] == ANY
        return is_listing and isinstance(self.step, Refutation) and not self.step.exceptions

    @property
    def claim(self) -> str:
        return "Nothing counts towards it." if self._lists_nothing else super().claim

    @property
    def note(self) -> str:
        return "" if self._lists_nothing else super().note

    @property
    def lack(self) -> str:
        return "nothing counts towards it" if self._lists_nothing else super().lack


def _may_be_anything(term: Term) -> bool:
    return isinstance(term, Value) and bounds(term) == (-INFINITY, INFINITY)


class UnknownFigureNode(StepNode):
    """Stands for all the steps which say that one figure is not given, or is not known."""

    __slots__ = ("_is_absent", "_pattern")
    _nodes: WorkedNodes

    def __init__(self, nodes: WorkedNodes, index: int) -> None:
        super().__init__(nodes, index)
        self._pattern = pattern = nodes.unknown.patterns[index]
        self._is_absent = not nodes.model.possible[pattern.signature].matching(pattern.args)
        self.is_shown = nodes.shown_for(index) == index
        if self.is_shown:
            self.tentative = not self._is_absent
            self.kind, self.grounds = NodeKind.UNPROVABLE if self._is_absent else NodeKind.RULE, self._grounds()
        if self.is_shown and not self.grounds:
            self.kind = NodeKind.UNPROVABLE

    def _grounds(self) -> Sequence[Ground]:
        nodes, cited = self._nodes, dict[int, list[int]]()
        if not self._is_absent:
            cited = nodes.unknown.blamed(self._pattern)
        elif (refutation := nodes.unknown.refutation(self._pattern)) is not None:
            for sentence, index in refutation.obstacles:
                if nodes.shown_for(index) != self._index:
                    cited.setdefault(sentence, []).append(index)
        return [Ground(nodes.cite(number), nodes.in_reading_order(premises)) for number, premises in cited.items()]

    @property
    def is_unknown_figure(self) -> bool:
        return True

    @property
    def is_opened(self) -> bool:
        return not self.grounds or any(ground.citation for ground in self.grounds)

    @property
    def is_evident(self) -> bool:
        return True

    @property
    def only_compares(self) -> bool:
        return False

    @property
    def clause(self) -> str:
        return name_of(self._pattern, self._nodes.writer)

    @property
    def claim(self) -> str:
        return f"Not {'given' if self._is_absent else 'known'}: {self.clause}."

    @property
    def note(self) -> str:
        if is_today(self._pattern):
            return "(give it with --today)"
        return "(nothing states or concludes it)" if self._is_absent else super().note

    @property
    def lack(self) -> str:
        if self._is_absent:
            return absence(self._pattern, self._nodes.model, self._nodes.writer)
        return "; ".join(dict.fromkeys(self.empty_cells())) or f"no figure is known for {self.clause}"
