"""Links a wording to its parts: "is a gold member of the club" to "is gold" and "is a member of the club"."""

import re
from collections.abc import Sequence

from sorites.compile.links.collector import Links, of
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import SUBJECT, general
from sorites.english.lexicon import adjectives, inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.patterns import plain_word, with_piece
from sorites.english.phrases import Kind, Nominal, Phrase, Word, being, kind_phrases
from sorites.logic import Literal

# A doctor "in training", "on paper" or "from next year" may be no doctor.
_NOT_QUITE = re.compile(
    r"(?:in|on) (?:their )?(?:dream|film|game|name|novel|paper|play|spirit|story|theory|training|waiting)"
    r"|(?:as of|as from|from|starting|until|till) (?:next .*|tomorrow|last .*|\{[#@].*)"
)


def link_compounds(links: Links) -> None:
    for phrase in links.phrases():
        if phrase.part or phrase.bounds:
            continue
        if links.is_written(phrase) or isinstance(phrase.pieces[0], Kind):
            _link_parts(links, phrase)


def _link_parts(links: Links, phrase: Phrase) -> None:
    first, *rest = phrase.pieces
    if isinstance(first, Word):
        _link_compound_word(links, phrase, first)
    elif isinstance(first, Kind):
        _link_modifiers(links, phrase, first.nominal)
        if rest and phrase.operator == "be" and rest[0].key != "of":
            _link_qualified_noun(links, phrase)


def _link_modifiers(links: Links, phrase: Phrase, nominal: Nominal) -> None:
    """Takes the adjectives off the noun if it has any, or else its first modifier."""
    parts = []
    if phrase.kind is not None:
        parts = [links.use(part) for part in kind_phrases(nominal)]
    if len(parts) > 1:
        _compose(links, LinkName.ADJECTIVE_SPLIT, general(phrase), [of(part, SUBJECT) for part in parts], sure=True)
        _link_parts(links, parts[-1])
    elif nominal.modifiers:
        _link_compound_noun(links, phrase, nominal)


def _link_compound_noun(links: Links, phrase: Phrase, nominal: Nominal) -> None:
    """Links "is a staff member" to "is a member", and to "is staff" or "is a staff"."""
    name, whole = LinkName.COMPOUND_NOUN, general(phrase)
    leading = nominal.modifiers[0]
    noun = links.use(with_piece(phrase, 0, Kind(nominal._replace(modifiers=nominal.modifiers[1:]))))
    adjective = being(leading)
    is_alone = len(phrase.pieces) == 1
    if nominal.is_bound(0) and is_alone and phrase.operator == "be" and leading.key not in words.INSEPARABLE:
        # A heavy smoker is a smoker, and is not thereby heavy. A small business owner may or may not be small.
        links.implies(name, whole, general(noun), sure=True)
        if not adjectives.is_of_degree(leading.key, nominal.head.key) and _may_be_meant(links, adjective, noun):
            _compose(links, name, whole, [of(adjective, SUBJECT), general(noun)], sure=False)
    elif links.is_written(adjective):
        # The lexicon may not know an adjective, and the rulebook shows it to be one: "A customer is premium if".
        sure = is_alone and leading.key not in words.INSEPARABLE and phrase.operator == "be"
        parts = [of(adjective, SUBJECT), general(noun)]
        _compose(links, name, whole, parts, sure)
        if is_alone:  # A late loan may be no more than late and a loan.
            links.offer(name, whole, parts, sure=True)
    else:
        leading_noun = links.use(being(Kind(Nominal((), leading))))
        _compose(links, name, whole, [of(leading_noun, SUBJECT), general(noun)], sure=False)
        if is_alone and not links.is_written(leading_noun):
            links.offer(name, of(links.use(adjective), SUBJECT), [whole], sure=False)
    _link_parts(links, noun)


def _may_be_meant(links: Links, adjective: Phrase, noun: Phrase) -> bool:
    """Returns whether `adjective` is asked about, or is used with no other noun than `noun`."""
    others = {key for key, phrase in links.written.items() if phrase.kind is not None} - {noun.key}
    for rule in links.rules:
        for literal in (one for one in rule.literals if one.predicate == adjective.key):
            if not any(one.predicate in others and one.args == literal.args for one in rule.positive):
                return True
    return adjective.key in links.asked


def _link_qualified_noun(links: Links, phrase: Phrase) -> None:
    """Links "is a room with a view" to "is a room" and "has a view"."""
    name, whole = LinkName.QUALIFIED_NOUN, general(phrase)
    kind, joint, *rest = phrase.pieces
    noun = links.use(being(kind))
    qualifier = being(joint, *rest)
    if joint.key == "with":
        qualifier = Phrase("do", (plain_word("have"), *rest))
    links.implies(name, whole, of(noun, SUBJECT), sure=not _NOT_QUITE.fullmatch(" ".join(phrase.units[1:])))
    if rest and VerbForm.PARTICIPLE in inflection.verb_forms(joint.key):  # A building owned by Ann is owned by her.
        links.implies(name, whole, general(links.use(qualifier)), sure=True)
    if links.is_written(qualifier):
        _compose(links, name, whole, [of(noun, SUBJECT), general(qualifier)], sure=joint.key == "with")
    if not links.is_written(noun):
        _link_parts(links, noun)


def _link_compound_word(links: Links, phrase: Phrase, word: Word) -> None:
    """Links "is dark blue" to "is dark" and "is blue"."""
    if " " not in word.key or len(word.key.split()) != len(word.text.split()):
        return
    modifier, remainder = word.key.split(" ", 1)
    _, remaining_text = word.text.split(" ", 1)
    head = links.use(with_piece(phrase, 0, Word(remainder, remaining_text)))
    quality = links.use(Phrase(phrase.operator, (plain_word(modifier),)))
    if modifier in words.SCALAR:
        return
    is_adjective = "adj" in inflection.lemmas(modifier) and modifier not in words.INSEPARABLE
    sure = is_adjective and len(phrase.pieces) == 1 and set(inflection.lemmas(remainder)) <= {"noun", "verb"}
    _compose(links, LinkName.COMPOUND_WORD, general(phrase), [of(quality, SUBJECT), general(head)], sure)


def _compose(links: Links, name: LinkName, whole: Literal, parts: Sequence[Literal], sure: bool) -> None:
    """Offers that `whole` holds exactly when all of its `parts` do."""
    links.offer(name, whole, parts, sure)
    for part in parts:
        links.implies(name, whole, part, sure)
