"""Writes a first-order formula in English. Brackets show how its parts group."""

from collections.abc import Callable

from sorites.english.classical.atoms import ANYTHING
from sorites.english.classical.tokens import Worded
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.words import CLASSES
from sorites.logic import Variable
from sorites.logic.first_order import Atom, Connective, Proposition, Quantified, Witness, signed

_PAIRS = {
    Connective.IMPLIES: "if {}, then {}",
    Connective.IFF: "{} if and only if {}",
    Connective.XOR: "either {} or {}, but not both",
}


def in_english(formula: Proposition, name_of: Callable[[Witness], str] = str) -> str:
    def part(one: Proposition) -> str:
        is_simple = isinstance(one, Atom) or _denied_atom(one) is not None
        return in_english(one, name_of) if is_simple else f"({in_english(one, name_of)})"

    if isinstance(formula, Atom):
        return _clause(formula, False, name_of)
    if isinstance(formula, Quantified):
        name, body = formula.variable.name, in_english(formula.body, name_of)
        if formula.body == ANYTHING and not formula.is_universal:
            return "there is something"
        return f"for every {name}, {body}" if formula.is_universal else f"there is some {name} such that {body}"
    if (atom := _denied_atom(formula)) is not None:
        return _clause(atom, True, name_of)
    if formula.connective is Connective.NOT:
        return f"it is not so that {part(formula.parts[0])}"
    if formula.connective in _PAIRS:
        return _PAIRS[formula.connective].format(*map(part, formula.parts))
    return (" and " if formula.connective is Connective.AND else " or ").join(map(part, formula.parts)) or "it exists"


def _denied_atom(formula: Proposition) -> Atom | None:
    body, truth = signed(formula, True)
    return body if isinstance(body, Atom) and not truth else None


def _clause(atom: Atom, is_denied: bool, name_of: Callable[[Witness], str]) -> str:
    subject, *objects = (
        term.name if isinstance(term, Variable) else name_of(term) if isinstance(term, Witness) else text_of(term)
        for term in atom.args
    )
    verb, *rest = text_of(atom.predicate).split()
    if verb == "did" and not is_denied:
        verb = inflection.conjugate(rest.pop(0), VerbForm.PAST)
    elif verb in ("be", "was", "has", "did", *CLASSES["MODAL"]):
        verb = ("is" if verb == "be" else verb) + " not" * is_denied
    else:
        verb = f"does not {verb}" if is_denied else inflection.conjugate(verb, VerbForm.THIRD)
    return " ".join([subject, verb.replace("can not", "cannot"), *rest, *objects])


def text_of(key: str) -> str:
    return key.text if isinstance(key, Worded) else key
