"""Says what band an age is in: someone of 4 may be "a child", and a child of 11 and a half is "aged 5 to 11"."""

from dataclasses import replace
from decimal import Decimal

from sorites.compile.links.collector import Links, of
from sorites.compile.links.kinds import LinkName
from sorites.english.figure_phrases import figure_of
from sorites.english.lexicon import words
from sorites.english.lexicon.quantities import MONTHS
from sorites.english.patterns import being_a
from sorites.english.phrases import AGE, Bound, Limit, Phrase
from sorites.logic import Comparator, Term, Value, compares

_YEAR = 12
_YOUNG = frozenset("baby boy girl junior kid minor teen youth".split())
_OF_AGE = Value(Decimal(18 * _YEAR), MONTHS, "18")
_STAGES = {"child": Comparator.LESS, "minor": Comparator.LESS, "adult": Comparator.AT_LEAST}

_BY_AGE = words.Advice(
    "the answer depends on whether an age alone makes someone a child or an adult",
    "Say who is one, as in 'Anyone who is under 18 is a child.'",
)
LAST_YEAR = words.Advice(
    "the answer depends on whether an age limit covers the whole of its last year",
    "Write the first age that is left out: 'under 3 years old'.",
)


def link_stages_of_life(links: Links) -> None:
    """Offers that an age alone makes someone a child or an adult, where no rule or table says who is one."""
    age = figure_of(AGE.key)
    for noun, relation in _STAGES.items() if links.is_stated(age) and age.key not in links.tabled else ():
        kind = being_a(noun)
        if not links.is_written(kind) or links.is_concluded(kind):
            continue
        settled = _settled(links, kind)
        for subject, years in sorted(links.facts.get(age.key, ()), key=str):
            is_age = isinstance(years, Value) and years.dimension == MONTHS
            if is_age and subject not in settled and compares(relation, years, _OF_AGE):
                links.offer(LinkName.STAGE_OF_LIFE, of(kind, subject), [], sure=False, advice=_BY_AGE)


def _settled(links: Links, stage: Phrase) -> set[Term]:
    """Returns those who are said not to be at this stage, to be at any, or to be something other than a person."""
    found = set()
    for fact in (rule.head for rule in links.rules if not rule.body and len(rule.head.args) == 1):
        phrase = links.vocabulary.find(fact.predicate)
        noun = phrase.kind.head.key if phrase and phrase.kind else ""
        is_telling = noun in _STAGES or (bool(noun) and not words.may_be_person(noun) and noun not in _YOUNG)
        if fact.predicate == stage.key if fact.negated else is_telling:
            found.add(fact.args[0])
    return found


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
