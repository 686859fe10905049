"""Defines what a published sentence is taken to say, and what became of each."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from sorites.prose.conditions import Condition
from sorites.prose.layout import Passage
from sorites.prose.outcomes import Outcome


class Force(Enum):
    GRANT = auto()  # The condition is enough for the outcome.
    BAR = auto()  # The condition rules the outcome out.
    REQUIREMENT = auto()  # The outcome needs the condition.


class Provision(NamedTuple):
    force: Force
    outcome: Outcome
    condition: Condition
    passage: Passage
    is_implied: bool = False  # It is a second way to take the sentence, for a question that the first does not fit.
    limited_by: tuple[Passage, ...] = ()  # later sentences that make exceptions to it


class Status(StrEnum):
    READ = "read"
    QUOTED = "read with quoted conditions"
    BACKGROUND = "background"
    UNREAD = "unread"


class PassageReading(NamedTuple):
    passage: Passage
    status: Status
    provisions: tuple[Provision, ...] = ()
    reason: str = ""  # why it is unread
    rewrite: str = ""  # the words of a model, if those were read in its place
