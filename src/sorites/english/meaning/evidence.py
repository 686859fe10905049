"""What one sentence tells about the rulebook, and what a reading of a sentence expects of the rest of it."""

from enum import Enum, auto
from typing import NamedTuple

from sorites.english.trouble import TroubleError


class Seen(Enum):
    NAME = auto()
    PREDICATE = auto()
    STATED = auto()  # a predicate that a fact or a conclusion affirms
    SUBJECT = auto()  # a name that a claim is about
    SAID = auto()  # a name, and a predicate of which it is the subject
    DESCRIBED = auto()  # a noun that a stated object has, with modifiers
    SOUGHT = auto()  # a noun and a predicate, in a condition that any one such thing meets


Sign = tuple[Seen, str] | tuple[Seen, str, str]


class Proviso(NamedTuple):
    """A reading stands only if the rulebook shows all of `signs` or, where they are not `wanted`, does not."""

    signs: frozenset[Sign]
    wanted: bool
    trouble: TroubleError
