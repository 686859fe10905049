"""Looks for a refutation and for a finite model by turns, over a domain that gains witnesses in each round."""

from collections.abc import Sequence
from typing import cast

from pysat.solvers import Glucose4

from sorites.engine.classical.grounding import CLOSED, Grounding
from sorites.engine.classical.refuting import MAX_CONFLICTS, TOO_HARD, refutation
from sorites.errors import LimitError
from sorites.kernel.entailment import CheckedEntailment, ClausalProof, Finding, Structure, judge_entailment
from sorites.logic import Variable
from sorites.logic.first_order import (
    EQUALS,
    Atom,
    Compound,
    Connective,
    Individual,
    Proposition,
    Quantified,
    Witness,
    names_in,
    negation,
)

ANYTHING = Witness(Quantified(False, Variable("X"), Compound(Connective.AND, ())))  # No model is empty.
MAX_INDIVIDUALS = 2000
_MOST_ROUNDS = 12
_MOST_EVALUATIONS = 1_000_000  # of atoms, by the kernel in one model
_MOST_MINIMISED = 200  # premises in a core, since each takes a call of the solver


def entailment(premises: Sequence[Proposition], claim: Proposition) -> CheckedEntailment:
    """Returns the kernel's answer. Raises LimitError if the search runs out on either side of the claim."""
    if_so, if_not = search([*premises, claim]), search([*premises, negation(claim)])
    if isinstance(if_so, ClausalProof) and isinstance(if_not, ClausalProof):
        if_so = if_not = search(premises)  # The sentences that clash are shown without the claim.
    return judge_entailment(premises, claim, if_so, if_not)


def search(formulas: Sequence[Proposition]) -> Finding:
    names = names_in(formulas)
    domain: list[Individual] = list(names) or [ANYTHING]
    for _ in range(_MOST_ROUNDS):
        if len(domain) > MAX_INDIVIDUALS:
            break
        grounding = Grounding(formulas, domain)
        with Glucose4(bootstrap_with=grounding.clauses + grounding.closing) as solver:
            if _is_satisfiable(solver, [CLOSED, *grounding.givens]):
                return _structure(formulas, names, grounding, solver.get_model())
            if not _is_satisfiable(solver, [-CLOSED, *grounding.givens]):
                return refutation(grounding, _core(solver, grounding.givens))
        domain = [*domain, *grounding.unnamed]
    raise LimitError(f"the classical search found neither a proof nor a model, over {len(domain):,} individuals")


def _is_satisfiable(solver: Glucose4, assumptions: list[int]) -> bool:
    solver.conf_budget(MAX_CONFLICTS)
    result = solver.solve_limited(assumptions)
    if result is None:
        raise LimitError(TOO_HARD)
    return bool(result)


def _core(solver: Glucose4, givens: list[int]) -> list[int]:
    """Returns the numbers of some givens that clash, none of which can be left out."""
    blamed = set(solver.get_core() or ())
    core = [literal for literal in dict.fromkeys(givens) if literal in blamed]
    for literal in reversed(core) if len(core) <= _MOST_MINIMISED else ():
        others = [one for one in core if one != literal]
        if not _is_satisfiable(solver, [-CLOSED, *others]):
            core = others
    return list(map(givens.index, core))


def _structure(
    formulas: Sequence[Proposition], names: Sequence[str], grounding: Grounding, assignment: Sequence[int]
) -> Structure:
    """Individuals that are equal become one element, which is the first of them."""
    true = grounding.true_atoms(assignment)
    element = {one: one for one in grounding.domain}
    if grounding.has_equality:
        equal = {atom.args for atom in true if atom.predicate == EQUALS}
        element = {one: next(other for other in element if (one, other) in equal) for one in element}
    elements = tuple(dict.fromkeys(element.values()))
    if sum(_evaluations(formula, len(elements)) for formula in formulas) > _MOST_EVALUATIONS:
        raise LimitError(f"its quantifiers are nested too deeply to check a model of {len(elements):,} individuals")
    atoms = (
        Atom(atom.predicate, tuple(element[cast(Individual, term)] for term in atom.args))
        for atom in true
        if atom.predicate != EQUALS
    )
    return Structure(elements, {name: element[name] for name in names}, frozenset(atoms))


def _evaluations(formula: Proposition, size: int) -> int:
    if isinstance(formula, Quantified):
        return size * _evaluations(formula.body, size)
    return 1 if isinstance(formula, Atom) else sum(_evaluations(part, size) for part in formula.parts)
