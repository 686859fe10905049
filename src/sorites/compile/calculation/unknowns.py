"""Keeps a figure that is not known from counting as zero, or as failing a test."""

from collections.abc import Collection, Iterator, Sequence

from sorites.compile.calculation.checker import Place
from sorites.compile.calculation.slices import numeric_variables
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import framed, general, slots
from sorites.english.phrases import Vocabulary
from sorites.logic import (
    UNKNOWN_VALUE,
    Absent,
    Aggregate,
    Answering,
    BodyItem,
    Comparator,
    Compare,
    Compute,
    Described,
    FigureGiven,
    FromLink,
    Literal,
    Positive,
    Predicate,
    Rule,
    Term,
    Unknown,
    Value,
    Variable,
    renamed,
)
from sorites.logic.expressions import Expression, Operation, Operator
from sorites.logic.functions import Calculation, Possibly

_GIVEN = FromLink(LinkName.FIGURE_GIVEN)


class MissingInputs:
    """Makes the result of a rule unknown wherever its conditions hold, and nothing gives one of its inputs."""

    def __init__(self, rules: Sequence[Rule], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._defined = {rule.head.predicate for rule in rules if rule.body and rule.sentence}
        self._stated: dict[Predicate, list[Term]] = {}
        for rule in rules:
            if (
                not rule.body
                and rule.head.is_ground
                and rule.head.predicate in self._defined
                and len(rule.head.args) == 2
            ):
                self._stated.setdefault(rule.head.predicate, []).append(rule.head.args[0])
        self._given: dict[Rule, None] = {}
        self.unknowns = list(dict.fromkeys(Unknown(one) for rule in rules if rule.body for one in self._of(rule)))

    @property
    def rules(self) -> list[Rule]:
        return list(self._given)

    def _lacking(self, literal: Literal, place: int) -> Absent:
        args = tuple(Variable(f"G{position}") for position in range(len(literal.args)))
        predicate = FigureGiven(literal.predicate, place)
        self._given[
            Rule(Literal(predicate, (*args[:place], *args[place + 1 :])), (Positive(literal.at(args)),), _GIVEN)
        ] = None
        return Absent(Literal(predicate, (*literal.args[:place], *literal.args[place + 1 :])))

    def _of(self, rule: Rule) -> Iterator[Rule]:
        head, predicate = rule.head, rule.head.predicate
        if isinstance(predicate, Answering) and not head.negated:
            unknown = head.at((*head.args[: predicate.place], UNKNOWN_VALUE, *head.args[predicate.place + 1 :]))
            yield Rule(unknown, (self._lacking(rule.positive[0], predicate.place),), rule.origin)
            return
        if rule.sentence and self._gives_figure(head):
            yield from self._of_bounds(rule)
        if isinstance(rule.origin, FromLink) or not (rule.functions or isinstance(predicate, Described)):
            return
        numbers = numeric_variables(rule) | self._figures_in(rule)
        rest = [item for item in rule.body if numbers.isdisjoint(item.literal.args)] + self._domain(head)
        rest += [Compare(Comparator.UNEQUAL, head.args[0], name) for name in self._stated.get(predicate, ())]
        unknown = head.at(tuple(UNKNOWN_VALUE if term in numbers else term for term in head.args))
        for literal in rule.positive:
            places = [place for place, term in enumerate(literal.args) if term in numbers]
            if len(places) == 1 and self._must_be_given(rule, literal):
                yield Rule(unknown, tuple(dict.fromkeys([*rest, self._lacking(literal, places[0])])), rule.origin)

    def _figures_in(self, rule: Rule) -> set[Term]:
        phrases = ((literal, self._vocabulary.find(literal.predicate)) for literal in rule.positive)
        found = {
            literal.args[place] for literal, phrase in phrases if phrase and phrase.part for place in slots(phrase)
        }
        return {term for term in found if isinstance(term, Variable)}

    def _gives_figure(self, head: Literal) -> bool:
        phrase = self._vocabulary.find(head.predicate)
        return phrase is not None and bool(slots(phrase))

    def _must_be_given(self, rule: Rule, literal: Literal) -> bool:
        """A test fails of a figure that rules give only to others, and of a deed that was not done."""
        is_test = isinstance(rule.head.predicate, Described) and bool(rule.comparisons)
        phrase = self._vocabulary.find(literal.predicate)
        if is_test and (phrase is None or phrase.part is None):
            return False
        is_calculated = any(term in numeric_variables(rule) for term in literal.args)
        return not is_test or is_calculated or literal.predicate not in self._defined

    def _domain(self, head: Literal) -> list[BodyItem]:
        if not isinstance(predicate := head.predicate, Described):
            return []
        return list(renamed(predicate.domain, dict(zip(predicate.parameters, head.args, strict=True))))

    def _of_bounds(self, rule: Rule) -> Iterator[Rule]:
        """Where a figure turns on "is under 25" and no age is given, "otherwise" must not give another."""
        for literal in rule.conditions:
            phrase = self._vocabulary.find(literal.predicate)
            if phrase is None or phrase.part is None or len(phrase.bounds) != 1 or phrase.arity != 1:
                continue
            if phrase.frame.key not in self._defined:
                own, frame = general(phrase), framed(phrase)
                kinds = [one.at(own.args) for one in rule.positive if one.args == literal.args and self._is_kind(one)]
                yield Rule(own, (*map(Positive, kinds), self._lacking(frame, 1)), _GIVEN)

    def _is_kind(self, literal: Literal) -> bool:
        phrase = self._vocabulary.find(literal.predicate)
        return phrase is not None and phrase.kind is not None


def _may_divide_by_zero(expression: Expression) -> bool:
    if not isinstance(expression, Operation):
        return False
    divisor = expression.operands[-1]
    is_safe = isinstance(divisor, Value) and divisor.amount > 0
    is_dividing = expression.operator in (Operator.DIVIDE, Operator.POWER)
    return (is_dividing and not is_safe) or any(map(_may_divide_by_zero, expression.operands))


def _may_be_inexact(item: Compute | Aggregate, numbers: set[Term]) -> bool:
    if isinstance(item, Aggregate) or not numbers.isdisjoint(item.args[:-1]):
        return True
    return isinstance(item.function, Calculation) and _may_divide_by_zero(item.function.expression)


def undecided_comparisons(rules: Sequence[Rule]) -> list[Unknown]:
    """A comparison of a result that is not exact holds only if it must. These leave it undecided where it may."""
    inexact: set[Place] = set()
    with_bodies = [rule for rule in rules if rule.body]
    while fresh := {place for rule in with_bodies for place in _inexact_places(rule, inexact)} - inexact:
        inexact |= fresh
    found = []
    for rule in rules:
        numbers = _inexact_variables(rule, inexact) if rule.comparisons else set()
        if any(not numbers.isdisjoint(test.args) for test in rule.comparisons) and not _is_rivalry(rule):
            body = [_possibly(item, place, numbers) for place, item in enumerate(rule.body)]
            found.append(Unknown(Rule(rule.head, tuple(body), rule.origin)))
    return found


def _is_rivalry(rule: Rule) -> bool:
    return isinstance(rule.head.predicate, Answering) and rule.head.negated


def _inexact_places(rule: Rule, inexact: Collection[Place]) -> list[Place]:
    numbers = _inexact_variables(rule, inexact)
    return [(rule.head.predicate, place) for place, term in enumerate(rule.head.args) if term in numbers]


def _inexact_variables(rule: Rule, inexact: Collection[Place]) -> set[Term]:
    found: set[Term] = set()
    for item in rule.body:
        if isinstance(item, Compute | Aggregate):
            if _may_be_inexact(item, found):
                found.add(item.args[-1])
        elif isinstance(item, Positive):
            found.update(
                term for place, term in enumerate(item.literal.args) if (item.literal.predicate, place) in inexact
            )
    return {term for term in found if isinstance(term, Variable)}


def _possibly(item: BodyItem, place: int, numbers: set[Term]) -> BodyItem:
    if isinstance(item, Compare) and not numbers.isdisjoint(item.literal.args):
        return Compute(Possibly(item.comparator), (item.left, item.right, Variable(f"M{place}")))
    return item
