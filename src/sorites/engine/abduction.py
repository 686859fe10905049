"""The smallest sets of further facts that would make a goal hold, or stop it from holding.

It labels an and-or graph with sets of facts. A further fact may also undo a "not" condition elsewhere, which the graph
does not follow, so each set is only a proposal until the theory has been solved with it.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sorites.engine.model import Model
from sorites.logic import Binding, Condition, Literal, Rule

BUDGET = 200_000  # rule instances and unions of sets
WIDTH = 64  # sets kept for one goal
_TRIED = 30  # with more entities than this, an open place is tried only with those that some fact puts there

FactSet = frozenset[Literal]
_Node = Condition | tuple[Condition, ...]  # a condition to be met, or a rule instance to be broken


class Proposals(NamedTuple):
    sets: list[FactSet]  # smallest first; none holds another
    complete: bool


def propose(model: Model, goal: Condition, may_assume: Callable[[Literal], bool], anyone: str) -> Proposals:
    """`anyone` is an entity that the theory lacks."""
    search = _Search(model, may_assume, anyone)
    return Proposals(search.labels(goal), search.complete)


class _Search:
    def __init__(self, model: Model, may_assume: Callable[[Literal], bool], anyone: str) -> None:
        self._model, self._may_assume = model, may_assume
        entities = model.theory.entities
        self._tried = [*(sorted(entities) if len(entities) <= _TRIED else ()), anyone]
        self._budget, self.complete = BUDGET, True

    def labels(self, goal: Condition) -> list[FactSet]:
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

    def _is_met(self, condition: Condition) -> bool:
        literal, absent = condition
        return not self._model.is_possible(literal) if absent else self._model.is_true(literal)

    def _own(self, node: _Node) -> list[FactSet]:
        if not isinstance(node, Condition):
            return []
        if self._is_met(node):
            return [frozenset()]
        if node.absent and self._model.is_true(node.literal):
            return []
        fact = node.literal.complement() if node.absent else node.literal
        return [frozenset([fact])] if self._may_assume(fact) and not self._model.is_true(fact.complement()) else []

    def _ways(self, node: _Node) -> Iterator[tuple[_Node, ...]]:
        if not isinstance(node, Condition):
            yield from ((Condition(literal, not absent),) for literal, absent in node)
        elif not self._is_met(node):
            instances = (
                one for rule in self._model.theory.concluding(node.literal) for one in self._bodies(rule, node)
            )
            yield from [tuple(instances)] if node.absent else instances

    def _bodies(self, rule: Rule, node: Condition) -> Iterator[tuple[Condition, ...]]:
        """Those that might be met or, to stop a goal, those that are."""
        for binding in self._bindings(rule, rule.needs, rule.head.match(node.literal.args, {}), node.absent):
            body = tuple(Condition(one.pattern(binding), absent) for one, absent in rule.body if not one.is_test)
            firing = not any(absent and self._model.is_true(literal) for literal, absent in body)
            if all(test.pattern(binding).passes for test in rule.tests) and (firing or not node.absent):
                yield body

    def _bindings(self, rule: Rule, needs: list[Literal], binding: Binding | None, held: bool) -> Iterator[Binding]:
        if binding is None or not self._spend():
            return
        if needs:
            pattern, rest = needs[0].pattern(binding), needs[1:]
            rows = self._model.possible[pattern.signature].matching(pattern.args)
            for row in sorted(rows) if held or not pattern.is_ground else ():
                yield from self._bindings(rule, rest, needs[0].match(row, binding), held)
            if not held:
                yield from self._bindings(rule, rest, binding, held)
        elif loose := [one for literal in rule.literals for one in literal.variables if one not in binding]:
            for name in self._tried:
                yield from self._bindings(rule, [], {**binding, loose[0]: name}, held)
        else:
            yield binding

    def _together(self, parts: list[list[FactSet]]) -> list[FactSet]:
        sets: list[FactSet] = [frozenset()]
        for part in parts if all(parts) else [[]]:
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
