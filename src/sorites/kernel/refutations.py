"""Checks that a refutation blocks every instance of every rule that could conclude its pattern."""

from collections.abc import Sequence
from functools import cached_property
from typing import cast

from sorites.kernel.bounds import rules_out
from sorites.kernel.steps import Comparison, Computation, Derivation, Refutation, Step, UpperBound
from sorites.logic import (
    ANY,
    Absent,
    Aggregate,
    Binding,
    Compare,
    Compute,
    Constant,
    Literal,
    Predicate,
    Row,
    Rule,
    Theory,
    Variable,
)
from sorites.logic.expressions import OutOfRangeError


def is_well_formed(step: Refutation) -> bool:
    """Whether each exception is a ground instance of the refutation's pattern."""
    pattern = step.literal.args
    for row in step.exceptions:
        if len(row) != len(pattern) or Variable in map(type, row):
            return False
        for term, constant in zip(pattern, row, strict=True):
            if type(term) is not Variable and term != constant:
                return False
    return True


def unblocked_rule(theory: Theory, step: Refutation, premises: Sequence[Step]) -> Rule | None:
    """Returns a rule that may still conclude something that `step` denies, or None if the premises block them all."""
    if UpperBound in map(type, premises) and any(rules_out(one, step) for one in premises if type(one) is UpperBound):
        return None
    rules = theory.concluding(step.literal)
    if not rules:
        return None
    obstacles = _Obstacles(theory, step.exceptions, premises)
    for rule in rules:
        if not obstacles.block(rule, rule.head.match(step.literal.args, {}), rule.positive):
            return rule
    return None


class _Obstacles:
    """What the premises of one refutation establish."""

    def __init__(self, theory: Theory, exceptions: frozenset[Row], premises: Sequence[Step]) -> None:
        self._theory, self._exceptions = theory, exceptions
        self._proved: set[Literal] = set()
        self._failed: set[Literal] = set()  # comparisons
        self._only_rows: dict[Literal, frozenset[Row]] = {}  # all that may be provable of each pattern
        self._results: dict[tuple[Predicate, Row], Constant] = {}
        self._premises = premises
        for premise in premises:
            if isinstance(premise, Refutation):
                self._only_rows[premise.literal] = premise.exceptions
            elif isinstance(premise, Derivation):
                self._proved.add(premise.literal)
            elif isinstance(premise, Computation):
                if row := premise.literal.row:  # It may come later, and so not have been checked yet.
                    self._results[premise.literal.predicate, row[:-1]] = row[-1]
            elif isinstance(premise, Comparison) and not premise.holds:
                self._failed.add(premise.literal)

    def block(self, rule: Rule, binding: Binding | None, subgoals: list[Literal]) -> bool:
        """Whether every instance of `rule` that extends `binding` fails, or concludes one of the exceptions.

        `subgoals` are the positive literals of the rule that have not been split into cases yet.
        """
        if binding is None:
            return True
        if self._exceptions and rule.head.pattern(binding).args in self._exceptions:
            return True
        if (self._proved or self._failed) and self._break_an_item(rule, binding):
            return True
        return (
            self._block_each_row(rule, binding, subgoals)
            or self._block_by_results(rule, binding, subgoals)
            or self._block_each_entity(rule, binding, subgoals)
        )

    def _break_an_item(self, rule: Rule, binding: Binding) -> bool:
        """Whether something that has to be absent is proved, or a comparison fails."""
        for item in rule.body:
            if type(item) is Absent and item.literal.pattern(binding) in self._proved:
                return True
            if type(item) is Compare and item.literal.pattern(binding) in self._failed:
                return True
        return False

    def _block_each_row(self, rule: Rule, binding: Binding, subgoals: list[Literal]) -> bool:
        """Whether some subgoal can be met only by listed rows, and the rule is blocked for each of them."""
        listed = []
        for subgoal in subgoals:
            rows = self._only_rows.get(subgoal.pattern(binding))
            if rows is None:
                continue
            if not rows:
                return True
            listed.append((rows, subgoal))
        for rows, subgoal in sorted(listed, key=lambda pair: len(pair[0])):
            rest = [other for other in subgoals if other != subgoal]
            if all(self.block(rule, subgoal.match(row, binding), rest) for row in rows):
                return True
        return False

    def _block_by_results(self, rule: Rule, binding: Binding, subgoals: list[Literal]) -> bool:
        """Whether some function whose inputs are bound gives nothing, or a result for which the rule is blocked."""
        for item in rule.functions:
            *terms, target = item.literal.pattern(binding).args
            if ANY in terms:
                continue
            inputs = cast(Row, tuple(terms))
            if type(item) is Compute:
                try:
                    result: Constant | None = item.function.apply(*inputs)
                except OutOfRangeError:
                    continue
            elif (item.function, inputs) in self._results:
                result = self._results[item.function, inputs]
            elif type(item) is Aggregate and item.function.pattern(inputs) in self._empty:
                if item.function.apply((), ()) is None:
                    return True
                continue  # A count or a sum of nothing has a result, and that takes a step of its own.
            else:
                continue
            if result is None:
                return True
            if result != target:
                return self.block(rule, item.literal.match((*inputs, result), binding), subgoals)
        return False

    @cached_property
    def _empty(self) -> set[Literal]:
        """The patterns of which every row is false. A tentative step won't do, since undefined members count too."""
        refutations = (one for one in self._premises if isinstance(one, Refutation))
        return {one.literal for one in refutations if not one.tentative and not one.exceptions}

    def _block_each_entity(self, rule: Rule, binding: Binding, subgoals: list[Literal]) -> bool:
        """Whether some variable ranges over the entities, and the rule is blocked for each of them."""
        for variable in rule.ranging:
            if variable not in binding:
                return all(self.block(rule, {**binding, variable: name}, subgoals) for name in self._theory.entities)
        return False
