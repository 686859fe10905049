"""Gives one word the terminals of the grammar that it can be, each at a cost.

The vocabulary is open, so the lexicon only makes a use cheaper or dearer. A cost of 0 marks the usual use, 1 marks an
unknown word or a less usual use, and a higher cost marks a use that goes against the lexicon.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from sorites.english.lexicon import inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.english.lexicon.nouns import SELDOM_VERBS
from sorites.english.parse.parts import Part
from sorites.logic import Value

Tags = frozenset[tuple[str, int]]  # terminals with their costs; the terminal of a quoted word keeps its quotes

_YEARS = range(1800, 2200)
_NUMBER = re.compile(r"\d[\d.:/-]*(?!st$|nd$|rd$|th$)[a-z]{0,3}\+?")
_ADJECTIVE_ENDING = re.compile(r"(able|ible|ive|al|ic|ous|less|ful|ish|ant|ent|y)$|^(un|non)|-")
_VERB_TAGS = {
    VerbForm.BASE: "VERB",
    VerbForm.THIRD: "VERBS",
    VerbForm.PAST: "PAST",
    VerbForm.PARTICIPLE: "PARTICIPLE",
    VerbForm.GERUND: "GERUND",
}
# The uses that some words have beyond their classes in the lexicon.
_FURTHER_TAGS = {
    **{word: {"NOUN": 1} for word in words.ALSO_NOUNS},
    **{word: {"VERB": 1} for word in ("have", "do")},
    **{word: {"PARTICIPLE": 0} for word in ("had", "done")},
    **{word: {"MODIFIER": 3} for word in ("outside", "inside", "off", "on", "up", "down")},
    **{word: {"MODIFIER": 0} for word in ("other", "same")},
    "aged": {"ADJECTIVE": 0, "PARTICIPLE": 0, "MODIFIER": 1},
    "than": {"PREP": 0},  # as in "is older than Ann"
}


class Token(NamedTuple):
    """A word, a figure or a punctuation mark, with the terminals that it can be."""

    text: str
    offset: int
    word: str  # the text in lower case
    proper: bool  # it is written as a name, and not merely capitalised to start the sentence
    tags: Tags
    values: tuple[Value, ...] = ()  # what a figure stands for

    def can_be(self, tag: str, at_most: int = 0) -> bool:
        """Returns whether the token can be the terminal `tag` at a cost of `at_most` or less."""
        if not at_most:
            return (tag, 0) in self.tags
        return any((tag, cost) in self.tags for cost in range(at_most + 1))


def figure_tags(part: Part) -> Tags:
    """Returns the tags of a figure, which may also be part of a name, as in "Room 12"."""
    tags = {part.figure: 0}
    if _NUMBER.fullmatch(part.text):
        tags["NUMBER"] = 1 if part.figure == "AMOUNT" else 0
    if part.text.isdigit() and len(part.text) == 4 and int(part.text) in _YEARS:
        tags["YEAR"] = 0
    if part.text.lower() == "one":
        tags['"one"'] = 0
    if part.figure == "NUMERAL" and part.text.istitle() and part.offset:
        tags["NAME"] = 0  # as in "Phase Two"
    if part.figure == "MONTH":
        tags["NAME"] = 2
    return frozenset(tags.items())


@lru_cache(maxsize=1 << 16)
def classify(text: str, word: str, first: bool, in_grammar: bool) -> tuple[bool, Tags]:
    """Returns whether `text` is written as a name, and its tags.

    `word` is `text` in lower case. `first` is set if it starts a sentence or an item of a list, and `in_grammar` is set
    if the grammar quotes it.
    """
    if _NUMBER.fullmatch(text):
        return False, frozenset({("NUMBER", 0)})
    if not any(character.isalnum() for character in text):
        return False, frozenset({(f'"{text}"', 0)})
    proper = text != "pH" and _is_written_as_name(text, word, first)
    tags = _name_tags(text, word) if proper else _word_tags(word, in_grammar)
    if len(text) == 1 and (text.isupper() or text in "xyz"):
        tags |= _letter_tags(text, first)
    elif text[0].isupper() and not proper and _may_be_name(word):
        tags = _with_name_tag(tags, word)
    return proper, _interned(frozenset(tags.items()))


@lru_cache(maxsize=1 << 12)
def _interned(tags: Tags) -> Tags:
    """Returns the first set that equalled `tags`. The chart's tables find the same object faster than an equal one."""
    return tags


# Names


def _is_quoted(text: str) -> bool:
    return text[0] in '"`'


def _is_written_as_name(text: str, word: str, first: bool) -> bool:
    """Returns whether `text` has digits, quotation marks, or a capital that its place in the sentence does not need."""
    if word in words.NEVER_NAMES and not _is_quoted(text):
        return False
    letters = text.replace("-", "").replace("'", "")
    if not letters.isalpha():
        return True
    if letters.islower():
        return False
    only_capitalised = first and letters[0].isupper() and not letters[1:2].isupper()
    before_hyphen = text.partition("-")[0]
    return not only_capitalised or any(letter.isupper() for letter in before_hyphen[1:])


def _name_tags(text: str, word: str) -> dict[str, int]:
    """Returns the tags of a word that is written as a name. At a cost it can be a noun, as in "is a Director"."""
    if word == "the":
        return {'"the"': 0}
    tags = {"NAME": 0, "NOUN": 3}
    if word in words.STREETS:
        tags["STREET"] = 0
    if inflection.plural_noun(word) and not _is_quoted(text):
        tags["NOUNS"] = 3
    return tags


