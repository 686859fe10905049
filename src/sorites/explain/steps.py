"""Puts the steps of a checked proof into English, as the nodes of an explanation. Each is worded when it is needed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

from sorites.compile.links.glossed import glossing_sentences
from sorites.compile.questions import Query
from sorites.document.sentences import Sentence
from sorites.engine.graph import components
from sorites.explain.doubts import name_of
from sorites.explain.explanation import Citation, Ground, NodeKind
from sorites.kernel import CheckedAnswer
from sorites.kernel.steps import Bound, Comparison, Computation, Derivation, LowerBound, Refutation, Step
from sorites.logic import (
    ANY,
    UNDEFINED,
    UNKNOWN_VALUE,
    WORDING,
    Answering,
    Covered,
    Defeat,
    Defeated,
    Defined,
    EmptyCell,
    FigureGiven,
    SeveralFigures,
    Unsaid,
    Value,
)
from sorites.logic.expressions import Operation
from sorites.logic.functions import Calculation, Function
from sorites.logic.values import Inexact

_LISTED = 5  # exceptions named before the rest are counted


class StepNodes(Sequence["StepNode"]):
    """The nodes for one proof, which the answers of a batch share."""

    def __init__(self, query: Query, checked: CheckedAnswer) -> None:
        self.query, self.writer, self.steps = query, query.writer, checked.proof.steps
        self.theory, self.model = checked.theory, query.compiled.prover.model
        self.glossing = glossing_sentences(self.theory.written, query.vocabulary)
        self._nodes: list[StepNode | None] = [None] * len(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: Any) -> "StepNode":  # type: ignore[override]
        node: StepNode | None = self._nodes[index]
        if node is None:
            is_bound = isinstance(self.steps[index], Bound)
            node = self._nodes[index] = BoundNode(self, index) if is_bound else self._node_at(index)
        return node

    def _node_at(self, index: int) -> "StepNode":
        return StepNode(self, index)

    def shown_for(self, index: int) -> int:
        """Returns the node that is shown in place of the one at `index`."""
        return index

    def cite(self, number: int) -> Citation | None:
        return None if number == WORDING else Citation(number, self.query.sources[number - 1])

    @cached_property
    def circles(self) -> dict[int, int]:
        """The circle of each claim that is in one. Two wordings that merely mean each other make no circle."""
        failing = {
            index: step
            for index, step in enumerate(self.steps)
            if isinstance(step, Refutation) and not step.tentative and step.literal.is_ground
        }
        circles: dict[int, int] = {}
        for members in map(set, components(failing, lambda index: failing.keys() & failing[index].premises)):
            within = [one for index in members for one in failing[index].obstacles if one.step in members]
            if any(obstacle.sentence != WORDING for obstacle in within):
                circles.update(dict.fromkeys(members, len(circles)))
        return circles


class StepNode:
    """One step of a proof. See ExplanationNode for what most of its properties mean."""

    __slots__ = ("_claim", "_clause", "_index", "_nodes", "grounds", "is_shown", "kind", "step", "tentative")

    def __init__(self, nodes: StepNodes, index: int) -> None:
        self._nodes, self._index = nodes, index
        self._claim: str | None = None
        self._clause: str | None = None
        self.step = step = nodes.steps[index]
        self.tentative, self.is_shown = step.tentative, _is_shown(step)
        self.grounds: Sequence[Ground] = ()
        if isinstance(step, Comparison):
            self.kind = NodeKind.COMPARISON
        elif isinstance(step, Computation):
            self.kind = NodeKind.CALCULATION
            self.grounds = [Ground(None, step.premises)] if step.premises else ()
        elif isinstance(step, Refutation):
            self.kind = NodeKind.UNPROVABLE
            by_sentence = groupby(step.obstacles, key=lambda obstacle: obstacle.sentence)
            self.grounds = [Ground(nodes.cite(number), tuple([one.step for one in its])) for number, its in by_sentence]
        elif isinstance(step, Derivation):
            citation = nodes.cite(step.sentence)
            self.kind = _kind_of(step, citation)
            if citation is None and nodes.glossing and step.premises:
                pair = step.literal.predicate, nodes.steps[step.premises[0]].literal.predicate
                citation = nodes.cite(nodes.glossing.get(pair, WORDING))
            self.grounds = [Ground(citation, step.premises)] if step.premises else ()

    @property
    def citation(self) -> Citation | None:
        return self._nodes.cite(self.step.sentence) if isinstance(self.step, Derivation) else None

    @property
    def nearest_sentence(self) -> Sentence | None:
        citation = self.citation
        if self.kind is NodeKind.UNPROVABLE:
            citation = next((ground.citation for ground in self.grounds if ground.citation), None) or self._denial()
        return citation.sentence if citation else None

    @property
    def is_evident(self) -> bool:
        return isinstance(self.step.literal.predicate, Defined | Function | Answering) or self._is_bound()

    @property
    def tells_why_absent(self) -> bool:
        if not isinstance(predicate := self.step.literal.predicate, Defeated):
            return False
        return predicate.by is Defeat.REQUIREMENT or is_defeated(self.step, self._nodes.steps)

    @property
    def is_opened(self) -> bool:
        return False

    @property
    def is_whole(self) -> bool:
        return False

    @property
    def is_routine(self) -> bool:
        return False

    @property
    def is_unknown_figure(self) -> bool:
        """Whether it says that a figure is not given or not known. Its clause is then the figure's name."""
        return False

    @property
    def circle(self) -> int | None:
        return self._nodes.circles.get(self._index) if self.kind is NodeKind.UNPROVABLE else None

    @property
    def is_by_wording(self) -> bool:
        """Whether no sentence gives it, or fails to."""
        return self.citation is None and not any(ground.citation for ground in self.grounds)

    @property
    def only_compares(self) -> bool:
        """Whether it does no more than hold a figure to a limit, as "Ann is at least 18" does."""
        return bool(self.grounds) and self._is_bound() and self.is_by_wording

    @property
    def is_listing(self) -> bool:
        """Whether it says that some rows are the only ones."""
        return isinstance(self.step, Refutation) and bool(self.step.exceptions)

    @property
    def is_doubt(self) -> bool:
        """Whether it is true, and yet leaves something undecided: an empty cell, or a figure that is not exact."""
        predicate, args, _ = self.step.literal
        return isinstance(predicate, EmptyCell) or any(type(term) is Inexact for term in args)

    @property
    def clause(self) -> str:
        """What the step is about, as part of a sentence. A comparison is worded as it comes out."""
        if self._clause is None:
            literal = self.step.literal
            fails = isinstance(self.step, Comparison) and not self.step.holds
            self._clause = self._nodes.writer.clause(literal.complement() if fails else literal)
        return self._clause

    @property
    def claim(self) -> str:
        if self._claim is None:
            sentence = self._nodes.writer.as_sentence(self.clause, self.step.literal)
            if isinstance(self.step, Refutation):
                self._claim = self._refuted(self.step, sentence)
            elif UNKNOWN_VALUE in self.step.literal.args and self._why_unsaid():
                args = tuple(ANY if term == UNKNOWN_VALUE else term for term in self.step.literal.args)
                self._claim = f"Not known: {name_of(self.step.literal.at(args), self._nodes.writer)}."
            else:
                self._claim = f"Undecided: {sentence}" if self.tentative else sentence
        return self._claim

    @property
    def note(self) -> str:
        if self.kind is NodeKind.COMPARISON:
            return "(compared)"
        if self.kind is NodeKind.CALCULATION:
            return "(worked out)"
        if self.tentative and (reason := self._why_unsaid()):
            return f"({reason})"
        if self.kind is not NodeKind.UNPROVABLE:
            return f"({self.citation.sentence.source})" if self.citation else "(by the wording alone)"
        if self.tentative and (cells := "; ".join(dict.fromkeys(self.empty_cells()))):
            return f"({cells})"
        if self.is_listing or isinstance(self.step.literal.predicate, Defeated | Covered | FigureGiven):
            return ""
        denial = self._denial()
        return f"({denial.sentence.source} says otherwise)" if denial else "(nothing states or concludes it)"

    @property
    def lack(self) -> str:
        """What a refutation says is lacking, as a reason of its own."""
        literal, nodes = self.step.literal, self._nodes
        if (sought := nodes.writer.sought(literal)) is not None:
            return f"{sought} is not {'known' if self.tentative else 'given'}"
        if self.tentative:
            return f"it is undecided whether {self.clause}"
        if isinstance(literal.predicate, Defeated | Covered | FigureGiven):
            return nodes.writer.clause(literal.complement())
        if not literal.is_ground or not nodes.model.is_true(literal.complement()):
            return f"nothing shows that {self.clause}"
        denial = self._denial()
        return nodes.writer.clause(literal.complement()) + (f" ({denial.sentence.source})" if denial else "")

    def empty_cells(self) -> Iterator[str]:
        """Yields the empty cells that keep the claim from being ruled out."""
        literal, nodes = self.step.literal, self._nodes
        for rule in nodes.theory.concluding(literal):
            if (binding := rule.head.match(literal.args, {})) is None:
                continue
            for subgoal in rule.positive:
                if isinstance(subgoal.predicate, EmptyCell) and nodes.model.is_true(cell := subgoal.pattern(binding)):
                    yield nodes.writer.clause(cell)

    def _why_unsaid(self) -> str:
        """Returns why nobody has stated the claim, if it is one that was left open."""
        rules = self._nodes.theory.concluding(self.step.literal)
        conditions = (one.predicate for rule in rules for one in rule.positive)
        return next((one.reason for one in conditions if isinstance(one, Unsaid)), "")

    def _is_bound(self) -> bool:
        phrase = self._nodes.query.vocabulary.find(self.step.literal.predicate)
        return phrase is not None and bool(phrase.bounds)

    def _denial(self) -> Citation | None:
        """Returns the sentence that states the opposite, if one does."""
        literal = self.step.literal
        for rule in self._nodes.theory.concluding(literal.complement()) if literal.is_ground else ():
            if not rule.body and rule.sentence != WORDING:
                return self._nodes.cite(rule.sentence)
        return None

    def _refuted(self, step: Refutation, sentence: str) -> str:
        writer = self._nodes.writer
        if (
            isinstance(step.literal.predicate, Defeated | Covered | FigureGiven)
            and step.literal.is_ground
            and not step.tentative
        ):
            return writer.sentence(step.literal.complement())
        lead, sought = "Not established" if step.tentative else "Not provable", writer.sought(step.literal)
        if not step.exceptions:
            if sought is None:
                return f"{lead}: {sentence}"
            return f"Not {'known' if step.tentative else 'given'}: {sought}."
        places = [place for place, term in enumerate(step.literal.args) if term == ANY]
        rows = sorted(step.exceptions)
        cases = [" and ".join(writer.term(row[place]) for place in places) for row in rows[:_LISTED]]
        if len(rows) > _LISTED:
            cases.append(f"{len(rows) - _LISTED} more")
        if sought is None or len(places) > 1:
            return f"{lead}, except for {', '.join(cases)}: {sentence}"
        return f"Only {', '.join(cases)} {'is' if len(rows) == 1 else 'are'} given for {sought}."


