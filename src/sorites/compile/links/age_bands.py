"""Counts an age in completed years at the top of a band: a child of 11 and a half is "aged 5 to 11"."""

from dataclasses import replace

from sorites.compile.links.collector import Links
from sorites.english.lexicon import words
from sorites.english.lexicon.quantities import MONTHS
from sorites.english.phrases import AGE, Bound, Limit, Phrase
from sorites.logic import Comparator, Value

_YEAR = 12
_YOUNG = frozenset("baby boy girl junior kid minor teen youth".split())

LAST_YEAR = words.Advice(
    "the answer depends on whether an age limit covers the whole of its last year",
    "Write the first age that is left out: 'under 3 years old'.",
)


def with_last_year(links: Links, phrase: Phrase) -> tuple[Bound, bool] | None:
    """Returns the bound that lasts until the next birthday, and whether that is surely what `phrase` means.

    Returns None where that makes no difference, or is not meant, as of a car that is "at most 2 years old".
    """
    bound = phrase.pieces[0]
    if phrase.part is None or phrase.part.key != AGE.key or not isinstance(bound, Bound):
        return None
    relation, top = bound.limits[-1]
    if relation is not Comparator.AT_MOST or top.dimension != MONTHS or top.amount % _YEAR or "month" in top.text:
        return None
    ages = links.figures(phrase.frame)
    if not any(top.amount < age.amount < top.amount + _YEAR for age in ages):
        return None
    has_unit = " " in top.text
    if has_unit and _is_only_of_things(links, phrase):
        return None
    following = Value(top.amount + _YEAR, MONTHS, f"{top.amount // _YEAR + 1:.0f}{' years' * has_unit}")
    longer = replace(bound, limits=(*bound.limits[:-1], Limit(Comparator.LESS, following)))
    return longer, not bound.vague and (len(bound.limits) > 1 or not has_unit)


def _is_only_of_things(links: Links, phrase: Phrase) -> bool:
    """Returns whether the rules that ask for `phrase` name kinds for its subject, and none that is a person."""
    nouns = []
    for rule in links.rules:
        subjects = {literal.args for literal in rule.conditions if literal.predicate == phrase.key}
        kinds = [links.vocabulary.find(literal.predicate) for literal in rule.positive if literal.args in subjects]
        nouns += [one.kind.head.key for one in kinds if one is not None and one.kind is not None]
    return bool(nouns) and not any(words.may_be_person(noun) or noun in _YOUNG for noun in nouns)
