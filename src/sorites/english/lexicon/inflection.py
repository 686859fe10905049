"""Finds which inflected forms a word can be, and the key that all forms of one word share.

The tables are LemmInflect's. They are searched in place because importing that package, with NumPy and its models,
takes longer than answering a question. A word that they lack follows the regular rules.
"""

import gzip
import re
from bisect import bisect_left, bisect_right
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from sorites.errors import SoritesError

# The tables leave out these nouns that are their own plural, and these verbs that are their own participle.
OWN_PLURAL = frozenset(
    "aircraft bison carp cattle cod crew data deer elk faculty fish goldfish livestock moose offspring personnel"
    " police poultry reindeer salmon sheep shellfish spacecraft squid staff swine trout tuna".split()
)
_OWN_PARTICIPLE = frozenset("broadcast forecast input output quit run".split())
_BLOCK = 1024  # bytes of a table, which are searched at once
_SIBILANT = ("s", "x", "z", "ch", "sh")


class VerbForm(Enum):
    BASE = auto()
    THIRD = auto()
    PAST = auto()
    PARTICIPLE = auto()
    GERUND = auto()

    __hash__ = object.__hash__  # it is quicker than Enum's own, which is written in Python


class Lemma(NamedTuple):
    """The dictionary form of a word."""

    key: str  # all inflected forms of the word have the same one
    text: str  # it is a guess if the tables lack the word


def _table(name: str) -> bytes:
    package = find_spec("lemminflect")
    if package is None or package.origin is None:
        raise SoritesError("the package lemminflect is missing; install Sorites again with its dependencies")
    return gzip.decompress((Path(package.origin).parent / "resources" / name).read_bytes())


@cache
def _blocks(name: str) -> tuple[list[bytes], list[bytes]]:
    """Returns the first word of each block of the table `name`, and the blocks. Cutting out every line takes longer."""
    table, start, blocks = _table(name), 0, []
    while start < len(table):
        end = table.find(b"\n", start + _BLOCK) + 1 or len(table)
        blocks.append(table[start:end])
        start = end
    return [block[: block.index(b",")] for block in blocks], blocks


def _rows(name: str, word: str) -> dict[str, list[list[str]]]:
    """Returns the columns of the rows for `word` in the sorted table `name`, by part of speech."""
    if "," in word:
        return {}
    (firsts, blocks), target = _blocks(name), word.encode(errors="replace")
    near = b"".join(blocks[max(bisect_left(firsts, target) - 1, 0) : bisect_right(firsts, target)])
    rows = {}
    for rest in (b"\n" + near).split(b"\n" + target + b",")[1:]:
        part, *columns = rest.partition(b"\n")[0].decode().split(",")
        rows[part] = [column.split("/") if column else [] for column in columns]
    return rows


@lru_cache(maxsize=1 << 16)
def lemmas(word: str) -> dict[str, list[str]]:
    """Returns the dictionary forms of `word` by part of speech (noun, verb, adj or adv), or {} if it is unknown."""
    return {part: columns[0] for part, columns in _rows("lemma_lu.csv.gz", word).items()}


def listed(part: str) -> list[str]:
    """Returns the plain, lower-case dictionary forms of one part of speech."""
    rows = (line.decode().split(",") for line in _table("lemma_lu.csv.gz").splitlines())
    return [word for word, its, lemma in rows if its == part and word == lemma and word.isalpha() and word.islower()]


def compares(adjective: str) -> bool:
    """Returns whether the tables give `adjective` a comparative or a superlative."""
    return any(_inflections(adjective, "adj"))


def _inflections(lemma: str, part: str) -> list[list[str]]:
    """Returns the spellings of each inflected form: for a verb, its past, participle, gerund and third person."""
    forms = _rows("infl_lu.csv.gz", lemma).get(part, [])
    if part == "verb" and forms and lemma in _OWN_PARTICIPLE:
        return [forms[0] if lemma == "run" else [lemma, *forms[0]], [lemma], *forms[2:]]
    return forms


def _without_s(word: str) -> list[str]:
    """Returns the stems that `word` may be the -s form of, with the likeliest first."""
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
    """Returns the lemma that the inflected form of `lemma` is read as: "base" for "basis", as both give "bases"."""
    inflected = next((forms[0] for forms in _inflections(lemma, part) if forms), lemma)
    if part == "noun":
        return _listed_singular(inflected) or lemma
    return next(iter(lemmas(inflected).get(part, [])), lemma) if inflected.endswith("ed") else lemma


def _lemma(lemma: str, part: str) -> Lemma:
    """Gives `lemma` its key. Two spellings that share their inflected forms, as "ax" and "axe" do, share a key."""
    other = rival(lemma, part)
    return Lemma(other if _without_ending(other) == _without_ending(lemma) else lemma, lemma)


