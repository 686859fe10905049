"""The predicates that no sentence words, and that the compiler makes up."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from sorites.logic.rules import Body
from sorites.logic.terms import Auxiliary, Predicate, Variable


@dataclass(frozen=True)
class Defined(Auxiliary):
    """Holds of its parameters if one of the bodies does, so that several conditions can be denied or asked as one."""

    parameters: tuple[Variable, ...]
    bodies: tuple[Body, ...]
    ambiguous: bool = False  # The wording leaves it open whether these bodies are enough.

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """A predicate is hashed at every look-up, and the bodies may be long."""
        return hash((self.parameters, self.bodies, self.ambiguous))


@dataclass(frozen=True)
class Described(Defined):
    """A defined predicate that brings its own wording: a test of figures, or the members of an aggregate."""

    pieces: tuple[str | int, ...] = ()  # words, and the positions of the arguments that stand between them
    title: tuple[str | int, ...] = ()  # likewise, for the aggregate that it has the members of
    domain: Body = ()  # what its parameters are known to be, wherever it is used

    def __hash__(self) -> int:
        return self._hash


@dataclass(frozen=True, slots=True)
class Covered(Auxiliary):
    """Holds of what another rule gives the figure `of`. It is absent from a rule that says "otherwise"."""

    of: Predicate
    rank: int = 0  # among the rules for that figure which say so


@dataclass(frozen=True, slots=True)
class Answering(Auxiliary):
    """Holds of the arguments of `of`, if its figure is exact. It is the goal of a question that asks for one."""

    of: Predicate
    place: int  # of the figure


@dataclass(frozen=True, slots=True)
class EmptyCell(Auxiliary):
    """Holds of a row whose cell in `column` is empty, and would else have said something of `about`."""

    column: str
    about: Predicate


@dataclass(frozen=True, slots=True)
class Quoted(Auxiliary):
    """A clause that is kept in its author's words, and is not understood."""

    key: str
    text: str = field(compare=False)


@dataclass(frozen=True, slots=True)
class Unsaid(Auxiliary):
    """Holds always. It is the condition of an unknown fact that someone could state, and says why nobody has."""

    reason: str


@dataclass(frozen=True, slots=True)
class FigureGiven(Auxiliary):
    """Holds of the other arguments of `of` if anything gives them a figure, at the argument `place`."""

    of: Predicate
    place: int = 1


@dataclass(frozen=True, slots=True)
class SeveralFigures(Auxiliary):
    """Holds of the other arguments of `of` if they are given two different figures, at the argument `place`."""

    of: Predicate
    place: int


class Defeat(Enum):
    REQUIREMENT = auto()  # It is not met.
    DISPROOF = auto()  # A requirement is proved not to be met, which in an open world is more.
    EXCEPTION = auto()  # It applies.
    HEADING = auto()  # What it describes is not so.


@dataclass(frozen=True, slots=True)
class Defeated(Auxiliary):
    """Holds where some sentence keeps other rules from applying. Each of those rules has it as an absent item."""

    by: Defeat
    sentence: int
    source: str  # where a reader finds that sentence, such as "line 4"
    about: Predicate | None = None  # what the sentence concludes, if it says
    is_ambiguous: bool = False  # The sentence may not be about the rules that have this item.


@dataclass(frozen=True, slots=True)
class Undefined(Auxiliary):
    """Is neither true nor false. See unknown.py."""
