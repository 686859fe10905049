"""A proof is a flat list of steps that cite each other by index, so lemmas are shared and depth costs nothing.

A `tentative` step may take part in a cycle through negation, and so claims less: a tentative derivation that its
literal cannot be ruled out, a tentative refutation that its literal cannot be established. A literal with both is
undefined.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sorites.logic import Literal, Row

# A whole relation: the depth of each row, by its objects and then its subject. The subject of an empty row is ().
Rows = Mapping[Row, Mapping[Any, int]]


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


@dataclass(frozen=True)
class Bound:
    """A claim about every row of the predicate of `literal`, whose places are all open.

    It stands for more steps than anyone could read. Its premises are bounds on the conditions of the predicate's rules.
    """

    literal: Literal
    rows: Rows = field(repr=False, hash=False)
    premises: tuple[int, ...] = ()
    tentative: bool = False


class UpperBound(Bound):
    """Nothing is provable but the `rows`, since the rules give no other. Their depths play no part."""


class LowerBound(Bound):
    """Each of the `rows` is provable, since a rule gives it from rows of less depth."""


Step = Derivation | Refutation | Comparison | Computation | Bound


@dataclass(frozen=True)
class Proof:
    """The steps behind an answer. `conclusions` are the indexes of those that bear directly on the question."""

    steps: tuple[Step, ...]
    conclusions: tuple[int, ...]

    def __repr__(self) -> str:
        return f"<Proof of {len(self.steps)} steps>"
