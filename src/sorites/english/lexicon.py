"""Inflection: which forms a word can be, and the key under which all its forms meet.

The tables are LemmInflect's. They are searched in place because importing that package, with NumPy and its models,
takes longer than answering a question. A word that they lack follows the regular rules.
"""

import gzip
import re
from bisect import bisect_left
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from sorites.errors import SoritesError

# What the tables leave out: nouns that are their own plural, and verbs that are their own participle.
OWN_PLURAL = frozenset(
    "aircraft bison carp cattle cod crew data deer elk faculty fish goldfish livestock moose offspring personnel"
    " police poultry reindeer salmon sheep shellfish spacecraft squid staff swine trout tuna".split()
)
_OWN_PARTICIPLE = frozenset("broadcast forecast input output quit run".split())
_SIBILANT = ("s", "x", "z", "ch", "sh")


class Form(Enum):
    BASE = auto()
    THIRD = auto()
    PAST = auto()
    PARTICIPLE = auto()
    GERUND = auto()

    __hash__ = object.__hash__  # Enum's own is written in Python


class Lemma(NamedTuple):
    key: str
    text: str  # the dictionary form; a guess, if the tables lack the word


@cache
def _table(name: str) -> list[bytes]:
    package = find_spec("lemminflect")
    if package is None or package.origin is None:
        raise SoritesError("the package lemminflect is missing; install Sorites again with its dependencies")
    return gzip.decompress((Path(package.origin).parent / "resources" / name).read_bytes()).splitlines()


def _rows(name: str, word: str) -> dict[str, list[list[str]]]:
    table, target = _table(name), word.encode(errors="replace")
    rows = {}
    for number in range(bisect_left(table, target, key=lambda line: line.partition(b",")[0]), len(table)):
        head, part, *columns = table[number].decode().split(",")
        if head != word:
            break
        rows[part] = [column.split("/") if column else [] for column in columns]
    return rows


@lru_cache(maxsize=1 << 16)
def lemmas(word: str) -> dict[str, list[str]]:
    """Dictionary forms by part of speech: noun, verb, adj or adv. Empty for an unknown word."""
    return {part: columns[0] for part, columns in _rows("lemma_lu.csv.gz", word).items()}


def listed(part: str) -> list[str]:
    """The plain, lower-case dictionary forms of one part of speech."""
    rows = (line.decode().split(",") for line in _table("lemma_lu.csv.gz"))
    return [word for word, its, lemma in rows if its == part and word == lemma and word.isalpha() and word.islower()]


def compares(adjective: str) -> bool:
    return any(_inflections(adjective, "adj"))


def _inflections(lemma: str, part: str) -> list[list[str]]:
    forms = _rows("infl_lu.csv.gz", lemma).get(part, [])
    if part == "verb" and forms and lemma in _OWN_PARTICIPLE:
        return [forms[0] if lemma == "run" else [lemma, *forms[0]], [lemma], *forms[2:]]
    return forms


def _without_s(word: str) -> list[str]:
    """What `word` may be the -s form of, the likeliest first."""
    if not word.endswith("s") or word.endswith("ss") or len(word) < 3:
        return []
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1]]
    if word.endswith("es") and word[:-2].endswith(_SIBILANT):
        likely = word[:-2].endswith(("ss", "us", "x", "ch", "sh"))
        return [word[:-2], word[:-1]] if likely else [word[:-1], word[:-2]]
    return [word[:-1], word[:-2]] if word.endswith("oes") else [word[:-1]]


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(_SIBILANT) else "s")


@lru_cache(maxsize=1 << 16)
def rival(lemma: str, part: str) -> str:
    """What the inflected form of `lemma` is taken for: "base" for "basis", since "bases" can be either."""
    inflected = next((forms[0] for forms in _inflections(lemma, part) if forms), lemma)
    if part == "noun":
        return _listed_singular(inflected) or lemma
    return next(iter(lemmas(inflected).get(part, [])), lemma) if inflected.endswith("ed") else lemma


def _lemma(lemma: str, part: str) -> Lemma:
    """Two spellings that share their inflected forms, as "ax" and "axe" do, share a key."""
    other = rival(lemma, part)
    return Lemma(other if _without_ending(other) == _without_ending(lemma) else lemma, lemma)


