"""Makes a predicate of each comparison of figures, so that it can be denied, and is worded as one claim."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sorites.english.arithmetic import Sense, written
from sorites.english.calculation.rules import as_term, described
from sorites.english.calculation.state import State
from sorites.english.calculation.terminals import is_plural
from sorites.english.lexicon import quantities
from sorites.english.verb_phrases import comparative
from sorites.logic import (
    OPPOSITES,
    BodyItem,
    Comparator,
    Compare,
    Literal,
    Positive,
    Rule,
    Term,
    Value,
    Variable,
    World,
)
from sorites.logic.expressions import Expression, Operator
from sorites.logic.formulas import And, Exists, Formula, Presupposing

_DATING = (
    Sense.AFTER,
    Sense.BEFORE,
    Sense.END_OF_MONTH,
    Sense.END_OF_YEAR,
    Operator.START_OF_MONTH,
    Operator.START_OF_YEAR,
)
_DATE_WORDS = frozenset("date deadline today when birthday anniversary expiry".split())


class Comparison(NamedTuple):
    left: Expression
    comparator: Comparator
    right: Expression
    is_vague: bool = False  # It is an end of "between", which may or may not count.

    @property
    def opposite(self) -> "Comparison":
        return self._replace(comparator=OPPOSITES[self.comparator])


Comparisons = list[list[Comparison]]  # All of some one list have to hold.
_STRICT = {Comparator.AT_LEAST: Comparator.GREATER, Comparator.AT_MOST: Comparator.LESS}


def is_date(state: State, expression: Expression) -> bool:
    """Returns whether its words show that it is a date."""
    if isinstance(expression, Value):
        return expression.dimension == quantities.DATE
    if isinstance(expression, Variable):
        return not _DATE_WORDS.isdisjoint(state.label(expression).split())
    if expression.operator in (Operator.GREATEST, Operator.LEAST, Operator.ADD):
        return any(is_date(state, operand) for operand in expression.operands)
    return expression.operator in _DATING


def require_test(state: State, build: Callable[[], Comparisons]) -> None:
    """Adds a condition that holds if the comparisons do. `build` looks their figures up."""
    with state.working() as items:
        alternatives = build()
        expressions = [side for way in alternatives for one in way for side in (one.left, one.right)]
        terms = {expression: as_term(state, expression) for expression in dict.fromkeys(expressions)}
    things = state.things_among(term for item in items for term in item.literal.args)
    lead = [*_guards(state, things, items), *items]
    text = ", or ".join(_worded(state, way) for way in alternatives)

    def rule(way: Sequence[Comparison], strictly: bool = True) -> Rule:
        tests = []
        for one in way:
            comparator = _STRICT.get(one.comparator, one.comparator) if one.is_vague and strictly else one.comparator
            tests.append(Compare(comparator, terms[one.left], terms[one.right]))
        return Rule(Literal("", ()), (*lead, *tests))

    rules = list(map(rule, alternatives))
    head = Literal(described(state, things, text, rules), tuple(things))
    state.rules += [one._replace(head=head) for one in rules]
    vague = [way for way in alternatives if any(one.is_vague for one in way)]
    state.ambiguities += [rule(way, strictly=False)._replace(head=head) for way in vague]
    if state.world is World.OPEN:
        state.rules += [rule(way)._replace(head=head.complement()) for way in denied(alternatives)]
    state.calculates = True
    state.require(head)


def denied(alternatives: Comparisons) -> Comparisons:
    found: Comparisons = [[]]
    for way in alternatives:
        found = [[*start, one.opposite] for start in found for one in way]
    return found


def _worded(state: State, way: Sequence[Comparison]) -> str:
    """The comparisons of one way are all of the same figure."""
    of_dates = any(is_date(state, side) for one in way for side in (one.left, one.right))
    limits = [f"{comparative(one.comparator, of_dates)} {written(one.right, state.label)}" for one in way]
    left = written(way[0].left, state.label)
    is_several = isinstance(way[0].left, Variable) and "'s " in left and is_plural(left.split()[-1])
    return f"{left} {'are' if is_several else 'is'} {' and '.join(limits)}"


def _guards(state: State, things: Sequence[Term], items: Sequence[BodyItem]) -> list[BodyItem]:
    """Returns conditions that the sentence has already, which keep the test from being made of everything."""
    if len(things) > 1:
        given = [literal for scope in state.scopes for formula in scope.conditions for literal in _required(formula)]
        relating = [one for one in given if len(set(one.variables)) > 1 and isinstance(one.predicate, str)]
        if set(things) <= {term for literal in relating for term in literal.args}:
            return list(map(Positive, relating))
    bound = {term for item in items if isinstance(item, Positive) for term in item.literal.args}
    unbound = [thing for thing in state.things if thing.term in things and thing.term not in bound]
    return [Positive(kind) for thing in unbound for kind in thing.kinds]


def _required(formula: Formula) -> list[Literal]:
    match formula:
        case Literal():
            return [] if formula.negated else [formula]
        case And(parts):
            return [literal for part in parts for literal in _required(part)]
        case Exists(_, body) | Presupposing(_, body, _):
            return _required(body)
    return []
