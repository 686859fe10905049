"""Lowers a first-order formula to the open world's rules, which run forwards, and both ways for "if and only if"."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from sorites.errors import LimitError
from sorites.logic import FromSentence, Literal, Positive, Rule
from sorites.logic.first_order import Atom, Connective, Proposition, Quantified, signed, substituted
from sorites.lowering.alternatives import MAX_RULES

_Conjunction = tuple[Literal, ...]


def forward_rules(formula: Proposition, sentence: int, names: Sequence[str]) -> Iterator[Rule]:
    """A conclusion with "or" or "some" gives no rule. In a condition, "everyone" means those with these `names`."""
    if isinstance(formula, Quantified) and formula.is_universal:
        for name in names:
            yield from forward_rules(substituted(formula.body, formula.variable, name), sentence, names)
        return
    for conditions, head in _consequences(formula, True, names):
        yield Rule(head, tuple(map(Positive, conditions)), FromSentence(sentence))


def as_literal(formula: Proposition) -> Literal | None:
    atom, truth = signed(formula, True)
    return _literal(atom, truth) if isinstance(atom, Atom) else None


def _literal(atom: Atom, truth: bool) -> Literal:
    return Literal(str(atom.predicate), tuple(map(str, atom.args)), not truth)


def _consequences(formula: Proposition, truth: bool, names: Sequence[str]) -> Iterator[tuple[_Conjunction, Literal]]:
    """Yields each literal that follows, on its conditions, from the formula having this `truth`."""
    if isinstance(formula, Atom):
        yield (), _literal(formula, truth)
    elif isinstance(formula, Quantified):
        return
    elif formula.connective is Connective.NOT:
        yield from _consequences(formula.parts[0], not truth, names)
    elif formula.connective is (Connective.AND if truth else Connective.OR):
        yield from (one for part in formula.parts for one in _consequences(part, truth, names))
    elif truth and formula.connective in (Connective.IMPLIES, Connective.IFF):
        directions = [formula.parts, formula.parts[::-1]][: 1 + (formula.connective is Connective.IFF)]
        for condition, conclusion in directions:
            pairs = product(_alternatives(condition, True, names), _consequences(conclusion, True, names))
            yield from (((*met, *further), head) for met, (further, head) in pairs)


def _alternatives(formula: Proposition, truth: bool, names: Sequence[str]) -> list[_Conjunction]:
    """Returns the disjunctive normal form of the formula having this `truth`."""
    if isinstance(formula, Atom):
        return [(_literal(formula, truth),)]
    if isinstance(formula, Quantified):
        parts = [substituted(formula.body, formula.variable, name) for name in names]
        needs_all = formula.is_universal == truth
    elif formula.connective is Connective.NOT:
        return _alternatives(formula.parts[0], not truth, names)
    elif formula.connective in (Connective.AND, Connective.OR):
        parts, needs_all = list(formula.parts), (formula.connective is Connective.AND) == truth
    else:
        raise LimitError("a condition that is itself conditional cannot be made a rule")
    each = [_alternatives(part, truth, names) for part in parts]
    if not needs_all:
        return [one for alternatives in each for one in alternatives]
    found = [sum(chosen, ()) for chosen in islice(product(*each), MAX_RULES + 1)]
    if len(found) > MAX_RULES:
        raise LimitError(f"a condition has over {MAX_RULES:,} alternatives")
    return found