def _without_ending(word: str) -> str:
    """Drops what regular endings hide: a final -e and a doubled consonant."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"e$", "", re.sub(r"ie$", "y", word)))


@lru_cache(maxsize=1 << 16)
def singular_noun(word: str) -> Lemma:
    if lemmas(word):
        return _lemma(word, "noun")
    # An unknown plural does not show whether its singular ends in -e, -ie or -is, so the key leaves that out.
    return Lemma(re.sub(r"(?<=[sxzho])e$|(?<=s)is$", "", re.sub(r"ie$", "y", word)), word)


@lru_cache(maxsize=1 << 16)
def plural_noun(word: str) -> Lemma | None:
    """The singular of `word`, if it can be a plural."""
    if word[-1:].isdigit():  # an id, of which a rulebook may have thousands
        return None
    if word == "people":
        return singular_noun("person")
    known = lemmas(word).get("noun", [])
    if word in OWN_PLURAL or word == "oxen":
        return singular_noun(word.removesuffix("en"))
    if listed := _listed_singular(word):
        return singular_noun(listed)
    stems = _without_s(word)
    if known:
        plurals = _inflections(word, "noun")
        if plurals and plurals[0][:1] != [word]:
            return None
        return singular_noun(word)
    if stem := next(filter(lemmas, stems), None):
        return singular_noun(stem)
    if not stems:
        return None if lemmas(word) else _compound_plural(word)
    return _compound_plural(word) or singular_noun(stems[0])


def _listed_singular(word: str) -> str | None:
    others = [lemma for lemma in lemmas(word).get("noun", []) if lemma != word]
    regular = [stem for stem in (word[:-1], word[:-3] + "y", word[:-2]) if stem in others and _with_s(stem) == word]
    regular.sort(key=lambda stem: (-len(lemmas(stem)), stem.endswith(("ie", "se"))))  # the commoner word has more uses
    irregular = [lemma for lemma in others if lemma not in regular]
    return next(iter(irregular if word.endswith("ves") and irregular else regular or irregular), None)


def _compound_plural(word: str) -> Lemma | None:
    """As in "sub-criteria", "werewolves", "linesmen" and "runners-up"."""
    first, hyphen, rest = word.partition("-")
    if rest.startswith(("in-", "of-")) or rest in ("up", "by"):
        inner = plural_noun(first)
        return singular_noun(inner.text + hyphen + rest) if inner else None
    for start in range(2, len(word) - 2):
        tail = word[start:]
        whole_word = word[start - 1] == "-" or len(tail) > 4 or tail in ("men", "mice", "lice", "feet", "fish")
        if whole_word and "noun" in lemmas(tail) and (inner := plural_noun(tail)):
            return singular_noun(word[:start] + inner.text)
    return None


@lru_cache(maxsize=1 << 16)
def pluralise(noun: str) -> str:
    if noun == "person":
        return "people"
    plurals = _inflections(noun, "noun")
    return noun if noun in OWN_PLURAL else plurals[0][0] if plurals and plurals[0] else _with_s(noun)


@lru_cache(maxsize=1 << 16)
def verb_forms(word: str) -> dict[Form, Lemma]:
    """Each form of a verb that `word` can be, with that verb."""
    forms: dict[Form, Lemma] = {}
    for lemma in lemmas(word).get("verb", []):
        past, participle, _, _ = _inflections(lemma, "verb") or ([], [], [], [])
        shapes = {
            Form.BASE: word == lemma,
            Form.THIRD: word != lemma and word.endswith("s"),
            Form.GERUND: word != lemma and word.endswith("ing"),
            Form.PAST: word in past or (word != lemma and word.endswith("ed")),
            Form.PARTICIPLE: word in (participle or past) or (word != lemma and word.endswith("ed")),
        }
        for form in (form for form, fits in shapes.items() if fits):
            forms.setdefault(form, _lemma(lemma, "verb"))
    if forms:
        return forms
    prefix, hyphen, last = word.rpartition("-")
    if hyphen and "verb" in lemmas(last):
        return {form: _verb([f"{prefix}-{lemma.text}"]) for form, lemma in verb_forms(last).items()}
    if ending := re.fullmatch(r"(.{2,}?)(ed|ing)", word):
        shapes_of_ending = [Form.GERUND] if ending[2] == "ing" else [Form.PAST, Form.PARTICIPLE]
        return dict.fromkeys(shapes_of_ending, _verb(_bases(ending[1])))
    return {Form.THIRD: _verb(stems)} if (stems := _without_s(word)) else {Form.BASE: _verb([word])}


def _bases(stem: str) -> list[str]:
    if stem.endswith("i"):
        return [stem[:-1] + "y"]
    if stem[-1] == stem[-2] and stem[-1] not in "lsfz":
        return [stem[:-1], stem]
    return [stem + "e", stem] if re.search(r"([cuvz]|[aeiou][gs]|at)$", stem) else [stem, stem + "e"]


def _verb(bases: list[str]) -> Lemma:
    for base in bases:
        if base in lemmas(base).get("verb", []):
            return _lemma(base, "verb")
    return Lemma(_without_ending(bases[0]) + "~", next((base for base in bases if lemmas(base)), bases[0]))


def conjugate(verb: str, form: Form) -> str:
    if form is Form.BASE:
        return verb
    prefix, hyphen, last = verb.rpartition("-")
    past, participle, gerund, third = _inflections(last, "verb") or ([], [], [], [])
    listed = {Form.THIRD: third, Form.PAST: past, Form.PARTICIPLE: participle or past, Form.GERUND: gerund}[form]
    if listed:
        return prefix + hyphen + listed[0]
    if form is Form.THIRD:
        return _with_s(verb)
    if form is Form.GERUND:
        return verb.removesuffix("e") + "ing"
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def indefinite_article(word: str) -> str:
    if word[:2].isupper() and not lemmas(word.lower()):  # an initialism goes by the name of its first letter
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    vowel_sound = r"(?!uni(?![nmd])|u[bkrst][aeiou]|eu|ewe|onc?e\b)[aeiou]|hour|heir|hon(est|o)|x-|8|1[18]\b"
    return "an" if re.match(vowel_sound, word.lower()) else "a"
