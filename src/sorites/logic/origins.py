"""Where a rule or a fact comes from.

Proofs cite sources by number: first the sentences from 1, and then the rows of the tables. Each origin has that number
as its `sentence`, or WORDING if there is nothing to cite.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

WORDING = 0


class FromSentence(NamedTuple):
    """A sentence of the rulebook, or of a file of facts."""

    sentence: int


@dataclass(frozen=True, slots=True)
class FromAssumption:
    """A sentence that is only supposed."""

    sentence: int


@dataclass(frozen=True, slots=True)
class FromCell:
    """A cell of a table. A fact that the whole row gives, such as what kind of thing it is, has no column."""

    sentence: int
    column: str | None


@dataclass(frozen=True, slots=True)
class FromLink:
    """The meaning of words alone. The name says which link made the rule."""

    name: str
    sentence: ClassVar[int] = WORDING


@dataclass(frozen=True, slots=True)
class FromQuestion:
    """The question that is being asked, whose parts may need rules of their own."""

    sentence: ClassVar[int] = WORDING


Origin = FromSentence | FromAssumption | FromCell | FromLink | FromQuestion

UNNUMBERED = FromSentence(WORDING)  # A sentence is read before its place in a rulebook is known.
