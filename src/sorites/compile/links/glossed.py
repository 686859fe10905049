"""Links wordings that differ by words which mean the same: "get" and "receive", and those that the rulebook equates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.compile.links.names import link_same
from sorites.english.arguments import general
from sorites.english.glosses import Gloss
from sorites.english.lexicon import inflection
from sorites.english.patterns import with_piece
from sorites.english.phrases import HOLE, Phrase, Verb, Vocabulary, Word
from sorites.english.spelling import spelt_out
from sorites.logic import FromLink, Predicate, Rule

_GET, _RECEIVE = Verb("get", "get"), Verb("receive", "receive")
_UNSAID = ("a", "an", "the", "be", "do")

Words = tuple[str, ...]


def link_verbs(links: Links, glosses: Sequence[Gloss]) -> None:
    """Says each phrase with the other verb too. This comes first, so that the other links work on both wordings."""
    verbs = {phrase.pieces[0].key for phrase in links.written.values()}
    if _GET.key in verbs and _RECEIVE.key in verbs:
        for phrase in filter(_has_object, links.phrases()):
            _swap(links, LinkName.RECEIVED, phrase, _GET, _RECEIVE)
    for gloss in glosses:
        one, other = map(_verb, gloss)
        if one and other:
            for phrase in links.phrases():
                _swap(links, LinkName.GLOSSED, phrase, one, other)


def _has_object(phrase: Phrase) -> bool:
    """Returns whether an object follows the verb, as in "gets a bonus" but not "gets banned" or "gets to vote"."""
    return len(phrase.pieces) > 1 and (phrase.pieces[1] == HOLE or not isinstance(phrase.pieces[1], Word))


def _verb(text: str) -> Verb | None:
    forms = inflection.verb_forms(text) if " " not in text and "verb" in inflection.lemmas(text) else {}
    return next((Verb(*lemma) for lemma in forms.values()), None)


def _swap(links: Links, name: LinkName, phrase: Phrase, one: Verb, other: Verb) -> None:
    first = phrase.pieces[0]
    if isinstance(first, Verb) and first.key in (one.key, other.key):
        twin = with_piece(phrase, 0, other if first.key == one.key else one)
        links.equates(name, general(phrase), general(links.use(twin)), sure=True)


def link_glosses(links: Links, glosses: Sequence[Gloss]) -> None:
    """Links the phrases, and the names, that are the same once each glossed wording is put for the other."""
    if not glosses:
        return
    pairs = [(_lemmas(gloss.one.split()), _lemmas(gloss.other.split())) for gloss in glosses]
    alike: dict[tuple[Words, int], list[Phrase]] = {}
    for phrase in links.phrases():
        alike.setdefault((_standard(_said(phrase), pairs), phrase.arity), []).append(phrase)
    for group in alike.values():
        for one, other in combinations(group, 2):
            if _said(one) != _said(other):
                links.equates(LinkName.GLOSSED, general(one), general(other), sure=True)
    for gloss in glosses:
        name, twin = (links.vocabulary.names.get(text.removeprefix("the ")) for text in gloss)
        if name and twin and name.key != twin.key:
            link_same(links, name, twin, sure=True)


def glossing_sentences(rules: Sequence[Rule], vocabulary: Vocabulary) -> dict[tuple[Predicate, Predicate], int]:
    """Returns the sentence behind each link that a gloss makes, by the predicates of its head and its condition."""
    found: dict[tuple[Predicate, Predicate], int] = {}
    for rule in rules if vocabulary.glosses else ():
        if rule.origin == FromLink(LinkName.GLOSSED):
            pair = rule.head.predicate, rule.positive[0].predicate
            one, other = (set(_said(vocabulary.phrase(predicate))) for predicate in pair)
            shares = {
                number: len((one ^ other).intersection(_lemmas(" ".join(gloss).split())))
                for gloss, number in vocabulary.glosses.items()
            }
            found[pair] = max(shares, key=shares.__getitem__)
    return found


def _said(phrase: Phrase) -> Words:
    """Returns the words of `phrase`. Its tense comes last, so that a gloss can put a verb for an adjective."""
    tense = {"be": "now", "do": "now", "was": "then", "did": "then"}.get(phrase.operator)
    said = [word.removesuffix(":") for word in spelt_out(replace(phrase, operator="be") if tense else phrase)]
    return (*_lemmas(said), f"<{tense}>")


def _lemmas(said: Sequence[str]) -> Words:
    return tuple(lemma for word in said if (lemma := _lemma(word)) not in _UNSAID)


def _lemma(word: str) -> str:
    """Takes off the -s of a plural or a verb. A participle stays, since "is paid" is not "pays"."""
    if word in ("is", "are", "has"):
        return "have" if word == "has" else "be"
    plural = inflection.plural_noun(word) if word.isalpha() else None
    return plural.key if plural else word


def _standard(said: Words, pairs: Sequence[tuple[Words, Words]]) -> Words:
    """Puts the second wording of each pair for the first. Each pair is itself put in the words of those before it."""
    done: list[tuple[Words, Words]] = []
    for one, other in pairs:
        for earlier in done:
            one, other = _replaced(one, *earlier), _replaced(other, *earlier)
        done.append((one, other) if len(one) >= len(other) else (other, one))
        said = _replaced(said, *done[-1])
    return said


def _replaced(said: Words, old: Words, new: Words) -> Words:
    for start in range(len(said) if old else 0):
        if said[start : start + len(old)] == old:
            return (*said[:start], *new, *_replaced(said[start + len(old) :], old, new))
    return said
