"""Finds the conditions that nothing can meet, where the rulebook has their main word in other wordings.

A count of those who "serve on a ship in some role" is 0 if the facts all say "serves as cook on". Only a rulebook that
calculates is searched, since its sentences are longer, and a wording with several places is easily missed by one word.
"""

import re
from collections.abc import Iterator

from sorites.compile.bearing.uses import Uses, Wanted
from sorites.engine.model import Model
from sorites.english.phrases import Kind, Vocabulary
from sorites.english.roles import cast_of
from sorites.english.spelling import all_words
from sorites.logic import WORDING, Literal, Predicate, Rule

Unsaid = dict[Predicate, tuple[Literal, Rule]]  # by what is refuted: a condition, and a rule that has its main word


def unsaid_in(wanted: Wanted, uses: Uses, model: Model, vocabulary: Vocabulary) -> Unsaid:
    if not uses.calculates and not uses.idle_facts:
        return {}
    rules = (rule for pattern in wanted.patterns for rule in uses.rules.get(pattern.signature, ()))
    written = [rule for rule in rules if rule.sentence != WORDING]
    # A proof may name another condition as the one that fails, so a needed one is filed under its rule's conclusion.
    needed = [(one, rule.head.predicate) for rule in written for one in rule.positive]
    found: Unsaid = {}
    for condition, refuted in (*needed, *((one, one.predicate) for rule in written for one in rule.negative)):
        if model.possible[condition.signature] or condition.signature in uses.rules or condition.negated:
            continue
        word, noun = _main_word(condition, vocabulary), _noun(condition, vocabulary)
        if buried := next(_with_noun_inside(noun, uses, vocabulary), None):
            found[refuted] = condition, buried
            continue
        for other in uses.stated if uses.calculates and (word or noun) else ():
            has_word = _main_word(other.head, vocabulary) == word if word else _verb(other.head, vocabulary) == noun
            if has_word and other.head.predicate != condition.predicate:
                found[refuted] = condition, other
                break
    return found


def _with_noun_inside(noun: str, uses: Uses, vocabulary: Vocabulary) -> Iterator[Rule]:
    """Yields the unused facts with a figure in front of the noun, as in "has a 3-year-old child"."""
    numbered = re.compile(rf"\d\S* {re.escape(noun)}\b")
    for rule in uses.idle if noun else ():
        phrase = vocabulary.find(rule.head.predicate)
        if not rule.body and phrase is not None and numbered.search(" ".join(all_words(phrase))):
            yield rule


def _noun(literal: Literal, vocabulary: Vocabulary) -> str:
    """Returns the noun of "is an appeal", which the facts may have only as a verb."""
    phrase = vocabulary.find(literal.predicate)
    return phrase.kind.head.key if phrase is not None and phrase.kind is not None else ""


def _main_word(literal: Literal, vocabulary: Vocabulary) -> str:
    """Returns the verb or the noun of a wording that has an object or a bound."""
    phrase = vocabulary.find(literal.predicate)
    if phrase is None or phrase.part is not None or phrase.frame.arity < 2:
        return ""
    first = phrase.pieces[0]
    return first.nominal.head.key if isinstance(first, Kind) else _verb(literal, vocabulary)


def _verb(literal: Literal, vocabulary: Vocabulary) -> str:
    phrase = vocabulary.find(literal.predicate)
    cast = cast_of(phrase.frame) if phrase is not None and phrase.part is None else None
    return cast.verb[1] if cast and cast.verb[1] not in ("be", "have") else ""
