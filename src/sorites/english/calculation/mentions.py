"""Finds, in words that go to the main grammar, the things that the rest of the sentence is about too."""

from collections.abc import Sequence
from itertools import pairwise

from sorites.english.calculation.clauses import Letter
from sorites.english.calculation.glossary import singular
from sorites.english.calculation.matcher import Branch
from sorites.english.calculation.state import State, Thing
from sorites.english.calculation.terminals import AUXILIARIES, DETERMINERS, PREPOSITIONS, STOPS, forms_of, is_plural
from sorites.english.calculation.things import antecedent, introduce, pair_in_scope
from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.trouble import MisparseError
from sorites.logic import Comparator, Compare, Variable

_DEFINITE = ("the", "that", "this")
_INDEFINITE = ("a", "an", "any", "some", "another")
_QUALIFIERS = ("same", "first", "second", "other")
_PERSONAL = ("it", "them", "they", "he", "she", "him")
_POSSESSIVE = ("its", "their", "his", "her")


def with_letters(state: State, branch: Branch, speaker: Thing | None, introducing: bool = True) -> list[str | Letter]:
    """Returns the branch's words with a letter for each such thing. `speaker` is the subject of their clause."""
    if introducing and not STOPS.isdisjoint(state.words(branch)):
        raise MisparseError  # They stand for a parse that failed, and reach past the end of one clause.
    found: list[str | Letter] = []
    place = branch.start
    while place < branch.end:
        lexeme = state.lexemes[place]
        is_denied = any(word in ("not", "never", "no", "without") for word in found)
        mention = _described(state, place, branch.end, introducing and not is_denied) or _pronoun(state, place, speaker)
        if mention is not None:
            place, its_words = mention
            found += its_words
            continue
        keeps_case = lexeme.value is not None or (
            lexeme.text.casefold() == lexeme.word and (place or not _is_plain(lexeme.word))
        )
        found.append(lexeme.text if keeps_case else lexeme.word)
        place += 1
    return found


def _is_plain(word: str) -> bool:
    return word in DETERMINERS or word in words.FUNCTION_WORDS or is_plural(word)


def _pronoun(state: State, place: int, speaker: Thing | None) -> tuple[int, list[str | Letter]] | None:
    word, subject = state.lexemes[place].word, state.subject
    if (
        lettered := next((one for one in state.things if one.noun == state.lexemes[place].text != word.lower()), None)
    ) is not None:
        return place + 1, [Letter(lettered.term)]
    if word in ("you", "your") and subject is not None and subject.noun == "you":
        return place + 1, [Letter(subject.term), *["'s"] * (word == "your")]
    if word in _POSSESSIVE and subject is not None and speaker is not subject:
        return place + 1, [Letter(subject.term), *["'s"] * (place + 1 < len(state.lexemes))]
    if word not in _PERSONAL:
        return None
    others = [one for one in (subject, *reversed(state.things)) if one is not None and one is not speaker]
    if word == "it":
        others = [one for one in others if not _is_person(one.noun)] or [
            one
            for one in others
            if one.noun not in words.PEOPLE - words.ALSO_FIRMS and len(others) == 1 and speaker is not None
        ]
    return (place + 1, [Letter(others[0].term)]) if others else None


def _is_person(noun: str) -> bool:
    return words.may_be_person(noun) or noun in ("person", "you")


def _noun_phrase(state: State, start: int, limit: int) -> tuple[int, Sequence[str]] | None:
    """Returns the end and the words of the noun phrase after a determiner, if its noun is one of the rulebook's."""
    known = state.glossary.kinds | {thing.noun for thing in state.things}
    said = [lexeme.word for lexeme in state.lexemes[start:limit]]
    for length, word in enumerate(said[:4], 1):
        if (word in words.FUNCTION_WORDS and word not in _QUALIFIERS) or state.lexemes[start + length - 1].text[
            0
        ].isupper():
            return None
        if singular(word) in known and not is_plural(word) and not _continues_compound(said[length : length + 1]):
            return start + length, said[:length]
    return None


