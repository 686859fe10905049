"""Tells whether some words name the thing that a rule concludes: "voting" that of "can vote"."""

import re
from functools import lru_cache

from sorites.english.lexicon import inflection
from sorites.english.lexicon.words import FUNCTION_WORDS, PROHIBITING_MODALS
from sorites.english.phrases import Phrase

Stems = frozenset[str]

# These say how a thing is granted or owed, and not which thing it is.
_LIGHT = frozenset(
    "able allowed cannot entitled get gets getting given got granted having liable need needs obliged permitted receive"
    " received receives receiving required something anything x s you your".split()
)
_GRANTING = frozenset(
    "accept accepted admitted allowed approved authorised authorized awarded compliant covered earn eligible entitled"
    " get granted paid permitted qualified qualify receive reimbursed refunded valid win pass".split()
)
_OWING = frozenset("charged liable need obliged owe pay required".split())
_ENDING = re.compile(r"(?<=\w{3})(?:ibility|ability|ible|able|ication|icant|ation|ment|ance|ant|ion|er|or|ee|ry|y|e)$")


@lru_cache(maxsize=1 << 12)
def stem(word: str) -> str:
    plural = inflection.plural_noun(word) if word.endswith("s") else None
    word = plural.text if plural else word
    return _ENDING.sub("", next(iter(inflection.lemmas(word).get("verb", ())), word))


def stems_of(text: str) -> Stems:
    """Returns the stems of the words that say which thing is meant. "Is eligible for a bonus" is about the bonus."""
    words = re.findall(r"[^\W_]+", re.sub(r"\b(?:eligible|qualif\w+) (?=for|to)", "", text.casefold()))
    return frozenset(stem(word) for word in words if word not in FUNCTION_WORDS and word not in _LIGHT)


# To be required "to qualify", or "for eligibility", is to be required for whatever is granted.
UNSPECIFIC = stems_of("qualify eligible apply scheme programme program offer benefit participation")


def _main_word(phrase: Phrase) -> str:
    return next((unit for unit in phrase.units if unit != "be"), "")


def is_duty(phrase: Phrase) -> bool:
    return phrase.operator in PROHIBITING_MODALS or _main_word(phrase) in _OWING or phrase.units[:2] == ("have", "to")


def is_grant(phrase: Phrase) -> bool:
    """Whether it gives its subject a permission, a benefit or a standing that one applies for."""
    return not is_duty(phrase) and (phrase.operator in ("can", "may") or _main_word(phrase) in _GRANTING)


def is_about_doing(phrase: Phrase, thing: Stems) -> bool:
    """Whether `thing` has the phrase's own verb, if it has one. "To park" is about "can park in Bay 1"."""
    return stems_of(_main_word(phrase)) <= thing or _main_word(phrase) in _GRANTING
