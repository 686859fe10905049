"""Works a calculation or an aggregate out again."""

from collections.abc import Sequence

from sorites.kernel.steps import Computation, Derivation, Refutation, Step
from sorites.logic.expressions import OutOfRangeError
from sorites.logic.functions import Aggregation, Calculation, Possibly


def is_worked_out(step: Computation, premises: Sequence[Step]) -> bool:
    try:
        return _has_its_result(step, premises)
    except (OutOfRangeError, OverflowError):  # The second is for an input that is infinite.
        return False


def _has_its_result(step: Computation, premises: Sequence[Step]) -> bool:
    function, literal = step.literal.predicate, step.literal
    if literal.negated or not literal.is_ground or not literal.args:
        return False
    *inputs, result = literal.row
    if isinstance(function, Calculation | Possibly):
        arity = len(function.parameters) if isinstance(function, Calculation) else 2
        return not premises and len(inputs) == arity and function.apply(*inputs) == result
    if not isinstance(function, Aggregation) or not premises:
        return False
    listing, *members = premises
    if not isinstance(listing, Refutation) or listing.tentative or listing.literal != function.pattern(inputs):
        return False
    # Each row that the listing leaves open is derived once. One that is only tentatively so is shown not to be true.
    if any(member.literal.signature != listing.literal.signature for member in members):
        return False
    derived = [one for one in members if isinstance(one, Derivation)]
    if len(derived) != len(listing.exceptions) or {one.literal.row for one in derived} != listing.exceptions:
        return False
    sure = {one.literal.row for one in derived if not one.tentative}
    unproved = {one.literal.args for one in members if isinstance(one, Refutation) and not one.exceptions}
    return unproved >= listing.exceptions - sure and function.apply(sure, listing.exceptions) == result
