"""Indexes what a theory's sentences state, and what its rules ask for."""

from collections.abc import Iterable
from functools import cached_property

from sorites.logic import ANY, WORDING, Aggregate, Literal, Predicate, Rule, Signature, Term, Theory, Variable
from sorites.logic.predicates import Defeat, Defeated

_SAMPLES = 200  # of the facts of one predicate that differ in their objects


def of_anything(literal: Literal) -> Literal:
    """Returns `literal` of any subject, with ANY for each variable."""
    return literal.at((ANY, *literal.pattern({}).args[1:])) if literal.args else literal


class Wanted:
    """Some patterns, in the order in which they were found."""

    def __init__(self) -> None:
        self.patterns: dict[Literal, None] = {}
        self.whole: set[Predicate] = set()  # the predicates that are wanted whatever their objects
        self._objects: dict[Predicate, set[tuple[Term, ...]]] = {}

    def add(self, pattern: Literal) -> None:
        self.patterns[pattern] = None
        if set(pattern.args[1:]) <= {ANY}:
            self.whole.add(pattern.predicate)
        self._objects.setdefault(pattern.predicate, set()).add(pattern.args[1:])

    def covers(self, literal: Literal) -> bool:
        """Returns whether `literal`, or its negation, could meet one of the patterns."""
        known = self._objects.get(literal.predicate, ())
        return literal.args[1:] in known or any(_agree(literal.args[1:], objects) for objects in known)


def _agree(one: tuple[Term, ...], other: tuple[Term, ...]) -> bool:
    return all(a == b or Variable in (type(a), type(b)) for a, b in zip(one, other, strict=False))


def _members(rule: Rule) -> list[Literal]:
    """Returns the patterns of what the rule counts or adds up."""
    aggregates = (item for item in rule.functions if isinstance(item, Aggregate))
    return [one.function.pattern([ANY] * len(one.args[:-1])) for one in aggregates]


class Uses:
    def __init__(self, theory: Theory) -> None:
        self._theory = theory
        self.rules: dict[Signature, list[Rule]] = {}  # those that have conditions, by their heads
        for rule in theory.written:
            if rule.body:
                self.rules.setdefault(rule.head.signature, []).append(rule)

    def behind(self, goals: Iterable[Literal]) -> Wanted:
        """Returns the `goals`, and every condition that they depend on."""
        wanted, pending = Wanted(), list(map(of_anything, goals))
        for pattern in pending:
            if pattern in wanted.patterns:
                continue
            wanted.add(pattern)
            for rule in self.rules.get(pattern.signature, ()):
                if (binding := rule.head.match(pattern.args, {})) is not None:
                    pending += [of_anything(one.pattern(binding)) for one in (*rule.positive, *rule.negative)]
                    pending += _members(rule)
        return wanted

    def is_tabled(self, literal: Literal) -> bool:
        return self._theory.tabled.get(literal.signature) is not None

    @cached_property
    def calculates(self) -> bool:
        return any(rule.functions for group in self.rules.values() for rule in group if rule.sentence != WORDING)

    @cached_property
    def conditions(self) -> Wanted:
        """Whatever a sentence has as a condition, in its own words or by way of links."""
        rules = (rule for group in self.rules.values() for rule in group if rule.sentence != WORDING)
        return self.behind(literal for rule in rules for literal in (*rule.positive, *rule.negative))

    @cached_property
    def own_conditions(self) -> Wanted:
        """Whatever a sentence has as a condition in its own words."""
        wanted = Wanted()
        for rule in (rule for group in self.rules.values() for rule in group if rule.sentence != WORDING):
            for literal in (*rule.positive, *rule.negative):
                wanted.add(of_anything(literal))
        return wanted

    @cached_property
    def facts(self) -> list[Literal]:
        """What the sentences state outright of particular things."""
        rules = (rule for rule in self._theory.written if not rule.body and rule.sentence != WORDING)
        return [rule.head for rule in rules if isinstance(rule.head.predicate, str) and rule.head.is_ground]

    @cached_property
    def idle(self) -> list[Rule]:
        """The rules and facts of the sentences that feed no rule in any way."""
        whole, covers = self.conditions.whole, self.conditions.covers
        rules = [rule for rule in self._theory.written if rule.head.predicate not in whole]
        worded = (rule for rule in rules if rule.sentence != WORDING and isinstance(rule.head.predicate, str))
        return [rule for rule in worded if not covers(rule.head)]

    @cached_property
    def idle_facts(self) -> dict[Term, list[Literal]]:
        """The facts that no rule uses in any way, under each thing that they name."""
        found: dict[Term, list[Literal]] = {}
        for fact in (rule.head for rule in self.idle if not rule.body and rule.head.is_ground):
            for term in fact.args:
                found.setdefault(term, []).append(fact)
        return found

    @cached_property
    def absences(self) -> set[Predicate]:
        """The predicates that some rule needs not to hold, or that set off an exception."""
        rules = [rule for group in self.rules.values() for rule in group]
        absent = {literal.predicate for rule in rules for literal in rule.negative}
        made_up = (rule for rule in rules if rule.head.predicate in absent and not isinstance(rule.head.predicate, str))
        return absent | {literal.predicate for rule in made_up for literal in rule.positive}

    @cached_property
    def defeating(self) -> set[int]:
        """The sentences that are requirements or exceptions. They have played their part by limiting other rules."""
        heads = (rule.head.predicate for rule in self._theory.written)
        return {head.sentence for head in heads if isinstance(head, Defeated) and head.by is not Defeat.HEADING}

    @cached_property
    def stated(self) -> list[Rule]:
        """The rules and facts of the sentences, and samples of those of the tables."""
        rules = (*self._theory.written, *self._theory.tabled.samples(_SAMPLES))
        return [rule for rule in rules if rule.sentence != WORDING and isinstance(rule.head.predicate, str)]

    @cached_property
    def heads(self) -> list[Literal]:
        """What is stated or concluded of anything. No predicate has more than a few hundred entries."""
        found: dict[Signature, dict[Literal, None]] = {}
        for rule in self.stated:
            if len(known := found.setdefault(rule.head.signature, {})) < _SAMPLES:
                known[of_anything(rule.head)] = None
        return [head for known in found.values() for head in known]
