"""Defines a refused sentence, an edit that may mend it, and the handling of text that all edits share."""

import re
from typing import NamedTuple

from sorites.english.lexicon import inflection, words
from sorites.english.trouble import Cause


class RefusedText(NamedTuple):
    """A sentence that is not read, with where and why."""

    text: str
    offset: int
    cause: Cause
    previous: str = ""  # the sentence before it, to which a pronoun may refer


class Rewrite(NamedTuple):
    """What may be written in place of a refused sentence."""

    sentences: tuple[str, ...]
    change: str  # what it does to the sentence, as in "drops 'usually'"
    variable: str = ""  # a phrase that it brings in, which has to refer back and must not name a new thing


def spliced(text: str, start: int, end: int, new: str) -> str:
    """Returns the sentence `text` with `new` between the two offsets, and with its articles and spaces put right."""
    before, after = text[:start], text[end:]
    following = (new + after).split()
    if following and (article := re.search(r"\b([Aa])n? $", before)) and (article[1] == "a" or not article.start()):
        before = f"{before[: article.start()]}{inflection.indefinite_article(following[0])} "
    return as_sentence(before + new + after)


def as_sentence(text: str) -> str:
    """Returns `text` with a capital, single spaces and a full stop."""
    text = re.sub(r" (?=[,;.](?: |$))", "", " ".join(text.split())).strip(" ,;")
    if text.partition(" ")[0].islower() and not _is_identifier(text.partition(" ")[0]):
        text = text[0].upper() + text[1:]
    return text if text.endswith((".", "!")) else f"{text}."


def _is_identifier(word: str) -> bool:
    return any(map(str.isdigit, word)) or "_" in word


def uncapitalised(phrase: str) -> str:
    """Returns `phrase`, which started a sentence, as it is written inside one. A name keeps its capital."""
    first = phrase.partition(" ")[0].lower()
    if first in words.FUNCTION_WORDS or inflection.lemmas(first):
        return phrase[0].lower() + phrase[1:]
    return phrase
