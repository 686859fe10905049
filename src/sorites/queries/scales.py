"""Chooses the values at which to try a figure that bands are set on. It is never one that the figure cannot have."""

import math
from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import pairwise

from sorites.compile.compiled import CompiledRulebook
from sorites.english.lexicon import inflection, quantities
from sorites.english.lexicon.units import Unit, in_whole_money, unit_of
from sorites.english.phrases import Slot
from sorites.logic import Aggregate, Compute, Predicate, Rule, Term, Value, Variable
from sorites.logic.expressions import Expression, Operation, Operator, as_amount
from sorites.logic.functions import Calculation, Fold
from sorites.queries.supposing import Supposer

_WHOLE_UNITS = (quantities.DATE, quantities.CLOCK, quantities.MONTHS, "days")
_WHOLE_WORDS = frozenset({"number", "count", "age", "year", "rank", "tier", "zone", "floor", "level"})
_GIVING_WHOLE = (Operator.ROUND, Operator.ROUND_UP, Operator.ROUND_DOWN, Operator.MONTHS_BETWEEN, Operator.YEAR_OF)
_KEEPING_STEP = (Operator.ADD, Operator.SUBTRACT, Operator.GREATEST, Operator.LEAST, Operator.ABSOLUTE)
_CENT = Fraction(1, 100)


class Scales:
    """A figure's step is what all its values are multiples of, and None if they may be anything."""

    def __init__(self, compiled: CompiledRulebook, supposer: Supposer) -> None:
        self._compiled, self._supposer = compiled, supposer

    def trials(self, figure: Predicate, limits: Collection[Value]) -> list[Value]:
        """Returns, in order, a value in each stretch that the limits mark off, and at each limit."""
        unit = min(map(unit_of, limits), key=lambda one: one.size)
        dimension, ends = min(limits).dimension, sorted({Fraction(one.amount) for one in limits})
        rules, step = self._supposer.giving(figure), self._step(figure, ()) or self._usual_step(figure, unit, ends)
        if rules and all(type(rule.head.args[1]) is Value for rule in rules):
            amounts = {Fraction(term.amount) for rule in rules if isinstance(term := rule.head.args[1], Value)}
        elif step:
            amounts = {(end // step + offset) * step for end in ends for offset in (-1, 0, 1)}
        else:
            amounts = {
                ends[0] - unit.size,
                *ends,
                *(_between(*pair, unit.size) for pair in pairwise(ends)),
                ends[-1] + unit.size,
            }
        kept = [as_amount(one) for one in sorted(amounts) if one >= 0 or ends[0] < 0]
        return [Value(amount, dimension, in_whole_money(unit).spell(amount, amount)) for amount in kept]

    def _usual_step(self, figure: Predicate, unit: Unit, ends: Iterable[Fraction]) -> Fraction | None:
        step = _CENT if unit.is_money else None
        if unit.has(*_WHOLE_UNITS) or (not unit.powers and (unit.noun or self._is_count(figure))):
            step = unit.size
        return step if step and not any(end % step for end in ends) else None

    def _is_count(self, figure: Predicate) -> bool:
        phrase = self._compiled.vocabulary.find(figure)
        if phrase is not None and any(isinstance(piece, Slot) and piece.counted for piece in phrase.pieces):
            return True
        if phrase is None or phrase.part is None or not phrase.part.text:
            return False
        words = phrase.part.key.split()
        return not _WHOLE_WORDS.isdisjoint(words) or phrase.part.text.endswith(inflection.pluralise(words[-1]))

    def _step(self, figure: Predicate, within: tuple[Predicate, ...]) -> Fraction | None:
        """Returns the step that follows from the rules which work the figure out."""
        if figure in within or len(within) > 4:
            return None
        return _common(
            self._step_of(rule.head.args[1], rule, (*within, figure)) for rule in self._supposer.giving(figure)
        )

    def _step_of(self, expression: Expression | str, rule: Rule, within: tuple[Predicate, ...]) -> Fraction | None:
        if isinstance(expression, Value):
            return abs(Fraction(expression.amount))
        if isinstance(expression, Operation):
            return _step_after(expression, [self._step_of(one, rule, within) for one in expression.operands])
        item = next((one for one in rule.body if one.literal.args[-1:] == (expression,)), None)
        if isinstance(item, Compute) and isinstance(item.function, Calculation):
            inputs = dict(zip(item.function.parameters, item.args, strict=False))
            return self._step_of(_substituted(item.function.expression, inputs), rule, within)
        if isinstance(item, Aggregate):
            return Fraction(1) if item.function.fold is Fold.COUNT else None
        if item is None:
            return None
        return Fraction(1) if self._is_count(item.literal.predicate) else self._step(item.literal.predicate, within)


def _substituted(expression: Expression, terms: dict[Variable, Term]) -> Expression:
    if isinstance(expression, Operation):
        return Operation(expression.operator, tuple(_substituted(one, terms) for one in expression.operands))
    term = terms[expression] if isinstance(expression, Variable) else expression
    assert not isinstance(term, str)
    return term


def _step_after(operation: Operation, steps: list[Fraction | None]) -> Fraction | None:
    if operation.operator in _GIVING_WHOLE:
        return Fraction(1)
    if operation.operator is Operator.MULTIPLY and None not in steps:
        return math.prod((step or Fraction(0) for step in steps), start=Fraction(1))
    return _common(steps) if operation.operator in _KEEPING_STEP else None


def _common(steps: Iterable[Fraction | None]) -> Fraction | None:
    """Returns their greatest common divisor."""
    found = list(steps)
    known = [step for step in found if step is not None]
    if not known or len(known) < len(found):
        return None
    return Fraction(math.gcd(*(one.numerator for one in known)), math.lcm(*(one.denominator for one in known)))


def _between(low: Fraction, high: Fraction, unit: Fraction) -> Fraction:
    """Returns a whole number of units between the two if there is one, and else their middle."""
    whole = (low // unit + 1) * unit
    return whole if whole < high else (low + high) / 2
