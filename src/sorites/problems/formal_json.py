"""Writes a problem's logic as JSON, and reads it back.

A literal is [wording, negated, *terms], where a variable is [its name], and the first literal is the question's.
A rule is [sentence, head, *conditions]. Wordings and literals are cited by index, and a condition that must not be
provable by the bitwise complement of its index. Rules are in the order of their sentences.
"""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sorites.logic import (
    Absent,
    BodyItem,
    FromSentence,
    Literal,
    Positive,
    Predicate,
    Question,
    Rule,
    Theory,
    Variable,
    World,
)
from sorites.logic.facts import NO_FACTS
from sorites.problems.formal import Formal
from sorites.problems.phrasebook import Phrasebook

_new = tuple.__new__  # This is twice as fast as a named tuple's constructor.


def as_json(formal: Formal) -> dict[str, Any]:
    theory, question, phrasebook = formal
    places: dict[Literal, int] = {question.goal: 0}
    rules = []
    for rule in theory.rules:
        rules.append(stored := [rule.sentence, places.setdefault(rule.head, len(places))])
        for item in rule.body:
            place = places.setdefault(item.literal, len(places))
            stored.append(~place if isinstance(item, Absent) else place)
    numbers = {wording: number for number, wording in enumerate(phrasebook.denials)}
    return {
        "names": phrasebook.names,
        "wordings": list(phrasebook.denials.items()),
        "literals": [[numbers[literal.key], int(literal.negated), *literal.args] for literal in places],
        "rules": rules,
        "denied": question.denied,
    }


def from_json(stored: Mapping[str, Any], world: World) -> Formal:
    theory = _StoredTheory(stored, world)
    question = Question(theory.conditions[0].literal, stored["denied"])
    return Formal(theory, question, Phrasebook(dict(stored["wordings"]), stored["names"]))


class _Conditions(dict[int, BodyItem]):
    def __init__(self, stored: Mapping[str, Any]) -> None:
        self._literals, self._wordings = stored["literals"], stored["wordings"]

    def __missing__(self, index: int) -> BodyItem:
        stored = self._literals[index if index >= 0 else ~index]
        args = tuple(stored[2:])
        if list in map(type, args):
            args = tuple([term if isinstance(term, str) else _new(Variable, term) for term in args])
        literal = _new(Literal, (self._wordings[stored[0]][0], args, stored[1] == 1))
        self[index] = condition = Absent(literal) if index < 0 else _new(Positive, (literal,))
        return condition


class _StoredTheory(Theory):
    """Builds only the rules that are asked for. A proof touches few, and building all was half the cost of grading."""

    def __init__(self, stored: Mapping[str, Any], world: World) -> None:
        self.world, self.conditions, self._stored = world, _Conditions(stored), stored["rules"]
        self.tabled = NO_FACTS
        self.constants = self.entities = self._further_entities = frozenset(stored["names"])
        heads = [stored["wordings"][literal[0]][0] for literal in stored["literals"]]
        self._by_wording: dict[Predicate, list[list[int]]] = {wording: [] for wording, _ in stored["wordings"]}
        for rule in self._stored:
            self._by_wording[heads[rule[1]]].append(rule)
        self._concluding: dict[Literal, list[Rule]] = {}

    @cached_property
    def written(self) -> tuple[Rule, ...]:  # type: ignore[override]
        return tuple(map(self._rule, self._stored))

    def _rule(self, stored: list[int]) -> Rule:
        conditions = self.conditions
        body = tuple(map(conditions.__getitem__, stored[2:]))
        return Rule(conditions[stored[1]].literal, body, _new(FromSentence, stored[:1]))

    def concluding(self, pattern: Literal) -> list[Rule]:
        if (found := self._concluding.get(pattern)) is None:
            found = []
            for stored in self._by_wording.get(pattern.predicate, ()):
                head = self.conditions[stored[1]].literal
                if head == pattern or (head.negated == pattern.negated and head.match(pattern.args, {}) is not None):
                    found.append(self._rule(stored))
            self._concluding[pattern] = found
        return found

    def stated_by(self, sentence: int) -> list[Rule]:
        start = bisect_left(self._stored, [sentence])
        return list(map(self._rule, self._stored[start : bisect_left(self._stored, [sentence + 1], start)]))
