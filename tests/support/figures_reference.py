"""The plain reference of reference.py, for rules that calculate. It too calls nothing of the product's.

Each rule may use only the predicates of earlier rules. A figure is a `Span`, and the span of an aggregate is found by
trying every way in which its undefined members could be in or out.
"""

import math
from datetime import date
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from sorites.logic import UNDEFINED, Absent, Aggregate, Compare, Compute, Literal, Positive, Value, Variable
from sorites.logic.expressions import Operation
from sorites.logic.functions import Possibly
from sorites.logic.values import Inexact


class Span(NamedTuple):
    least: Fraction | float
    most: Fraction | float


ANYTHING = Span(-math.inf, math.inf)


def _months_between(first, second):
    early, late = sorted(date.fromordinal(int(day)) for day in (first, second))
    elapsed = relativedelta(late, early)
    return (12 * elapsed.years + elapsed.months) * (1 if second >= first else -1)


def _round(number):
    whole, rest = divmod(abs(number), 1)
    return (whole + (rest >= Fraction(1, 2))) * (1 if number > 0 else -1)


PLAINLY = {
    "add": lambda one, other: one + other,
    "subtract": lambda one, other: one - other,
    "multiply": lambda one, other: one * other,
    "divide": lambda one, other: one / other,
    "power": pow,
    "greatest": max,
    "least": min,
    "absolute": abs,
    "round": _round,
    "round_up": lambda number: -(-number // 1),
    "round_down": lambda number: number // 1,
    "add_months": lambda day, months: (date.fromordinal(int(day)) + relativedelta(months=int(months))).toordinal(),
    "months_between": _months_between,
    "year_of": lambda day: date.fromordinal(int(day)).year,
    "start_of_year": lambda day: (date.fromordinal(int(day)) + relativedelta(month=1, day=1)).toordinal(),
    "start_of_month": lambda day: (date.fromordinal(int(day)) + relativedelta(day=1)).toordinal(),
}
FOLDS = {"count": len, "sum": sum, "mean": lambda each: Fraction(sum(each), len(each)), "least": min, "greatest": max}
_SIGNS = {"<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}, "=": {0}, "!=": {-1, 1}}


def worked_out(expression, numbers):
    if isinstance(expression, Operation):
        return Fraction(PLAINLY[expression.operator](*(worked_out(one, numbers) for one in expression.operands)))
    return Fraction(expression.amount) if isinstance(expression, Value) else numbers[expression]


def plain_term(term):
    if not isinstance(term, Value):
        return term
    ends = (term.amount, term.upper if type(term) is Inexact else term.amount)
    return Span(*(float(end) if abs(end) == math.inf else Fraction(end) for end in ends))


def plain(literal):
    return Literal(literal.predicate, tuple(map(plain_term, literal.args)), literal.negated)


def _signs(left, right):
    """Returns the signs that the difference may have."""
    may = {-1: left.least < right.most, 1: left.most > right.least}
    may[0] = left.least <= right.most and right.least <= left.most
    return {sign for sign, is_possible in may.items() if is_possible}


def must_hold(comparator, left, right):
    return _signs(left, right) <= _SIGNS[comparator]


def _calculated(function, inputs):
    """This is right for spans only if the expression uses each input once, and does not divide by a span."""
    if any(math.inf in map(abs, one) for one in inputs):
        return ANYTHING
    try:
        results = [
            worked_out(function.expression, dict(zip(function.parameters, ends, strict=True)))
            for ends in product(*inputs)
        ]
    except ZeroDivisionError:
        return ANYTHING
    return Span(min(results), max(results))


def _matched(args, row, values):
    values = dict(values)
    for term, own in zip(args, row, strict=True):
        if (values.setdefault(term, own) if isinstance(term, Variable) else plain_term(term)) != own:
            return None
    return values


class FiguresReference:
    """`true` has the true literals, and `possible` has the true and the undefined ones, all in their plain form."""

    def __init__(self, rules):
        self.true, self.possible = set(), {UNDEFINED}
        for rule in rules:
            for held, denied in (self.true, self.possible), (self.possible, self.true):
                cases = [{}]
                for item in rule.body:
                    cases = [
                        one for case in cases for one in self._meeting(item, case, held, denied) if one is not None
                    ]
                held.update(self._filled(rule.head, case) for case in cases)

    def _filled(self, literal, values):
        args = tuple(
            values.get(term, term) if isinstance(term, Variable) else plain_term(term) for term in literal.args
        )
        return Literal(literal.predicate, args, literal.negated)

    def _meeting(self, item, values, held, denied):
        literal = self._filled(item.literal, values)
        if isinstance(item, Positive):
            rows = [one.args for one in held if one.predicate == literal.predicate]
            return [_matched(item.literal.args, row, values) for row in rows]
        if isinstance(item, Absent):
            return [values] * (literal not in denied)
        if isinstance(item, Compare):
            return [values] * must_hold(item.comparator, *literal.args)
        assert isinstance(item, Compute | Aggregate)
        result = self.result(item.function, literal.args[:-1])
        return [] if result is None else [_matched(item.args[-1:], [result], values)]

    def result(self, function, inputs):
        if isinstance(function, Possibly):
            return inputs[0] if _signs(*inputs) & _SIGNS[function.comparator] else None
        return self._folded(function, inputs) if hasattr(function, "fold") else _calculated(function, inputs)

    def _folded(self, function, inputs):
        members = [one for one in self.possible if one.predicate == function.members]
        members = [one for one in members if one.args[: len(inputs)] == inputs]
        choices = [[one.args[-1].least] + [None] * (one not in self.true) for one in members]
        lists = [[number for number in chosen if number is not None] for chosen in product(*choices)]
        if function.fold not in ("count", "sum") and not all(lists):
            return ANYTHING if members else None
        results = [FOLDS[function.fold](numbers) for numbers in lists]
        return Span(min(results), max(results))
