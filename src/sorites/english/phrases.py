"""Predicates and names as English. Each has a key, which the logic uses, and a spelling, which is shown to people.

A key leaves out what makes no difference: agreement, capitals, articles, the number of an indefinite object, and
perfect against simple past. So "have library cards" and "Does she have a library card?" are one predicate.
"""

from collections.abc import MutableMapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from sorites.english.lexicon import adjectives, inflection, words
from sorites.english.lexicon.inflection import VerbForm
from sorites.logic import Comparator, Predicate, Value

SLOT = "{}"


class Word(NamedTuple):
    key: str
    text: str
    adjective: bool = False  # as a modifier, it holds of the thing on its own: a red car is red


class Nominal(NamedTuple):
    """Modifiers and a noun, with the noun in the singular."""

    modifiers: tuple[Word, ...]
    head: Word
    plural: bool = False  # as written
    determiner: str = ""  # as an object: "a", "their" or none
    possessive: str = ""  # how a rule spells that "their", if as "her", "his" or "its"

    @property
    def key(self) -> str:
        key = self.head.key
        if self.modifiers:
            key = " ".join([*[word.key for word in self.modifiers], key])
        if self.determiner == "their":
            return f"their {key}"
        return key

    @property
    def is_anything(self) -> bool:
        return self.head.key in words.ANY_THING

    def is_bound(self, place: int) -> bool:
        """Whether the modifier at `place` is an adjective that may not hold of the thing, as in "heavy smoker"."""
        modifier, *rest = (*self.modifiers[place:], self.head)
        is_innermost = len(rest) == 1 or not rest[0].adjective
        if len(rest) == 2 and adjectives.may_describe_noun(modifier.key, rest[0].key, rest[1].key):
            is_innermost = True
        return modifier.adjective and is_innermost and adjectives.is_bound(modifier.key, [word.key for word in rest])

    def split(self) -> tuple[tuple[Word, ...], "Nominal"]:
        """The leading adjectives, and the noun or compound that they describe."""
        count = next((n for n, word in enumerate(self.modifiers) if not word.adjective), len(self.modifiers))
        if self.is_anything and len(self.modifiers) == 1:
            count = 1  # a "metal thing" is metal, and a "retired person" is retired
        elif any(word.key in words.INSEPARABLE for word in self.modifiers):
            count = 0
        elif count > 1 and adjectives.may_describe_noun(self.modifiers[-2].key, self.modifiers[-1].key, self.head.key):
            count = len(self.modifiers) - 2
        elif count:
            is_scalar = count < len(self.modifiers) and self.modifiers[count - 1].key in words.SCALAR
            if is_scalar or self.is_bound(count - 1):
                count -= 1
        return self.modifiers[:count], self._replace(modifiers=self.modifiers[count:])


class Kind(NamedTuple):
    """After "be": "a library card"."""

    nominal: Nominal

    @property
    def key(self) -> str:
        return f"a {self.nominal.key}"


class Verb(NamedTuple):
    key: str
    text: str  # the base form


class Slot(NamedTuple):
    """The place of a number or a date that is an argument."""

    counted: str = ""  # the "credit" of "has 120 credits"
    timed: bool = False  # it says when, and takes "on" or "at"

    @property
    def key(self) -> str:
        return "{@}" if self.timed else f"{{#{self.counted}}}"


class Limit(NamedTuple):
    relation: Comparator
    value: Value


@dataclass(frozen=True)
class Bound:
    """What a value has to be, as in "is at least 18". It is part of the predicate; a link compares it."""

    limits: tuple[Limit, ...]
    slot: Slot
    vague: bool = False  # "between" does not say whether its ends count
    reversible: bool = False  # a "higher" rank may be a greater number or a smaller one

    @cached_property
    def key(self) -> str:
        limits = " ".join(
            f"{relation}{value.decimal.normalize():f}{value.dimension}" for relation, value in self.limits
        )
        return f"{self.slot.key[:-1]}{'~' * self.vague}{'^' * self.reversible}{limits}}}".replace(" ", "_")

    @property
    def wraps(self) -> bool:
        """Whether it is a stretch of time across midnight, which a value is within if it keeps to either limit."""
        return self.limits[0].value.amount > self.limits[-1].value.amount

    @property
    def exact(self) -> Value | None:
        return self.limits[0].value if self.limits[0].relation is Comparator.EQUAL else None


Piece = Word | Nominal | Kind | Verb | Slot | Bound  # a Nominal is an object that is described and not named
HOLE = Word(SLOT, SLOT)  # an object that is an argument
AGE = Word("age", "age")


def is_argument(piece: Piece) -> bool:
    return piece == HOLE or isinstance(piece, Slot)


