"""A guard against a silent "false": a fact that no rule uses, with the words of a condition that it misses."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import general, slots
from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.patterns import FIGURE, words_of
from sorites.english.phrases import Nominal, Phrase, Word, relation
from sorites.english.spelling import all_words
from sorites.logic import Predicate, Variable

_LETTERS_OR_DIGITS = re.compile(r"[^\W\d]+|\d+")
_ENDING = re.compile(r"(?<=\w{3})(?:ation|ion|ment|ance|ence|ancy|ency|ant|ent|ship|ness|cy|al|er|or|ee|e)$")
_ASSERTING = ("be", "was", "do", "did", "will", "shall")  # "must wear" and "can wear" are no wordings of "wears"
_COMPARED = 200  # facts with one stem
_ANY_OBJECT = Variable("K")


def link_shared_stems(links: Links) -> None:
    """Links "is included in" to "includes", and "has approval" to "is approved"."""
    phrases = [one for one in links.phrases() if one.operator in _ASSERTING and one.arity < 3 and not one.bounds]
    reached = links.reached()
    unused: dict[str, list[Phrase]] = {}
    for phrase in phrases:
        if phrase.key in reached and not links.is_sought(phrase) and phrase.key not in links.asked:
            for root in _stems(phrase):
                unused.setdefault(root, []).append(phrase)
    _link_awaited(links, phrases, reached)
    if not unused:
        return
    for sought in phrases:
        if not links.is_wanted(sought) or slots(sought):
            continue
        is_unmet = sought.key not in reached and links.is_sought(sought)
        sharing = [one for root in sorted(_stems(sought)) for one in unused.get(root, [])[:_COMPARED]]
        for given in dict.fromkeys(one for one in sharing if not _binds(one, sought)):
            if _is_asked_figure(links, given, sought):
                continue
            if (links.is_stated(given) and _is_recast(given, sought)) or (is_unmet and _overlaps(given, sought)):
                _link(links, given, sought)


def _link_awaited(links: Links, phrases: Sequence[Phrase], reached: Collection[Predicate]) -> None:
    """In "is an officer of the club to be audited", the last words may only say which club is meant."""
    for sought in (one for one in phrases if " to be " in one.key and one.key not in reached):
        for given in (one for one in phrases if one.key in reached and sought.key.startswith(f"{one.key} to be ")):
            _link(links, given, sought)


def _is_asked_figure(links: Links, given: Phrase, sought: Phrase) -> bool:
    """Returns whether they are "Ann's age is 5" and "What is Ann's age?", which possessives.py has linked for sure."""
    if given.part is None or given.pieces != (FIGURE,) or links.is_used(sought):
        return False
    return sought.key == relation(Nominal((), given.part)).key


def _binds(given: Phrase, sought: Phrase) -> bool:
    """Returns whether they are like "is a heavy smoker" and "is heavy", which compounds.py has judged already."""
    kind = given.kind
    if kind is None or not kind.modifiers or sought.units != (kind.modifiers[0].key,):
        return False
    return kind.is_bound(0)


def _link(links: Links, given: Phrase, sought: Phrase) -> None:
    """Offers that `given` means `sought`, with its arguments either way round. A figure is not passed on."""
    fact, condition = general(given), general(sought)
    orders = [fact.args[:1]] if slots(given) else [fact.args, fact.args[::-1]]
    if sought.kind is not None and links.is_stated(sought):
        del orders[1:]  # Where the players are named, the team that they play for is not one of them.
    for args in orders:
        head = condition.at((*args, _ANY_OBJECT)[: sought.arity])
        links.offer(LinkName.SHARED_STEM, head, [fact], sure=False)


@lru_cache(maxsize=1 << 14)
def _stems(phrase: Phrase) -> frozenset[str]:
    """Returns the stems of the words of `phrase` that are not function words."""
    stems = set()
    for compound in all_words(phrase):
        for word in _LETTERS_OR_DIGITS.findall(compound):
            if word not in words.FUNCTION_WORDS:
                stems.add(stem(word))
    return frozenset(stems)


def stem(word: str) -> str:
    """Returns what "approve", "approved" and "approval" have in common."""
    base = next(iter(inflection.lemmas(word).get("verb", ())), word)
    return _ENDING.sub("", base)


def _overlaps(given: Phrase, sought: Phrase) -> bool:
    """Returns whether the stems of one phrase are among those of the other."""
    given_stems, sought_stems = _stems(given), _stems(sought)
    if slots(given):
        return given_stems <= sought_stems
    if given.arity > sought.arity + 1:
        return False
    return sought_stems < given_stems or (given_stems < sought_stems and given.kind is None)


def _is_recast(one: Phrase, other: Phrase) -> bool:
    """Returns whether the phrases have the same stems, and differ in more than a tense or a preposition.

    A passive in another tense counts too, since "has been approved" may well mean "is approved".
    """
    if _stems(one) != _stems(other):
        return False
    first, second = one.pieces[0], other.pieces[0]
    if one.units == other.units and one.part == other.part:
        passive = isinstance(first, Word) and VerbForm.PARTICIPLE in inflection.verb_forms(words_of(first)[0])
        return passive or "shall" in (one.operator, other.operator)
    return first.key != second.key or one.part != other.part
