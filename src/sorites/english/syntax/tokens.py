"""Splits a sentence into words, and gives each word the terminals that it can be, at a cost.

The vocabulary is open, so the lexicon only makes a use cheaper or dearer: 0 is usual, 1 unknown or less usual, and
more than that against the lexicon.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sorites.english import lexicon, words
from sorites.english.lexicon import Form
from sorites.english.trouble import TroubleError

MAX_WORDS = 400

_TOKEN = re.compile(r"""["`][^"`]+["`]|(?:[^\W\d_]\.){2,}|[/#@]?\w+(?:[-./+@&:']\w+)*(?:[+#]+|(?<=s)'(?= ))?|\S""")
_CLITIC = re.compile(r"(?i)(.+?)(n't|(?<=^can)not|'re|'ve|'ll|'s|'d|(?<=s)')")
_EXPANDED = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'": "'s"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_NUMBER = re.compile(r"\d[\d.:/-]*(?!st$|nd$|rd$|th$)[a-z]{0,3}\+?")
_ADJECTIVE_ENDING = re.compile(r"(able|ible|ive|al|ic|ous|less|ful|ish|ant|ent|y)$|^(un|non)|-")
_VERB_TAGS = {
    Form.BASE: "VERB",
    Form.THIRD: "VERBS",
    Form.PAST: "PAST",
    Form.PARTICIPLE: "PARTICIPLE",
    Form.GERUND: "GERUND",
}

Tags = frozenset[tuple[str, int]]


class Token(NamedTuple):
    text: str
    offset: int
    word: str  # in lower case
    proper: bool  # written as a name, and not merely capitalised to start the sentence
    tags: Tags

    def can_be(self, tag: str, at_most: int = 0) -> bool:
        return any((tag, cost) in self.tags for cost in range(at_most + 1))


def tokenise(sentence: str, grammar_words: frozenset[str]) -> list[Token]:
    """Raises TroubleError at a word that carries logic which the grammar does not read."""
    shouted = sentence.isupper()
    tokens: list[Token] = []
    for text, offset in _split(sentence):
        if len(tokens) == MAX_WORDS:
            raise TroubleError(offset, f"the sentence is longer than {MAX_WORDS} words", "Split it.")
        if (shouted and len(text) > 1 and text.isalpha()) or (shouted and text == "A"):
            text = text.lower()
        word = text.strip('"`').replace(".", "" if text.endswith(".") else ".").casefold()
        tokens.append(Token(text, offset, word, *_classify(text, word, not tokens, word in grammar_words)))
    for number in range(len(tokens)):
        if advice := _objection(tokens, number):
            token = tokens[number]
            raise TroubleError(token.offset, f"'{token.text}' is not read: {advice.reason}", advice.rewrite)
    return tokens


def _split(sentence: str) -> list[tuple[str, int]]:
    parts: list[tuple[str, int]] = []
    for match in _TOKEN.finditer(sentence):
        text, offset = match[0], match.start()
        if text == "." and parts and _is_abbreviation(parts[-1][0]):
            parts[-1] = parts[-1][0] + ".", parts[-1][1]
        elif clitic := _CLITIC.fullmatch(text):
            stem, ending = clitic[1], clitic[2].lower()
            parts.append((_BEFORE_NOT.get(stem.lower(), stem) if ending == "n't" else stem, offset))
            parts.append((_EXPANDED.get(ending, ending), offset + len(stem)))
        else:
            parts.append((text, offset))
    return parts


def _is_abbreviation(text: str) -> bool:
    return (len(text) == 1 and text.isupper()) or text.lower() in words.TITLES | words.ABBREVIATIONS


def _objection(tokens: list[Token], number: int) -> words.Advice | None:
    token, before = tokens[number], tokens[number - 1].word if number else ""
    after = tokens[number + 1 : number + 3]
    if token.word in "$€£¥%<>=≤≥°" or (token.word in words.MONTHS and any(t.can_be("NUMBER") for t in after[:1])):
        return words.QUANTITY
    if token.proper:
        return None
    if token.word in words.REFUSED and (before, token.word) != ("no", "one"):
        return words.REFUSED[token.word]
    if token.word == "half" and (not before or not after or after[0].word in words.FUNCTION_WORDS):
        return words.REFUSED["some"]
    if token.word == "used" and after and after[0].word == "to" and before not in ("is", "are", "be", "been", "not"):
        return words.TIME
    if token.word in words.COMPARING and any(later.can_be("NUMBER") for later in after):
        return words.QUANTITY
    if token.can_be("NUMBER") and number and _is_amount(tokens[number - 1], tokens[number + 1 :]):
        return words.QUANTITY
    graded = any(lemma != token.word for lemma in lexicon.lemmas(token.word).get("adj", []))
    if graded and (before == "or" or (before == "the" and token.word.endswith("st"))):
        return words.Advice("it compares or ranks things", "Name the one that is meant, or state the outcome.")
    if "/" in token.word and all(map(lexicon.lemmas, token.word.split("/"))):
        return words.REFUSED["and/or"]
    return None


def _is_amount(before: Token, after: list[Token]) -> bool:
    """A number is part of a name only after a noun, and never in "level 3 or above"."""
    open_ended = any(
        one.word in ("or", "and") and other.word in words.COMPARING | {"up"} for one, other in pairwise(after[:4])
    )
    if any(later.can_be("STREET") for later in after[1:3]):
        return False
    return open_ended or before.word in ("age", "aged") or not (before.can_be("NOUN", 2) or before.can_be("NAME", 1))


@lru_cache(maxsize=1 << 16)
def _classify(text: str, word: str, first: bool, in_grammar: bool) -> tuple[bool, Tags]:
    if _NUMBER.fullmatch(text):
        return False, frozenset({("NUMBER", 0)})
    if not any(character.isalnum() for character in text):
        return False, frozenset({(f'"{text}"', 0)})
    plain = text.replace("-", "").replace("'", "")
    ordinary = plain.isalpha() and (plain.islower() or (first and plain[0].isupper() and not plain[1:2].isupper()))
    ordinary = ordinary and not any(letter.isupper() for letter in text.partition("-")[0][1:])
    proper = not (ordinary or (word in words.NEVER_NAMES and text[0] not in '"`'))
    tags = _name_tags(text, word) if proper else _word_tags(word, in_grammar)
    if len(text) == 1 and (text.isupper() or text in "xyz"):
        tags |= {"LETTER": 0, "NAME": 3 if text == "A" and first else 0}
    elif text[0].isupper() and not proper and (word in words.ALSO_NAMES or word not in words.FUNCTION_WORDS):
        common = bool(lexicon.lemmas(word)) or word in words.ALSO_NAMES
        tags = {tag: cost + (not common and tag != "ADJECTIVE") for tag, cost in tags.items()} | {"NAME": int(common)}
    return proper, frozenset(tags.items())


def _name_tags(text: str, word: str) -> dict[str, int]:
    """At a pinch a name can be a noun: "is a Director"."""
    tags = {"NAME": 0, "NOUN": 3} | ({"STREET": 0} if word in words.STREETS else {})
    if word == "the":
        return {'"the"': 0}
    return tags | {"NOUNS": 3} if lexicon.plural_noun(word) and text[0] not in '"`' else tags


def _word_tags(word: str, in_grammar: bool) -> dict[str, int]:
    tags = {name: 0 for name, members in words.CLASSES.items() if word in members}
    if in_grammar:
        tags[f'"{word}"'] = 0
    if word in words.ALSO_NOUNS:
        tags |= {"NOUN": 1, "MODIFIER": 3}
    if word in ("have", "do"):
        tags["VERB"] = 1
    if word in ("had", "done"):
        tags["PARTICIPLE"] = 0
    if word in ("outside", "inside", "off", "on", "up", "down"):
        tags["MODIFIER"] = 3
    if word in words.PERIODS or word.removesuffix("s") in words.PERIODS:
        tags["PERIOD"] = 0
    return tags if word in words.FUNCTION_WORDS else _open_class_tags(word) | tags


def _open_class_tags(word: str) -> dict[str, int]:
    known = lexicon.lemmas(word)
    forms = lexicon.verb_forms(word)
    tags = {_VERB_TAGS[form]: 0 if "verb" in known else 3 if known else 1 for form in forms}
    if Form.BASE in forms and Form.PAST in forms:
        tags["PAST"] += 1  # "they read" is present, unless the rulebook shows otherwise
    participle = Form.PARTICIPLE in forms and Form.BASE not in forms
    if "adj" in known or participle or (not known and _ADJECTIVE_ENDING.search(word)):
        tags["ADJECTIVE"] = 0
    if "adv" in known or (not known and word.endswith("ly")):
        tags["ADVERB"] = 0 if word in words.FACTIVE_ADVERBS else 2 if "noun" in known else int("adj" in known)
    noun_cost = 0 if "noun" in known else 1 if not known or Form.GERUND in forms else 2
    plural = lexicon.plural_noun(word)
    if plural:
        uncounted = plural.text == word and not word.endswith("s") and not word.endswith(tuple(lexicon.OWN_PLURAL))
        tags["NOUNS"] = 4 if uncounted else noun_cost
    unsure = not known and word.endswith(("us", "is", "ics"))
    inflected = plural is not None and plural.text != word and not unsure
    tags["NOUN"] = 3 if inflected else noun_cost + (Form.PARTICIPLE in forms)
    if unsure and plural:
        tags["NOUNS"] = 2
    if "ADJECTIVE" in tags:
        tags["MODIFIER"] = int(participle)
    else:
        tags["MODIFIER"] = 2 if inflected else max(1, noun_cost)
    return tags
