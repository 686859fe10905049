"""What a figure is compared with: "at least 12 and under 26", "within 30 days of its delivery date"."""

from sorites.english.arithmetic import Sense, applied
from sorites.english.calculation import figures
from sorites.english.calculation.amounts import ZERO
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import State
from sorites.english.calculation.tests import Comparison, Comparisons, denied, is_date
from sorites.english.lexicon import quantities
from sorites.english.lexicon.units import TIMES
from sorites.english.trouble import MisparseError
from sorites.logic import Comparator, Value
from sorites.logic.expressions import Expression, Operator

COMPARATORS = {
    "above": Comparator.GREATER,
    "below": Comparator.LESS,
    "at_least": Comparator.AT_LEAST,
    "at_most": Comparator.AT_MOST,
    "same": Comparator.EQUAL,
    "different": Comparator.UNEQUAL,
}
_MIRRORED = {
    Comparator.GREATER: Comparator.LESS,
    Comparator.LESS: Comparator.GREATER,
    Comparator.AT_LEAST: Comparator.AT_MOST,
    Comparator.AT_MOST: Comparator.AT_LEAST,
}
_VERBS = {"exceeds": Comparator.GREATER, "reaches": Comparator.AT_LEAST, "equal": Comparator.EQUAL}
_SIDES = ("after", "before")


def comparisons(state: State, left: Expression, branch: Branch) -> Comparisons:
    label = branch.label
    if label == "bounds":
        return _joined(state, left, branch)
    if label == "denied":
        return denied(comparisons(state, left, branch.children[0]))
    if label in ("is_best", "beats_all"):
        raise MisparseError  # Only the bare name of a figure is compared with those of all the others.
    if label == "exceeds_by":
        excess = applied(Operator.SUBTRACT, left, state.expression(branch.children[0]))
        return comparisons(state, excess, branch.children[1])
    marks = [COMPARATORS[child.label] for child in branch.all(*COMPARATORS)]
    operands = [state.expression(child) for child in branch.others(*COMPARATORS, *_SIDES, "inclusive", "year", "month")]
    if label in ("compared", "beyond") or label in _VERBS:
        return [[Comparison(left, _VERBS.get(label) or marks[0], operands[0])]]
    if label in ("between", "span", "open_span", "half_open"):
        return [_range(left, branch, marks, operands)]
    if label in ("negative", "positive"):
        return [[Comparison(left, Comparator.LESS if label == "negative" else Comparator.GREATER, ZERO)]]
    if label == "same_period":
        start = Operator.START_OF_YEAR if branch.one("year") else Operator.START_OF_MONTH
        return [[Comparison(applied(start, left), Comparator.EQUAL, applied(start, operands[0]))]]
    return [_relative(state, left, branch, marks, operands)]


def _joined(state: State, left: Expression, branch: Branch) -> Comparisons:
    parts = [comparisons(state, left, child) for child in branch.others("and", "or", "comma")]
    if branch.one("and") and branch.one("equal"):
        raise MisparseError  # In "is under $600 and $0 otherwise", the second amount is another case.
    if branch.one("or") and branch.one("and"):
        raise state.ambiguity(branch, "it mixes 'and' with 'or'", "Write a sentence for each case.")
    if branch.one("or"):
        return [way for part in parts for way in part]
    found: Comparisons = [[]]
    for part in parts:
        found = [[*start, *way] for start in found for way in part]
    return found


def _range(left: Expression, branch: Branch, marks: list[Comparator], ends: list[Expression]) -> list[Comparison]:
    low, high = ends
    if isinstance(low, Value) and isinstance(high, Value) and not low.dimension:
        low = quantities.like(low, high)  # as in "2 to 5 kg"
    lower = marks.pop(0) if branch.label == "open_span" else Comparator.AT_LEAST
    upper = marks[0] if marks else Comparator.LESS if branch.label == "half_open" else Comparator.AT_MOST
    if lower not in (Comparator.GREATER, Comparator.AT_LEAST) or upper not in (Comparator.LESS, Comparator.AT_MOST):
        raise MisparseError
    is_vague = branch.label == "between" and not branch.one("inclusive")
    return [Comparison(left, lower, low, is_vague), Comparison(left, upper, high, is_vague)]


def _relative(
    state: State, left: Expression, branch: Branch, marks: list[Comparator], operands: list[Expression]
) -> list[Comparison]:
    """Resolves a bound that is some way from another figure, or from today. "Within" includes the last day."""
    label = branch.label
    if label in ("passed", "to_come"):
        return [Comparison(left, Comparator.LESS if label == "passed" else Comparator.GREATER, figures.today(state))]
    length, anchor = operands[0], operands[1] if len(operands) > 1 else figures.today(state)
    is_time = not isinstance(length, Value) or length.dimension in TIMES
    senses = (Sense.AFTER, Sense.BEFORE) if is_time and is_date(state, anchor) else (Sense.INCREASED, Sense.REDUCED)
    later, earlier = (applied(sense, anchor, length) for sense in senses)
    is_before = branch.one("before") is not None or label in ("recent", "ago")
    if label in ("offset", "offset_beyond", "ago"):
        said = state.words(branch.children[0])
        mark = marks[0]
        if is_before and mark in _MIRRORED and not {"later", "earlier", "before", "after"}.intersection(said):
            mark = _MIRRORED[mark]
        return [Comparison(left, mark, earlier if is_before else later)]
    start, end = (earlier, later) if label == "within" else (earlier, anchor) if is_before else (anchor, later)
    return [Comparison(left, Comparator.AT_LEAST, start), Comparison(left, Comparator.AT_MOST, end)]
