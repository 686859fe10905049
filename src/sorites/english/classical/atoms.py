"""Turns the words of one predicate, which hold no connective, into an atom. The words themselves are its meaning."""

import re
from typing import NamedTuple

from sorites.english.classical.tokens import PREPOSITIONS, THEY, Conventions, Worded, Words, is_logical
from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import Lemma, VerbForm
from sorites.english.lexicon.words import ANY_THING, CLASSES, INSEPARABLE, SCALAR, VOIDING
from sorites.logic import Variable
from sorites.logic.first_order import Atom, Connective, Proposition, joined

Subject = str | Variable
ANYTHING = joined(Connective.AND, [])  # what "is a thing" comes to

_ARTICLES = ("a", "an")
_REFLEXIVE = {**dict.fromkeys(("his", "her", "its", "their"), "their"), **dict.fromkeys(CLASSES["SELF"], "themselves")}
_LONGEST_DESCRIPTION = 3  # words after "the"


class Setting(NamedTuple):
    """What the reading of one sentence depends on."""

    conventions: Conventions
    kinds: frozenset[str]  # the keys of the nouns that the text uses as classes
    has_one_name: bool  # whether "his" or "their" could refer to nothing but the subject


def is_known(word: str, part: str) -> bool:
    return part in inflection.lemmas(word)


def is_third_person(word: str) -> bool:
    return is_known(word, "verb") and VerbForm.THIRD in inflection.verb_forms(word)


def name_of(words: Words) -> Worded | None:
    """Returns the individual that `words` name, if they are all in capitals or are a short description with "the"."""
    if not words or not is_plain(words):
        return None
    is_described = words[0] == "the" and 0 < len(words) - 1 <= _LONGEST_DESCRIPTION
    has_noun = is_known(words[-1], "noun") or not inflection.lemmas(words[-1])
    if is_described and has_noun and (PREPOSITIONS | {"the", *_ARTICLES}).isdisjoint(words[1:]):
        return as_name(words)
    return as_name(words) if all(word[0].isupper() for word in words) else None


def as_name(words: Words) -> Worded:
    return Worded.of(" ".join(words).casefold(), " ".join(words))


def is_plain(words: Words) -> bool:
    """Returns whether nothing in `words` is a connective, a quantifier, a figure or a further verb."""
    for place, word in enumerate(words):
        if is_logical(word) or (is_third_person(word) and not is_known(word, "noun")):
            return False
        is_in_name = "of" in words[:place] or "to" in words[:place] or (place and words[place - 1][0].isupper())
        if re.fullmatch(r"[-$£€]?[\d,.]+%?", word) and (not is_in_name or words[place - 1 :] == ("of", word)):
            return False
    return True


def atom(verb: Lemma, rest: Words, args: tuple[Subject, ...], setting: Setting) -> Atom | None:
    """Returns `verb` and the words after it as a predicate of `args`, or None if those words are not plain."""
    if not is_plain(tuple(_REFLEXIVE.get(word, word) for word in rest)):
        return None
    if not _REFLEXIVE.keys().isdisjoint(rest) and args[0] != THEY and not setting.has_one_name:
        return None
    key = (_REFLEXIVE.get(word, "a" if word == "an" else word.casefold()) for word in rest)
    text = (_REFLEXIVE.get(word, word) for word in rest)
    return Atom(Worded.of(" ".join([verb.key, *key]), " ".join([verb.text, *text])), args)


def quality(word: str, subject: Subject) -> Atom:
    return Atom(Worded.of(f"be {word}", f"be {word}"), (subject,))


def head_place(words: Words) -> int:
    """Returns the place of the noun in "close friend of Ann"."""
    return next((place - 1 for place in range(1, len(words)) if words[place] in PREPOSITIONS), len(words) - 1)


def noun_lemma(word: str, is_plural: bool) -> Lemma | None:
    if is_plural:
        return inflection.plural_noun(word)
    is_inflected = (
        word.endswith("s") and inflection.lemmas(word) and word not in inflection.lemmas(word).get("noun", ())
    )
    return None if is_inflected else inflection.singular_noun(word)


def kind_of(words: Words, is_plural: bool, subject: Subject) -> Proposition | None:
    """Reads a noun with what stands before it. A red car is red and is a car, but a former teacher is no teacher."""
    *modifiers, last = (word if word.isupper() else word.lower() for word in words)
    noun = noun_lemma(last, is_plural)
    if noun is None or not is_plain(words) or not PREPOSITIONS.isdisjoint(words) or words[0] in ("the", *_ARTICLES):
        return None
    parts: list[Proposition] = []
    while modifiers and _is_quality(modifiers[0]):
        if modifiers[0] in SCALAR and modifiers[1:] and not _is_quality(modifiers[1]):
            break  # A "high risk patient" is not high.
        parts.append(quality(modifiers.pop(0), subject))
    if modifiers or noun.text not in ANY_THING:
        key, text = " ".join([*modifiers, noun.key]), " ".join([*modifiers, noun.text])
        predicate = Worded.of(f"be a {key}", f"be {inflection.indefinite_article(text)} {text}")
        parts.append(Atom(predicate, (subject,)))
    return joined(Connective.AND, parts)


def _is_quality(word: str) -> bool:
    return (is_known(word, "adj") or not is_known(word, "noun")) and word not in INSEPARABLE | VOIDING
