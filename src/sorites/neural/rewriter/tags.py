"""Defines what the rewriter's network says of each word, and writes a sentence from that in RuleTaker's wording."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from sorites.neural.stemming import stem

NOWHERE = 0  # Positions count from 1. As a subject, this stands for the rule's variable.
PLAIN_WORDS = frozenset(". if then and not is the something it do".split())  # as stems


class Role(IntEnum):
    NONE = 0
    CONDITION = 1
    DENIED_CONDITION = 2
    CONCLUSION = 3  # A fact is a conclusion without conditions.
    DENIED_CONCLUSION = 4


class Tag(NamedTuple):
    """Holds a word's role, which only a predicate has, and the positions of the words that it points to."""

    role: Role = Role.NONE
    subject: int = NOWHERE
    object: int = NOWHERE
    head: int = NOWHERE  # the word whose name this is a part of, as "bald" is of "eagle", and "to" of "listens"


class Clause(NamedTuple):
    role: Role
    subject: str  # empty for the variable
    predicate: str
    object: str  # empty for an attribute

    @property
    def is_denied(self) -> bool:
        return self.role in (Role.DENIED_CONDITION, Role.DENIED_CONCLUSION)

    @property
    def is_quality(self) -> bool:
        """Whether it is an attribute of the variable, and so may share its "is" with another."""
        return not self.subject and not self.object


def clauses(words: Sequence[str], tags: Sequence[Tag]) -> list[Clause]:
    """Returns a clause for each predicate, in order, with a name of several words made into one word."""

    def name(position: int) -> str:
        if position == NOWHERE:
            return ""
        *first, last = (word for at, word in enumerate(words, 1) if position in (at, tags[at - 1].head))
        return "".join([*map(stem, first), last]).replace("-", "")

    found = [
        Clause(tag.role, name(tag.subject), name(position), name(tag.object))
        for position, tag in enumerate(tags, 1)
        if tag.role is not Role.NONE
    ]
    return list(dict.fromkeys(found))


def plainly(said: Sequence[Clause]) -> str:
    """Returns a fact or a rule for each conclusion among the clauses."""
    conditions = [clause for clause in said if clause.role < Role.CONCLUSION]
    return " ".join(_rule(conditions, clause) for clause in said if clause.role >= Role.CONCLUSION)


def _rule(conditions: Sequence[Clause], conclusion: Clause) -> str:
    parts: list[str] = []
    variable = "something"
    for before, clause in zip([None, *conditions], [*conditions, conclusion], strict=True):
        shares_its_verb = before is not None and before.is_quality and not before.is_denied and clause.is_quality
        if clause.subject:
            parts.append(f"the {clause.subject} {_predicate(clause)}")
        elif shares_its_verb and clause is not conclusion:
            parts.append(_predicate(clause).removeprefix("is "))
        else:
            parts.append(f"{variable} {_predicate(clause)}")
            variable = "it"
    return f"if {' and '.join(parts[:-1])} then {parts[-1]}." if conditions else f"{parts[0]}."


def _predicate(clause: Clause) -> str:
    if clause.object:
        return f"{'does not ' * clause.is_denied}{clause.predicate} the {clause.object}"
    return f"is {'not ' * clause.is_denied}{clause.predicate}"
