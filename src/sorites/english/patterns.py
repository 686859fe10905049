"""Builds phrases from their words, and matches one phrase against the start of another.

The parser may cut the same words into pieces in several ways: "considered safe" can be one Word or two. So phrases are
matched atom by atom. An atom is a single word, a hole, or the place of a figure.
"""

from collections.abc import Iterable
from functools import lru_cache

from sorites.english.phrases import HOLE, Bound, Kind, Nominal, Phrase, Piece, Slot, Word, being

Atom = Word | Slot | Bound

FIGURE = Slot()
TIME = Slot(timed=True)
_PLACEHOLDERS: dict[str, Atom] = {"<object>": HOLE, "<figure>": FIGURE, "<time>": TIME}


def plain_word(text: str) -> Word:
    """Returns a word that is spelt as it is compared."""
    return Word(text, text)


ARTICLE = plain_word("a")


def pattern(text: str, part: str | None = None) -> Phrase:
    """Returns the phrase for an entry of a word table, such as "be priced at <figure>". The operator comes first."""
    operator, *rest = text.split()
    pieces = tuple(_PLACEHOLDERS.get(word, plain_word(word)) for word in rest)
    if part is None:
        return Phrase(operator, pieces)
    return Phrase(operator, pieces, part=plain_word(part))


def being_a(noun: str) -> Phrase:
    """Returns the phrase which says that its subject is one `noun`. The noun may have several words."""
    return being(Kind(Nominal((), plain_word(noun))))


def words_of(piece: Piece) -> list[str]:
    """Returns the words of one piece. The place of a figure has none."""
    if isinstance(piece, Slot | Bound):
        return []
    if isinstance(piece, Kind):
        return [ARTICLE.key, *words_of(piece.nominal)]
    return piece.key.split()


@lru_cache(maxsize=1 << 14)
def atoms(phrase: Phrase) -> tuple[Atom, ...]:
    """Returns the atoms of the phrase's pieces, followed by its adverbs."""
    found: list[Atom] = []
    for piece in (*phrase.pieces, *phrase.adverbs):
        if isinstance(piece, Slot | Bound):
            found.append(piece)
        else:
            found += map(plain_word, words_of(piece))
    return tuple(found)


def after(start: Phrase, phrase: Phrase) -> tuple[Atom, ...] | None:
    """Returns the atoms of `phrase` that follow the pattern `start`, or None if it does not begin that way."""
    if phrase.operator != start.operator or phrase.part != start.part:
        return None
    whole, length = atoms(phrase), len(start.pieces)
    if whole[:length] != start.pieces:
        return None
    return whole[length:]


def continued(start: Phrase, rest: Iterable[Piece]) -> Phrase:
    """Returns the pattern `start` with `rest` added at its end."""
    return Phrase(start.operator, (*start.pieces, *rest), part=start.part)


def with_piece(phrase: Phrase, place: int, piece: Piece) -> Phrase:
    """Returns `phrase` with `piece` in place of the one at `place`."""
    pieces = (*phrase.pieces[:place], piece, *phrase.pieces[place + 1 :])
    return Phrase(phrase.operator, pieces, phrase.adverbs, phrase.perfect, phrase.part)
