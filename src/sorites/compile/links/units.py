"""Works out which figures meet in comparisons, and finds those whose units do not convert."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from sorites.english.arguments import slots
from sorites.english.phrases import Vocabulary
from sorites.logic import (
    UNKNOWN_VALUE,
    Answering,
    Covered,
    Described,
    FromCell,
    Literal,
    Predicate,
    Rule,
    Value,
    Variable,
)
from sorites.logic.functions import Function

Place = tuple[str, int]  # a predicate, and which of its arguments


def calculates(rule: Rule) -> bool:
    """Returns whether the rule works something out, tests or asks for a figure, or says "otherwise"."""
    if not rule.body:
        return False
    if isinstance(rule.head.predicate, Described | Answering):
        return True
    return any(isinstance(item.literal.predicate, Function | Covered) for item in rule.body)


@dataclass
class Measure:
    """Places that rules pass figures between."""

    places: list[Place] = field(default_factory=list)
    stated: list[tuple[Value, int]] = field(default_factory=list)  # each with its sentence
    written: list[Value] = field(default_factory=list)  # those of them that no table gives
    facts: list[Literal] = field(default_factory=list)
    limits: list[Value] = field(default_factory=list)
    is_compared: bool = False
    is_calculated: bool = False  # A calculation gives it or takes it.

    @property
    def dimensions(self) -> set[str]:
        return {value.dimension for value in self.limits} | {value.dimension for value, _ in self.stated}

    def clash(self) -> tuple[Value, Value, int] | None:
        """Returns two figures that cannot be compared, and the sentence that states the second, or 0."""
        figures = [*((limit, 0) for limit in self.limits), *self.stated]
        if not figures or not self.is_compared:
            return None
        first, _ = figures[0]
        for value, sentence in figures:
            if value.dimension != first.dimension:
                return first, value, sentence
        return None


class Units:
    """Groups the places of figures into measures, by union-find.

    A node is either a place, or the number of a rule together with one of its variables.
    """

    def __init__(self, rules: Iterable[Rule], vocabulary: Vocabulary) -> None:
        self._slots: dict[Predicate, list[int]] = {}
        for key, spellings in vocabulary.spellings.items():
            if positions := slots(spellings[0]):
                self._slots[key] = positions
        self._parents: dict[Hashable, Hashable] = {}
        self._measures: dict[Hashable, Measure] = {}
        if self._slots:
            self._group(list(rules))
        self.measures = [measure for measure in self._measures.values() if measure.places]

    def limits(self) -> dict[Place, list[Value]]:
        """Returns, for each place of a figure, the values that rules compare it with."""
        return {place: measure.limits for measure in self.measures for place in measure.places}

    def _at(self, node: Hashable) -> Measure:
        """Returns the measure that `node` belongs to."""
        return self._measures.setdefault(self._root(node), Measure())

    def _group(self, rules: list[Rule]) -> None:
        for number, rule in enumerate(rules):
            if rule.body:
                self._join_places(number, rule)
        for key, positions in self._slots.items():
            for position in positions:
                self._at((key, position)).places.append((str(key), position))
        for number, rule in enumerate(rules):
            self._note_figures(number, rule)

    def _root(self, node: Hashable) -> Hashable:
        while node in self._parents:
            node = self._parents[node]
        return node

    def _join(self, one: Hashable, other: Hashable) -> None:
        one, other = self._root(one), self._root(other)
        if one != other:
            self._parents[one] = other

    def _join_places(self, number: int, rule: Rule) -> None:
        """Joins each variable of `rule` to the places where it stands, and to any variable that it is compared with."""
        for literal in rule.literals:
            for position in self._slots.get(literal.predicate, ()):
                if isinstance(literal.args[position], Variable):
                    self._join((number, literal.args[position]), (literal.predicate, position))
            if literal.is_comparison and len(literal.variables) == 2:
                self._join((number, literal.args[0]), (number, literal.args[1]))

    def _note_figures(self, number: int, rule: Rule) -> None:
        """Adds the figures that `rule` states, and those that it compares with, to their measures."""
        head = rule.head
        for position in self._slots.get(head.predicate, ()):
            figure = head.args[position]
            if isinstance(figure, Value) and figure != UNKNOWN_VALUE:
                measure = self._at((head.predicate, position))
                measure.stated.append((figure, rule.sentence))
                if not isinstance(rule.origin, FromCell):
                    measure.written.append(figure)
                if not rule.body:
                    measure.facts.append(head)
        for term in (term for literal in rule.literals for term in literal.variables) if calculates(rule) else ():
            self._at((number, term)).is_calculated = True
        for test in rule.comparisons:
            if test.variables:
                measure = self._at((number, test.variables[0]))
                measure.is_compared = True
                measure.limits += [term for term in test.args if isinstance(term, Value)]
