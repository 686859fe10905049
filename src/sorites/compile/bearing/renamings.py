"""Finds the figure that a question may mean, where it calls that figure by a longer name or by a synonym."""

from sorites.compile.bearing.gists import sense_of
from sorites.english.phrases import Kind, Phrase, Vocabulary, Word, as_part, relation


def renamed_figure(asked: Phrase, stated: Vocabulary) -> tuple[Word, Word] | None:
    """Returns a name that only the question has, such as "total late fee", and the rulebook's "late fee"."""
    name = _name_in(asked)
    if name is None:
        return None
    phrases = [spellings[0] for spellings in stated.spellings.values()]
    if any(other.key == name.key for other in filter(None, map(_name_in, phrases))):
        return None
    figures = (one.part for one in phrases if one.part is not None and one.frame.arity > 1)
    meant = max((one for one in figures if _may_mean(name, one)), key=lambda one: len(one.key), default=None)
    return None if meant is None else (name, meant)


def _name_in(phrase: Phrase) -> Word | None:
    """A name that is no known figure has been read as a relation, like the "manager" of "Al's manager"."""
    first = phrase.pieces[0]
    if phrase.part is None and isinstance(first, Kind) and phrase.key == relation(first.nominal).key:
        return as_part(first.nominal)
    return phrase.part


def _may_mean(asked: Word, stated: Word) -> bool:
    longer, shorter = tuple(asked.key.split()), tuple(stated.key.split())
    return sense_of(longer[-1:]) == sense_of(shorter[-1:]) and sense_of(shorter) <= sense_of(longer)
