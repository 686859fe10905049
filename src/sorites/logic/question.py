"""What can be asked of a theory, and the answers that it can give."""

from enum import StrEnum
from typing import NamedTuple

from sorites.logic.terms import ANY, Literal, Row


class Answer(StrEnum):
    TRUE = "true"
    FALSE = "false"
    UNKNOWN = "unknown"
    CONTRADICTORY = "contradictory"


class Question(NamedTuple):
    """Does `goal` hold or, if it has ANY in it, of what does it hold?

    A `denied` question takes the opposite answer. "Bob is not red" denies a goal, so a closed world grants it by
    default. "Bob must not enter" has a negated goal, which has to be derived.
    """

    goal: Literal
    denied: bool = False
    excluded: frozenset[str] = frozenset()  # The domain of ANY leaves these out, as "who" leaves out places.

    def answer(self, holds: bool) -> Answer:
        return Answer.TRUE if holds != self.denied else Answer.FALSE

    def admits(self, row: Row) -> bool:
        """Whether an instance of the goal lies in the domain that is asked about."""
        return not any(term == ANY and one in self.excluded for term, one in zip(self.goal.args, row, strict=True))
