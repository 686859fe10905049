"""Searches a solved model for the instances of one rule."""

from collections.abc import Callable, Collection, Iterable, Iterator

from sorites.engine.model import Model
from sorites.engine.relation import WIDE
from sorites.logic import Absent, Aggregate, Binding, BodyItem, Compute, Literal, Positive, Row, Rule, Value
from sorites.logic.expressions import OutOfRangeError


def instances(
    model: Model,
    rule: Rule,
    binding: Binding,
    subgoals: list[Literal],
    rows: Callable[[Literal], Iterable[Row]],
    is_clear: Callable[[Literal], bool],
    cost: Callable[[Literal], int] | None = None,
) -> Iterator[Binding]:
    """Yields each extension of `binding` that meets `subgoals` with some of their `rows`, and the rest of `rule`.

    `is_clear` says whether a ground literal is absent, and `cost` how much work the rows of a pattern are.
    """
    cases: Iterator[Binding | None]
    if subgoals:
        ready = (subgoal for subgoal in subgoals if all(variable in binding for variable in subgoal.variables))
        subgoal = next(ready, None) or narrowest(model, subgoals, binding, cost)
        subgoals = [other for other in subgoals if other != subgoal]
        cases = (subgoal.match(row, binding) for row in rows(subgoal.pattern(binding)))
    elif each_entity := ranged(model, rule, binding):
        cases = iter(each_entity)
    elif (worked := worked_out(model, rule, binding) if model.calculates else binding) is None:
        return
    else:
        binding = worked
        passing = all(comparison.pattern(binding).passes for comparison in rule.comparisons)
        if passing and all(is_clear(literal.pattern(binding)) for literal in rule.negative):
            yield binding
        return
    for case in cases:
        if case is not None:
            yield from instances(model, rule, case, subgoals, rows, is_clear, cost)


def worked_out(model: Model, rule: Rule, binding: Binding) -> Binding | None:
    """Returns `binding` with the results of the rule's functions, or None if one gives nothing or something else."""
    for item in rule.functions:
        inputs = item.literal.pattern(binding).row[:-1]
        try:
            result = result_of(model, item, inputs)
        except OutOfRangeError:  # The model was solved, so another condition keeps the rule from this case.
            return None
        if result is None or (extended := item.literal.match((*inputs, result), binding)) is None:
            return None
        binding = extended
    return binding


def result_of(model: Model, item: Compute | Aggregate, inputs: Row) -> Value | None:
    return item.function.apply(*inputs) if isinstance(item, Compute) else model.sure.fold(item.function, inputs)


def narrowest(
    model: Model, subgoals: list[Literal], binding: Binding, cost: Callable[[Literal], int] | None = None
) -> Literal:
    """Returns the subgoal that has the fewest rows. Among small relations a guess will do."""
    if len(subgoals) == 1:
        return subgoals[0]
    ranked = sorted(subgoals, key=lambda subgoal: _breadth(model, subgoal.pattern(binding)))
    if cost is None or all(model.possible[subgoal.signature].size <= WIDE for subgoal in subgoals):
        return ranked[0]
    return min(ranked, key=lambda subgoal: cost(subgoal.pattern(binding)))


def _breadth(model: Model, pattern: Literal) -> tuple[bool, bool, int]:
    """Returns a guess, which builds no index, at how many rows fit `pattern`."""
    open_places = len(pattern.variables)
    return bool(open_places), open_places == len(pattern.args), len(model.possible[pattern.signature])


def ranged(model: Model, rule: Rule, binding: Binding) -> list[Binding]:
    """Returns `binding` with each entity for one more of the variables that no positive literal binds."""
    loose = [variable for variable in rule.ranging if variable not in binding]
    return [{**binding, loose[0]: name} for name in sorted(model.theory.entities)] if loose else []


def excused_items(model: Model, rule: Rule, binding: Binding) -> set[BodyItem]:
    """Returns the items that `rule` took from an "or" of which another alternative is met under `binding`."""
    excused: set[BodyItem] = set()
    for taken, others in rule.choices:
        if any(_is_met(model, Rule(rule.head.at(()), other), binding) for other in others):
            excused.update(taken)
    return excused


def hangs_on_excused(model: Model, rule: Rule, binding: Binding) -> bool:
    """Returns whether this instance of `rule` takes an undefined alternative of an "or" that another one meets."""
    for item in excused_items(model, rule, binding):
        literal = item.literal.pattern(binding)
        if isinstance(item, Positive | Absent) and model.is_possible(literal) and not model.is_true(literal):
            return True
    return False


def _is_met(model: Model, alternative: Rule, binding: Binding) -> bool:
    if any(variable not in binding for variable in alternative.ranging):
        return False  # It is about something that a later case will name.

    def true_rows(pattern: Literal) -> Collection[Row]:
        return model.sure[pattern.signature].matching(pattern.args)

    found = instances(
        model, alternative, binding, alternative.positive, true_rows, lambda one: not model.is_possible(one)
    )
    return next(found, None) is not None
