"""Gathers the steps of a proof which all say that one figure is not known, so that a reader is told it once.

The kernel needs several: that the figure may be given, that it may not be, and that it may be anything.
"""

from collections.abc import Iterator, Sequence

from sorites.english.arguments import slots
from sorites.english.phrases import Vocabulary
from sorites.explain.doubts import figure_pattern
from sorites.kernel.steps import Bound, Derivation, Refutation, Step
from sorites.logic import ANY, UNDEFINED, UNKNOWN_VALUE, Covered, EmptyCell, FigureGiven, Literal
from sorites.logic.values import Inexact


class UnknownFigures:
    def __init__(self, steps: Sequence[Step], vocabulary: Vocabulary) -> None:
        self._steps, self._vocabulary = steps, vocabulary
        self.patterns: dict[int, Literal] = {}  # the figure that each such step is about
        self._groups: dict[Literal, list[int]] = {}
        for index, step in enumerate(steps):
            if (pattern := self._pattern_of(step)) is not None:
                self.patterns[index] = pattern
                self._groups.setdefault(pattern, []).append(index)

    def _pattern_of(self, step: Step) -> Literal | None:
        literal = step.literal
        is_lacking = isinstance(step, Refutation) and not step.exceptions
        if isinstance(step, Bound) or not (is_lacking or step.tentative):
            return None
        if isinstance(literal.predicate, FigureGiven):
            return figure_pattern(literal) if literal.is_ground else None
        phrase = self._vocabulary.find(literal.predicate)
        if phrase is None or literal.negated or (isinstance(step, Refutation) and step.exceptions):
            return None
        open_places = [place for place, term in enumerate(literal.args) if term in (ANY, UNKNOWN_VALUE)]
        # That a figure is surely not the unknown value says nothing about whether it has another.
        if len(open_places) != 1 or open_places[0] not in slots(phrase) or (literal.is_ground and not step.tentative):
            return None
        return literal.at(tuple(ANY if term == UNKNOWN_VALUE else term for term in literal.args))

    def shown_for(self, index: int) -> int:
        """Returns the step that is shown in place of the one at `index`."""
        return self._groups[self.patterns[index]][0] if index in self.patterns else index

    def refutation(self, pattern: Literal) -> Refutation | None:
        """Returns the step that goes through the rules for a figure which nothing gives."""
        own = (self._steps[index] for index in self._groups[pattern])
        found = [step for step in own if isinstance(step, Refutation) and step.literal == pattern]
        return min(found, key=lambda step: step.tentative, default=None)

    def blamed(self, pattern: Literal) -> dict[int, list[int]]:
        """Returns the premises that leave a figure unknown, each once, by the number of the sentence that has them."""
        own = sorted((self._steps[index] for index in self._groups[pattern]), key=lambda one: type(one) is Refutation)
        found: dict[int, list[int]] = {}
        seen = {pattern}
        for sentence, index in (pair for step in own for pair in _cited(step)):
            premise = self._steps[index]
            topic = self.patterns.get(index, premise.literal)
            is_otherwise = isinstance(topic.predicate, Covered) and bool(found)
            if topic not in seen and (index in self.patterns or _is_doubtful(premise)) and not is_otherwise:
                seen.add(topic)
                found.setdefault(sentence, []).append(self.shown_for(index))
        return found


def _cited(step: Step) -> Iterator[tuple[int, int]]:
    if isinstance(step, Refutation):
        yield from step.obstacles
    elif isinstance(step, Derivation):
        yield from ((step.sentence, index) for index in step.premises)


def _is_doubtful(step: Step) -> bool:
    if isinstance(step, Derivation) and isinstance(step.literal.predicate, EmptyCell):
        return True
    if isinstance(step, Refutation) and step.exceptions:
        return False
    is_inexact = isinstance(step, Derivation) and any(isinstance(term, Inexact) for term in step.literal.args)
    return is_inexact or (step.tentative and step.literal != UNDEFINED)
