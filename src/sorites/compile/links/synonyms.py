"""Links wordings that differ only in how they start: "may enter", "is allowed to enter" and "is forbidden to enter"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sorites.compile.links.collector import Links
from sorites.compile.links.kinds import LinkName
from sorites.english.arguments import general
from sorites.english.patterns import ARTICLE, Atom, after, atoms, continued, pattern, plain_word
from sorites.english.phrases import Phrase, Word
from sorites.logic import Absent, World


def _patterns(*texts: str) -> tuple[Phrase, ...]:
    return tuple(map(pattern, texts))


_BE, _BE_A, _MUST = _patterns("be", "be a", "must")
_PERMITTING = _patterns("can", "may", "be allowed to", "be permitted to", "be able to")
# The starts in one group may be meant alike, if the rulebook never derives the one that is sought.
_ALIKE = (
    _PERMITTING,
    _patterns("must", "shall", "do have to", "do need to", "be required to"),
    _patterns("do have", "did get", "do hold", "do own", "do possess"),
    _patterns("be eligible for", "do qualify for"),
)
# The first start of each pair may mean no more than the denial of the second.
_OPPOSED = (
    _patterns("do lack", "do have"),
    _patterns("be missing", "do have"),
    _patterns("do fail to", "do"),
    _patterns("did fail to", "did"),
    _patterns("be unable to", "can"),
    _patterns("be forbidden to", "may"),
)
# Where rules conclude both of a pair for one thing, either may be meant to overrule the other.
_CONTRARY = (
    _patterns("do fail", "do pass"),
    *(
        _patterns(f"be {no}", f"be {yes}")
        for no in ("denied", "refused", "rejected")
        for yes in ("accepted", "approved")
    ),
)
_ANTONYM_PREFIXES = ("in", "un", "dis")
_DEEMING_WORDS = ("considered", "deemed", "treated as", "classed as", "classified as", "regarded as")
_DEEMING = _patterns(
    *(f"be {word}" for word in _DEEMING_WORDS),
    *(f"shall be {word}" for word in _DEEMING_WORDS),
    "do count as",
    "do qualify as",
)
_SHALL_BE = pattern("shall be")
# "Shall be" confers these. Before any other word, it may state a duty.
_STATUSES = tuple("disqualified eligible entitled exempt guilty ineligible liable payable qualified valid void".split())
_AS = plain_word("as")
_TO_BE = (plain_word("to"), plain_word("be"))


class _Restarted(NamedTuple):
    """The phrases that one phrase becomes with another start. The rulebook may have none of them."""

    synonyms: list[Phrase]
    antonyms: list[Phrase]
    contraries: list[Phrase]
    denied: list[Phrase]  # The phrase may be the denial of these.
    permissions: list[Phrase]  # The phrase is a duty to do what these permit.
    complements: list[Phrase]  # The phrase says these by way of a linking verb.


def link_synonyms(links: Links, phrase: Phrase, by_key: Mapping[str, Phrase], world: World) -> None:
    """Links `phrase` to the phrases of `by_key` that end as it does."""
    restarted = _restarted(phrase)
    if not any(restarted):
        return
    literal = general(phrase)
    for other in _among(by_key, restarted.synonyms):
        if not links.is_stated_or_denied(other):
            links.equates(LinkName.SYNONYM, literal, general(other), sure=False)
        links.offer(LinkName.SYNONYM, general(other, negated=True), [literal.complement(), general(other)], sure=False)
    ruled = [one for one in _among(by_key, restarted.contraries) if links.is_concluded(one)]
    for other in (*_among(by_key, restarted.antonyms), *(ruled if links.is_concluded(phrase) else ())):
        links.offer(LinkName.ANTONYM, general(other, negated=True), [literal, general(other)], sure=False)
    for other in _among(by_key, restarted.denied):
        links.equates(LinkName.NEGATIVE_WORD, literal, general(other, negated=True), sure=False)
        if world is World.CLOSED and not links.is_stated(phrase):
            links.offer(LinkName.NEGATIVE_WORD, literal, [Absent(general(other))], sure=False)
    for other in _among(by_key, restarted.permissions):
        links.offer(LinkName.PROHIBITION, general(other, negated=True), [literal.complement()], sure=False)
    for other in _among(by_key, restarted.complements):
        if other.arity == phrase.arity:
            # What a rule deems to be so is so, for that rulebook.
            is_deemed = _is_deeming(phrase) and links.is_concluded(phrase)
            links.implies(LinkName.LINKING_VERB, literal, general(other), sure=is_deemed)


def _among(by_key: Mapping[str, Phrase], phrases: list[Phrase]) -> list[Phrase]:
    return [by_key[phrase.key] for phrase in phrases if phrase.key in by_key]


@lru_cache(maxsize=1 << 14)
def _restarted(phrase: Phrase) -> _Restarted:
    found = _Restarted([], [], [], [], [], [])
    for group in _ALIKE:
        for start in group:
            if rest := after(start, phrase):
                found.synonyms.extend(continued(other, rest) for other in group if other is not start)
    for prefix in _ANTONYM_PREFIXES:
        found.antonyms.extend(_without_prefix(phrase, _BE, prefix))
    for start, contrary in _CONTRARY:
        if (ending := after(start, phrase)) is not None:
            found.contraries.append(continued(contrary, ending))
    for start in (_BE, _BE_A):
        found.denied.extend(_without_prefix(phrase, start, "non-"))
    for start, denied_start in _OPPOSED:
        if rest := after(start, phrase):
            found.denied.append(continued(denied_start, rest))
    if rest := after(_MUST, phrase):
        found.permissions.extend(continued(start, rest) for start in _PERMITTING)
    if rest := _without_article(_after_linking_verb(phrase)):
        found.complements.extend([continued(_BE, rest), continued(_BE_A, rest)])
    return found


def _without_prefix(phrase: Phrase, start: Phrase, prefix: str) -> list[Phrase]:
    """Returns `phrase` with `prefix` taken off the word that follows `start`, or nothing if that word lacks it."""
    match after(start, phrase):
        case (Word(key=word), *rest) if word.startswith(prefix):
            return [continued(start, [plain_word(word.removeprefix(prefix)), *rest])]
    return []


def _after_linking_verb(phrase: Phrase) -> tuple[Atom, ...]:
    """Returns the "safe" of "remains safe", "is deemed safe" and "will be safe", or nothing for any other verb."""
    if phrase.part is not None:
        return ()
    said = atoms(phrase)
    match phrase.operator, said:
        case "do", (Word(key="become" | "remain" | "stay"), *_):
            return said[1:]
        case "do", (Word(key=verb), Word(key="as"), *_) if re.fullmatch(r"\w+", verb):
            return said[2:]
        case "be", _:
            return _after_judgement(said)
        case "shall", (Word(key="be"), *_):
            return _after_judgement(said[1:]) or said[1:]
        case "will", (Word(key="be"), *_):
            return said[1:]
    return ()


def _after_judgement(said: tuple[Atom, ...]) -> tuple[Atom, ...]:
    """Returns what follows "considered", "deemed to be", "listed as" and the like, or nothing."""
    if len(said) < 2:
        return ()
    if said[0].key in ("considered", "deemed"):
        rest = said[1:]
    elif said[1] == _AS and re.fullmatch(r"\w+ed", said[0].key):
        rest = said[2:]
    else:
        return ()
    if rest[:2] == _TO_BE and len(rest) > 2:
        return rest[2:]
    return rest


def _without_article(said: tuple[Atom, ...]) -> tuple[Atom, ...]:
    if len(said) > 1 and said[0].key in (ARTICLE.key, "an"):
        return said[1:]
    return said


def _is_deeming(phrase: Phrase) -> bool:
    """Returns whether `phrase` confers a status, as "is deemed safe" and "shall be eligible" do."""
    if any(after(start, phrase) is not None for start in _DEEMING):
        return True
    match after(_SHALL_BE, phrase):
        case (Word(key=word), *_):
            return word.startswith(_STATUSES)
    return False
