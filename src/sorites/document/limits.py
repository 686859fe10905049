"""Defines the limits on a sentence's layout, and what is said of a sentence that is past one."""

from enum import Enum
from typing import NamedTuple

MAX_BREAKS = 60  # line ends and initials within one sentence; each is a reason to parse it again
MAX_INITIALS = 12  # in a row
MAX_LIST_DEPTH = 8


class LayoutLimit(Enum):
    """A limit, with the reason that a refusal gives and what to do instead."""

    BREAKS = (
        f"the sentence has more than {MAX_BREAKS} line breaks and initials",
        "Split it, or put it on fewer lines.",
    )
    INITIALS = (
        f"the sentence has more than {MAX_INITIALS} initials in a row",
        "Write the initials without full stops.",
    )
    LIST_DEPTH = (
        f"the sentence has more than {MAX_LIST_DEPTH} lists within lists",
        "Give one of the inner lists a rule of its own.",
    )

    def __init__(self, reason: str, rewrite: str) -> None:
        self.reason, self.rewrite = reason, rewrite


class Excess(NamedTuple):
    """The offset in a text at which it passes a limit."""

    offset: int
    limit: LayoutLimit