@dataclass(frozen=True)
class Phrase:
    """A predicate. Its first argument is the subject, and the others fill its holes."""

    operator: str  # be, was, do, did, or a modal
    pieces: tuple[Piece, ...]
    adverbs: tuple[Word, ...] = ()  # those that stand before the main word
    perfect: bool = False  # written with "has"
    part: Word | None = None  # it is said of this part of the subject: "X's licence is valid"

    @cached_property
    def units(self) -> tuple[str, ...]:
        return tuple(piece.key for piece in (*self.pieces, *self.adverbs))

    @cached_property
    def key(self) -> str:
        return " ".join((*([f"{self.part.key}:"] if self.part else []), self.operator, *self.units))

    @cached_property
    def shape(self) -> str:
        """The same for all wordings that differ only in their objects, their figures or their voice."""
        pieces = list(self.pieces)
        first = pieces[0]
        if self.operator in ("be", "was") and isinstance(first, Word) and " " not in first.key:
            pieces[0] = Verb(*inflection.verb_forms(first.key).get(VerbForm.PARTICIPLE, (first.key, "")))
        plain = [
            piece.key for piece in pieces if isinstance(piece, Word | Verb | Kind) and piece.key not in (SLOT, "by")
        ]
        figures = ["#" for piece in pieces if isinstance(piece, Slot | Bound)]
        return " ".join(
            [*([f"{self.part.key}:"] if self.part else []), *plain, *(word.key for word in self.adverbs), *figures]
        )

    def role(self, place: int) -> str:
        """What the argument at `place` does, the same in either voice."""
        first = self.pieces[0]
        passive = self.operator in ("be", "was") and isinstance(first, Word) and not self.shape.startswith(first.key)
        return f"{self.shape} {1 - place if passive and place < 2 else place}"

    @property
    def bounds(self) -> list[Bound]:
        return [piece for piece in self.pieces if isinstance(piece, Bound)]

    @property
    def frame(self) -> "Phrase":
        """With a slot in place of each bound."""
        return replace(self, pieces=tuple(piece.slot if isinstance(piece, Bound) else piece for piece in self.pieces))

    @property
    def arity(self) -> int:
        return 1 + sum(map(is_argument, self.pieces))

    @cached_property
    def kind(self) -> Nominal | None:
        """The nominal, if this says that its subject is one and nothing more."""
        first = self.pieces[0]
        alone = self.operator == "be" and len(self.units) == 1 and self.part is None
        return first.nominal if alone and isinstance(first, Kind) else None

    def opened(self, place: int) -> "Phrase":
        """With a hole in place of the object at `place`."""
        return replace(self, pieces=(*self.pieces[:place], HOLE, *self.pieces[place + 1 :]))


@lru_cache(maxsize=1 << 14)
def interned(phrase: Phrase) -> Phrase:
    """The first that equals it, whose key and shape are worked out already."""
    return phrase


def being(*pieces: Piece) -> Phrase:
    return Phrase("be", pieces)


@lru_cache(maxsize=1 << 14)
def relation(noun: Nominal) -> Phrase:
    """Holds of a thing and its owner: "Y is the manager of X"."""
    return being(Kind(noun._replace(determiner="role", plural=False)), Word("of", "of"), HOLE)


@lru_cache(maxsize=1 << 14)
def as_part(noun: Nominal) -> Word:
    head = inflection.pluralise(noun.head.text) if noun.plural else noun.head.text
    return Word(noun._replace(determiner="").key, " ".join([*(word.text for word in noun.modifiers), head]))


def kind_phrases(nominal: Nominal) -> list[Phrase]:
    """What holds of anything that `nominal` describes. "Person" and "thing" hold of everything."""
    qualities, noun = nominal._replace(determiner="").split()
    vacuous = noun.is_anything and not noun.modifiers
    return [*map(being, qualities), *([] if vacuous else [being(Kind(noun))])]


class Name(NamedTuple):
    key: str
    text: str  # as it stands inside a sentence, with its article
    plural: bool = False
    proper: bool = False  # capitalised, or an identifier
    nominal: Nominal | None = None  # for "the plum tart" and "butter"
    owned: tuple[Nominal, str] | None = None  # for "Ann's licence": the noun, and the owner's key
    possessive: str = ""  # "her", "his" or "its", if a pronoun has shown which


Entry = Phrase | Name


@dataclass
class Vocabulary:
    """How each key is spelt. A predicate keeps every way that it was written; the first is the one shown."""

    spellings: dict[str, list[Phrase]] = field(default_factory=dict)
    names: MutableMapping[str, Name] = field(default_factory=dict)
    glosses: dict[tuple[str, str], int] = field(default_factory=dict)  # the sentence that equates each two wordings

    def __contains__(self, entry: Entry) -> bool:
        known = self.names if isinstance(entry, Name) else self.spellings
        return entry.key in known

    def add(self, entry: Entry) -> None:
        if isinstance(entry, Phrase):
            known = self.spellings.setdefault(entry.key, [])
            if entry not in known:
                known.append(entry)
        elif (old := self.names.get(entry.key)) is None:
            self.names[entry.key] = entry
        elif entry != old:
            surer = entry if _is_surer(entry, old) else old
            self.names[entry.key] = surer._replace(possessive=old.possessive or entry.possessive)

    def phrase(self, predicate: Predicate) -> Phrase:
        """Returns the first spelling of a predicate that has a wording."""
        assert isinstance(predicate, str)
        return self.spellings[predicate][0]

    def find(self, predicate: Predicate) -> Phrase | None:
        """Returns the first spelling of a predicate, or None if it has no wording."""
        spellings = self.spellings.get(predicate) if isinstance(predicate, str) else None
        return spellings[0] if spellings else None

    def copy(self) -> "Vocabulary":
        spellings = {key: list(known) for key, known in self.spellings.items()}
        return Vocabulary(spellings, dict(self.names), self.glosses)


def _is_surer(new: Name, old: Name) -> bool:
    """A word that starts a sentence does not show whether it is a proper name; a later mention may."""
    one, other = ((bool(name.owned), name.proper, bool(name.nominal), name.plural) for name in (new, old))
    return one > other
