"""A proof is a flat list of steps that cite each other by index, so lemmas are shared and depth costs nothing.

A `tentative` step may take part in a cycle through negation, and so claims less: a tentative derivation that its
literal cannot be ruled out, a tentative refutation that its literal cannot be established. A literal with both is
undefined.
"""

from dataclasses import dataclass
from typing import NamedTuple

from sorites.logic import Literal, Row


class Derivation(NamedTuple):
    """`literal` follows by a rule of `sentence`, from one premise for each of the rule's conditions, in order."""

    literal: Literal
    sentence: int
    premises: tuple[int, ...] = ()
    tentative: bool = False


class Obstacle(NamedTuple):
    """A step that keeps a rule of `sentence` from firing."""

    sentence: int
    step: int


class Refutation(NamedTuple):
    """Nothing that fits the pattern `literal` is provable, but for the `exceptions`."""

    literal: Literal
    obstacles: tuple[Obstacle, ...] = ()
    exceptions: frozenset[Row] = frozenset()
    tentative: bool = False

    @property
    def premises(self) -> tuple[int, ...]:
        return tuple([obstacle.step for obstacle in self.obstacles])


class Comparison(NamedTuple):
    """The test `literal` comes out as `holds` says."""

    literal: Literal
    holds: bool

    @property
    def premises(self) -> tuple[int, ...]:
        return ()

    @property
    def tentative(self) -> bool:
        return False


class Computation(NamedTuple):
    """The last argument of `literal` is what its function gives for the others.

    For an aggregate, the first premise lists all that may be members, and the others show where each stands.
    """

    literal: Literal
    premises: tuple[int, ...] = ()

    @property
    def tentative(self) -> bool:
        return False


Step = Derivation | Refutation | Comparison | Computation


@dataclass(frozen=True)
class Proof:
    """The steps behind an answer. `conclusions` are the indexes of those that bear directly on the question."""

    steps: tuple[Step, ...]
    conclusions: tuple[int, ...]

    def __repr__(self) -> str:
        return f"<Proof of {len(self.steps)} steps>"