def _letter_tags(text: str, first: bool) -> dict[str, int]:
    tags = {"LETTER": 0, "NAME": 0}
    if text == "A" and first:
        tags["NAME"] = 3
    if text == "I":
        tags['"i"'] = 0
    return tags


def _may_be_name(word: str) -> bool:
    if word in words.REFUSED:
        return False
    return word in words.ALSO_NAMES or word not in words.FUNCTION_WORDS


def _with_name_tag(tags: dict[str, int], word: str) -> dict[str, int]:
    """Lets the capitalised first word of a sentence be a name. That is its likeliest use if the lexicon lacks it."""
    if inflection.lemmas(word) or word in words.ALSO_NAMES:
        return tags | {"NAME": 1}
    dearer = {tag: cost + 1 for tag, cost in tags.items() if tag != "ADJECTIVE"}
    return tags | dearer | {"NAME": 0}


# Other words


def _word_tags(word: str, in_grammar: bool) -> dict[str, int]:
    tags = {name: 0 for name, members in words.CLASSES.items() if word in members}
    if in_grammar:
        tags[f'"{word}"'] = 0
    if word in words.PERIODS or word.removesuffix("s") in words.PERIODS:
        tags["PERIOD"] = 0
    tags |= _FURTHER_TAGS.get(word, {})
    if word in words.FUNCTION_WORDS or word in words.REFUSED or word == "aged":
        return tags
    return _open_class_tags(word) | tags


def _open_class_tags(word: str) -> dict[str, int]:
    """Returns the costs of `word` as a verb, an adjective, an adverb, a noun and a modifier."""
    known = inflection.lemmas(word)
    tags = _verb_tags(word) | _adjective_tags(word) | _adverb_tags(word) | _noun_tags(word)
    if not known:
        tags["UNLISTED"] = 1
        if "STACKING" not in tags and _is_hyphenated_name(word):
            tags["NAME"] = 0
    if "ADJECTIVE" in tags:
        tags["MODIFIER"] = 1 if _is_participle(word) else 0
    elif _is_surely_plural(word):
        tags["MODIFIER"] = 2
    else:
        tags["MODIFIER"] = max(1, _noun_cost(word))
    return tags


def _verb_tags(word: str) -> dict[str, int]:
    known, forms = inflection.lemmas(word), inflection.verb_forms(word)
    if "verb" in known:
        cost = 0
    elif known:
        cost = 3
    else:
        cost = 1
    tags = {_VERB_TAGS[form]: cost for form in forms}
    if word in SELDOM_VERBS:
        tags["VERB"] = 3
    if VerbForm.BASE in forms and VerbForm.PAST in forms:
        tags["PAST"] += 1  # "they read" is present, unless the rulebook shows otherwise
    return tags


def _is_participle(word: str) -> bool:
    """Returns whether `word` is a past participle that differs from the base form of its verb."""
    forms = inflection.verb_forms(word)
    return VerbForm.PARTICIPLE in forms and VerbForm.BASE not in forms


def _adjective_tags(word: str) -> dict[str, int]:
    """Tags an adjective. A STACKING one may have a comma after it: "red, round things", but not "orders-db, ..."."""
    known = inflection.lemmas(word)
    participle = _is_participle(word)
    if not ("adj" in known or participle or (not known and _ADJECTIVE_ENDING.search(word))):
        return {}
    _, hyphen, last = word.rpartition("-")
    if not hyphen or participle or last == "time" or "adj" in inflection.lemmas(last):
        return {"ADJECTIVE": 0, "STACKING": 0}
    return {"ADJECTIVE": 0}


def _is_hyphenated_name(word: str) -> bool:
    """Returns whether an unlisted word looks like "orders-db", and not like "co-workers" or "non-resident"."""
    _, hyphen, last = word.rpartition("-")
    return bool(hyphen) and last.removesuffix("s") not in words.PEOPLE and not word.startswith(("non-", "un"))


def _adverb_tags(word: str) -> dict[str, int]:
    known = inflection.lemmas(word)
    if not ("adv" in known or (not known and word.endswith("ly"))):
        return {}
    if word in words.FACTIVE_ADVERBS:
        return {"ADVERB": 0}
    if "noun" in known:
        return {"ADVERB": 2}
    if "adj" in known:
        return {"ADVERB": 1}
    return {"ADVERB": 0}


def _noun_cost(word: str) -> int:
    known = inflection.lemmas(word)
    if "noun" in known:
        return 0
    if not known or VerbForm.GERUND in inflection.verb_forms(word):
        return 1
    return 2


def _may_be_singular_in_s(word: str) -> bool:
    """Returns whether `word` is unlisted and ends as "campus", "basis" and "physics" do."""
    return word.endswith(("us", "is", "ics")) and not inflection.lemmas(word)


def _is_surely_plural(word: str) -> bool:
    singular = inflection.plural_noun(word)
    return singular is not None and singular.text != word and not _may_be_singular_in_s(word)


def _noun_tags(word: str) -> dict[str, int]:
    if word in ("got", "became"):  # Else "Al got hurt this morning" may be about someone called Al Got.
        return {}
    cost = _noun_cost(word)
    tags = {"NOUN": cost}
    if _is_surely_plural(word):
        tags["NOUN"] = 3
    elif VerbForm.PARTICIPLE in inflection.verb_forms(word):
        tags["NOUN"] += 1
    singular = inflection.plural_noun(word)
    if singular is None:
        return tags
    if _may_be_singular_in_s(word):
        tags["NOUNS"] = 2
    elif singular.text == word and not word.endswith(("s", *inflection.OWN_PLURAL)):
        tags["NOUNS"] = 4  # the tables give an uncountable noun as its own plural
    else:
        tags["NOUNS"] = cost
    return tags
