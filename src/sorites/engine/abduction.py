"""Finds the smallest sets of further facts that would make a goal hold, or stop it from holding.

It labels an and-or graph with sets of facts. A further fact may also undo a "not" condition elsewhere, which the graph
does not follow, so each set is only a proposal until the theory has been solved with it.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sorites.engine.instances import worked_out
from sorites.engine.model import Model
from sorites.logic import Absent, Binding, Literal, Positive, Rule, Variable

BUDGET = 200_000  # rule instances and unions of sets
WIDTH = 64  # sets kept for one goal
_TRIED = 30  # with more entities than this, an open place is tried only with those that some fact puts there

FactSet = frozenset[Literal]
Goal = Positive | Absent


@dataclass(frozen=True)
class _Firing:
    """Stands for a rule instance that must be stopped from firing."""

    body: tuple[Goal, ...]


_Node = Goal | _Firing


def _open_variables(rule: Rule) -> list[Variable]:
    """Returns the variables that a further fact may give a thing. A function gives its result itself."""
    results = [item.args[-1] for item in rule.functions]
    return [one for literal in rule.literals for one in literal.variables if one not in results]


class Proposals(NamedTuple):
    sets: list[FactSet]  # smallest first; none holds another
    complete: bool


def propose(model: Model, goal: Goal, may_assume: Callable[[Literal], bool], anyone: str) -> Proposals:
    """Returns sets of facts that may meet `goal`. `anyone` is an entity that the theory lacks."""
    search = _AbductionSearch(model, may_assume, anyone)
    return Proposals(search.labels(goal), search.complete)


class _AbductionSearch:
    def __init__(self, model: Model, may_assume: Callable[[Literal], bool], anyone: str) -> None:
        self._model, self._may_assume = model, may_assume
        entities = model.theory.entities
        self._tried = [*(sorted(entities) if len(entities) <= _TRIED else ()), anyone]
        self._budget, self.complete = BUDGET, True

    def labels(self, goal: Goal) -> list[FactSet]:
        ways: dict[_Node, list[tuple[_Node, ...]]] = {}
        users: dict[_Node, dict[_Node, None]] = {goal: {}}
        labels: dict[_Node, list[FactSet]] = {}
        unexpanded: deque[_Node] = deque([goal])
        while unexpanded:
            node = unexpanded.popleft()
            ways[node], labels[node] = list(self._ways(node)), self._own(node)
            for part in (part for way in ways[node] for part in way):
                if part not in users:
                    unexpanded.append(part)
                users.setdefault(part, {})[node] = None
        self._budget = BUDGET
        stale = dict.fromkeys(ways)
        while stale and self._spend():
            node, _ = stale.popitem()
            found = [facts for way in ways[node] for facts in self._together([labels[part] for part in way])]
            if (better := self._smallest([*labels[node], *found])) != labels[node]:
                labels[node] = better
                stale.update(users[node])
        return labels[goal]

    def _spend(self, amount: int = 1) -> bool:
        self._budget -= amount
        self.complete &= self._budget >= 0
        return self._budget >= 0

    def _is_met(self, goal: Goal) -> bool:
        if isinstance(goal, Absent):
            return not self._model.is_possible(goal.literal)
        return self._model.is_true(goal.literal)

    def _own(self, node: _Node) -> list[FactSet]:
        if isinstance(node, _Firing):
            return []
        if self._is_met(node):
            return [frozenset()]
        if isinstance(node, Absent) and self._model.is_true(node.literal):
            return []
        fact = node.literal.complement() if isinstance(node, Absent) else node.literal
        return [frozenset([fact])] if self._may_assume(fact) and not self._model.is_true(fact.complement()) else []

    def _ways(self, node: _Node) -> Iterator[tuple[_Node, ...]]:
        if isinstance(node, _Firing):
            for goal in node.body:
                yield (Positive(goal.literal) if isinstance(goal, Absent) else Absent(goal.literal),)
        elif not self._is_met(node):
            instances = (
                one for rule in self._model.theory.concluding(node.literal) for one in self._bodies(rule, node)
            )
            if isinstance(node, Absent):
                yield tuple(map(_Firing, instances))
            else:
                yield from instances

    def _bodies(self, rule: Rule, node: Goal) -> Iterator[tuple[Goal, ...]]:
        """Yields the instances of the body that might be met or, if `node` is negative, those that are met now."""
        stopping = isinstance(node, Absent)
        for partial in self._bindings(rule, rule.positive, rule.head.match(node.literal.args, {}), stopping):
            if (binding := worked_out(self._model, rule, partial)) is None:
                continue
            goals = [item for item in rule.body if isinstance(item, Positive | Absent)]
            body = tuple(goal.at(goal.literal.pattern(binding).args) for goal in goals)
            firing = not any(isinstance(goal, Absent) and self._model.is_true(goal.literal) for goal in body)
            passing = all(test.pattern(binding).passes for test in rule.comparisons)
            if passing and (firing or not stopping):
                yield body

    def _bindings(self, rule: Rule, positive: list[Literal], binding: Binding | None, held: bool) -> Iterator[Binding]:
        if binding is None or not self._spend():
            return
        if positive:
            pattern, rest = positive[0].pattern(binding), positive[1:]
            rows = self._model.possible[pattern.signature].matching(pattern.args)
            if held or not pattern.is_ground:
                for row in sorted(rows):
                    yield from self._bindings(rule, rest, positive[0].match(row, binding), held)
            if not held:
                yield from self._bindings(rule, rest, binding, held)
        elif loose := [one for one in _open_variables(rule) if one not in binding]:
            for name in self._tried:
                yield from self._bindings(rule, [], {**binding, loose[0]: name}, held)
        else:
            yield binding

    def _together(self, parts: list[list[FactSet]]) -> list[FactSet]:
        """Returns the smallest unions that take one set from each of `parts`."""
        if not all(parts):
            return []
        sets: list[FactSet] = [frozenset()]
        for part in parts:
            self._spend(len(sets) * len(part))
            sets = self._smallest([one | other for one in sets for other in part])
        return sets

    def _smallest(self, sets: list[FactSet]) -> list[FactSet]:
        kept: list[FactSet] = []
        for facts in sorted(set(sets), key=lambda facts: (len(facts), sorted(facts))):
            if not any(smaller <= facts for smaller in kept):
                if len(kept) == WIDTH:
                    self.complete = False
                    break
                kept.append(facts)
        return kept