class BoundNode(StepNode):
    """A step about a whole relation. It is one line, however many rows it has."""

    step: Bound

    def __init__(self, nodes: StepNodes, index: int) -> None:
        super().__init__(nodes, index)
        self.kind = NodeKind.RULE if isinstance(self.step, LowerBound) else NodeKind.UNPROVABLE
        self.is_shown = isinstance(self.step.literal.predicate, str | Defined | Defeated)
        self.grounds = [Ground(None, self.step.premises)] if self.step.premises else ()

    @property
    def is_whole(self) -> bool:
        return True

    @property
    def claim(self) -> str:
        sentence = self._nodes.writer.as_sentence(self.clause, self.step.literal)
        size = sum(map(len, self.step.rows.values()))
        cases = f"{size:,} case{'' if size == 1 else 's'}"
        if self.kind is NodeKind.RULE:
            return f"{'Not ruled out' if self.tentative else 'Proved'} in {cases}: {sentence}"
        lead = "Not established" if self.tentative else "Not provable"
        return f"{lead}, except in {cases}: {sentence}" if size else f"{lead}: {sentence}"

    @property
    def note(self) -> str:
        return "(all cases checked together)"

    @property
    def lack(self) -> str:
        return "no case meets all of its conditions"


def is_defeated(step: Step, steps: Sequence[Step]) -> bool:
    """Whether `step` refutes a claim because a requirement or an exception sets one of its rules aside."""
    premises = (steps[index] for index in step.premises if isinstance(step, Refutation))
    return any(isinstance(one, Derivation) and isinstance(one.literal.predicate, Defeated) for one in premises)


def _kind_of(step: Derivation, citation: Citation | None) -> NodeKind:
    if citation is None:
        return NodeKind.WORDING
    if step.premises:
        return NodeKind.RULE
    return NodeKind.ASSUMPTION if citation.sentence.is_assumed else NodeKind.FACT


def _is_shown(step: Step) -> bool:
    """That nobody has another age goes without saying, where their age is shown. So does that a cell is not empty."""
    if step.literal == UNDEFINED or isinstance(step.literal.predicate, Unsaid):
        return False
    if isinstance(function := step.literal.predicate, Calculation):
        return isinstance(function.written, Operation)
    if not isinstance(step, Refutation):
        return not isinstance(step.literal.predicate, FigureGiven) or step.tentative
    if isinstance(predicate := step.literal.predicate, EmptyCell | SeveralFigures):
        return False
    if isinstance(predicate, Defeated) and (predicate.is_ambiguous or predicate.by is Defeat.DISPROOF):
        return False
    return not any(isinstance(term, Value) for row in step.exceptions for term in row)
