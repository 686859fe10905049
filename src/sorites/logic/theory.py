"""A set of rules, with the entities and the world that they are read in."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from itertools import filterfalse

from sorites.logic.facts import NO_FACTS, Facts
from sorites.logic.terms import Literal, Places, Rule, Signature, Term, named_places
from sorites.logic.values import is_value

_NONE: dict[Places, list[int]] = {}


class World(StrEnum):
    CLOSED = "closed"
    OPEN = "open"


class Theory:
    """Its rules are the `written` ones and the `tabled` facts, which are too many to be an object each."""

    def __init__(
        self, rules: Iterable[Rule], world: World = World.CLOSED, entities: Iterable[str] = (), tabled: Facts = NO_FACTS
    ) -> None:
        self.written, self.world, self.tabled = tuple(rules), world, tabled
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
    def constants(self) -> frozenset[str]:
        terms = {term for rule in self.written for term in rule.head.args}
        terms.update(term for rule in self.written for literal, _ in rule.body for term in literal.args)
        return self._further_entities.union([term for term in terms if isinstance(term, str)], self.tabled.terms)

    @cached_property
    def entities(self) -> frozenset[str]:
        """What a variable ranges over if no condition binds it: every constant that is not a value."""
        return frozenset(filterfalse(is_value, self.constants))

    def extended(self, rules: Iterable[Rule] = (), entities: Iterable[str] = ()) -> "Theory":
        return Theory((*self.written, *rules), self.world, (*self._further_entities, *entities), self.tabled)

    def concluding(self, pattern: Literal) -> list[Rule]:
        """The rules whose heads name the same entities as `pattern` wherever both name one, in their order."""
        numbers: list[int] = []
        signature, args = (pattern.predicate, len(pattern.args), pattern.negated), pattern.args
        for fixed, group in self._by_head.get(signature, _NONE).items():
            if not fixed:
                numbers += group
                continue
            shared = tuple([place for place in fixed if isinstance(args[place], str)])
            index = self._indexes.get((signature, fixed, shared))
            if index is None:
                index = self._indexes[signature, fixed, shared] = {}
                for number in group:
                    its = self.written[number].head.args
                    key = its if len(shared) == len(its) else tuple([its[place] for place in shared])
                    index.setdefault(key, []).append(number)
            numbers += index.get(args if len(shared) == len(args) else tuple([args[place] for place in shared]), ())
        numbers.sort()
        found = [self.written[number] for number in numbers]
        return found + self.tabled.fitting(pattern) if signature in self.tabled else found

    def stated_by(self, sentence: int) -> list[Rule]:
        return self._by_sentence.get(sentence, [])

    @cached_property
    def _by_sentence(self) -> dict[int, list[Rule]]:
        rules: dict[int, list[Rule]] = {}
        for rule in self.rules:
            rules.setdefault(rule.sentence, []).append(rule)
        return rules

    @cached_property
    def _by_head(self) -> dict[Signature, dict[Places, list[int]]]:
        """Rule numbers by the head's signature, then by the places where the head names an entity."""
        groups: dict[Signature, dict[Places, list[int]]] = {}
        for number, (head, _, _) in enumerate(self.written):
            groups.setdefault(head.signature, {}).setdefault(named_places(head.args), []).append(number)
        return groups
