"""Checks each step of a proof. The kernel searches for nothing and trusts no prover.

Why it is sound for the well-founded semantics. A derivation cites earlier steps only, so support is never circular.
A run of consecutive refutations is one stage: its members may cite each other and anything earlier, and if every
rule for every member is blocked by what it cites, the stage is an unfounded set. Tentative steps may also cite across
negation in any order. Together they bound the alternating fixpoint from outside, so what they derive is not false and
what they refute is not true. No firm step may cite a tentative one, but for an aggregate, which takes a
member with both tentative steps as undefined. No step may cite across a computation, so the steps before one are a
proof on their own, and an aggregate never rests on its own result.

An upper bound is a refutation of all but its rows, and a lower bound is a derivation of each of its rows. A run of
bounds of one kind is a stage too. Lower bounds may cite each other, since the depths of their rows forbid a circle.
"""

from collections.abc import Sequence

from sorites.errors import ProofError
from sorites.kernel.bounds import follows, is_relation
from sorites.kernel.computations import is_worked_out
from sorites.kernel.derivations import applied_rule
from sorites.kernel.refutations import is_well_formed, unblocked_rule
from sorites.kernel.steps import Bound, Comparison, Computation, Derivation, Refutation, Step
from sorites.logic import Theory

_STAGED = (Refutation, Bound)


def check(theory: Theory, steps: Sequence[Step]) -> None:
    """Raises ProofError at the first step that does not follow."""
    for index, step in enumerate(steps):  # A bound may be cited before it is checked.
        if isinstance(step, Bound) and not is_relation(step):
            raise ProofError(f"step {index} has rows that are not instances of its pattern")
    stage_end = 0  # A firm step may cite only the steps before this one.
    reach = -1  # the furthest step that a tentative one has cited so far
    for index, step in enumerate(steps):
        stage_end = max(stage_end, index)
        while stage_end < len(steps) and type(steps[stage_end]) is type(step) and isinstance(step, _STAGED):
            stage_end += 1
        premises = _premises(steps, index, stage_end)
        if premises and step.tentative:
            reach = max(reach, *step.premises)
        if isinstance(step, Derivation):
            if applied_rule(theory, step, premises) is None:
                raise ProofError(f"step {index} does not follow from its premises by sentence {step.sentence}")
        elif isinstance(step, Refutation):
            if not is_well_formed(step):
                raise ProofError(f"step {index} has exceptions that are not instances of its pattern")
            if (rule := unblocked_rule(theory, step, premises)) is not None:
                raise ProofError(f"step {index} does not rule out sentence {rule.sentence}")
        elif isinstance(step, Computation):
            if reach >= index:
                raise ProofError(f"step {index} is a calculation, and a step before it cites step {reach}")
            if not is_worked_out(step, premises):
                raise ProofError(f"step {index} is a calculation that does not come out as it says")
        elif isinstance(step, Bound):
            if not follows(theory, step, premises):
                raise ProofError(f"step {index} does not have the rows that the rules give")
        elif not _comes_out(step):
            raise ProofError(f"step {index} is a comparison that does not come out as it says")


def _premises(steps: Sequence[Step], index: int, stage_end: int) -> list[Step]:
    """Returns the steps that the step at `index` cites. Raises ProofError if it may not rely on one of them."""
    step = steps[index]
    limit = len(steps) if step.tentative else stage_end
    premises = []
    for number in step.premises:
        if not 0 <= number < limit:
            raise _not_established(index, number)
        premise = steps[number]
        if premise.tentative and not step.tentative and not isinstance(step, Computation):
            raise _not_established(index, number)
        if number >= index and isinstance(step, Derivation) and isinstance(premise, Derivation | Computation):
            raise _not_established(index, number)
        premises.append(premise)
    return premises


def _not_established(index: int, number: int) -> ProofError:
    return ProofError(f"step {index} cites step {number}, which is not established before it")


def _comes_out(step: Comparison) -> bool:
    literal = step.literal
    if not literal.is_comparison or literal.negated or not literal.is_ground or len(literal.args) != 2:
        return False
    return literal.passes == step.holds
