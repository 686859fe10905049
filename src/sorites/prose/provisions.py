"""Defines what a published sentence is taken to say, and what became of each."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from sorites.prose.conditions import Condition, all_of, any_of, denial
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
    is_scope: bool = False  # It says whom something is for, so an exception narrows it and waives nothing.
    limited_by: tuple[Passage, ...] = ()  # later sentences that make exceptions to it
    follows: Passage | None = None  # the grant that it comes right after, if it is a requirement that names nothing


def excepted(provision: Provision, exception: Condition) -> Provision:
    """Returns the provision as it is with an exception, which waives a requirement and narrows anything else."""
    if provision.force is Force.REQUIREMENT and not provision.is_scope:
        return provision._replace(condition=any_of(provision.condition, exception))
    return provision._replace(condition=all_of(provision.condition, denial(exception)))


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
