"""Defines the formulas of classical first-order logic, with equality and without function symbols."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from sorites.logic.terms import Variable

EQUALS = "="


class Connective(IntEnum):
    NOT = auto()
    AND = auto()
    OR = auto()
    IMPLIES = auto()
    IFF = auto()
    XOR = auto()


class Witness(NamedTuple):
    """Names an example of an existential formula, or a counterexample to a universal one, if there is any.

    It is Hilbert's epsilon term. It holds its own formula, so no two formulas can share one by mistake.
    """

    of: "Quantified"


Individual = str | Witness


class Atom(NamedTuple):
    predicate: str
    args: tuple[Individual | Variable, ...] = ()


class Compound(NamedTuple):
    connective: Connective
    parts: tuple["Proposition", ...]


class Quantified(NamedTuple):
    is_universal: bool
    variable: Variable
    body: "Proposition"


Proposition = Atom | Compound | Quantified
Signed = tuple[Proposition, bool]  # a formula that is no negation, and whether it is true


def negation(formula: Proposition) -> Proposition:
    if isinstance(formula, Compound) and formula.connective is Connective.NOT:
        return formula.parts[0]
    return Compound(Connective.NOT, (formula,))


def signed(formula: Proposition, truth: bool) -> Signed:
    while isinstance(formula, Compound) and formula.connective is Connective.NOT:
        (formula,), truth = formula.parts, not truth
    return formula, truth


def joined(connective: Connective, parts: Iterable[Proposition]) -> Proposition:
    """Returns the conjunction or disjunction of `parts`, with no other of its kind directly inside it."""
    flat: list[Proposition] = []
    for part in parts:
        flat += part.parts if isinstance(part, Compound) and part.connective is connective else [part]
    return flat[0] if len(flat) == 1 else Compound(connective, tuple(flat))


def for_all(variables: Iterable[Variable], body: Proposition) -> Proposition:
    """The last of the `variables` is the outermost."""
    for variable in variables:
        body = Quantified(True, variable, body)
    return body


def substituted(formula: Proposition, variable: Variable, individual: Individual) -> Proposition:
    if isinstance(formula, Atom):
        return Atom(formula.predicate, tuple([individual if term == variable else term for term in formula.args]))
    if isinstance(formula, Compound):
        return Compound(formula.connective, tuple([substituted(one, variable, individual) for one in formula.parts]))
    if formula.variable == variable:
        return formula
    return Quantified(formula.is_universal, formula.variable, substituted(formula.body, variable, individual))


def atoms_in(formula: Proposition) -> Iterator[Atom]:
    if isinstance(formula, Atom):
        yield formula
        return
    for part in formula.parts if isinstance(formula, Compound) else (formula.body,):
        yield from atoms_in(part)


def names_in(formulas: Iterable[Proposition]) -> list[str]:
    terms = (term for formula in formulas for atom in atoms_in(formula) for term in atom.args)
    return list(dict.fromkeys(term for term in terms if isinstance(term, str)))


def free_variables(formula: Proposition) -> set[Variable]:
    if isinstance(formula, Atom):
        return {term for term in formula.args if isinstance(term, Variable)}
    if isinstance(formula, Compound):
        return set().union(*map(free_variables, formula.parts))
    return free_variables(formula.body) - {formula.variable}
