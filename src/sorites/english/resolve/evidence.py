"""What one sentence tells about the rulebook, and what a reading of a sentence expects of the rest of it."""

from enum import IntEnum, auto
from typing import NamedTuple

from sorites.english.phrases import Name
from sorites.english.trouble import TroubleError


class Seen(IntEnum):
    NAME = auto()
    PREDICATE = auto()
    STATED = auto()  # a predicate, or the shape of one, that a fact or a conclusion affirms
    SUBJECT = auto()  # a name that a claim is about
    FACT = auto()  # a name that a fact mentions
    SAID = auto()  # a name, and a predicate of which it is the subject or a role that it plays
    TRAIT = auto()  # a noun, and a role that something of that kind plays
    EXPECTED = auto()  # a noun, and a role that a condition looks for in something of that kind
    DESCRIBED = auto()  # a noun that a stated object has, with modifiers
    SOUGHT = auto()  # a noun and a predicate, in a condition that any one such thing meets
    MODIFIED = auto()  # the predicates of an adjective and of the noun that it stands before
    DENIED = auto()  # a way of saying "is a person", which a fact or a conclusion denies
    OWNED = auto()  # the relation that a name such as "Ann's child" takes for granted
    TOPIC = auto()  # the sentence before is about one thing, which a pronoun may carry on


Sign = tuple[Seen, str] | tuple[Seen, str, str]


class Proviso(NamedTuple):
    """A reading stands only if the rulebook shows all of `signs` or, where they are not `wanted`, does not."""

    signs: frozenset[Sign]
    wanted: bool
    trouble: TroubleError


class Topic(NamedTuple):
    name: Name
    pronouns: frozenset[str]  # those that could stand for nothing else in its sentence


class Context(NamedTuple):
    """As much of the rest of the rulebook as one sentence has asked about."""

    signs: frozenset[Sign] = frozenset()
    topic: Topic | None = None


class Consultation:
    """Answers a sentence's questions from its context, and notes them, so that it can be read again with more."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.asked: set[Sign] = set()

    def shows(self, sign: Sign) -> bool:
        self.asked.add(sign)
        return sign in self._context.signs

    def is_told(self, sign: Sign) -> bool:
        """Returns whether the context has a sign that every sentence is given unasked."""
        return sign in self._context.signs

    def topic(self, pronoun: str) -> Name | None:
        self.asked.add((Seen.TOPIC, ""))
        topic = self._context.topic
        return topic.name if topic is not None and pronoun in topic.pronouns else None
