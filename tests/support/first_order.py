"""Random first-order formulas, and two references that share no code with the product."""

from itertools import product

import clingo
from hypothesis import strategies as st

NAMES = ("a", "b")
VARIABLES = ("x", "y")
BINARY = {
    "∧": lambda one, other: one and other,
    "∨": lambda one, other: one or other,
    "→": lambda one, other: not one or other,
    "↔": lambda one, other: one == other,
    "⊕": lambda one, other: one != other,
}


@st.composite
def formulas(draw, atoms, bound=(), depth=3, is_quantified=False):
    """A formula is a nested tuple. `atoms` gives each predicate's number of arguments."""
    kinds = ["atom", "¬", *BINARY, *(["∀", "∃", "∀", "∃"] if is_quantified else [])]
    kind = draw(st.sampled_from(kinds)) if depth else "atom"
    if kind == "atom":
        predicate = draw(st.sampled_from(sorted(atoms)))
        return ("atom", predicate, *(draw(st.sampled_from((*bound, *NAMES))) for _ in range(atoms[predicate])))
    if kind in "∀∃":
        variable = draw(st.sampled_from(VARIABLES))
        return kind, variable, draw(formulas(atoms, (*bound, variable), depth - 1, is_quantified))
    parts = formulas(atoms, bound, depth - 1, is_quantified)
    return (kind, draw(parts)) if kind == "¬" else (kind, draw(parts), draw(parts))


def written(formula):
    kind, *parts = formula
    if kind == "atom" and parts[0] == "=":
        return f"({parts[1]} = {parts[2]})"
    if kind == "atom":
        return f"{parts[0]}({', '.join(parts[1:])})" if parts[1:] else parts[0]
    if kind in "∀∃":
        return f"{kind}{parts[0]} {written(parts[1])}"
    return f"¬{written(parts[0])}" if kind == "¬" else f"({written(parts[0])} {kind} {written(parts[1])})"


def holds(formula, true, domain, values):
    kind, *parts = formula
    if kind == "atom":
        row = tuple(values[term] for term in parts[1:])
        return row[0] == row[1] if parts[0] == "=" else (parts[0], *row) in true
    if kind in "∀∃":
        cases = [holds(parts[1], true, domain, {**values, parts[0]: one}) for one in domain]
        return all(cases) if kind == "∀" else any(cases)
    results = [holds(part, true, domain, values) for part in parts]
    return not results[0] if kind == "¬" else BINARY[kind](*results)


def models(atoms, size):
    """Yields every structure with `size` elements."""
    domain = range(size)
    rows = [(name, *row) for name, arity in atoms.items() if name != "=" for row in product(domain, repeat=arity)]
    for chosen in product((False, True), repeat=len(rows)):
        true = {row for row, is_true in zip(rows, chosen, strict=True) if is_true}
        for values in product(domain, repeat=len(NAMES)):
            yield true, domain, dict(zip(NAMES, values, strict=True))


def truth_values(premises, claim, atoms, sizes):
    """Returns the values that the claim has in the models of the premises."""
    found = set()
    for model in (model for size in sizes for model in models(atoms, size)):
        if all(holds(premise, *model) for premise in premises):
            found.add(holds(claim, *model))
        if len(found) == 2:
            break
    return found


def answer_of(values):
    return {(False, True): "unknown", (True,): "true", (False,): "false", (): "contradictory"}[tuple(sorted(values))]


def is_satisfiable(clauses):
    """Asks clingo about clauses of signed numbers."""
    variables = {abs(literal) for clause in clauses for literal in clause}
    rules = [f"{{p({one})}}." for one in variables]
    rules += [f":- {', '.join(('not ' * (one > 0)) + f'p({abs(one)})' for one in clause)}." for clause in clauses]
    control = clingo.Control()
    control.add("\n".join(rules))
    control.ground()
    return control.solve().satisfiable
