"""Finds why a figure, or a claim that turns on one, is not known: a figure that is missing, or a division by zero."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sorites.compile.today import TODAY
from sorites.engine.instances import instances
from sorites.engine.model import Model
from sorites.english.figure_phrases import BIRTH, figure_of
from sorites.english.phrases import Nominal, relation
from sorites.english.writer import Writer
from sorites.logic import ANY, UNDEFINED, WORDING, Answering, Binding, EmptyCell, FigureGiven, Literal, Rule
from sorites.logic.functions import Aggregation, Calculation
from sorites.logic.values import Inexact, UnknownValue

_VISITED = 2000  # claims that are looked into, for one answer
_PREMISES = 50  # of one claim, such as the members of a sum
_CAUSES = 5  # that are named before the rest are summed up
_INSTANCES = 200  # of one rule, for one claim


class Doubts(NamedTuple):
    absent: list[Literal]  # the pattern of each figure that nothing gives
    cells: list[Literal]  # those that are empty
    divisions: list[Literal]  # the calculations that divide by zero

    @property
    def need_today(self) -> bool:
        return any(map(is_today, self.absent))


def asks_age_of_born(goal: Literal, model: Model) -> bool:
    """Returns whether `goal` asks for an age that nothing gives, of someone whose date of birth is given."""
    figure, age = goal.predicate.of if isinstance(goal.predicate, Answering) else goal.predicate, figure_of("age")
    if goal.args[1:] == (ANY,) and figure == age.key:
        own = goal.args
    elif goal.args[:1] == (ANY,) and age.part is not None and figure == relation(Nominal((), age.part)).key:
        own = goal.args[::-1]  # Where no sentence has an age, it is asked for as a thing.
    else:
        return False
    has_birth = any(model.sure[born.key, 2, False].matching(own) for born in BIRTH)
    return has_birth and not model.possible[age.key, 2, False].matching(own)


def is_today(pattern: Literal) -> bool:
    return pattern.args == (TODAY, ANY) and pattern.predicate == figure_of(TODAY).key


def figure_pattern(given: Literal) -> Literal:
    """Returns the pattern of the figure, for a literal which says that one is given."""
    assert isinstance(given.predicate, FigureGiven)
    place = given.predicate.place
    return Literal(given.predicate.of, (*given.args[:place], ANY, *given.args[place:]))


def name_of(pattern: Literal, writer: Writer) -> str:
    """Returns the name of the figure that `pattern` leaves open, such as "Ann's fee"."""
    return (
        "today's date" if is_today(pattern) else writer.sought(pattern) or f"the figure in '{writer.clause(pattern)}'"
    )


def divides_by_zero(literal: Literal) -> bool:
    if not isinstance(literal.predicate, Calculation):
        return False
    *inputs, result = literal.args
    return isinstance(result, Inexact) and not any(isinstance(term, UnknownValue) for term in inputs)


def doubts_about(goal: Literal, model: Model, known: dict[Literal, list[Literal]] | None = None) -> Doubts:
    """Follows every rule that may give `goal`, since a proof cites only one of the figures that are missing.

    `known` keeps the unsettled premises of each claim, for the goals of a batch to share.
    """
    found, pending, seen = Doubts([], [], []), deque([goal]), {goal}
    known = {} if known is None else known
    while pending:
        literal = pending.popleft()
        if isinstance(literal.predicate, EmptyCell):
            found.cells.append(literal)
        elif isinstance(literal.predicate, Calculation):
            found.divisions.append(literal)
        elif isinstance(literal.predicate, FigureGiven) and not model.is_possible(literal):
            found.absent.append(figure_pattern(literal))
        elif len(seen) < _VISITED:
            if literal not in known:
                known[literal] = list(dict.fromkeys(islice(_unsettled_premises(literal, model), _PREMISES)))
            pending += [one for one in known[literal] if one not in seen]
            seen.update(known[literal])
    return found


def _unsettled_premises(literal: Literal, model: Model) -> Iterator[Literal]:
    if not literal.is_ground:
        rows = sorted(model.possible[literal.signature].matching(literal.args))
        yield from (one for one in map(literal.at, rows) if _is_unsettled(one, model))
        return
    for rule in model.theory.concluding(literal):
        if (start := rule.head.match(literal.args, {})) is None:
            continue
        found = instances(
            model,
            rule,
            start,
            rule.positive,
            lambda pattern: sorted(model.possible[pattern.signature].matching(pattern.args)),
            lambda absent: not model.is_true(absent),
        )
        for binding in islice(found, _INSTANCES):
            yield from _unsettled_items(rule, binding, model)


def _unsettled_items(rule: Rule, binding: Binding, model: Model) -> Iterator[Literal]:
    for literal in (one.pattern(binding) for one in rule.positive if one != UNDEFINED):
        if isinstance(literal.predicate, EmptyCell) or _is_unsettled(literal, model):
            yield literal
    for literal in (one.pattern(binding) for one in rule.negative):
        if isinstance(literal.predicate, FigureGiven) or model.is_possible(literal):
            yield literal
    for literal in (item.literal.pattern(binding) for item in rule.functions):
        if isinstance(literal.predicate, Aggregation):
            yield literal.predicate.pattern(literal.args[:-1])
        elif divides_by_zero(literal):
            yield literal


def _is_unsettled(literal: Literal, model: Model) -> bool:
    return not model.is_true(literal) or any(isinstance(term, UnknownValue) for term in literal.args)


def causes(doubts: Doubts, model: Model, writer: Writer) -> list[str]:
    """Returns each doubt as a clause."""
    clauses = [*map(writer.clause, doubts.cells), *(absence(pattern, model, writer) for pattern in doubts.absent)]
    clauses = list(dict.fromkeys([*clauses, *(f"{writer.working(one)} divides by zero" for one in doubts.divisions)]))
    return clauses if len(clauses) <= _CAUSES else [*clauses[:_CAUSES], "and so on"]


def absence(pattern: Literal, model: Model, writer: Writer) -> str:
    if is_today(pattern):
        return "today's date is not given (give it with --today)"
    has_rules = any(rule.body and rule.sentence != WORDING for rule in model.theory.concluding(pattern))
    return f"{'no rule that applies gives' if has_rules else 'nothing gives'} {name_of(pattern, writer)}"
