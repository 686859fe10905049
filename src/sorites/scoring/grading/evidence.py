"""Supplies from the engine what a reply's proof may leave out: the evidence that a negative literal holds."""

from collections.abc import Iterable
from functools import cached_property

from sorites.engine.prover import Prover
from sorites.kernel.steps import Proof, Refutation
from sorites.logic import Literal, Theory


class EngineEvidence:
    """Shows literals to be unprovable.

    Solving the theory costs more than all the rest of grading, so it is done only if some rule could conclude one of
    them.
    """

    def __init__(self, theory: Theory) -> None:
        self._theory = theory

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._theory)

    def is_unprovable(self, literal: Literal) -> bool:
        return not self._theory.concluding(literal) or not self._prover.model.is_possible(literal)

    def certify(self, literals: Iterable[Literal]) -> Proof:
        wanted = list(literals)
        if any(map(self._theory.concluding, wanted)):
            return self._prover.certify(wanted)
        return Proof(tuple(map(Refutation, wanted)), tuple(range(len(wanted))))
