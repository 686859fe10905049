"""Keeps a rule that compares one thing's figure with any other's from trying every pair.

In "X is senior if X's age is greater than Y's age", only the youngest Y matters. So the conditions on Y are joined
first, and their extreme rows become one more condition, which has few rows and changes no conclusion or depth.
"""

from dataclasses import dataclass
from operator import itemgetter

from sorites.engine.relation import Relation
from sorites.logic import Comparator, Compare, Literal, Positive, Row, Rule, Value, Variable
from sorites.logic.terms import Auxiliary


@dataclass(frozen=True, slots=True)
class _Extreme(Auxiliary):
    """Holds of a thing, the terms that it shares with the rest of a rule, and its figure."""


def rivals_of(rule: Rule) -> Rule | None:
    """Returns a rule that lists the things whose figures `rule` only compares, or None if there are no such things."""
    if rule.functions:
        return None
    for item in rule.body:
        if type(item) is not Compare or item.comparator is Comparator.EQUAL or len(set(item.literal.variables)) < 2:
            continue
        for figure in item.literal.variables:
            others = [one for one in rule.body if one is not item and figure in one.literal.args]
            if len(others) == 1 and (listing := _listing(rule, others[0].literal.args[0], figure)) is not None:
                return listing
    return None


def _listing(rule: Rule, thing: object, figure: Variable) -> Rule | None:
    if type(thing) is not Variable or thing == figure:
        return None
    body = tuple(item for item in rule.body if thing in item.literal.args)
    variables = dict.fromkeys(variable for item in body for variable in item.literal.variables)
    if any(type(item) is not Positive for item in body) or not variables.keys().isdisjoint(rule.head.args):
        return None
    shared = [variable for variable in variables if variable not in (thing, figure)]
    return Rule(Literal(_Extreme(), (thing, *shared, figure)), body, rule.origin)


def extremes(rivals: Relation) -> Relation:
    """Returns, of the rows that are alike but for their thing and their figure, the least and the greatest."""
    groups: dict[tuple[Row, int, object], list[Row]] = {}
    for row in rivals:
        figure = row[-1]  # Only exact values of one dimension stand in an order.
        kind = figure.dimension if type(figure) is Value else (figure,)
        groups.setdefault((row[1:-1], rivals[row], kind), []).append(row)
    return Relation.stating(end(rows, key=itemgetter(-1)) for rows in groups.values() for end in (min, max))
