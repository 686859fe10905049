"""Compares wordings by their letters, to find those that may be spellings of one another."""

import re

from sorites.english.patterns import atoms, words_of
from sorites.english.phrases import HOLE, Phrase, Slot, Word


def letters(text: str) -> str:
    """Returns a string that is the same for "full time" and "full-time", and for British and American spellings."""
    text = re.sub(r"(?<=[iy])z", "s", text).replace("our", "or").replace("ence", "ense").replace("ll", "l")
    return re.sub(r"[\s'.~-]", "", text)


def spelt_out(phrase: Phrase) -> list[str]:
    """Returns an item for each word of `phrase` and for each of its places, in order.

    A colon closes the part that the phrase is about. That item and the places are thus never equal to a bare word.
    """
    said = [phrase.operator, *(atom.key for atom in atoms(phrase))]
    if phrase.part is None:
        return said
    *modifiers, noun = words_of(phrase.part)
    return [*modifiers, f"{noun}:", *said]


def all_words(phrase: Phrase) -> list[str]:
    """Returns the words of `phrase`, with those of its part and the nouns that its slots count."""
    found = [phrase.operator]
    if phrase.part is not None:
        found += words_of(phrase.part)
    for atom in atoms(phrase):
        if isinstance(atom, Slot):
            found += atom.counted.split()
        elif isinstance(atom, Word) and atom != HOLE:
            found.append(atom.key)
    return found
