"""Links between predicates whose words overlap."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import permutations

from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.compile.links.passives import link_passive
from sorites.compile.links.synonyms import link_synonyms
from sorites.english.arguments import general
from sorites.english.lexicon import inflection, words
from sorites.english.patterns import ARTICLE, FIGURE, TIME, atoms, plain_word, words_of
from sorites.english.phrases import HOLE, Kind, Nominal, Phrase, Piece, Verb, Word, being, is_argument, relation
from sorites.english.spelling import letters, spelt_out
from sorites.logic import Literal, World

_PARTICLES = ("away", "back", "down", "in", "off", "on", "out", "up")
# A noun that the lexicon lacks may have a foreign plural, so these endings are not compared.
_FOREIGN_ENDING = re.compile(r"(?<=\w{3})(ae?|i|u[ms]?|on|[ei]x|ice|fe?|ve|e)$")


def link_predicates(links: Links, world: World) -> None:
    by_key = {phrase.key: phrase for phrase in links.phrases() if not phrase.bounds}
    by_core: dict[str, list[Phrase]] = {}
    by_letters: dict[str, list[Phrase]] = {}
    for phrase in by_key.values():
        link_passive(links, phrase, by_key)
        _link_reordered(links, phrase, by_key)
        link_synonyms(links, phrase, by_key, world)
        by_core.setdefault(_core(phrase).key, []).append(phrase)
        by_letters.setdefault(_loose_letters(phrase), []).append(phrase)
    for group in by_core.values():
        _link_by_length(links, group)
    for group in by_letters.values():
        for one, other in permutations(group, 2):
            _link_spellings(links, one, other)


# The order of words


def _link_reordered(links: Links, phrase: Phrase, by_key: Mapping[str, Phrase]) -> None:
    """Links "hands in the form" to "hands the form in", and "is a member of staff" to "is a staff member"."""
    match phrase.pieces:
        case (Verb() as verb, Word() as particle, thing) if particle.key in _PARTICLES:
            if other := by_key.get(replace(phrase, pieces=(verb, thing, particle)).key):
                links.equates(LinkName.PARTICLE, general(phrase), general(other), sure=True)
        case (Kind(nominal), Word(key="of"), Nominal() as whole):
            wordings = [being(Kind(Nominal((plain_word(whole.key),), plain_word(nominal.key))))]
            if nominal.key == "member":  # A member of staff may also be "staff".
                wordings += [being(Kind(whole)), being(whole)]
            for wording in wordings:
                if other := by_key.get(wording.key):
                    links.equates(LinkName.OF_COMPOUND, general(phrase), general(other), sure=False)


# The number of words


@lru_cache(maxsize=1 << 14)
def _core(phrase: Phrase) -> Phrase:
    """Returns `phrase` as far as its main word, which comes after any "be" that follows a modal."""
    length = 2 if phrase.pieces[0].key == "be" else 1
    return Phrase(phrase.operator, (*phrase.pieces, *phrase.adverbs)[:length], part=phrase.part)


def _link_by_length(links: Links, group: Iterable[Phrase]) -> None:
    """Sets each phrase of a group against every shorter one."""
    longest_first = sorted(group, key=lambda phrase: -len(phrase.units))
    for number, longer in enumerate(longest_first):
        for shorter in reversed(longest_first[number + 1 :]):
            if len(shorter.units) == len(longer.units):
                break
            _link_longer(links, longer, shorter)


def _link_longer(links: Links, longer: Phrase, shorter: Phrase) -> None:
    """Links "works in Leeds on Mondays" to "works in Leeds"."""
    if (shortened := _shortened(longer, shorter)) is None:
        return
    part, dropped = shortened
    name, whole = LinkName.LONGER_WORDING, general(longer)
    links.implies(name, whole, part, sure=_can_be_dropped(dropped, longer))
    # "Cannot park" may or may not overrule "can park on Sundays".
    links.offer(name, whole.complement(), [part.complement(), whole], sure=False)
    # "Enters without a badge" may be meant of whoever enters and has no badge.
    if any(piece.key == "without" for piece in dropped) and not links.is_stated(longer):
        links.offer(name, whole, [part], sure=False)
    if all(piece.key in words.EMPHATIC for piece in dropped) and not links.is_stated(longer):
        links.offer(LinkName.EMPHASIS, whole, [part], sure=False)


def _shortened(longer: Phrase, shorter: Phrase) -> tuple[Literal, list[Piece]] | None:
    """Returns `shorter` with the variables of `general(longer)`, and the pieces that only `longer` has.

    Returns None unless `longer` has all the pieces of `shorter`, in their order.
    """
    variables = iter(general(longer).args)
    args = [next(variables)]
    dropped: list[Piece] = []
    matched = 0
    for piece, unit in zip((*longer.pieces, *longer.adverbs), longer.units, strict=True):
        variable = next(variables) if is_argument(piece) else None
        is_next = matched < len(shorter.units) and unit == shorter.units[matched]
        is_other_object = piece == HOLE and dropped and matched == 1  # "Pays for X" lacks the object of "pays X".
        if not is_next or is_other_object:
            dropped.append(piece)
            continue
        matched += 1
        if variable is not None:
            args.append(variable)
    if matched < len(shorter.units):
        return None
    return Literal(shorter.key, tuple(args)), dropped


def _can_be_dropped(dropped: list[Piece], phrase: Phrase) -> bool:
    """Returns whether `phrase` surely still holds without the `dropped` pieces."""
    if all(piece.key in words.FACTIVE_ADVERBS for piece in dropped):
        return True
    noun = phrase.pieces[0].nominal if isinstance(phrase.pieces[0], Kind) else None
    if noun is not None and phrase.key == relation(noun).key:
        # A hive of an apiary is a hive, but a member of one club may not be what a rule means by "a member".
        return not words.may_be_person(noun.head.key) and len(dropped) == 2
    figure_after = dropped[0].key if dropped[1:] == [FIGURE] else None
    if figure_after == "of":  # Whoever gets a discount of 10% gets a discount.
        return True
    # What happened on a day, or for a time, happened.
    return phrase.operator in ("did", "was") and (dropped == [TIME] or figure_after == "for")


# The spelling of words


@lru_cache(maxsize=1 << 14)
def _loose_letters(phrase: Phrase) -> str:
    """Returns letters that are the same with or without an article, and for words that an ending may make alike."""
    bare = phrase
    if phrase.operator in ("be", "was") and phrase.part is None and atoms(phrase)[0] == ARTICLE:
        bare = _without_article(phrase)
    spelling = [inflection.rival(inflection.rival(word, "noun"), "verb") for word in spelt_out(bare)]
    if phrase.kind is not None and not inflection.lemmas(phrase.kind.head.key):
        spelling[-1] = _FOREIGN_ENDING.sub("", spelling[-1])
    return "".join(map(letters, spelling))


def _without_article(phrase: Phrase) -> Phrase:
    """Returns `phrase` without its first "a". One that ends the phrase is a letter, and stays."""
    said = list(atoms(phrase))
    if ARTICLE in said[:-1]:
        said.remove(ARTICLE)
    return Phrase(phrase.operator, tuple(said), part=phrase.part)


def _link_spellings(links: Links, one: Phrase, other: Phrase) -> None:
    if one.arity != other.arity:
        return
    first, second = one.pieces[0], other.pieces[0]
    if isinstance(first, Kind) and isinstance(second, Kind):
        several, plural = second.nominal.head.key, inflection.pluralise(first.nominal.head.key)
        if several == plural != first.nominal.head.key:
            reason = f"the answer depends on whether '{several}' means each one, or all of them together"
            advice = words.Advice(reason, f"Write 'any {first.nominal.head.text}', or state the total as one figure.")
            links.offer(LinkName.SPELLING, general(other), [general(one)], sure=False, advice=advice)
            return
    sure = False
    if _without_article(one).key == _without_article(other).key:
        # "Is equipment" and "is an equipment" are one thing; "is safe" and "is a safe" are not.
        parts_of_speech = _parts_of_speech(one.pieces[0])
        if "adj" in parts_of_speech and links.is_stated(other):
            return
        sure = "noun" in parts_of_speech and "adj" not in parts_of_speech
    links.implies(LinkName.SPELLING, general(one), general(other), sure)


def _parts_of_speech(piece: Piece) -> set[str]:
    """Returns the parts of speech that the last word of `piece` can be."""
    said = words_of(piece)
    if not said:
        return set()
    return set(inflection.lemmas(said[-1]))