def _continues_compound(following: Sequence[str]) -> bool:
    if not following or not following[0].isalpha() or following[0] in words.FUNCTION_WORDS | PREPOSITIONS | AUXILIARIES:
        return False
    is_verb = bool(forms_of(following[0]) & {VerbForm.THIRD, VerbForm.PAST, VerbForm.PARTICIPLE})
    return not is_verb and "noun" in inflection.lemmas(following[0])


def _described(state: State, place: int, limit: int, introducing: bool) -> tuple[int, list[str | Letter]] | None:
    determiner = state.lexemes[place].word
    if (bare := _first_or_second(state, place, limit)) is not None:
        return bare
    if determiner not in (*_DEFINITE, *_INDEFINITE) or (phrase := _noun_phrase(state, place + 1, limit)) is None:
        return None
    end, said = phrase
    if state.introduced.get(place) in state.things:
        return end, [Letter(state.introduced[place].term)]
    qualifier = said[0] if said[0] in _QUALIFIERS else ""
    nominal = said[1:] if qualifier else said
    if determiner in _DEFINITE and (thing := antecedent(state, nominal, qualifier, determiner)) is not None:
        return end, [Letter(thing.term)]
    following = state.lexemes[end].word if end < limit else ""
    is_predicative = place > 0 and state.lexemes[place - 1].word in ("is", "are", "was", "be", "not", "as")
    if not introducing or is_predicative or following in ("of", "who", "that", "which", "whose"):
        return None
    if determiner in _DEFINITE and qualifier != "same":
        return None
    rivals = [one for one in state.things if one.noun == singular(said[-1])]
    is_contrasted = determiner == "another" and bool(rivals)
    if (
        determiner in _INDEFINITE
        and determiner != "some"
        and not is_contrasted
        and not _is_referred_to(state, singular(said[-1]), place)
    ):
        return None
    if (
        determiner in _INDEFINITE
        and rivals
        and not is_contrasted
        and not any(one.is_awaited for one in rivals)
        and not _has_two(state, said[-1])
    ):
        return None if determiner != "some" else (place + 1, ["a"])
    thing = state.introduced[place] = introduce(state, nominal, is_awaited=determiner in _DEFINITE)
    for rival in rivals if determiner == "another" or qualifier == "other" else ():
        if isinstance(rival.term, Variable) and rival is not thing:
            state.require(Compare(Comparator.UNEQUAL, thing.term, rival.term))
    return end, [Letter(thing.term)]


def _first_or_second(state: State, place: int, limit: int) -> tuple[int, list[str | Letter]] | None:
    said = [lexeme.word for lexeme in state.lexemes[place : min(limit, place + 3)]]
    is_bare = (
        said[:1] == ["the"]
        and len(said) > 1
        and _noun_phrase(state, place + 1, limit) is None
        and not _continues_compound(said[2:])
    )
    if (
        not is_bare
        or said[1] not in ("first", "former", "second", "latter", "other")
        or not (pair := pair_in_scope(state))
    ):
        return None
    return place + 2, [Letter(pair[said[1] not in ("first", "former")].term)]


def _has_two(state: State, noun: str) -> bool:
    """Returns whether the sentence tells two things of this kind apart, as with "the other person"."""
    said = [lexeme.word for lexeme in state.lexemes]
    return any(one in ("second", "other") and following == noun for one, following in pairwise(said))


def _is_referred_to(state: State, noun: str, apart_from: int) -> bool:
    later = [lexeme.word for lexeme in state.lexemes[apart_from:]]
    if (
        state.subject is not None
        and _is_person(state.subject.noun)
        and not state.in_condition
        and "it" in later
        and not _is_person(noun)
    ):
        return True
    for place, lexeme in enumerate(state.lexemes):
        if lexeme.word in _DEFINITE and place != apart_from:
            phrase = _noun_phrase(state, place + 1, len(state.lexemes))
            if phrase is not None and singular(phrase[1][-1]) == noun:
                return True
    return False
