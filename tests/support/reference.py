"""The well-founded semantics, as plainly as it can be written, to test the engine and the kernel against.

Those two share `Theory.concluding`, `Literal.match` and `compares`, so a fault in one of them could make both agree
on a wrong answer. This file reads only the fields of rules, and calls nothing of the product's. It grounds every rule
over every constant, and follows the definition by unfounded sets, where the engine uses the alternating fixpoint.
"""

from itertools import product
from typing import NamedTuple

from sorites.logic import Absent, Compare, Literal, Positive, Variable
from sorites.logic.values import UnknownValue


class Program(NamedTuple):
    """What a theory is made from."""

    rules: list
    world: str
    entities: tuple = ()
    cells: list = ()  # facts that a table gives
    unknown: list = ()  # rules whose heads may or may not follow


class Instance(NamedTuple):
    head: Literal
    positive: tuple
    negative: tuple
    sentence: int
    is_unknown: bool


def holds(comparator, left, right):
    if isinstance(left, str) or isinstance(right, str):
        return {"=": left == right, "!=": left != right}.get(str(comparator), False)
    if isinstance(left, UnknownValue) or isinstance(right, UnknownValue):
        return True
    if left.dimension != right.dimension:
        return False
    difference = left.amount - right.amount
    sign = "<" if difference < 0 else ">" if difference > 0 else "="
    return sign != "=" if str(comparator) == "!=" else sign in str(comparator)


def _terms(item):
    return (item.left, item.right) if isinstance(item, Compare) else item.literal.args


def _all_terms(rule):
    return [*rule.head.args, *(term for item in rule.body for term in _terms(item))]


def _filled(literal, values):
    return Literal(literal.predicate, tuple(values.get(term, term) for term in literal.args), literal.negated)


def ground(program):
    """Yields every instance of every rule whose comparisons hold."""
    certain = [*program.rules, *program.cells]
    terms = {term for rule in (*certain, *program.unknown) for term in _all_terms(rule)}
    constants = {term for term in terms if not isinstance(term, Variable)}.union(program.entities)
    entities = [constant for constant in constants if isinstance(constant, str)]
    for rules, is_unknown in (certain, False), (program.unknown, True):
        for rule in rules:
            yield from _instances(rule, constants, entities, is_unknown)


def _instances(rule, constants, entities, is_unknown):
    positive = [item.literal for item in rule.body if isinstance(item, Positive)]
    negative = [item.literal for item in rule.body if isinstance(item, Absent)]
    comparisons = [item for item in rule.body if isinstance(item, Compare)]
    variables = list({term for term in _all_terms(rule) if isinstance(term, Variable)})
    bound = {term for literal in positive for term in literal.args}
    for chosen in product(*(constants if variable in bound else entities for variable in variables)):
        values = dict(zip(variables, chosen, strict=True))
        if all(holds(one.comparator, *(values.get(term, term) for term in _terms(one))) for one in comparisons):
            yield Instance(
                _filled(rule.head, values),
                tuple(_filled(literal, values) for literal in positive),
                tuple(_filled(literal, values) for literal in negative),
                rule.origin.sentence,
                is_unknown,
            )


def _depths(instances):
    """Returns all that follows from the instances' positive literals, each with the depth of its shallowest proof."""
    depths = {one.head: 0 for one in instances if not one.positive and not one.negative}
    depth = 0
    while new := {one.head for one in instances if one.head not in depths and depths.keys() >= set(one.positive)}:
        depth += 1
        depths |= dict.fromkeys(new, depth)
    return depths


class Reference:
    """`true` has the true literals with their depths, and `possible` has the true and the undefined ones."""

    def __init__(self, program):
        self.world = program.world
        instances = list(ground(program))
        self.possible = set(_depths(instances))
        self.instances = [one for one in instances if self.possible.issuperset(one.positive)]
        self.true = {}
        while True:
            firing = [one for one in self.instances if not one.is_unknown and self.possible.isdisjoint(one.negative)]
            self.true = _depths(firing)
            # Whatever no unbroken rule supports is the greatest unfounded set, and so is false.
            supported = set(_depths([one for one in self.instances if self.true.keys().isdisjoint(one.negative)]))
            if supported == self.possible:
                break
            self.possible = supported

    def answer(self, goal):
        contrary = Literal(goal.predicate, goal.args, not goal.negated)
        if goal in self.true:
            return "contradictory" if contrary in self.true else "true"
        if contrary in self.true:
            return "false"
        return "unknown" if self.world == "open" or goal in self.possible else "false"

    def answers(self, pattern):
        """Returns the answer for each instance of the pattern that is not false."""
        return {literal.args: self.answer(literal) for literal in self.possible if fits(literal, pattern)}


def fits(literal, pattern):
    if (literal.predicate, len(literal.args), literal.negated) != (
        pattern.predicate,
        len(pattern.args),
        pattern.negated,
    ):
        return False
    return all(isinstance(term, Variable) or term == own for term, own in zip(pattern.args, literal.args, strict=True))
