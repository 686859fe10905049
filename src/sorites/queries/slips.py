"""Finds the wordings and the names that may be misspellings of one another."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from sorites.english.lexicon import inflection
from sorites.english.phrases import Entry, Name
from sorites.english.spelling import letters, spelt_out

_PAIRS = 50  # among the entries that share one variant


def slips(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Yields the pairs that differ only in spelling, or by one letter of a long word that one of them gets wrong."""
    spellings = [_words(entry) for entry in entries]
    by_variant: dict[str, list[int]] = {}
    for number, spelling in enumerate(spellings):
        for variant in _variants(_letters(spelling)):
            by_variant.setdefault(variant, []).append(number)
    pairs = (pair for alike in by_variant.values() for pair in islice(combinations(alike, 2), _PAIRS))
    for one, other in dict.fromkeys(pairs):
        if _is_respelt(spellings[one], spellings[other]) or _is_misspelt(spellings[one], spellings[other]):
            yield entries[one], entries[other]


def _words(entry: Entry) -> list[str]:
    if isinstance(entry, Name):
        return entry.key.split()
    return spelt_out(entry)


def _letters(spelling: list[str]) -> str:
    return letters(" ".join(spelling))


def _variants(spelt: str) -> set[str]:
    """Returns `spelt`, and each string that it becomes without one of its letters."""
    shorter = (spelt[:place] + spelt[place + 1 :] for place in range(len(spelt)) if spelt[place].isalpha())
    return {spelt, *shorter}


def _is_respelt(one: list[str], other: list[str]) -> bool:
    """Returns whether the two have the same letters. With a digit, a space or a point may make a real difference."""
    spelt = _letters(one)
    return spelt == _letters(other) and not any(map(str.isdigit, spelt))


def _is_misspelt(one: list[str], other: list[str]) -> bool:
    """Returns whether the two differ only in long words, one of which the lexicon lacks."""
    differing = set(one) ^ set(other)
    are_long = all(len(word) > 4 and word.isalpha() for word in differing)
    return are_long and not all(map(inflection.lemmas, differing))
