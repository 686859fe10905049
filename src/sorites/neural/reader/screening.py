"""Finds what the tagger has no way to say, and would drop without being any less sure of itself."""

import re
from collections.abc import Collection

from sorites.english.lexicon.words import REFUSED
from sorites.neural.reader.negation import of_everybody, without_double_denials
from sorites.neural.reader.tags import Guess

# These are a question, a figure, a denial of two things together, and a rule about one person.
BEYOND = re.compile(r"(?i)\?$|\d|(not|n't) both\b|^(if|when|whenever) s?he is\b")

_OTHER_LOGIC = re.compile(
    r"(?i)\b(n?either|n?or|unless|except|(?<!not )only|than|few|whether|nobody|none|false|untrue)\b"
    r"|^no\b|\bnot (all|every\w*|true)\b"
)
_DENIALS = frozenset({"not", "never", "no", "nobody", "cannot"})
_LIMITS = frozenset({"neither", "nor", "unless", "except", "only", "hardly", "barely", "rarely", "seldom", "far"})
# "Is used to the cold" and "at once" say nothing of the past.
_PAST = (
    r"(?<!\bis )(?<!\bare )(?<!\bwas )(?<!\bnot )(?<!\bget )(?<!\bgot )\bused? to (?:be|seem|look|feel|act)\b"
    r"|\b(?:was|were|had) once\b|(?<!\bat )\bonce (?:was|were|an?)\b|\b(?:formerly|previously)\b"
    r"|\b(?:stopped|quit|gave up) being\b"
)
_UNREAL = (
    r"\b(?:want|wish|hop|long|aspir|plan|intend|aim|tr[yi]|pretend|claim|refus|fail|ceas|would like)"
    r"(?:e|e?s|n?ed|n?ing)? to (?:be|become|get|seem|look)\b"
    r"|\b(?:wish|wishes|wished|pretends?|pretended) (?:that )?(?:he|she|they) (?:is|are|was|were)\b"
)
_NOT_NOW = re.compile(rf"(?i)({_PAST}|{_UNREAL})(?=([^.;!]*))")


def not_now(text: str, attributes: Collection[str]) -> re.Match[str] | None:
    """Returns the words, such as "used to be" or "wants to be", that keep a later attribute from holding now."""
    for match in _NOT_NOW.finditer(text):
        if any(word in attributes for word in re.findall(r"[\w-]+", match[2].lower())):
            return match
    return None


def may_deny(text: str) -> bool:
    """Returns whether `text` has a word that could deny a claim, or limit the rules that give one."""
    return any(word in _DENIALS or word in _LIMITS for word in _words(text))


def has_other_logic(text: str) -> bool:
    """Returns whether `text` has a word, such as "or" or "unless", that a list of attributes cannot stand for."""
    return _OTHER_LOGIC.search(text) is not None


def ignored(text: str, guess: Guess, unlisted: Collection[str] = ()) -> tuple[str, ...]:
    """Returns the logical words of `text` that `guess` does not account for, and those of `unlisted`."""
    text = without_double_denials(text)
    reworded = of_everybody(text)
    notable = {*REFUSED, "or", "unless", *(() if guess.denied or reworded else _DENIALS)}
    logical = [word for word in _words(reworded or text) if word in notable]
    return tuple(dict.fromkeys(word for word in (*logical, *unlisted) if word not in guess.attributes))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower().replace("n't", " not"))
