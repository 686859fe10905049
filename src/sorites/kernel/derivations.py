"""Checks that a derivation is an instance of one of its sentence's rules."""

from collections.abc import Sequence

from sorites.kernel.steps import Comparison, Computation, Derivation, Refutation, Step
from sorites.logic import Absent, BodyItem, Compare, Literal, Positive, Rule, Term, Theory, Value


def applied_rule(theory: Theory, step: Derivation, premises: Sequence[Step]) -> Rule | None:
    """Returns the rule by which `step` follows from `premises`, or None if there is none."""
    for cited in (step, *premises):
        args = cited.literal.args
        if not theory.constants.issuperset(args) and not all(_is_constant(theory, term) for term in args):
            return None
    for rule in theory.concluding(step.literal):
        if rule.origin.sentence == step.sentence and _is_instance(theory, rule, step.literal, premises):
            return rule
    return None


def _is_constant(theory: Theory, term: Term) -> bool:
    """Whether it is neither a variable left open nor an entity from outside the theory. A value may be worked out."""
    return isinstance(term, Value) or term in theory.constants


def _is_instance(theory: Theory, rule: Rule, conclusion: Literal, premises: Sequence[Step]) -> bool:
    if len(rule.body) != len(premises):
        return False
    if not premises and rule.head == conclusion:
        return True
    binding = rule.head.match(conclusion.args, {})
    for item, premise in zip(rule.body, premises, strict=True):
        if binding is None or not _may_meet(premise, item):
            return False
        binding = item.literal.match(premise.literal.args, binding)
    return binding is not None and all(binding[variable] in theory.entities for variable in rule.ranging)


def _may_meet(premise: Step, item: BodyItem) -> bool:
    """Whether `premise` is the kind of step that meets `item`, about the same predicate."""
    if premise.literal.signature != item.literal.signature:
        return False
    if type(item) is Positive:
        return isinstance(premise, Derivation)
    if type(item) is Absent:
        return isinstance(premise, Refutation) and not premise.exceptions
    if type(item) is Compare:
        return isinstance(premise, Comparison) and premise.holds
    return isinstance(premise, Computation)
