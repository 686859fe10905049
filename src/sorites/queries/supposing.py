"""Works out what a thing would have to be like for a rule to apply, and which of its figures the rule tests."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, product
from typing import NamedTuple

from sorites.compile.links.kinds import LinkName
from sorites.engine.graph import components
from sorites.english.arguments import slots
from sorites.english.phrases import Vocabulary
from sorites.logic import (
    UNDEFINED,
    Absent,
    Aggregate,
    Body,
    Compare,
    Compute,
    Defeated,
    Defined,
    Described,
    FromLink,
    Literal,
    Positive,
    Predicate,
    Rule,
    Signature,
    Term,
    Value,
    Variable,
    renamed,
)
from sorites.logic.expressions import Expression, Operation
from sorites.logic.functions import Calculation
from sorites.logic.terms import Auxiliary

SUBJECT = Variable("S")
_ALTERNATIVES = 8  # ways of meeting one rule's conditions
_COMPARING = (FromLink(LinkName.BOUND_MET), FromLink(LinkName.BOUND_MISSED))


@dataclass(frozen=True, slots=True)
class Unnamed(Auxiliary):
    """A figure that a test works out for itself, such as a number of orders. Tests that do the same sum share one."""

    working: Hashable


class Supposition(NamedTuple):
    """Facts about SUBJECT, and about the other things that its variables stand for."""

    facts: tuple[Literal, ...] = ()
    tests: tuple[tuple[Literal, Compare], ...] = ()  # Each compares a figure with a limit.
    inputs: tuple[Literal, ...] = ()  # the figures that are only used

    def joined(self, other: "Supposition") -> "Supposition":
        return Supposition(self.facts + other.facts, self.tests + other.tests, self.inputs + other.inputs)


class Supposer:
    def __init__(self, rules: Sequence[Rule], vocabulary: Vocabulary) -> None:
        self._vocabulary, self._fresh = vocabulary, count()
        self.workings: dict[Predicate, Rule] = {}  # a rule that gives each unnamed figure
        rewritten = {rule: self._with_unnamed(rule) for rule in rules if isinstance(rule.head.predicate, Described)}
        replaced = {old.head.predicate for old, new in rewritten.items() if new is not old}
        kept = (rule for rule in rules if rule.head.predicate not in replaced or UNDEFINED not in rule.positive)
        self.rules = [rewritten.get(rule, rule) for rule in kept]
        self._giving: dict[Signature, list[Rule]] = {}
        aliases: dict[Predicate, list[Predicate]] = {}
        for rule in (*self.rules, *self.workings.values()):
            if not rule.body or UNDEFINED in rule.positive:
                continue
            if rule.sentence or rule.origin in _COMPARING or isinstance(rule.head.predicate, Defined):
                self._giving.setdefault(rule.head.signature, []).append(rule)
            elif [one.args for one in rule.conditions] == [rule.head.args]:
                aliases.setdefault(rule.head.predicate, []).append(rule.conditions[0].predicate)
        groups = components(aliases, lambda one: aliases.get(one, ()))
        self._aliases = {member: members for members in groups for member in members}

    def wordings(self, figure: Predicate) -> list[Predicate]:
        """Returns the predicates that pass their values to each other. The first stands for them all."""
        return self._aliases.get(figure, [figure])

    def giving(self, figure: Predicate) -> list[Rule]:
        return [rule for one in self.wordings(figure) for rule in self._giving.get((one, 2, False), ())]

    def sources(self, figure: Predicate) -> set[Predicate]:
        """Returns the figure, with all the figures that it is worked out from."""

        def inputs(one: Predicate) -> Iterator[Predicate]:
            literals = (literal for rule in self.giving(one) for literal in rule.positive)
            return (self.wordings(literal.predicate)[0] for literal in literals if self._places(literal))

        return {one for members in components(self.wordings(figure)[:1], inputs) for one in members}

    def suppositions(self, rule: Rule, body: Body | None = None, within: tuple[Rule, ...] = ()) -> list[Supposition]:
        """Returns some ways to meet the rule. There are none if it compares two figures, or tests a list of things."""
        body = self._instance(rule, (SUBJECT,)) if body is None else body
        tests = [item for item in body if isinstance(item, Compare)]
        figures = {
            one.literal.args[-1]: one.literal for one in body if isinstance(one, Positive) and self._places(one.literal)
        }
        parts = [[Supposition()]]
        for test in tests:
            if isinstance(test.right, Value) and test.left in figures and len(figures[test.left].args) == 2:
                parts.append([Supposition(tests=((figures[test.left], test),))])
            elif any(term in figures or isinstance(term, Value) for term in test.literal.args) or rule.functions:
                return []
        for item in body:
            if isinstance(item, Absent) and not isinstance(item.literal.predicate, Defeated):
                ways = self._meeting(item.literal, (*within, rule)) if self.is_test(item.literal) else []
                parts.append([Supposition(tests=tuple(test for way in ways for test in way.tests))])
            elif isinstance(item, Positive) and not any(
                test.left in item.literal.args[1:] and test.left in figures for test in tests
            ):
                parts.append(self._meeting(item.literal, (*within, rule)))
        return [_all_of(each) for each in islice(product(*parts), _ALTERNATIVES)]

    def is_test(self, literal: Literal) -> bool:
        """Returns whether the literal says only that a figure keeps to some limits."""
        rules = self._giving.get(literal.signature, ())
        is_made_up = isinstance(literal.predicate, Defined) or any(rule.origin in _COMPARING for rule in rules)
        return is_made_up and any(rule.comparisons for rule in rules)

    def _meeting(self, literal: Literal, within: tuple[Rule, ...]) -> list[Supposition]:
        places = self._places(literal)
        if not any(isinstance(term, Variable) for place, term in enumerate(literal.args) if place not in places):
            return [Supposition()]  # It is about named things alone, and the rulebook says whether it holds.
        rules = [rule for rule in self._giving.get(literal.signature, ()) if rule not in within]
        if not rules or len(within) > _ALTERNATIVES:
            is_input = any(isinstance(literal.args[place], Variable) for place in places)
            return [Supposition(inputs=(literal,)) if is_input else Supposition(facts=(literal,))]
        fitting = (rule for rule in rules if rule.head.match(literal.pattern({}).args, {}) is not None)
        found: list[Supposition] = []
        for rule in islice(fitting, 1 if places else _ALTERNATIVES):
            found += self.suppositions(rule, self._instance(rule, literal.args), within)
        # What an input is worked out from is supposed too, but its own bands are checked apart.
        return [one._replace(tests=()) for one in found] or [Supposition()] if places else found

    def _instance(self, rule: Rule, args: Sequence[Term]) -> Body:
        """Returns the rule's body, about `args`, and with new names for its other variables."""
        number = next(self._fresh)
        names: dict[Term, Term] = {
            variable: Variable(f"{variable.name}.{number}") for one in rule.conditions for variable in one.variables
        }
        names.update((own, term) for own, term in zip(rule.head.args, args, strict=False) if isinstance(own, Variable))
        return renamed(rule.body, names)

    def _places(self, literal: Literal) -> list[int]:
        if isinstance(literal.predicate, Unnamed):
            return [1]
        phrase = self._vocabulary.find(literal.predicate)
        return slots(phrase) if phrase else []

    def _with_unnamed(self, rule: Rule) -> Rule:
        """Returns a test such as "the number of its orders is over 9" as a test of a figure that can be supposed."""
        tests = [item for item in rule.body if isinstance(item, Compare)]
        if not tests or not rule.functions or len(rule.head.args) != 1 or UNDEFINED in rule.positive:
            return rule
        result = rule.functions[-1].args[-1]
        if any(test.left != result or not isinstance(test.right, Value) for test in tests):
            return rule
        figure = Literal(Unnamed(_working(result, rule)), (*rule.head.args, result))
        self.workings.setdefault(
            figure.predicate, rule._replace(head=figure, body=tuple(one for one in rule.body if one not in tests))
        )
        return rule._replace(body=(Positive(figure), *tests))


def _all_of(parts: Sequence[Supposition]) -> Supposition:
    whole = Supposition()
    for part in parts:
        whole = whole.joined(part)
    return whole


def _working(term: Term, rule: Rule) -> Hashable:
    """Returns how the rule gets a figure, in a form that does not have the names of its variables."""
    if term in rule.head.args:
        return SUBJECT
    for item in rule.body if isinstance(term, Variable) else ():
        *inputs, last = item.literal.args or (None,)
        if last != term or not isinstance(item, Positive | Compute | Aggregate):
            continue
        given = tuple(
            _working(one, rule._replace(body=tuple(other for other in rule.body if other != item)))
            for one in inputs
            if one is not None
        )
        if isinstance(function := item.literal.predicate, Calculation):
            return _filled(function.expression, dict(zip(function.parameters, given, strict=True)))
        return function, given
    return term


def _filled(expression: Expression, inputs: dict[Variable, Hashable]) -> Hashable:
    if isinstance(expression, Operation):
        return expression.operator, tuple(_filled(operand, inputs) for operand in expression.operands)
    return inputs[expression] if isinstance(expression, Variable) else expression.amount
