"""Finds when a classical `unknown` is not to be trusted, since it would be settled if like wordings were linked."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from sorites.engine.classical.search import entailment
from sorites.english.classical.tokens import AUXILIARIES, PREPOSITIONS
from sorites.english.classical.writer import in_english, text_of
from sorites.english.lexicon.words import INSEPARABLE
from sorites.english.trouble import TroubleError
from sorites.errors import LimitError
from sorites.kernel.clauses import Given
from sorites.kernel.entailment import ClausalProof
from sorites.logic import Variable
from sorites.logic.first_order import EQUALS, Atom, Compound, Connective, Proposition, atoms_in, for_all, names_in

_EMPTY = AUXILIARIES | PREPOSITIONS | {"a", "the", "their"}
_STEM = 6  # letters
_MOST_COMPARED = 200  # predicates, of which each pair is compared
_VARIABLES = (Variable("X"), Variable("Y"))


class _Link(NamedTuple):
    formula: Proposition
    text: str


def hangs_on_wording(premises: Sequence[Proposition], claim: Proposition) -> TroubleError | None:
    formulas = [*premises, claim]
    links = [*(_as_rule(*pair) for pair in _like_predicates(formulas)), *_like_names(formulas)]
    if not links:
        return None
    try:
        checked = entailment([*premises, *(link.formula for link in links)], claim)
    except LimitError:
        return None
    steps = [step for one in (checked.if_so, checked.if_not) if isinstance(one, ClausalProof) for step in one.steps]
    for number in (step.number - len(premises) for step in steps if isinstance(step, Given)):
        if 0 <= number < len(links):
            reason = f"the answer may depend on whether {links[number].text}"
            return TroubleError(0, reason, "Use one wording for both, or say how they are related.")
    return None


def _as_rule(condition: Atom, conclusion: Atom) -> _Link:
    rule = for_all(_VARIABLES[: len(condition.args)], Compound(Connective.IMPLIES, (condition, conclusion)))
    return _Link(rule, f"'{in_english(condition)}' means that '{in_english(conclusion)}'")


def _like_names(formulas: Sequence[Proposition]) -> Iterator[_Link]:
    for one, other in permutations(names_in(formulas)[:_MOST_COMPARED], 2):
        if set(one.split()) < set(other.split()):
            yield _Link(Atom(EQUALS, (one, other)), f"{text_of(one)} is {text_of(other)}")


def _like_predicates(formulas: Sequence[Proposition]) -> Iterator[tuple[Atom, Atom]]:
    """Yields each predicate with one that it may imply: "is a Bengal tiger" has all the words of "is a tiger"."""
    atoms = (atom for formula in formulas for atom in atoms_in(formula))
    patterns = list(dict.fromkeys(Atom(atom.predicate, _VARIABLES[: len(atom.args)]) for atom in atoms))
    stems = {pattern: _stems(pattern.predicate) for pattern in patterns[:_MOST_COMPARED]}
    for one, other in permutations(stems, 2):
        own, others = stems[one], stems[other]
        is_narrower = bool(others) and others <= own and INSEPARABLE.isdisjoint(one.predicate.split())
        is_shortened = len(own) > 1 and own < others
        if len(one.args) >= len(other.args) and (is_narrower or is_shortened):
            yield one, other


def _stems(predicate: str) -> set[str]:
    return {word[:_STEM] for word in predicate.split() if word not in _EMPTY}
