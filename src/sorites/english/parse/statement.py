"""The syntax tree of a sentence, before its pronouns are resolved.

Lists are multiplied out, so each Predication makes one claim: "is big and red" is a Junction of two.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar, overload

from sorites.english.lexicon.words import PROHIBITING_MODALS
from sorites.english.phrases import Name, Nominal, Piece, Verb, Word
from sorites.logic import Comparator

T = TypeVar("T")


class Junction(NamedTuple, Generic[T]):
    """Parts that are joined by "and", or by "or" if `either` is set."""

    parts: "tuple[T | Junction[T], ...]"
    either: bool = False
    offset: int = 0
    denial: str = ""  # "none" if no part holds, or "except" if the parts are what a description leaves out


class Form(Enum):
    """The grammatical form of a noun phrase."""

    NAME = auto()
    DEFINITE = auto()  # "the dish": a name, unless the sentence has just spoken of a dish
    DEMONSTRATIVE = auto()
    LETTER = auto()
    PRONOUN = auto()
    REFLEXIVE = auto()
    INDEFINITE = auto()
    BARE = auto()
    POSSESSED = auto()  # "the applicant's income", "their fee"
    GAP = auto()  # what a relative clause or a question leaves out
    IMPLIED = auto()  # the subject of "unless escorted"
    YOU = auto()
    ASKED = auto()  # "who", "which files"
    ANY = auto()
    EVERY = auto()
    NO = auto()

    __hash__ = object.__hash__  # it is quicker than Enum's own, which is written in Python


# The forms that describe things, where the others name one or refer back to one.
DESCRIPTIONS = frozenset({Form.INDEFINITE, Form.BARE, Form.ANY, Form.EVERY, Form.NO, Form.ASKED})


class Mention(NamedTuple):
    """A noun phrase. Its `offset` identifies it, however many claims a list has copied it into."""

    form: Form
    offset: int
    text: str
    name: Name | None = None
    nominal: Nominal | None = None
    restriction: "Predicates | None" = None  # all that must hold of it, its noun included
    restricted: bool = False  # the restriction says more than its nominal does
    parts: tuple["Mention", ...] = ()  # the two halves of a name such as "the door of the vault"
    owner: "Mention | None" = None
    other: bool = False  # it differs from the one before, as "another person" does
    definite: bool = False  # it is written with "the": "the employee who ...", "the fee of ..."


class Phrasing(Enum):
    """How the verb of a predication is written, or that it is not written at all."""

    SIMPLE = auto()  # "pays", "is paid", "may pay"
    PERFECT = auto()  # "has paid"
    GUESSED = auto()  # the parser supplied the wording, as it supplies "has" in "anyone with a badge"
    TENSELESS = auto()  # guessed, and the tense is open too: "a claim submitted by Ann" is or was submitted

    __hash__ = object.__hash__


class Knowledge(Enum):
    """Whether a predication speaks of what is known, which switches off the closed world's reading of "not"."""

    UNMARKED = auto()  # "is insured"
    KNOWN = auto()  # "is known to be insured"
    NOT_KNOWN = auto()  # "is not known to be insured"

    __hash__ = object.__hash__


class Predication(NamedTuple):
    """One claim about a subject: a verb phrase that holds no list."""

    operator: str = ""  # be, was, do, did, or a modal
    pieces: tuple[Piece | Mention, ...] = ()  # the main verb and all that follows it, in order
    adverbs: tuple[Word, ...] = ()
    negated: bool = False
    phrasing: Phrasing = Phrasing.SIMPLE
    knowledge: Knowledge = Knowledge.UNMARKED
    offset: int = 0
    part: Word | None = None  # the claim is about this part of the subject, such as its income or its age
    same_as: Mention | None = None  # the claim may only identify its subject with this, as "is the author" may
    compared: tuple[Comparator, Mention] | None = None  # the relation and the other side of "exceeds its limit"
    clause: "Clauses | None" = None  # replaces all else if the claim has a subject of its own: "whose fee is due"

    def plus(self, *pieces: Piece | Mention) -> "Predication":
        """Returns a copy with `pieces` added at the end."""
        return self._replace(pieces=self.pieces + pieces)

    @property
    def objects(self) -> list[Mention]:
        return [piece for piece in self.pieces if isinstance(piece, Mention)]

    @property
    def is_guessed(self) -> bool:
        """Whether the parser supplied the wording, so that another sentence has to confirm it."""
        return self.phrasing in (Phrasing.GUESSED, Phrasing.TENSELESS)

    @property
    def speaks_of_knowledge(self) -> bool:
        return self.knowledge is not Knowledge.UNMARKED

    @property
    def is_prohibition(self) -> bool:
        return self.negated and self.operator in PROHIBITING_MODALS


Predicates = Predication | Junction[Predication]


class Clause(NamedTuple):
    """A subject and what is claimed of it."""

    subject: Mention
    predicates: Predicates
    known: bool | None = None  # True after "it is known that", and False after "it is not known that"


Clauses = Clause | Junction[Clause]


class Statement(NamedTuple):
    """A whole sentence: a fact, a rule or a question."""

    conclusions: Clauses
    conditions: Clauses | None = None
    exceptions: Clauses | None = None
    general: bool = False  # its letters are variables even without an "if"
    both_ways: bool = False  # "if and only if"


def word_keys(pieces: Sequence[Piece | Mention]) -> list[str]:
    """Returns the key of each piece that is a word or a verb, and "" for each other piece."""
    return [piece.key if isinstance(piece, (Word, Verb)) else "" for piece in pieces]


@overload
def leaves(formula: Clauses) -> Iterator[Clause]: ...
@overload
def leaves(formula: Predicates | None) -> Iterator[Predication]: ...
def leaves(formula: object) -> Iterator[Any]:
    """Yields the clauses or the predications that the junctions of `formula` join, from left to right."""
    if isinstance(formula, Junction):
        for part in formula.parts:
            yield from leaves(part)
    elif formula is not None:
        yield formula


def mentions(formula: Clauses | Predicates | Mention | None) -> Iterator[Mention]:
    """Yields every noun phrase in `formula`, including those that are nested in others."""
    inner: list[Clauses | Predicates | Mention | None] = []
    if isinstance(formula, Mention):
        yield formula
        if formula.form is Form.POSSESSED:
            inner.append(formula.owner)
        inner.append(formula.restriction)
    elif isinstance(formula, Junction):
        inner += formula.parts
    elif isinstance(formula, Clause):
        inner += (formula.subject, formula.predicates)
    elif isinstance(formula, Predication):
        inner += (*formula.objects, formula.same_as, formula.clause)
        if formula.compared:
            inner.append(formula.compared[1])
    for part in inner:
        if part is not None:
            yield from mentions(part)
