"""Checks a classical refutation: that some formulas cannot all be true.

Each closed formula serves as a propositional variable. A step names an axiom, and the kernel itself works out its
clause, so the translation to clauses is never taken on trust. A lemma must follow by unit propagation, as in LRAT.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sorites.errors import ProofError
from sorites.logic.first_order import (
    EQUALS,
    Atom,
    Compound,
    Connective,
    Individual,
    Proposition,
    Quantified,
    Signed,
    Witness,
    signed,
    substituted,
)

Clause = tuple[Signed, ...]


class Given(NamedTuple):
    number: int  # among the formulas that are refuted, from 0


class Definition(NamedTuple):
    """One of the clauses that say when a connective's formula is true."""

    formula: Compound
    number: int


class Instance(NamedTuple):
    """What holds of everything holds of this individual, and what holds of it holds of something."""

    formula: Quantified
    individual: Individual


class Naming(NamedTuple):
    """If a formula has an example, or a counterexample, then its witness is one."""

    formula: Quantified


class Reflexivity(NamedTuple):
    individual: Individual


class Replacement(NamedTuple):
    """An atom stays true when one of its terms is replaced by an equal one."""

    atom: Atom
    place: int
    individual: Individual


class Lemma(NamedTuple):
    """If `clause` is supposed false, each earlier step in `chain` leaves one literal open, until one leaves none."""

    clause: Clause
    chain: tuple[int, ...]


Axiom = Definition | Instance | Naming | Reflexivity | Replacement
ClauseStep = Given | Axiom | Lemma


def definitions(formula: Compound) -> list[Clause]:
    """Returns Tseitin's clauses for `formula`. The first literal of each is the formula's own."""
    if formula.connective in (Connective.IFF, Connective.XOR):
        left, right = formula.parts
        is_iff = formula.connective is Connective.IFF
        return [
            ((formula, (one == other) == is_iff), signed(left, not one), signed(right, not other))
            for one in (True, False)
            for other in (True, False)
        ]
    if formula.connective is Connective.IMPLIES:
        left, right = formula.parts
        decisive, outcome = [signed(left, False), signed(right, True)], True
    elif formula.connective in (Connective.AND, Connective.OR):
        outcome = formula.connective is Connective.OR
        decisive = [signed(part, outcome) for part in formula.parts]
    else:
        raise ProofError("a negation has no clauses of its own")
    # Any one of the decisive literals gives the formula that outcome, and it has the outcome only if one holds.
    return [((formula, not outcome), *decisive), *(((formula, outcome), (part, not truth)) for part, truth in decisive)]


def axiom_clause(step: Axiom) -> Clause:
    if isinstance(step, Definition):
        return definitions(step.formula)[step.number]
    if isinstance(step, Naming):
        is_universal, variable, body = step.formula
        example = substituted(body, variable, Witness(step.formula))
        return (step.formula, is_universal), signed(example, not is_universal)
    if not isinstance(step.individual, str | Witness):
        raise ProofError("a variable cannot be put for a term, since a quantifier could capture it")
    if isinstance(step, Instance):
        is_universal, variable, body = step.formula
        return (step.formula, not is_universal), signed(substituted(body, variable, step.individual), is_universal)
    if isinstance(step, Reflexivity):
        return ((Atom(EQUALS, (step.individual, step.individual)), True),)
    args = list(step.atom.args)
    equality = Atom(EQUALS, (args[step.place], step.individual))
    args[step.place] = step.individual
    return (step.atom, False), (equality, False), (Atom(step.atom.predicate, tuple(args)), True)


def check_refutation(formulas: Sequence[Proposition], steps: Sequence[ClauseStep]) -> list[Clause]:
    """Returns each step's clause. Raises ProofError unless every step follows and the last is the empty clause."""
    clauses: list[Clause] = []
    for number, step in enumerate(steps):
        try:
            if isinstance(step, Given):
                clauses.append((signed(formulas[step.number], True),))
            elif isinstance(step, Lemma):
                _check_lemma(step, clauses)
                clauses.append(step.clause)
            else:
                clauses.append(axiom_clause(step))
        except IndexError:
            raise ProofError(f"step {number} cites something that is not there") from None
    if not clauses or clauses[-1]:
        raise ProofError("the refutation does not end in a contradiction")
    return clauses


def _check_lemma(lemma: Lemma, earlier: Sequence[Clause]) -> None:
    false = set(lemma.clause)
    for index in lemma.chain:
        left = set(earlier[index]) - false
        if not left:
            return
        if len(left) > 1:
            break
        formula, truth = left.pop()
        false.add((formula, not truth))
    raise ProofError(f"step {len(earlier)} does not follow from the steps that it cites")