def _without_ending(word: str) -> str:
    """Drops a final -e and a doubled consonant from `word`, since a regular ending hides whether it has them."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"e$", "", re.sub(r"ie$", "y", word)))


@lru_cache(maxsize=1 << 16)
def singular_noun(word: str) -> Lemma:
    """Returns the lemma of `word`, taken as a singular noun."""
    if lemmas(word):
        return _lemma(word, "noun")
    # An unknown plural does not show whether its singular ends in -e, -ie or -is, so the key leaves that out.
    return Lemma(re.sub(r"(?<=[sxzho])e$|(?<=s)is$", "", re.sub(r"ie$", "y", word)), word)


@lru_cache(maxsize=1 << 16)
def plural_noun(word: str) -> Lemma | None:
    """Returns the singular of `word`, or None if `word` cannot be a plural."""
    if word[-1:].isdigit():  # a rulebook may have thousands of identifiers, so they skip the tables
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
    """Returns the likeliest singular that the tables give for `word`, other than `word` itself."""
    others = [lemma for lemma in lemmas(word).get("noun", []) if lemma != word]
    regular = [stem for stem in (word[:-1], word[:-3] + "y", word[:-2]) if stem in others and _with_s(stem) == word]
    regular.sort(key=lambda stem: (-len(lemmas(stem)), stem.endswith(("ie", "se"))))  # the commoner word has more uses
    irregular = [lemma for lemma in others if lemma not in regular]
    return next(iter(irregular if word.endswith("ves") and irregular else regular or irregular), None)


def _compound_plural(word: str) -> Lemma | None:
    """Returns the singular of a compound such as "sub-criteria", "werewolves" or "runners-up", or None."""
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
def verb_forms(word: str) -> dict[VerbForm, Lemma]:
    """Returns each form of a verb that `word` can be, with the lemma of that verb."""
    forms: dict[VerbForm, Lemma] = {}
    for lemma in lemmas(word).get("verb", []):
        past, participle, _, _ = _inflections(lemma, "verb") or ([], [], [], [])
        shapes = {
            VerbForm.BASE: word == lemma,
            VerbForm.THIRD: word != lemma and word.endswith("s"),
            VerbForm.GERUND: word != lemma and word.endswith("ing"),
            VerbForm.PAST: word in past or (word != lemma and word.endswith("ed")),
            VerbForm.PARTICIPLE: word in (participle or past) or (word != lemma and word.endswith("ed")),
        }
        for form in (form for form, fits in shapes.items() if fits):
            forms.setdefault(form, _lemma(lemma, "verb"))
    if forms:
        return forms
    prefix, hyphen, last = word.rpartition("-")
    if hyphen and "verb" in lemmas(last):
        return {form: _verb([f"{prefix}-{lemma.text}"]) for form, lemma in verb_forms(last).items()}
    if ending := re.fullmatch(r"(.{2,}?)(ed|ing)", word):
        shapes_of_ending = [VerbForm.GERUND] if ending[2] == "ing" else [VerbForm.PAST, VerbForm.PARTICIPLE]
        return dict.fromkeys(shapes_of_ending, _verb(_bases(ending[1])))
    return {VerbForm.THIRD: _verb(stems)} if (stems := _without_s(word)) else {VerbForm.BASE: _verb([word])}


def _bases(stem: str) -> list[str]:
    """Returns the verbs that may give `stem` before -ed or -ing, with the likeliest first."""
    if stem.endswith("i"):
        return [stem[:-1] + "y"]
    if stem[-1] == stem[-2] and stem[-1] not in "lsfz":
        return [stem[:-1], stem]
    return [stem + "e", stem] if re.search(r"([cuvz]|[aeiou][gs]|at)$", stem) else [stem, stem + "e"]


def _verb(bases: list[str]) -> Lemma:
    """Returns the first of `bases` that is a listed verb. If none is, the key is a stem that ends in "~"."""
    for base in bases:
        if base in lemmas(base).get("verb", []):
            return _lemma(base, "verb")
    return Lemma(_without_ending(bases[0]) + "~", next((base for base in bases if lemmas(base)), bases[0]))


def conjugate(verb: str, form: VerbForm) -> str:
    if form is VerbForm.BASE:
        return verb
    prefix, hyphen, last = verb.rpartition("-")
    past, participle, gerund, third = _inflections(last, "verb") or ([], [], [], [])
    listed = {
        VerbForm.THIRD: third,
        VerbForm.PAST: past,
        VerbForm.PARTICIPLE: participle or past,
        VerbForm.GERUND: gerund,
    }[form]
    if listed:
        return prefix + hyphen + listed[0]
    if form is VerbForm.THIRD:
        return _with_s(verb)
    if form is VerbForm.GERUND:
        return verb.removesuffix("e") + "ing"
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def indefinite_article(word: str) -> str:
    if word[:2].isupper() and not lemmas(word.lower()):  # an initialism goes by the name of its first letter
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    vowel_sound = r"(?!uni(?![nmd])|u[bkrst][aeiou]|eu|ewe|onc?e\b)[aeiou]|hour|heir|hon(est|o)|x-|8|1[18]\b"
    return "an" if re.match(vowel_sound, word.lower()) else "a"
