"""Grounds first-order formulas over some individuals, as numbered clauses for a SAT solver."""

from collections.abc import Sequence

from sorites.errors import LimitError
from sorites.kernel.clauses import (
    Axiom,
    Clause,
    Definition,
    Instance,
    Naming,
    Reflexivity,
    Replacement,
    axiom_clause,
    definitions,
)
from sorites.logic.first_order import (
    EQUALS,
    Atom,
    Compound,
    Individual,
    Proposition,
    Quantified,
    Signed,
    Witness,
    atoms_in,
    signed,
    substituted,
)

MAX_CLAUSES = 50_000
CLOSED = 1  # the variable which says that there are no individuals but those of the domain


class Grounding:
    """A formula gets only the clauses for the truth value that something needs of it (Plaisted and Greenbaum).

    `clauses` hold in every model. `closing` hold if CLOSED is true, and so serve only to find a finite one.
    """

    def __init__(self, formulas: Sequence[Proposition], domain: Sequence[Individual]) -> None:
        self.domain = domain
        self.clauses: list[list[int]] = []
        self.axioms: list[Axiom] = []  # one for each of the clauses
        self.closing: list[list[int]] = []
        self.unnamed: list[Witness] = []  # the witnesses that are wanted, and are not in the domain
        self.variables: dict[Proposition, int] = {}
        self._individuals = set(domain)
        self._needed: set[Signed] = set()
        self._pending: list[Signed] = []
        self._size = 0
        self.has_equality = any(atom.predicate == EQUALS for formula in formulas for atom in atoms_in(formula))
        self.givens = [self._need(signed(formula, True)) for formula in formulas]
        for individual in domain if self.has_equality else ():
            self._add(Reflexivity(individual))
        while self._pending:
            self._expand(*self._pending.pop())

    def _need(self, literal: Signed) -> int:
        """Returns the literal's number, and sees to it that the number being true makes the literal so."""
        if literal not in self._needed:
            self._needed.add(literal)
            self._pending.append(literal)
        return self._number(literal)

    def _number(self, literal: Signed) -> int:
        formula, truth = literal
        variable = self.variables.setdefault(formula, len(self.variables) + CLOSED + 1)
        return variable if truth else -variable

    def _add(self, axiom: Axiom, clause: Clause | None = None) -> None:
        first, *others = clause or axiom_clause(axiom)
        self._count(1)
        self.axioms.append(axiom)
        own = self._need(first) if isinstance(axiom, Reflexivity) else self._number(first)
        self.clauses.append([own, *map(self._need, others)])

    def _count(self, more: int) -> None:
        self._size += more
        if self._size > MAX_CLAUSES:
            raise LimitError(
                f"the classical search found neither a proof nor a model within {MAX_CLAUSES:,} clauses, "
                f"over {len(self.domain):,} individuals"
            )

    def _expand(self, formula: Proposition, truth: bool) -> None:
        if isinstance(formula, Compound):
            for number, clause in enumerate(definitions(formula)):
                if clause[0][1] != truth:
                    self._add(Definition(formula, number), clause)
        elif isinstance(formula, Quantified):
            self._expand_quantified(formula, truth)
        elif self.has_equality and truth:
            self._replace_equals_in(formula)

    def _expand_quantified(self, formula: Quantified, truth: bool) -> None:
        if formula.is_universal == truth:
            for individual in self.domain:
                self._add(Instance(formula, individual))
        elif Witness(formula) in self._individuals:
            self._add(Naming(formula))
        else:
            self.unnamed.append(Witness(formula))
            self._count(len(self.domain))
            examples = (signed(substituted(formula.body, formula.variable, one), truth) for one in self.domain)
            self.closing.append([-CLOSED, self._number((formula, not truth)), *map(self._need, examples)])

    def _replace_equals_in(self, atom: Atom) -> None:
        for place, term in enumerate(atom.args):
            for individual in self.domain:
                if individual != term:
                    self._add(Replacement(atom, place, individual))

    def true_atoms(self, assignment: Sequence[int]) -> list[Atom]:
        """An atom that no clause needs to be true is left false, which keeps a model short."""
        true = set(assignment)
        return [
            formula
            for formula, variable in self.variables.items()
            if isinstance(formula, Atom) and variable in true and (formula, True) in self._needed
        ]
