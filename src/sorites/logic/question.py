"""What can be asked of a theory, and the answers that it can give."""

from enum import StrEnum
from typing import NamedTuple

from sorites.logic.terms import Literal


class Answer(StrEnum):
    TRUE = "true"
    FALSE = "false"
    UNKNOWN = "unknown"
    CONTRADICTORY = "contradictory"


class Question(NamedTuple):
    """Does the ground literal `goal` hold? A `denied` question takes the opposite answer.

    "Bob is not red" denies a goal, so a closed world grants it by default. "Bob must not enter" has a negated goal,
    which has to be derived.
    """

    goal: Literal
    denied: bool = False

    def answer(self, holds: bool) -> Answer:
        return Answer.TRUE if holds != self.denied else Answer.FALSE
