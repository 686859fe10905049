"""Reduces a claim to its gist: the words that say what it is about, whatever the tense, the grammar or the synonym."""

from functools import cache, lru_cache
from typing import NamedTuple

from sorites.compile.links.shared_stems import stem
from sorites.english.arguments import SUBJECT, slots
from sorites.english.lexicon import inflection, senses, words
from sorites.english.patterns import words_of
from sorites.english.phrases import SLOT, Nominal, Phrase, Vocabulary
from sorites.english.spelling import all_words
from sorites.logic import Literal, Term, Value, Variable

_MODES = {"can": "may", "may": "may", "must": "must", "shall": "must", "should": "must"}
_CURRENCIES = ("$", "£", "€")
_MONEY = "money"


class Gist(NamedTuple):
    literal: Literal  # Its subject is a variable, and each object is a name or a variable.
    phrase: Phrase
    mode: str  # "may", "must", or "" for what is simply so
    words: tuple[str, ...]  # without function words and light verbs, and with those of the named objects
    sense: frozenset[str]  # one stem for each word and all its synonyms
    objects: frozenset[str]  # the part of the sense that the nouns of its objects give
    open_objects: tuple[Term, ...]  # the variables that stand for things, and not for figures


def gist_of(literal: Literal, vocabulary: Vocabulary, is_open: bool = False) -> Gist | None:
    """Returns the gist of `literal` as said of anything, or None if it has no wording. `is_open` drops its names."""
    if (phrase := vocabulary.find(literal.predicate)) is None:
        return None
    mode, said, nouns = _of_phrase(phrase)
    figures = slots(phrase)
    args: list[Term] = [SUBJECT]
    for place, term in enumerate(literal.args[1:], 1):
        if isinstance(term, str) and not is_open:
            args.append(term)
            said += tuple(term.split())
            name = vocabulary.names.get(term)
            nouns += tuple(term.split()[-1:]) if name and not name.proper else ()
        else:
            args.append(Variable(f"O{place}"))
            said += (_MONEY,) if isinstance(term, Value) and term.dimension.startswith(_CURRENCIES) else ()
    things = tuple(term for place, term in enumerate(args) if place not in (0, *figures) and isinstance(term, Variable))
    return Gist(literal.at(tuple(args)), phrase, mode, said, sense_of(said), sense_of(nouns), things)


def sense_of(said: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(_sense, said))


def dictionary_form(word: str) -> str:
    return next(iter(inflection.lemmas(word).get("verb", ())), word)


@lru_cache(maxsize=1 << 14)
def _of_phrase(phrase: Phrase) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """Returns the mode of `phrase`, its telling words, and the nouns of its objects."""
    mode = _MODES.get(phrase.operator, "")
    nouns = tuple(words_of(piece.head)[-1] for piece in phrase.pieces if isinstance(piece, Nominal))
    every = [word.rstrip("~") for word in all_words(phrase)[1:] if word != SLOT]
    said = [word for word in every if word not in words.FUNCTION_WORDS or word in ("without", "under", "over")]
    said = [word for word in said if dictionary_form(word) not in senses.LIGHT or word in nouns]
    if len(said) > 1 and ("to" in every or "for" in every):
        for name, starts in (("may", senses.PERMITTING), ("must", senses.OBLIGING)):
            if said[0] in starts or dictionary_form(said[0]) in starts:
                return name, tuple(said[1:]), nouns
    return mode, tuple(word for word in said if word not in ("status", "thing")), nouns


@lru_cache(maxsize=1 << 14)
def _sense(word: str) -> str:
    own = stem(word)
    return _synonyms().get(own, own)


@cache
def _synonyms() -> dict[str, str]:
    return {stem(word): stem(group[0]) for group in senses.SYNONYMS for word in group}
