"""Finds a failure chain, which is the deepest of the shallowest failures of an unprovable goal's rules.

It is a convention for scoring, and no proof. The search is exponential on dense cycles, so it has a budget.
RuleTaker's chains repeat no rule. SimpleLogic's end at a repeated goal, or at a limit on their length.
"""

from collections.abc import Generator, Iterator
from functools import cached_property
from itertools import product

from sorites.engine.model import Model
from sorites.errors import LimitError
from sorites.logic import Absent, Binding, Literal, Rule

BUDGET = 100_000  # rule instances tried

_Links = tuple[int, "_Links"] | None
_Chain = tuple[int, _Links]  # its length, and its sentences


class _BudgetSpentError(LimitError):
    """The search has tried as many rule instances as it may."""


def failure_chain(model: Model, goal: Literal, budget: int = BUDGET, limit: int | None = None) -> list[int] | None:
    """Returns the sentences of the failure chain of `goal`, from the top down, or None if the budget ran out.

    With a `limit`, the chain follows SimpleLogic's convention and not RuleTaker's.
    """
    search = _ChainSearch(model, budget, limit)
    # Each goal is a generator that yields its subgoals, so that a long chain needs no recursion.
    branch = [search.deepest(goal)]
    result: _Chain = (0, None)
    starting = True
    while branch:
        try:
            subgoal = next(branch[-1]) if starting else branch[-1].send(result)
        except StopIteration as finished:
            branch.pop()
            result, starting = finished.value, False
        except _BudgetSpentError:
            return None
        else:
            branch.append(search.deepest(subgoal))
            starting = True
    sentences, links = [], result[1]
    while links:
        sentence, links = links
        sentences.append(sentence)
    return sentences


class _ChainSearch:
    def __init__(self, model: Model, budget: int, limit: int | None) -> None:
        self._model, self._budget, self._limit = model, budget, limit
        self._on_branch: set[Rule | Literal] = set()

    def deepest(self, goal: Literal) -> Generator[Literal, _Chain, _Chain]:
        best: _Chain = (0, None)
        room = None if self._limit is None else self._limit - len(self._on_branch)
        if room == 0 or goal in self._on_branch or self._model.is_true(goal.complement()):
            return best
        for rule, binding in self._instances(goal):
            shallowest: _Chain | None = None
            step = rule if room is None else goal
            self._on_branch.add(step)
            for item in rule.body:
                condition, absent = item.literal.pattern(binding), type(item) is Absent
                if not condition.is_ground:  # The condition is about a value that nothing gives.
                    shallowest = (0, None)
                    break
                if (condition.passes if condition.is_comparison else self._model.is_true(condition)) == absent:
                    chain = (0, None) if absent or condition.is_comparison else (yield condition)
                    if shallowest is None or chain[0] < shallowest[0]:
                        shallowest = chain
                    if shallowest[0] == 0 or shallowest[0] < best[0]:
                        break  # No later condition can change the outcome.
            self._on_branch.remove(step)
            if shallowest is not None and shallowest[0] >= best[0]:
                best = shallowest[0] + 1, (rule.sentence, shallowest[1])
            if best[0] == room:
                break
        return best

    def _instances(self, goal: Literal) -> Iterator[tuple[Rule, Binding]]:
        theory = self._model.theory
        for rule in theory.concluding(goal):
            binding = rule.head.match(goal.args, {})
            if binding is None or rule in self._on_branch:
                continue
            for instance in self._completions(rule, binding):
                self._budget -= 1
                if self._budget < 0:
                    raise _BudgetSpentError
                yield rule, instance

    def _completions(self, rule: Rule, binding: Binding) -> Iterator[Binding]:
        if rule.comparisons:  # A variable may stand for a value, so the facts have to supply it.
            yield from self._joined(rule.positive, binding)
            return
        loose = list({v: None for item in rule.body for v in item.literal.variables if v not in binding})
        for names in product(self._entities if loose else (), repeat=len(loose)):
            yield {**binding, **dict(zip(loose, names, strict=True))}

    def _joined(self, positive: list[Literal], binding: Binding) -> Iterator[Binding]:
        if not positive:
            yield binding
            return
        rows = self._model.sure[positive[0].signature].matching(positive[0].pattern(binding).args)
        matches = [match for row in sorted(rows) if (match := positive[0].match(row, binding)) is not None]
        for match in matches or [binding]:
            yield from self._joined(positive[1:], match)

    @cached_property
    def _entities(self) -> list[str]:
        return sorted(self._model.theory.entities)
