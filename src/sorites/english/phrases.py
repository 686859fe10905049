"""Predicates and names as English. Each has a key, which the logic uses, and a spelling, which is shown to people.

A key leaves out what makes no difference: agreement, capitals, articles, the number of an indefinite object, and
perfect against simple past. So "have library cards" and "Does she have a library card?" are one predicate.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from sorites.english import words

SLOT = "{}"


class Word(NamedTuple):
    key: str
    text: str
    adjective: bool = False  # as a modifier, it holds of the thing on its own: a red car is red


@dataclass(frozen=True)
class Nominal:
    """Modifiers and a noun, with the noun in the singular."""

    modifiers: tuple[Word, ...]
    head: Word
    plural: bool = False  # as written
    determiner: str = ""  # as an object: "a", "their" or none

    @cached_property
    def key(self) -> str:
        own = ["their"] if self.determiner == "their" else []
        return " ".join([*own, *(word.key for word in (*self.modifiers, self.head))])

    @property
    def is_anything(self) -> bool:
        return self.head.key in words.ANY_THING

    def split(self) -> tuple[tuple[Word, ...], "Nominal"]:
        """The leading adjectives, and the noun or compound that they describe."""
        count = next((n for n, word in enumerate(self.modifiers) if not word.adjective), len(self.modifiers))
        if self.is_anything and len(self.modifiers) == 1:
            count = 1  # a "metal thing" is metal, and a "retired person" is retired
        elif any(word.key in words.INSEPARABLE for word in self.modifiers):
            count = 0
        elif 0 < count < len(self.modifiers) and self.modifiers[count - 1].key in words.SCALAR:
            count -= 1
        return self.modifiers[:count], replace(self, modifiers=self.modifiers[count:])


class Kind(NamedTuple):
    """After "be": "a library card"."""

    nominal: Nominal

    @property
    def key(self) -> str:
        return f"a {self.nominal.key}"


class Verb(NamedTuple):
    key: str
    text: str  # the base form


Piece = Word | Nominal | Kind | Verb  # a Nominal is an object that is described and not named
HOLE = Word(SLOT, SLOT)  # an object that is an argument


@dataclass(frozen=True)
class Phrase:
    """A predicate. Its first argument is the subject, and the others fill its holes."""

    operator: str  # be, was, do, did, or a modal
    pieces: tuple[Piece, ...]
    adverbs: tuple[Word, ...] = ()  # those that stand before the main word
    perfect: bool = False  # written with "has"

    @cached_property
    def units(self) -> tuple[str, ...]:
        return tuple(piece.key for piece in (*self.pieces, *self.adverbs))

    @cached_property
    def key(self) -> str:
        return " ".join((self.operator, *self.units))

    @property
    def arity(self) -> int:
        return 1 + self.pieces.count(HOLE)

    @property
    def kind(self) -> Nominal | None:
        """The nominal, if this says that its subject is one and nothing more."""
        first = self.pieces[0]
        return first.nominal if self.operator == "be" and isinstance(first, Kind) and len(self.units) == 1 else None

    def opened(self, place: int) -> "Phrase":
        """With a hole in place of the object at `place`."""
        return replace(self, pieces=(*self.pieces[:place], HOLE, *self.pieces[place + 1 :]))


def being(*pieces: Piece) -> Phrase:
    return Phrase("be", pieces)


def kind_phrases(nominal: Nominal) -> list[Phrase]:
    """What holds of anything that `nominal` describes. "Person" and "thing" hold of everything."""
    adjectives, noun = replace(nominal, determiner="").split()
    vacuous = noun.is_anything and not noun.modifiers
    return [*map(being, adjectives), *([] if vacuous else [being(Kind(noun))])]


@dataclass(frozen=True)
class Name:
    key: str
    text: str  # as it stands inside a sentence, with its article
    plural: bool = False
    proper: bool = False  # capitalised, or an identifier
    nominal: Nominal | None = None  # for "the plum tart" and "butter"


@dataclass
class Vocabulary:
    """How each key is spelt. A predicate keeps every way that it was written; the first is the one shown."""

    spellings: dict[str, list[Phrase]] = field(default_factory=dict)
    names: dict[str, Name] = field(default_factory=dict)

    def add(self, entry: Phrase | Name) -> None:
        if isinstance(entry, Phrase):
            known = self.spellings.setdefault(entry.key, [])
            if entry not in known:
                known.append(entry)
        elif (old := self.names.get(entry.key)) is None or _is_surer(entry, old):
            self.names[entry.key] = entry

    def phrase(self, key: str) -> Phrase:
        return self.spellings[key][0]

    def copy(self) -> "Vocabulary":
        return Vocabulary({key: list(known) for key, known in self.spellings.items()}, dict(self.names))


def _is_surer(new: Name, old: Name) -> bool:
    """A word that starts a sentence does not show whether it is a proper name; a later mention may."""
    return (new.proper, new.nominal is not None, new.plural) > (old.proper, old.nominal is not None, old.plural)
