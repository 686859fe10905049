"""Writes a formula in symbols, so that the parser reads it back as the same one."""

from collections.abc import Callable

from sorites.logic import Variable
from sorites.logic.first_order import EQUALS, Atom, Connective, Proposition, Quantified, Witness

_SYMBOLS = {Connective.AND: "∧", Connective.OR: "∨", Connective.IMPLIES: "→", Connective.IFF: "↔", Connective.XOR: "⊕"}


def in_symbols(formula: Proposition, name_of: Callable[[Witness], str] = str) -> str:
    def term(one: str | Witness | Variable) -> str:
        return one.name if isinstance(one, Variable) else name_of(one) if isinstance(one, Witness) else one

    def operand(part: Proposition) -> str:
        text = in_symbols(part, name_of)
        if isinstance(part, Atom):
            return f"({text})" if part.predicate == EQUALS else text
        return text if isinstance(part, Quantified) or part.connective is Connective.NOT else f"({text})"

    if isinstance(formula, Atom):
        if formula.predicate == EQUALS:
            return " = ".join(map(term, formula.args))
        return f"{formula.predicate}({', '.join(map(term, formula.args))})" if formula.args else formula.predicate
    if isinstance(formula, Quantified):
        return f"{'∀' if formula.is_universal else '∃'}{formula.variable.name} {operand(formula.body)}"
    if formula.connective is Connective.NOT:
        return f"¬{operand(formula.parts[0])}"
    return f" {_SYMBOLS[formula.connective]} ".join(map(operand, formula.parts))
