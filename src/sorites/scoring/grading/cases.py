"""Checks the two cases with which a reply shows that a classical question is `unknown`.

A case gives only what holds of the question's subject. That is enough, since no sentence relates two individuals.
"""

from collections.abc import Sequence

from sorites.errors import ProofError
from sorites.kernel.entailment import Structure, check_model
from sorites.logic.first_order import Atom, Compound, Connective, Proposition, negation
from sorites.problems.clausal import Clausal
from sorites.problems.exercise.classical_lines import CaseLine
from sorites.scoring.grading.argument import BadLineError


class CaseChecker:
    def __init__(self, logic: Clausal) -> None:
        self._logic, self._clauses = logic, logic.about_subject()
        self._numbers = {wording: number for number, (wording, _) in enumerate(logic.wordings, 1)}
        self._literals: dict[int, Proposition] = {}
        for wording, number in self._numbers.items():
            self._literals[number] = atom = Atom(wording)
            self._literals[-number] = negation(atom)
        self._formulas = [
            Compound(Connective.OR, tuple(map(self._literals.__getitem__, clause))) for _, clause in self._clauses
        ]

    def outcome(self, line: CaseLine) -> bool:
        """Returns whether the question holds in the case. Raises BadLineError if the case does not fit the text."""
        if line.fault:
            raise BadLineError(line, line.fault)
        subject = self._logic.subject
        own = [claim for claim in line.claims if claim.args == (subject,)]
        true = {self._numbers[claim.key] for claim in own if not claim.negated}
        if any(claim.negated and self._numbers[claim.key] in true for claim in own):
            raise BadLineError(line, "it has both a claim and its opposite")
        model = Structure((subject,), {}, frozenset(Atom(claim.key) for claim in own if not claim.negated))
        try:
            check_model(self._formulas, model)
        except ProofError:
            broken = next(number for number, clause in self._clauses if not _is_met(clause, true))
            raise BadLineError(line, f"sent{broken} is false in this case") from None
        return _is_met([self._logic.goal], true)


def _is_met(clause: Sequence[int], true: set[int]) -> bool:
    return any((abs(literal) in true) == (literal > 0) for literal in clause)
