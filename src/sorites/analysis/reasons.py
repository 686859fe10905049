"""A proof as a short list of reasons: for each rule that bears on a claim, the conditions that decide it."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from sorites.english.explanation import empty_cells, is_shown
from sorites.english.reading import Inquiry
from sorites.english.records import BLANK
from sorites.logic import WORDING, Literal
from sorites.proof.steps import Comparison, Derivation, Proof, Refutation, Step

_WORDING = "the wording"  # the source of a step that no sentence gives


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
        return f"{self.heading}: {'; '.join(self.conditions)}"


class Reasons:
    def __init__(self, inquiry: Inquiry, proof: Proof) -> None:
        self._inquiry, self._writer, self._steps = inquiry, inquiry.writer, proof.steps
        self._model = inquiry.setting.prover.model

    def behind(self, root: int) -> Iterator[Reason]:
        """Nearest first, and each once."""
        pending, seen = deque([root]), {root}
        while pending:
            step = self._steps[pending.popleft()]
            if isinstance(step, Derivation):
                groups = [(step.sentence, list(step.premises))] if step.premises else []
            else:
                obstacles = step.obstacles if isinstance(step, Refutation) else ()
                groups = [(n, [one.step for one in group]) for n, group in groupby(obstacles, lambda one: one.sentence)]
            for sentence, cited in groups:
                further: list[int] = []
                conditions = list(dict.fromkeys(self._conditions(cited, further, step)))
                applies = None if step.tentative else isinstance(step, Derivation)
                source = self._inquiry.sentences[sentence - 1].source if sentence != WORDING else _WORDING
                yield Reason(self._writer.clause(step.literal), source, applies, conditions)
                pending += [index for index in dict.fromkeys(further) if index not in seen]
                seen.update(further)

    def summary(self, root: int) -> str:
        step = self._steps[root]
        if self._is_figure(step) or not step.premises:
            return "; ".join(self._conditions([root], [], step))
        return ". ".join(map(str, self.behind(root)))

    def _conditions(self, cited: list[int], further: list[int], parent: Step) -> Iterator[str]:
        steps = [(index, self._steps[index]) for index in cited]
        for index, step in steps:
            if not is_shown(step) or (parent.tentative and not step.tentative and not _is_blank(step)):
                continue
            if isinstance(step, Comparison):
                yield self._writer.clause(step.literal._replace(negated=not step.holds))
            elif self._is_figure(step) or (isinstance(step, Derivation) and step.sentence == WORDING and step.premises):
                yield from self._inlined(step, further)
            elif isinstance(step, Derivation):
                doubt = "it is undecided whether " if step.tentative else ""
                yield doubt + self._writer.clause(step.literal) + ("" if step.premises else self._cited(step.sentence))
                further += [index] if step.premises else []
            elif not step.exceptions:
                ruled = any(one.sentence != WORDING for one in step.obstacles)
                cells = list(empty_cells(self._inquiry, step.literal)) if step.tentative and not ruled else []
                yield from cells or [self._unproved(step)]
                further += [index] if ruled and (step.tentative or isinstance(parent, Refutation)) else []

    def _inlined(self, step: Step, further: list[int]) -> list[str]:
        """A step that only compares or rewords is given by what it rests on."""
        inner = [index for index in step.premises if not self._is_figure(self._steps[index])]
        loops = (
            isinstance(step, Derivation)
            and step.tentative
            and any(self._steps[index].literal == step.literal for index in inner)
        )
        parts = [] if loops else list(self._conditions(inner, further, step))
        return (
            [", and ".join(parts)] if parts and self._is_figure(step) else parts or [self._writer.clause(step.literal)]
        )

    def _is_figure(self, step: Step) -> bool:
        known = self._inquiry.vocabulary.spellings.get(step.literal.predicate)
        if not known or not known[0].bounds or not step.premises:
            return False
        return (
            step.sentence == WORDING
            if isinstance(step, Derivation)
            else all(one.sentence == WORDING for one in getattr(step, "obstacles", ()))
        )

    def _unproved(self, step: Refutation) -> str:
        literal = step.literal
        if (sought := self._writer.sought(literal)) is not None:
            return f"{sought} is not {'known' if step.tentative else 'given'}"
        if step.tentative:
            return f"it is undecided whether {self._writer.clause(literal)}"
        if literal.is_ground and self._model.is_true(denial := literal.complement()):
            stated = [rule.sentence for rule in self._model.theory.concluding(denial) if not rule.body]
            return self._writer.clause(denial) + (self._cited(stated[0]) if stated else "")
        return f"nothing shows that {self._writer.clause(literal)}"

    def _cited(self, sentence: int) -> str:
        return "" if sentence == WORDING else f" ({self._inquiry.sentences[sentence - 1].source})"


def _is_blank(step: Step) -> bool:
    return step.literal.predicate.startswith(BLANK)


def deciding(proof: Proof, conclusions: list[int], goal: Literal) -> list[int]:
    """Of the conclusions about a goal and its negation, those that explain the answer."""
    steps = [(index, proof.steps[index]) for index in conclusions]
    derived = [(index, step.tentative) for index, step in steps if isinstance(step, Derivation)]
    firm = [index for index, tentative in derived if not tentative]
    return firm or [index for index, _ in derived] or [index for index, step in steps if step.literal == goal]
