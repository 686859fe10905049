"""What a sentence may do to other rules, besides anything that it states itself."""

from dataclasses import dataclass
from typing import NamedTuple

# A condition is read as part of a whole rule. Where the sentence names no conclusion, the rule has this one.
PLACEHOLDER = "can lapse"


@dataclass(frozen=True)
class Requirement:
    """Something is granted only on a condition. Put "unless" or "if" between `granted` and a condition to read it."""

    granted: str  # with PLACEHOLDER, if `thing` is all that says what is granted
    conditions: tuple[str, ...]  # ways of putting one condition; the first that reads is taken
    thing: str = ""  # words for what is granted
    is_implied: bool = False  # The sentence is a plain statement too, and requires nothing if nothing is granted.
    is_duty: bool = False  # It may be no more than a duty, as "must wear a helmet" is.
    is_infinitive: bool = False  # The "can" in `granted` stands for a "to".


@dataclass(frozen=True)
class OnlyThose:
    """Nobody but those that `sufficient` is about has what it concludes: "Only members can vote"."""

    sufficient: str
    thing: str = ""  # words for what is granted, if `sufficient` has PLACEHOLDER
    cites: tuple[str, ...] = ()
    is_implied: bool = False


@dataclass(frozen=True)
class Exclusion:
    """Some rule does not apply to those who are described, or where a condition holds."""

    who: tuple[str, ...] = ()
    condition: str = ""
    thing: str = ""
    cites: tuple[str, ...] = ()
    of_previous: bool = False  # It is about the sentence just before, even if that is an exception itself.
    is_implied: bool = False
    denies: bool = False  # The thing is then false of them, and not only unproved.


@dataclass(frozen=True)
class Override:
    """The sentence's own rule defeats the ones that it cites, or else the earlier ones that say otherwise."""

    cites: tuple[str, ...] = ()
    replaces: str | None = None  # the words after "instead of", or nothing after a bare "instead"
    may_add: bool = False  # It says "also", and so needs nothing to override.


@dataclass(frozen=True)
class SubjectTo:
    """The cited rules defeat the sentence's own, where they say otherwise."""

    cites: tuple[str, ...]


@dataclass(frozen=True)
class Repeal:
    """The cited rules do not apply. With none, the sentence itself does not."""

    cites: tuple[str, ...] = ()


@dataclass(frozen=True)
class Converse:
    """The sentence's rule also runs the other way: "and vice versa"."""


@dataclass(frozen=True)
class Extension:
    """The cited rules, or else the one just before, are also about those who are described."""

    who: str
    cites: tuple[str, ...] = ()


@dataclass(frozen=True)
class SectionScope:
    """The other rules under the sentence's heading are only about those who are described."""

    who: str


Provision = SectionScope | Extension | Requirement | OnlyThose | Exclusion | Override | SubjectTo | Repeal | Converse


class Frame(NamedTuple):
    statements: tuple[str, ...]  # what the grammar reads in the sentence's place
    provisions: tuple[Provision, ...] = ()  # Of those that are implied, only the first that is about a rule applies.
