"""Holds a classical problem as clauses, which are stored beside the English so that grading parses no sentence.

Each sentence speaks of one individual, or of everyone alike. A literal is the number of a wording, from 1, which is
negative if the wording is denied.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from sorites.english.classical.writer import in_english, text_of
from sorites.errors import LimitError
from sorites.kernel.clauses import definitions
from sorites.logic import Literal, Variable
from sorites.logic.first_order import Atom, Compound, Proposition, Quantified, atoms_in, negation, signed
from sorites.problems.phrasebook import SLOT, Phrasebook

_MOST_CLAUSES = 256  # for one sentence
_TOO_RICH = "a reply can cite only sentences about one individual, or about everyone alike, and prove only one claim"

Clauses = Sequence[Sequence[int]]
Premise = tuple[str | None, Clauses]  # whom a sentence is about, or None for everyone, and what it says


class Clausal(NamedTuple):
    premises: Sequence[Premise]  # `sent1` is the first
    subject: str  # of the question
    goal: int
    wordings: Sequence[tuple[str, str]]  # each with its denial
    names: Sequence[str]
    milestones: Sequence[int] = ()  # what the solution proves of the subject on its way, which earns partial credit

    def phrasebook(self) -> Phrasebook:
        return Phrasebook(dict(self.wordings), self.names)

    def claim(self, literal: int, name: str | None = None) -> Literal:
        return Literal(self.wordings[abs(literal) - 1][0], (name or self.subject,), literal < 0)

    def about_subject(self) -> list[tuple[int, Sequence[int]]]:
        """Returns each clause that bears on the question's subject, with the number of its sentence."""
        numbered = enumerate(self.premises, 1)
        return [
            (number, one) for number, (name, clauses) in numbered if name in (None, self.subject) for one in clauses
        ]


def clausal_from_json(stored: Mapping[str, Any]) -> Clausal:
    return Clausal(*(stored[name] for name in Clausal._fields))


def clausal_of(premises: Sequence[Proposition], claim: Proposition) -> Clausal:
    """Raises LimitError if the formulas are outside the fragment that a reply can cite."""
    atoms = [atom for formula in (*premises, claim) for atom in atoms_in(formula)]
    if any(len(atom.args) != 1 for atom in atoms) or not isinstance(signed(claim, True)[0], Atom):
        raise LimitError(_TOO_RICH)
    numbers = {predicate: n for n, predicate in enumerate(dict.fromkeys(atom.predicate for atom in atoms), 1)}
    names = {term: text_of(term) for atom in atoms for term in atom.args if isinstance(term, str)}

    def premise(formula: Proposition) -> Premise:
        body = formula.body if isinstance(formula, Quantified) and formula.is_universal else formula
        subjects = {atom.args[0] for atom in atoms_in(body)}
        if len(subjects) != 1:
            raise LimitError(_TOO_RICH)
        subject = subjects.pop()
        return names[subject] if isinstance(subject, str) else None, _clauses(body, True, numbers)

    blanks = [Atom(predicate, (Variable(SLOT),)) for predicate in numbers]
    wordings = [(in_english(blank), in_english(negation(blank))) for blank in blanks]
    subject, ((goal,),) = premise(claim)
    clausal = Clausal(list(map(premise, premises)), str(subject), goal, wordings, list(names.values()))
    if not clausal.phrasebook().is_unambiguous:
        raise LimitError("two of its claims or names are worded too much alike to tell apart in a reply")
    return clausal


def _clauses(formula: Proposition, truth: bool, numbers: Mapping[str, int]) -> list[list[int]]:
    """Returns the conjunctive normal form of `formula`, or of its negation."""
    formula, truth = signed(formula, truth)
    if isinstance(formula, Atom):
        return [[numbers[formula.predicate] if truth else -numbers[formula.predicate]]]
    if not isinstance(formula, Compound):
        raise LimitError(_TOO_RICH)
    found: list[list[int]] = []
    for (_, own), *parts in definitions(formula):
        if own != truth:
            alternatives = [_clauses(part, sign, numbers) for part, sign in parts]
            if len(found) + prod(map(len, alternatives)) > _MOST_CLAUSES:
                raise LimitError("one of its sentences has too many cases for a reply to cite")
            found += [
                list(dict.fromkeys(one for clause in chosen for one in clause)) for chosen in product(*alternatives)
            ]
    return found
