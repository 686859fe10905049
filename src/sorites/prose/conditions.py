"""Defines conditions: clauses in the author's words, joined by "and", "or" and "not"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sorites.prose.clauses import affirmed
from sorites.prose.layout import Passage

# A clause that is kept whole may still have one of these. "16 or over" is only a figure.
_CONNECTIVE = re.compile(
    r"(?i)\b(?:(?:and|or)\b(?! (?:over|above|older|more|under|below|less|fewer|younger|after|before|later|earlier)\b)"
    r"|(?:but|nor|not|cannot|never|no|unless|if|except|only|without|until|either|neither)\b)"
)


class Joint(StrEnum):
    ALL = "all"
    ANY = "any"
    UNSAID = "unsaid"  # A list does not say which.


@dataclass(frozen=True)
class Claim:
    """A clause that is asked as a whole. Its text is in the affirmative wherever that is safe."""

    text: str
    is_denied: bool = False
    # If it only says whom the text is for, as a heading or the "employees" of a subject does: whether it holds of them.
    audience: bool | None = None
    item: Passage | None = field(default=None, compare=False)  # of a list, if it stands in one

    @property
    def connectives(self) -> list[str]:
        """The logical words that it holds, which the reader has not taken apart."""
        return list(dict.fromkeys(word.lower() for word in _CONNECTIVE.findall(self.text)))


@dataclass(frozen=True)
class Group:
    joint: Joint
    parts: tuple["Condition", ...]
    list_line: int = 0  # of its first item, if it is a list
    is_denied: bool = False


Condition = Claim | Group


def claim(text: str) -> Claim:
    return Claim(*affirmed(text.strip(" ,;:.")))


def joined(joint: Joint, parts: Sequence[Condition], list_line: int = 0) -> Condition:
    flat: list[Condition] = []
    for part in parts:
        is_alike = isinstance(part, Group) and part.joint is joint is not Joint.UNSAID and not part.is_denied
        flat += part.parts if is_alike and isinstance(part, Group) else [part]
    flat = list(dict.fromkeys(flat))
    return flat[0] if len(flat) == 1 else Group(joint, tuple(flat), list_line)


def all_of(*parts: Condition | None) -> Condition:
    """With no parts it always holds."""
    return joined(Joint.ALL, [part for part in parts if part is not None])


def any_of(*parts: Condition) -> Condition:
    return joined(Joint.ANY, parts)


def denial(condition: Condition) -> Condition:
    return replace(condition, is_denied=not condition.is_denied)


def with_joint(condition: Condition, joint: Joint) -> Condition:
    """Returns a condition whose lists have this joint, where they had none of their own."""
    if isinstance(condition, Claim):
        return condition
    parts = tuple(with_joint(part, joint) for part in condition.parts)
    return replace(condition, parts=parts, joint=joint if condition.joint is Joint.UNSAID else condition.joint)


def placed_in(condition: Condition, item: Passage) -> Condition:
    """Returns a condition whose claims know their item, unless they stand in an inner one."""
    if isinstance(condition, Claim):
        return replace(condition, item=condition.item or item)
    return replace(condition, parts=tuple(placed_in(part, item) for part in condition.parts))


def claims_in(condition: Condition) -> Iterator[Claim]:
    if isinstance(condition, Claim):
        yield condition
    else:
        for part in condition.parts:
            yield from claims_in(part)


def groups_in(condition: Condition) -> Iterator[Group]:
    if isinstance(condition, Group):
        yield condition
        for part in condition.parts:
            yield from groups_in(part)
