"""Writes an explanation as a tree of lines. Its length is linear in the proof's, however deep or shared that is."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from sorites.document.sentences import Sentence
from sorites.errors import shortened
from sorites.explain.explanation import (
    Authorship,
    Checking,
    Citation,
    Explanation,
    ExplanationNode,
    NodeKind,
    Proposal,
    premises_of,
)
from sorites.logic import Answer

MAX_NESTING = 12  # A deeper branch is continued below, at the margin.
_MOST_UNUSED = 10  # sentences of a document that are shown; JSON has them all
_CHECKED = {
    Checking.CHECKED: "checked",
    Checking.GUESSED: "checked only against the guessed reading",
    Checking.DOCUMENT: "checked only against the document as it was read",
}
AUTHORS = {
    Authorship.MODEL: "The model wrote this proof.",
    Authorship.BOTH: "The model wrote this proof, and the exact engine showed that its 'not' conditions hold.",
    Authorship.ENGINE: "The model gave the answer and a failure chain. The exact engine wrote this refutation.",
}


class Line(NamedTuple):
    branches: str = ""  # what is drawn before it
    claim: str = ""
    note: str = ""
    cites: Sentence | None = None
    depth: int = 0
    is_bad: bool = False  # It is the step at which a model's proof fails.
    answer: Answer | None = None  # only on the line that gives it

    @property
    def text(self) -> str:
        return self.branches + "  ".join(filter(None, (self.claim, self.note)))


def lines(explanation: Explanation, depth: int | None = None) -> Iterator[Line]:
    """Yields the question, the answer, and the proof down to `depth` levels below each of its roots."""
    yield Line(claim=explanation.question.strip())
    answer = explanation.answer if explanation.listing is None else None
    yield Line(claim=headline(explanation), note=f"({standing(explanation)})", answer=answer)
    yield from proof_lines(explanation, depth)


def headline(explanation: Explanation) -> str:
    """Returns the answer, or the list of answers."""
    if (listing := explanation.listing) is None:
        hedges = explanation.document.hedges if explanation.document else ()
        return ", but the text says only ".join(
            filter(None, [explanation.answer.value, " and ".join(map(repr, hedges))])
        )
    if explanation.asks_for_figure:
        return explanation.answer.value if explanation.value is None else explanation.value.text
    parts = [", ".join(listing.proved) or ("none" if explanation.answer is Answer.FALSE else "none is proved")]
    if listing.undecided:
        parts.append(f"undecided: {', '.join(listing.undecided)}")
    if listing.contradictory:
        parts.append(f"contradictory: {', '.join(listing.contradictory)}")
    return "; ".join(parts)


def standing(explanation: Explanation) -> str:
    """Returns what the answer rests on, and whether it is checked."""
    status = explanation.status
    if status is Checking.UNCHECKED:
        return "the model's word; unchecked"
    if status is Checking.REJECTED:
        rejected = "its proof" if explanation.nodes else "that"
        return f"the model said {explanation.evidence.answer}; {rejected} is rejected"
    checked = _CHECKED[status]
    assuming = ", on the assumptions" if explanation.assumptions else ""
    has_basis = explanation.listing is None or (explanation.asks_for_figure and explanation.value is None)
    return f"{explanation.basis}{assuming}; {checked}" if has_basis else checked + assuming


def proof_lines(explanation: Explanation, depth: int | None = None) -> Iterator[Line]:
    if isinstance(explanation.evidence, Proposal) and explanation.evidence.reason:
        yield Line(note=explanation.evidence.reason)
    if explanation.authorship:
        yield Line(note=AUTHORS[explanation.authorship])
    yield from _Walk(explanation, depth).lines()
    if explanation.negative_cycle:
        yield Line()
        yield Line(claim="These sentences make a cycle through negation:")
        for sentence in explanation.negative_cycle:
            yield Line("   ", note=f"{sentence.source}: {sentence.text}", cites=sentence, depth=1)
    if explanation.document and (unused := explanation.document.unused):
        yield Line()
        yield Line(claim="These sentences may bear on it, and played no part:")
        for line, text, status in unused[:_MOST_UNUSED]:
            yield Line("   ", note=f"line {line}{' (unread)' * (status == 'unread')}: {shortened(text, 300)}", depth=1)
        if len(unused) > _MOST_UNUSED:
            yield Line("   ", note=f"and {len(unused) - _MOST_UNUSED:,} more, which --json lists", depth=1)


class _Branch(NamedTuple):
    """A node that is waiting to be written."""

    node: int
    joint: str = ""  # drawn before its first line
    margin: str = ""  # and before the others
    depth: int = 0  # below the margin's start
    level: int = 0  # below the answer
    parent: ExplanationNode | None = None


class _Walk:
    """Goes down the tree without recursion, and writes what is below each node only once."""

    def __init__(self, explanation: Explanation, last_level: int | None) -> None:
        self._nodes, self._last_level = explanation.nodes, last_level
        self._bad = explanation.evidence.bad_node if isinstance(explanation.evidence, Proposal) else None
        self._roots = deque(map(_Branch, explanation.roots))
        self._written: set[int] = set()
        self._routine: set[int] = set()  # those that are not to be written again
        self._continued: dict[int, int] = {}  # the number of each branch that is continued below

    def lines(self) -> Iterator[Line]:
        while self._roots:
            root = self._roots.popleft()
            self._written.discard(root.node)
            yield Line()
            pending: list[_Branch | Line] = [root]
            while pending:
                branch = pending.pop()
                if isinstance(branch, Line):
                    yield branch
                    continue
                index = self._unrepeated(branch.node)
                note = self._closing_note(index, branch)
                yield self._line(index, branch, note or "")
                if note is None:
                    self._written.add(index)
                    pending += reversed(self._below(self._nodes[index], branch))

    def _unrepeated(self, index: int) -> int:
        """Returns, for a node that only rewords its one premise and reads the same, that premise."""
        node = self._nodes[index]
        if len(node.grounds) != 1 or node.kind is NodeKind.PROPOSED:
            return index
        citation, premises = node.grounds[0]
        is_repeated = citation is None and len(premises) == 1 and self._nodes[premises[0]].claim == node.claim
        return premises[0] if is_repeated else index

    def _closing_note(self, index: int, branch: _Branch) -> str | None:
        """Returns the note that ends a branch here, or None if its premises are to follow."""
        node = self._nodes[index]
        if node.is_whole:
            return node.note
        if self._is_met_absence(self._nodes[branch.node], branch.parent):
            return ""
        if not any(self._nodes[premise].is_shown for premise in premises_of(node)):
            return node.note
        if index in self._written:
            place = f"[{self._continued[index]}]" if index in self._continued else "above"
            is_circular = branch.parent is not None and node.circle is not None and node.circle == branch.parent.circle
            return f"(circular support; see {place})" if is_circular else f"(see {place})"
        if branch.level == self._last_level:
            return self._folded_note(node)
        if branch.depth >= MAX_NESTING:
            self._written.add(index)
            number = self._continued[index] = len(self._continued) + 1
            self._roots.append(_Branch(index, f"[{number}] ", level=branch.level))
            return f"(see [{number}])"
        return None

    def _is_met_absence(self, node: ExplanationNode, parent: ExplanationNode | None) -> bool:
        """Whether it is a "not" condition that holds. That is a leaf, unless it tells why or only compares."""
        if node.kind is not NodeKind.UNPROVABLE or node.tentative or node.tells_why_absent or node.is_opened:
            return False
        if parent is None or parent.kind is NodeKind.UNPROVABLE:
            return False
        return not any(self._nodes[premise].kind is NodeKind.COMPARISON for premise in premises_of(node))

    def _folded_note(self, node: ExplanationNode) -> str:
        sources = dict.fromkeys(ground.citation.sentence.source for ground in node.grounds if ground.citation)
        return f"({', '.join(sources)}; folded)" if sources else "(folded)"

    def _line(self, index: int, branch: _Branch, note: str) -> Line:
        node = self._nodes[index]
        if node.kind is NodeKind.PROPOSED:  # Each node of a model's tree says which sentence it is.
            notes = dict.fromkeys([node.note, note, "<- the bad step" if index == self._bad else ""])
            note = "  ".join(filter(None, notes))
        return Line(branch.joint, node.claim, note, node.nearest_sentence, branch.depth, index == self._bad)

    def _below(self, node: ExplanationNode, branch: _Branch) -> list[_Branch | Line]:
        """Returns, for each sentence that bears on the node, a line that cites it and then its premises."""
        below: list[_Branch | Line] = []
        margin, depth, level = branch.margin, branch.depth + 1, branch.level + 1
        for citation, premises in node.grounds:
            shown = [index for index in premises if self._nodes[index].is_shown]
            shown = [index for index in shown if index not in self._routine] or shown
            self._routine.update(index for index in shown if self._nodes[index].is_routine)
            if shown and (citation is not None or not node.is_evident):
                sentence = citation.sentence if citation else None
                below.append(Line(margin + "│  ", "", _rule_note(node, citation), sentence, depth))
            below += [_Branch(index, margin + "├─ ", margin + "│  ", depth, level, node) for index in shown]
        last = below.pop()
        assert isinstance(last, _Branch)
        return [*below, _Branch(last.node, margin + "└─ ", margin + "   ", depth, level, node)]


def _rule_note(node: ExplanationNode, citation: Citation | None) -> str:
    fails = node.kind is NodeKind.UNPROVABLE and not node.tells_why_absent
    if citation is None:
        return "it does not follow from the wording" if fails else "by the wording alone"
    return f"{citation.sentence.source}{' does not apply' if fails else ''}: {citation.sentence.text}"
