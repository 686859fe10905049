"""Looks at words one at a time, with no grammar: what may be a verb, and what carries a clause's meaning."""

import re
from functools import lru_cache

from sorites.english.lexicon import inflection
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.nouns import SELDOM_VERBS
from sorites.english.lexicon.words import CLASSES, FUNCTION_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LIST = "\u2630"  # stands in a sentence where its list does
COPULAS = _words("am is are was were")
MODALS = _words("can cannot could may might must shall should will would")
AUXILIARIES = COPULAS | MODALS | _words("do does did has have had")
PRONOUNS = _words("i you he she it we they there")
DETERMINERS = _words("a an the your their his her its our my this these that those each every any all both no some")
PREPOSITIONS = CLASSES["PREP"] | _words("of after before between since until without than")
RELATIVES = _words("who that which whose whom where")
SUBORDINATORS = _words("if unless when whenever while because although though whether that")
ADVERBS = _words(
    "also already always currently ever generally just never normally not now only recently still then typically"
    " usually actively either both first automatically previously legally permanently regularly mainly longer"
)
# These are nouns too, but after "and" or "or" in a rule they mostly start another predicate.
_MOSTLY_VERBS = _words(
    "agree aim apply attend care claim come complete die drive earn expect fail get give go hold intend keep leave live"
    " look lose make meet move need own pass pay plan reach register report run sell show sign spend start stay stop"
    " study take travel use want wear wish work"
)
_EMPTY = FUNCTION_WORDS | AUXILIARIES | PRONOUNS | DETERMINERS | PREPOSITIONS | ADVERBS | RELATIVES | SUBORDINATORS
_EMPTY |= _words("me us them him yours such so other own able")
_CONTRACTIONS = {
    r"\b(can)'t\b": r"\1not",
    r"\b(w)on't\b": r"\1ill not",
    r"\b(can) not\b": r"\1not",
    r"n't\b": " not",
    r"\bneed not\b": "will not need to",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"\b(i)'m\b": r"\1 am",
    r"\b(it|there|that|who|he|she)'s (?=been\b|got\b)": r"\1 has ",
    r"\b(it|there|that|who|he|she)'s\b": r"\1 is",
}
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)")


def spelt_out(text: str) -> str:
    for contraction, spelling in _CONTRACTIONS.items():
        text = re.sub(contraction, spelling, text, flags=re.IGNORECASE)
    return text


def masked(text: str) -> str:
    """Returns text of the same length in which what is in brackets is one blank word, so that it is never a frame."""
    return _BRACKETED.sub(lambda found: "_" * len(found[0]), text) if "(" in text else text


def matched(pattern: re.Pattern[str], text: str) -> dict[str, str] | None:
    """Returns the named groups of a pattern that fits the whole of `text`, whatever is in its brackets."""
    found = pattern.fullmatch(masked(text))
    return found and {name: text[found.start(name) : found.end(name)].strip() for name in pattern.groupindex}


def tokens(text: str) -> list[str]:
    """Returns the words with their punctuation. What is in brackets is one of them."""
    return [text[found.start() : found.end()] for found in re.finditer(r"\S+", masked(text))]


def bare(token: str) -> str:
    return token.strip(",;:.!?\"'").lower()


def verb_forms(token: str) -> frozenset[VerbForm]:
    """Returns the forms of a listed verb that a word in lower case may be."""
    word = token.strip(",;:.")
    if word == "been":  # The lexicon lists no forms of "be".
        return frozenset({VerbForm.PARTICIPLE})
    if not word.islower() or word in PREPOSITIONS or "verb" not in inflection.lemmas(word):
        return frozenset()
    return frozenset(inflection.verb_forms(word))


def verb_lemma(word: str) -> str:
    forms = inflection.verb_forms(bare(word))
    return (forms.get(VerbForm.PAST) or next(iter(forms.values()))).text


def is_surely_verb(token: str) -> bool:
    """Returns whether a word that may be a verb is unlikely to be anything else."""
    word = bare(token)
    if not verb_forms(token):
        return False
    parts = inflection.lemmas(word)
    return "noun" not in parts or not _MOSTLY_VERBS.isdisjoint(parts["verb"])


def is_likely_verb(token: str) -> bool:
    return bool(verb_forms(token)) and verb_lemma(token) not in SELDOM_VERBS


def is_plural(token: str) -> bool:
    word = bare(token)
    singular = inflection.plural_noun(word) if word[-1:].isalpha() and "'" not in word else None
    return singular is not None and singular.text != word


def lowered(text: str) -> str:
    """Returns `text` without the capital that it has only because it starts a sentence."""
    first, second, third, *_ = [*text.split(maxsplit=3), "", "", ""]
    second = third if second in ("and", "of") else second
    word = bare(first)
    is_ordinary = word in _EMPTY or (bool(inflection.lemmas(word.rpartition("-")[2])) and not second[:1].isupper())
    return text[:1].lower() + text[1:] if is_ordinary and first[1:] == first[1:].lower() else text


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """Returns a key that the inflections of a word share."""
    parts = inflection.lemmas(word)
    lemma = next((parts[part][0] for part in ("verb", "noun") if part in parts), word)
    return re.sub(r"(?<=...)(?:e|s)$", "", lemma) if lemma.isalpha() else lemma


def content(text: str) -> frozenset[str]:
    """Returns the stems of the words and figures that say what `text` is about."""
    found = re.findall(r"\d[\d,.]*\d|[^\W_]+", spelt_out(text).lower().replace("'s", ""))
    return frozenset(stem(word.replace(",", "")) for word in found if word not in _EMPTY)
