"""Reads a text as a Document, asking the grammar and the lexicon wherever its layout leaves something open."""

from collections.abc import Sequence

from sorites.document.language import EnglishChecks
from sorites.document.lines import plain
from sorites.document.reader import read_structure
from sorites.document.sentences import Sentence
from sorites.document.structure import Document
from sorites.english.candidates import parse
from sorites.english.lexicon import inflection, words
from sorites.english.titles import mistakes_title, predicate_for
from sorites.english.trouble import TroubleError
from sorites.errors import LimitError
from sorites.logic import World

MAX_CHARACTERS = 20_000_000


def read_document(text: str, origin: str = "") -> Document:
    """Returns the structure of `text`. An `origin` such as "facts.txt, line" says where its sentences come from."""
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"the text is longer than {MAX_CHARACTERS:,} characters; put its facts into a table")
    english = EnglishChecks(_reads, _is_word, _is_only_verb, _carries_logic, mistakes_title, predicate_for)
    return read_structure(text, english, origin)


def split(text: str, origin: str = "") -> list[Sentence]:
    """Returns the sentences of `text`."""
    return list(read_document(text, origin).sentences)


def numbered(texts: Sequence[str]) -> list[Sentence]:
    """Returns sentences that are already apart, as if each stood on a line of its own."""
    return [Sentence(plain(text).strip(), ((0, line, 1),)) for line, text in enumerate(texts, 1)]


def is_sentence(text: str) -> bool:
    """Returns whether the grammar finds any meaning in `text`."""
    return not isinstance(parse(text, World.CLOSED).outcome, TroubleError)


def _reads(text: str) -> bool:
    """Returns whether `text` has a meaning, or may have one once the rest of the rulebook is known."""
    parsed = parse(text, World.CLOSED)
    return bool(parsed.asked) or not isinstance(parsed.outcome, TroubleError)


def _is_word(word: str) -> bool:
    return bool(inflection.lemmas(word))


def _is_only_verb(word: str) -> bool:
    return set(inflection.lemmas(word)) == {"verb"}


def _carries_logic(word: str) -> bool:
    return word in words.FUNCTION_WORDS or word in words.REFUSED
