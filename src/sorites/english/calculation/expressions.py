"""Resolves the arithmetic of a sentence to an expression, and refuses what can be grouped in two ways."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from typing import cast

from sorites.english.arithmetic import Sense, applied
from sorites.english.calculation import aggregates, dates, figures, rankings, rates
from sorites.english.calculation.amounts import ZERO, amount_of, constant, number, step_of
from sorites.english.calculation.glossary import singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import State
from sorites.english.lexicon import quantities
from sorites.english.trouble import MisparseError
from sorites.logic import Value
from sorites.logic.expressions import Expression, Operation, Operator

_AMOUNTS = (
    "constant",
    "counted",
    "zero",
    "points",
    "rate",
    "and_a_half",
    "one_unit",
    "part_step",
    "AMOUNT",
    "NUMBER",
    "PERCENT",
    "FRACTION",
    "DATE",
)
_DATED = (
    "today",
    "date_of",
    "later",
    "earlier",
    "next_day",
    "day_before",
    "elapsed",
    "age_on",
    "anniversary",
    "birthday",
    "year_of",
    "turning",
    "nth_after",
    "days_in",
    "edge_date",
    "edge_of",
    "edge_of_next",
)
_AGGREGATES = (
    "count",
    "count_those",
    "count_among",
    "averaged",
    "spread",
    "times_done",
    "folded",
    "folded_own",
    "folded_all",
    "summed_over",
    "folded_over",
    "folded_done",
    "percentage_of",
)
_PORTIONS = ("first", "next", "rest", "part", "excess", "shortfall", "excess_over")
_OF_OPERANDS: dict[str, StrEnum] = {
    "sum": Operator.ADD,
    "product": Operator.MULTIPLY,
    "quotient": Operator.DIVIDE,
    "greatest": Operator.GREATEST,
    "least": Operator.LEAST,
    "share": Sense.SHARE,
}
_ADDING: dict[str, StrEnum] = {
    "plus": Operator.ADD,
    "plus_sign": Operator.ADD,
    "minus": Operator.SUBTRACT,
    "minus_sign": Operator.SUBTRACT,
    "reduced": Sense.REDUCED,
    "increased": Sense.INCREASED,
}
_BINARY: dict[str, StrEnum] = _ADDING | {
    "times": Operator.MULTIPLY,
    "times_sign": Operator.MULTIPLY,
    "over": Operator.DIVIDE,
    "over_sign": Operator.DIVIDE,
    "power": Operator.POWER,
    "cap": Operator.LEAST,
    "floor": Operator.GREATEST,
    "or_higher": Operator.GREATEST,
    "or_lower": Operator.LEAST,
}
_ROUNDING = {
    "nearest": (Sense.NEAREST, Operator.ROUND),
    "upwards": (Sense.UPWARDS, Operator.ROUND_UP),
    "downwards": (Sense.DOWNWARDS, Operator.ROUND_DOWN),
}
_PRECISIONS = {"tenth": constant("0.1"), "penny": constant("£0.01"), "point": constant("1%")}
_MULTIPLES = {"twice": constant("2"), "doubled": constant("2"), "thrice": constant("3"), "halved": constant("0.5")}
_NO_SHARES = frozenset(
    "up out off together age amount area cost depth height length price size value volume weight width".split()
)
_BRACKETS = "Put brackets round the part that comes first, or a comma after it."


def expression_of(state: State, branch: Branch) -> Expression:
    label = branch.label
    if branch.label == "rate":
        rates.check_is_rate_of_its_factor(state, branch)
    if label in _AMOUNTS:
        return amount_of(state, branch)
    for labels, resolve in (
        (("figure", "figure_had"), figures.reference),
        (("expression",), _with_afterwords),
        (("parts",), _parts),
        (("chain",), _chain),
        (_DATED, dates.dated),
        (_AGGREGATES, aggregates.aggregate_of),
        (("rank",), rankings.rank),
        (_PORTIONS, rates.portion),
        (("tier", "free_tier", "flat_tier"), rates.tier),
        (("for_each",), rates.for_each),
        (("measured_in", "steps_in", "started_in", "amount_of"), _measured),
    ):
        if label in labels:
            return resolve(state, branch)
    if label == "named_amount":  # "a service fee of $21"
        return state.expression(branch.children[1])
    if label == "called":  # "a 10% discount"
        return state.value(branch.all("AMOUNT", "PERCENT")[0])
    if label == "UNIT":
        raise MisparseError
    return _function(state, branch)


def _operands(state: State, branch: Branch) -> list[Expression]:
    return [
        state.expression(child)
        for child in branch.others("KINDS", "NUMBER")
        if child.children or child.label not in _OF_OPERANDS
    ]


def _function(state: State, branch: Branch) -> Expression:
    factor = branch.children[0] if branch.label == "share" else branch
    if factor.label == "figure" and state.words(factor)[-1] in _NO_SHARES:
        raise MisparseError  # "The weight of its contents" is no product.
    if branch.label == "sum" and state.words(branch)[-1] in ("together", "combined"):
        _check_is_closed(state, branch)
    operands = _operands(state, branch)
    match branch.label:
        case "whichever" | "whichever_of":
            return applied(
                Operator.GREATEST
                if any(one.label == "greatest" and not one.children for one in branch.children)
                else Operator.LEAST,
                *operands,
            )
        case "twice" | "thrice":
            return applied(Operator.MULTIPLY, _MULTIPLES[branch.label], *operands)
        case "square":
            return applied(Operator.MULTIPLY, *operands, *operands)
        case "mean":
            return applied(Operator.DIVIDE, applied(Operator.ADD, *operands), number(len(operands), str(len(operands))))
        case "difference":
            return applied(Operator.ABSOLUTE, applied(Operator.SUBTRACT, *operands))
        case "percent_is" | "percent_is_reversed":
            ratio = applied(Operator.DIVIDE, *(operands if branch.label == "percent_is" else operands[::-1]))
            return applied(Sense.AS_PERCENT, ratio)
        case "less":
            return applied(Operator.SUBTRACT, *operands)
        case "more_than_by_first" | "less_than_by_first":
            return applied(Sense.INCREASED if branch.label == "more_than_by_first" else Sense.REDUCED, *operands)
        case "taken_from":
            return applied(Operator.SUBTRACT, *operands[::-1])
        case "more_than_by":
            return applied(Operator.ADD if branch.one("points") else Sense.INCREASED, *operands[::-1])
        case "less_than_by":
            return applied(Operator.SUBTRACT if branch.one("points") else Sense.REDUCED, *operands[::-1])
    if len(operands) < 2:
        raise MisparseError
    return applied(_OF_OPERANDS[branch.label], *operands)


def _check_is_closed(state: State, whole: Branch) -> None:
    """Refuses "half of the price and the deposit together", where the half may be of both."""
    terms = [one.children[0] for one in whole.all("chain")]
    if terms and terms[0].label in ("share", "twice") and all(one.label == "figure" for one in terms[1:]):
        raise _two_groupings(state, terms[0], whole)


def _measured(state: State, branch: Branch) -> Expression:
    if branch.label == "amount_of":
        said = state.words(branch)
        is_named = (noun := branch.one("NOUN")) is not None and singular(state.name(noun)) in state.glossary.instances
        if said[1] == "day" or is_named or (branch.one(*rates.STEPS) and said[-1] in ("has", "have")):
            raise MisparseError
        return figures.done_figure(
            state,
            lambda: aggregates.clause_of(state, branch)[1],
            False,
            aggregates.label_of(state, branch),
            aggregates.counted_in(state, branch),
        )
    step = step_of(state, branch.all(*rates.STEPS)[0])
    quantity = state.expression(branch.others(*rates.STEPS, "complete")[0])
    measured = applied(Sense.IN_UNIT if branch.one("UNIT") else Sense.STEPS, quantity, step)
    if branch.label == "started_in":
        return applied(Operator.ROUND_UP, measured)
    return applied(Operator.ROUND_DOWN, measured) if branch.one("complete") else measured


def _with_afterwords(state: State, branch: Branch) -> Expression:
    """Each thing that follows a comma applies to all that comes before it."""
    found = state.expression(branch.children[0])
    for afterword in branch.children[1:]:
        found = followed_by(state, found, afterword)
    return found


def _parts(state: State, branch: Branch) -> Expression:
    """Resolves what follows "consists of"."""
    found: Expression = applied(Operator.ADD, *map(state.expression, branch.all("chain", "expression")))
    for afterword in branch.others("chain", "expression", "KINDS"):
        found = followed_by(state, found, afterword)
    return found


def followed_by(state: State, left: Expression, branch: Branch) -> Expression:
    label = branch.label
    if label in _ROUNDING:
        step = _precision(state, branch.children[0]) if branch.children else None
        return applied(_ROUNDING[label][1], left) if step is None else applied(_ROUNDING[label][0], left, step)
    if label in _MULTIPLES:
        return applied(Operator.MULTIPLY, left, _MULTIPLES[label])
    match label:
        case "as_percent":
            return applied(Sense.AS_PERCENT, left)
        case "if_any":
            if not isinstance(left, Operation) or left.operator is not Operator.GREATEST:
                raise MisparseError
            return left
        case "or_outweighed":
            is_difference = isinstance(left, Operation) and left.operator is Operator.SUBTRACT
            if not is_difference or cast(Operation, left).operands[1:] != (state.expression(branch.children[1]),):
                raise MisparseError
            return applied(Operator.GREATEST, left, ZERO)
        case "not_negative":
            return applied(Operator.GREATEST, left, ZERO)
        case "kept_between":
            low, high = map(state.expression, branch.children)
            return applied(Operator.LEAST, applied(Operator.GREATEST, left, low), high)
        case "unless_beyond":
            return _unless_beyond(state, left, branch)
        case "cap" if _starts_next_bracket(state, branch):
            raise MisparseError
        case "squared":
            return applied(Operator.MULTIPLY, left, left)
        case "in_unit":
            measured = applied(Sense.IN_UNIT, left, step_of(state, branch.children[-1]))
            return applied(Operator.ROUND_DOWN, measured) if branch.one("complete") else measured
        case "shared":
            return applied(Operator.DIVIDE, left, aggregates.number_of(state, branch.children[0]))
    return _with_operand(left, branch, state.expression(branch.others("FIGURE")[0]))


def _starts_next_bracket(state: State, cap: Branch) -> bool:
    """In "8% of the sum up to $5,000, and 5% of the sum over $5,000", the first amount is no cap on the result."""
    limit, later = state.lexemes[cap.end - 1].value, state.lexemes[cap.end :]
    is_bare = state.words(cap)[:2] == ["up", "to"] and limit is not None
    return is_bare and any(
        one.word in ("over", "above", "between") and other.value == limit for one, other in pairwise(later)
    )


def _unless_beyond(state: State, left: Expression, branch: Branch) -> Expression:
    """Resolves "unless that is less than $25, in which case it is $25", which is a floor."""
    comparator, limit, instead = branch.children
    if state.words(limit) != state.words(instead) or comparator.label in ("same", "different"):
        raise MisparseError
    is_floor = comparator.label in ("below", "at_most")
    return applied(Operator.GREATEST if is_floor else Operator.LEAST, left, state.expression(limit))


def _with_operand(left: Expression, branch: Branch, right: Expression) -> Expression:
    if branch.label == "taken_from":
        return applied(Operator.SUBTRACT, right, left)
    if branch.label == "percent_of":
        return applied(Sense.AS_PERCENT, applied(Operator.DIVIDE, left, right))
    if branch.label == "or_if":
        return applied(Operator.GREATEST if branch.children[-1].label == "greatest" else Operator.LEAST, left, right)
    if branch.label == "or_negative":
        if not isinstance(right, Value) or right.amount:
            raise MisparseError
        return applied(Operator.GREATEST, left, right)
    if branch.label in ("reduced", "increased") and any(one.label == "points" for one in branch.walk()):
        return applied(Operator.SUBTRACT if branch.label == "reduced" else Operator.ADD, left, right)
    return applied(_BINARY[branch.label], left, right)


def _precision(state: State, branch: Branch) -> Value | None:
    """Returns the step that a figure is rounded to, or None for a whole number."""
    if branch.label == "whole":
        if branch.children and state.words(branch)[-1] in ("hundred", "thousand", "ten"):
            return constant(f"1 {state.words(branch)[-1]}".replace("1 ten", "10"))
        return None
    if branch.label == "places":
        places = int(state.value(branch).amount)
        if not 0 <= places <= 20:
            raise MisparseError
        return number(Fraction(1, 10**places), f"{10**-places:.{places}f}")
    if branch.label in ("half_step", "quarter_step"):
        unit = step_of(state, branch.children[0]) if branch.children else constant("1")
        return Value(unit.decimal / (2 if branch.label == "half_step" else 4), unit.dimension, state.name(branch))
    return _PRECISIONS.get(branch.label) or step_of(state, branch)


def _chain(state: State, branch: Branch) -> Expression:
    """Signs have their usual precedence. Words are read from the left, where that comes to the same."""
    first, *operations = branch.children
    _check_grouping(state, first, operations)
    terms, signs = [state.expression(first)], list[Branch]()
    for operation in operations:
        if _is_unit_of_a_rate(state, operation):
            raise MisparseError
        if operation.label in _ADDING:
            signs.append(operation)
            terms.append(state.expression(operation.children[0]))
        else:
            terms[-1] = followed_by(state, terms[-1], operation)
    total = terms[0]
    for sign, term in zip(signs, terms[1:], strict=True):
        total = _with_operand(total, sign, term)
    return total


def _is_unit_of_a_rate(state: State, operation: Branch) -> bool:
    """Returns whether this is the "/hour" of "$15/hour", which does not divide by anyone's hours."""
    if operation.label != "over_sign" or state.lexemes[operation.start - 1].value is None:
        return False
    _, *words = state.words(operation)
    return len(words) == 1 and not words[0].endswith("s") and quantities.unit(words[0]) is not None


