"""Reads the attributes that a rulebook is about, from a file with a word a line or from a list of words."""

import os
import re
from collections.abc import Iterable

from sorites.english.lexicon.words import FUNCTION_WORDS, REFUSED
from sorites.errors import FileError, SoritesError, shortened
from sorites.files import read_text

VERSION = 1  # A file that does not state its version has this one.

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_VERSION_LINE = re.compile(r"(?i)#\s*version:?\s*(\S+)")
_QUOTED = 40  # characters of a faulty line


def read_vocabulary(source: str | os.PathLike[str] | Iterable[str]) -> frozenset[str]:
    """Returns the words, in lower case. A string is a file's path, and any other iterable holds the words."""
    if isinstance(source, str | os.PathLike):
        return _from_file(os.fspath(source))
    words = list(source)
    for word in words:
        if fault := _fault(word.strip()) if isinstance(word, str) else f"{word!r} is not a word":
            raise SoritesError(f"in the vocabulary, {fault}")
    if not words:
        raise SoritesError("the vocabulary has no words")
    return frozenset(word.strip().lower() for word in words)


def _from_file(path: str) -> frozenset[str]:
    words = set()
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if (stated := _VERSION_LINE.fullmatch(line)) and stated[1] != str(VERSION):
            version = shortened(stated[1], _QUOTED)
            raise FileError(f"{path}, line {number}: it has version {version}, and this Sorites reads {VERSION}")
        if not line or line.startswith("#"):
            continue
        if fault := _fault(line):
            raise FileError(f"{path}, line {number}: {fault}")
        words.add(line.lower())
    if not words:
        raise FileError(f"{path}: it holds no words; a vocabulary has one attribute a line, such as 'timid'")
    return frozenset(words)


def _fault(word: str) -> str | None:
    if not _WORD.fullmatch(word):
        return f"{shortened(word, _QUOTED)!r} is not one word of letters and hyphens, such as 'timid' or 'well-read'"
    if word.lower() in FUNCTION_WORDS or word.lower() in REFUSED:
        return f"'{word}' has a meaning of its own, and cannot be an attribute"
    return None
