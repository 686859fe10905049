"""Turns a SAT solver's DRUP proof into steps for the kernel, keeping only those that the contradiction needs."""

from collections import defaultdict, deque
from collections.abc import Sequence

from pysat.solvers import Glucose4

from sorites.engine.classical.grounding import Grounding
from sorites.errors import LimitError
from sorites.kernel.clauses import ClauseStep, Given, Lemma
from sorites.kernel.entailment import ClausalProof
from sorites.logic.first_order import Atom

MAX_CONFLICTS = 20_000  # in one call of the solver
_MOST_VISITS = 3_000_000  # to clauses, while a proof is trimmed
TOO_HARD = "the classical search ran out of its budget for cases"


def refutation(grounding: Grounding, core: Sequence[int]) -> ClausalProof:
    """Returns a proof that the givens whose numbers are in `core` cannot all be true."""
    formulas = {variable: formula for formula, variable in grounding.variables.items()}
    # Facts are used last, so that a proof runs on from its supposition until it meets one.
    last = len(grounding.givens) - 1
    core = sorted(core, key=lambda one: (one != last, isinstance(formulas[abs(grounding.givens[one])], Atom), one))
    sources: list[ClauseStep] = [*map(Given, core), *grounding.axioms]
    clauses = [[grounding.givens[number]] for number in core] + grounding.clauses
    propagator = _Propagator([*clauses, []])
    if propagator.chain(len(clauses)) is None:
        propagator = _Propagator([*clauses, *_learnt(clauses), []])
    chains: dict[int, list[int]] = {}
    needed = {len(propagator.clauses) - 1}
    for index in reversed(range(len(clauses), len(propagator.clauses))):
        if index in needed:
            chain = propagator.chain(index)
            assert chain is not None, "each clause of a DRUP proof follows by unit propagation"
            chains[index] = chain
            needed.update(chain)
    places = {index: place for place, index in enumerate(sorted(needed))}

    def lemma(index: int) -> Lemma:
        clause = tuple((formulas[abs(literal)], literal > 0) for literal in propagator.clauses[index])
        return Lemma(clause, tuple(places[one] for one in chains[index]))

    return ClausalProof(tuple(lemma(index) if index in chains else sources[index] for index in places))


def _learnt(clauses: list[list[int]]) -> list[list[int]]:
    with Glucose4(bootstrap_with=clauses, with_proof=True) as solver:
        solver.conf_budget(MAX_CONFLICTS)
        if solver.solve_limited() is None:
            raise LimitError(TOO_HARD)
        lines = [line.split()[:-1] for line in solver.get_proof() if not line.startswith("d")]
    return [list(map(int, line)) for line in lines if line]


class _Propagator:
    def __init__(self, clauses: list[list[int]]) -> None:
        self.clauses = [list(dict.fromkeys(clause)) for clause in clauses]
        self._units = [index for index, clause in enumerate(self.clauses) if len(clause) == 1]
        self._occurrences: dict[int, list[int]] = defaultdict(list)
        for index, clause in enumerate(self.clauses):
            for literal in clause:
                self._occurrences[literal].append(index)
        self._visits = 0

    def chain(self, goal: int) -> list[int] | None:
        """Returns the earlier clauses that lead to a conflict if clause `goal` is false, or None if none do."""
        reasons: dict[int, int | None] = {-literal: None for literal in self.clauses[goal]}  # of each true literal
        queue = deque(index for literal in self.clauses[goal] for index in self._occurrences[literal])
        units = deque(self._units)
        while queue or units:
            index = (queue or units).popleft()
            if index >= goal:
                continue
            self._visits += 1
            if self._visits > _MOST_VISITS:
                raise LimitError(TOO_HARD)
            left = [literal for literal in self.clauses[index] if -literal not in reasons]
            if not left:
                return self._trimmed(index, reasons)
            if len(left) == 1 and left[0] not in reasons:
                reasons[left[0]] = index
                queue += self._occurrences[-left[0]]
        return None

    def _trimmed(self, conflict: int, reasons: dict[int, int | None]) -> list[int]:
        chain, wanted = [conflict], set(self.clauses[conflict])
        for literal, reason in reversed(reasons.items()):
            if -literal in wanted and reason is not None:
                chain.append(reason)
                wanted.update(self.clauses[reason])
        return chain[::-1]
