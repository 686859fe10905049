"""Turns a refutation or a model for each side of a claim into a checked classical answer. Nothing else can make one."""

from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass
from typing import NamedTuple

from sorites.errors import ProofError
from sorites.kernel.clauses import ClauseStep, check_refutation
from sorites.logic import Answer, Variable
from sorites.logic.first_order import (
    EQUALS,
    Atom,
    Connective,
    Individual,
    Proposition,
    Quantified,
    Witness,
    atoms_in,
    free_variables,
    negation,
)

_SEAL = object()


class Structure(NamedTuple):
    """A finite model. Two names may stand for one element."""

    elements: tuple[Individual, ...]
    names: Mapping[str, Individual]
    true: frozenset[Atom]  # of elements; every other atom is false


class ClausalProof(NamedTuple):
    steps: tuple[ClauseStep, ...]


Finding = Structure | ClausalProof


@dataclass(frozen=True, slots=True)
class CheckedEntailment:
    """`if_so` is about the premises followed by the claim, and `if_not` about the premises and its negation."""

    seal: InitVar[object]
    premises: tuple[Proposition, ...]
    claim: Proposition
    answer: Answer
    if_so: Finding
    if_not: Finding

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only the kernel makes a checked answer")


_ANSWERS = {  # by whether the claim can be true, and whether it can be false
    (True, True): Answer.UNKNOWN,
    (True, False): Answer.TRUE,
    (False, True): Answer.FALSE,
    (False, False): Answer.CONTRADICTORY,
}


def judge_entailment(
    premises: Sequence[Proposition], claim: Proposition, if_so: Finding, if_not: Finding
) -> CheckedEntailment:
    """Raises ProofError if either finding is wrong."""
    for formula in (*premises, claim):
        has_witness = any(isinstance(term, Witness) for atom in atoms_in(formula) for term in atom.args)
        if has_witness or free_variables(formula):
            raise ProofError("a premise or a claim cannot have a witness or a free variable")
    answer = _ANSWERS[_is_satisfiable([*premises, claim], if_so), _is_satisfiable([*premises, negation(claim)], if_not)]
    return CheckedEntailment(_SEAL, tuple(premises), claim, answer, if_so, if_not)


def _is_satisfiable(formulas: Sequence[Proposition], finding: Finding) -> bool:
    if isinstance(finding, ClausalProof):
        check_refutation(formulas, finding.steps)
        return False
    check_model(formulas, finding)
    return True


def check_model(formulas: Sequence[Proposition], model: Structure) -> None:
    if not model.elements or not set(model.names.values()) <= set(model.elements):
        raise ProofError("a model needs an element, and one for each name")
    for number, formula in enumerate(formulas):
        if not _holds(formula, model, {}):
            raise ProofError(f"formula {number} is false in the model")


def _holds(formula: Proposition, model: Structure, bound: Mapping[Variable, Individual]) -> bool:
    if isinstance(formula, Atom):
        args = tuple([_element(term, model, bound) for term in formula.args])
        if formula.predicate == EQUALS and len(args) == 2:
            return args[0] == args[1]
        return Atom(formula.predicate, args) in model.true
    if isinstance(formula, Quantified):
        cases = (_holds(formula.body, model, {**bound, formula.variable: one}) for one in model.elements)
        return all(cases) if formula.is_universal else any(cases)
    values = (_holds(part, model, bound) for part in formula.parts)
    match formula.connective:
        case Connective.NOT:
            return not next(values)
        case Connective.AND:
            return all(values)
        case Connective.OR:
            return any(values)
        case Connective.IMPLIES:
            return not next(values) or next(values)
    return (next(values) == next(values)) == (formula.connective is Connective.IFF)


def _element(term: Individual | Variable, model: Structure, bound: Mapping[Variable, Individual]) -> Individual:
    if isinstance(term, Variable):
        return bound[term]
    if not isinstance(term, str) or term not in model.names:
        raise ProofError(f"the model has no element for {term}")
    return model.names[term]
