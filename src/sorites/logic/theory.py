"""A program: its rules, its facts, and the entities and the world that they are read in."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property

from sorites.logic.facts import NO_FACTS, Facts
from sorites.logic.rules import Rule
from sorites.logic.terms import Literal, Places, Signature, Term, Variable, named_places
from sorites.logic.unknown import Unknown, rules_for
from sorites.logic.values import Constant

_NONE: dict[Places, list[int]] = {}


class World(StrEnum):
    CLOSED = "closed"
    OPEN = "open"


class Theory:
    """Its rules are the `written` ones and the `tabled` facts, which are too many to be an object each."""

    def __init__(
        self,
        rules: Iterable[Rule],
        world: World = World.CLOSED,
        entities: Iterable[str] = (),
        tabled: Facts = NO_FACTS,
        unknowns: Sequence[Unknown] = (),
    ) -> None:
        self.written = (*rules, *rules_for(unknowns))
        self.world, self.tabled = world, tabled
        self._further_entities = frozenset(entities)
        self._indexes: dict[tuple[Signature, Places, Places], dict[tuple[Term, ...], list[int]]] = {}

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return (*self.written, *self.tabled.rules())

    @property
    def sampled(self) -> tuple[Rule, ...]:
        """Enough of the rules to have every predicate."""
        return (*self.written, *self.tabled.samples(1))

    @cached_property
    def constants(self) -> frozenset[Constant]:
        terms = {term for rule in self.written for term in rule.head.args}
        terms.update(term for rule in self.written for item in rule.body for term in item.literal.args)
        written = frozenset([term for term in terms if type(term) is not Variable])
        return written.union(self._further_entities, self.tabled.terms)

    @cached_property
    def entities(self) -> frozenset[str]:
        """What a variable ranges over if no positive literal binds it: every constant that is not a value."""
        return frozenset([constant for constant in self.constants if isinstance(constant, str)])

    def extended(
        self, rules: Iterable[Rule] = (), entities: Iterable[str] = (), unknowns: Sequence[Unknown] = ()
    ) -> "Theory":
        return Theory((*self.written, *rules), self.world, (*self._further_entities, *entities), self.tabled, unknowns)

    def with_tables(self, tabled: Facts, entities: Iterable[str]) -> "Theory":
        """Returns this theory with `tabled` in place of its own tables' facts, and with further `entities`."""
        return Theory(self.written, self.world, (*self._further_entities, *entities), tabled)

    def concluding(self, pattern: Literal) -> list[Rule]:
        """Returns, in their order, the rules whose heads have the constants of `pattern` wherever both have one."""
        numbers: list[int] = []
        signature, args = (pattern.predicate, len(pattern.args), pattern.negated), pattern.args
        for fixed, group in self._by_head.get(signature, _NONE).items():
            if not fixed:
                numbers += group
                continue
            shared = tuple([place for place in fixed if type(args[place]) is not Variable])
            index = self._indexes.get((signature, fixed, shared))
            if index is None:
                index = self._indexes[signature, fixed, shared] = self._index(group, shared)
            numbers += index.get(_picked(args, shared), ())
        numbers.sort()
        found = [self.written[number] for number in numbers]
        return found + self.tabled.fitting(pattern) if signature in self.tabled else found

    def stated_by(self, sentence: int) -> list[Rule]:
        return self._by_sentence.get(sentence, [])

    def _index(self, numbers: list[int], places: Places) -> dict[tuple[Term, ...], list[int]]:
        index: dict[tuple[Term, ...], list[int]] = {}
        for number in numbers:
            index.setdefault(_picked(self.written[number].head.args, places), []).append(number)
        return index

    @cached_property
    def _by_sentence(self) -> dict[int, list[Rule]]:
        rules: dict[int, list[Rule]] = {}
        for rule in self.rules:
            rules.setdefault(rule.sentence, []).append(rule)
        return rules

    @cached_property
    def _by_head(self) -> dict[Signature, dict[Places, list[int]]]:
        """The numbers of the rules, by the head's signature and then by the places where the head has a constant."""
        groups: dict[Signature, dict[Places, list[int]]] = {}
        for number, rule in enumerate(self.written):
            head = rule.head
            groups.setdefault(head.signature, {}).setdefault(named_places(head.args), []).append(number)
        return groups


def _picked(args: tuple[Term, ...], places: Places) -> tuple[Term, ...]:
    return args if len(places) == len(args) else tuple([args[place] for place in places])