def _check_grouping(state: State, first: Branch, operations: Sequence[Branch]) -> None:
    before: Branch | None = None
    for operation in operations:
        term = first if before is None or not before.children else before.children[0]
        is_worded = not operation.label.endswith("_sign") or (before is not None and not before.label.endswith("_sign"))
        is_coefficient = operation.label in ("times", "times_sign") and term.label in _AMOUNTS
        if (
            before is not None
            and before.label in _ADDING
            and operation.label not in _ADDING
            and is_worded
            and not is_coefficient
        ):
            raise _two_groupings(state, before, operation)
        if (
            before is not None
            and before.label == "over"
            and operation.label == "times"
            and operation.children[0].label not in _AMOUNTS
        ):
            raise _two_groupings(state, before, operation)
        if before is not None and before.label not in _ADDING and operation.label in ("power", "squared"):
            raise _two_groupings(state, before, operation)
        is_open = term.label in ("share", "twice") and term.children[-1].label == "figure"
        if (
            is_open
            and before is None
            and operation.label in ("plus", "minus")
            and operation.children[0].label == "figure"
        ):
            raise _two_groupings(state, term, operation)
        before = operation


def _two_groupings(state: State, before: Branch, operation: Branch) -> Exception:
    reason = f"'{state.quote(before.start, operation.end)}' can be grouped in two ways"
    return state.ambiguity(operation, reason, _BRACKETS)
