"""Reads the sentences of a classical text together, since what one says about a kind bears on how others are read."""

from collections.abc import Sequence

from sorites.english.classical.atoms import ANYTHING
from sorites.english.classical.sentences import read_sentence
from sorites.english.classical.tokens import Conventions, words_of
from sorites.english.lexicon import inflection
from sorites.english.trouble import TroubleError
from sorites.logic.first_order import Atom, Compound, Connective, Proposition, Quantified, atoms_in


def read_text(texts: Sequence[str], conventions: Conventions) -> list[Proposition | TroubleError]:
    first = [_attempt(text, conventions, frozenset()) for text in texts]
    kinds = frozenset(
        atom.predicate.rpartition(" ")[2]
        for formula in first
        if not isinstance(formula, TroubleError)
        for atom in atoms_in(formula)
        if _is_kind(atom)
    )
    # A sentence is read again only for the kinds that it names, so the second reading is mostly cached.
    results = [_attempt(text, conventions, kinds & _nouns_in(text)) for text in texts]
    return _without_unstated_kinds(results) if conventions.ignores_unstated_kinds else results


def _attempt(text: str, conventions: Conventions, kinds: frozenset[str]) -> Proposition | TroubleError:
    try:
        return read_sentence(text, conventions, kinds)
    except TroubleError as trouble:
        return trouble


def _is_kind(atom: Atom) -> bool:
    return atom.predicate.startswith("be a ") and len(atom.args) == 1 and " of " not in atom.predicate


def _nouns_in(text: str) -> set[str]:
    words = [word.lower() for word in words_of(text) if word]
    lemmas = (lemma for word in words for lemma in (inflection.singular_noun(word), inflection.plural_noun(word)))
    return {lemma.key for lemma in lemmas if lemma is not None}


def _without_unstated_kinds(results: list[Proposition | TroubleError]) -> list[Proposition | TroubleError]:
    formulas = [one for one in results if not isinstance(one, TroubleError)]
    stated = {atom.predicate for formula in formulas for atom in atoms_in(_unrestricted(formula, set()))}
    return [one if isinstance(one, TroubleError) else _unrestricted(one, stated) for one in results]


def _unrestricted(formula: Proposition, stated: set[str]) -> Proposition:
    """Takes out of a rule's subject any kind that is not among the `stated` predicates."""
    if not isinstance(formula, Quantified) or not formula.is_universal:
        return formula
    if not isinstance(formula.body, Compound) or formula.body.connective is not Connective.IMPLIES:
        return formula
    subject, body = formula.body.parts
    is_conjunction = isinstance(subject, Compound) and subject.connective is Connective.AND
    first, *others = subject.parts if isinstance(subject, Compound) and is_conjunction else (subject,)
    if not isinstance(first, Atom) or not _is_kind(first) or first.predicate in stated:
        return formula
    rest = Compound(Connective.AND, tuple(others))
    return formula._replace(body=body if rest == ANYTHING else Compound(Connective.IMPLIES, (rest, body)))
