"""What a sentence says, before its pronouns are resolved. Lists are multiplied out: one predication, one claim."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar, overload

from sorites.english.phrases import Name, Nominal, Piece, Word
from sorites.english.words import PROHIBITING_MODALS

T = TypeVar("T")


@dataclass(frozen=True)
class Junction(Generic[T]):
    parts: "tuple[T | Junction[T], ...]"
    either: bool = False
    offset: int = 0


class Form(Enum):
    NAME = auto()
    DEFINITE = auto()  # "the dish": a name, unless the sentence has just spoken of a dish
    DEMONSTRATIVE = auto()
    LETTER = auto()
    PRONOUN = auto()
    REFLEXIVE = auto()
    INDEFINITE = auto()
    BARE = auto()
    OWN = auto()
    ANY = auto()
    EVERY = auto()
    NO = auto()


DESCRIPTIONS = frozenset({Form.INDEFINITE, Form.BARE, Form.ANY, Form.EVERY, Form.NO})


@dataclass(frozen=True)
class Mention:
    """A noun phrase. Its `offset` identifies it, however many claims a list has copied it into."""

    form: Form
    offset: int
    text: str
    name: Name | None = None
    nominal: Nominal | None = None
    restriction: "Predicates | None" = None  # all that must hold of it, its noun included
    restricted: bool = False  # by more than its nominal
    parts: tuple["Mention", ...] = ()  # of a name such as "the door of the vault"


@dataclass(frozen=True)
class Predication:
    operator: str = ""
    pieces: tuple[Piece | Mention, ...] = ()
    adverbs: tuple[Word, ...] = ()
    negated: bool = False
    perfect: bool = False
    unknown: bool = False  # "is not known to ..."
    guessed: bool = False  # the verb is implied, as in "anyone with a badge"
    offset: int = 0

    @property
    def objects(self) -> list[Mention]:
        return [piece for piece in self.pieces if isinstance(piece, Mention)]

    @property
    def is_prohibition(self) -> bool:
        return self.negated and self.operator in PROHIBITING_MODALS


Predicates = Predication | Junction[Predication]


@dataclass(frozen=True)
class Clause:
    subject: Mention
    predicates: Predicates
    known: bool | None = None  # "it is known that", or "it is not known that"


Clauses = Clause | Junction[Clause]


@dataclass(frozen=True)
class Statement:
    conclusions: Clauses
    conditions: Clauses | None = None
    exceptions: Clauses | None = None
    general: bool = False  # its letters are variables even without an "if"


@overload
def leaves(formula: Clauses) -> Iterator[Clause]: ...
@overload
def leaves(formula: Predicates | None) -> Iterator[Predication]: ...
def leaves(formula: object) -> Iterator[Any]:
    if isinstance(formula, Junction):
        for part in formula.parts:
            yield from leaves(part)
    elif formula is not None:
        yield formula
