"""Why a sentence is not read, before its place in the rulebook is known."""

from enum import Enum, auto

from sorites.errors import SoritesError


class Cause(Enum):
    """The kinds of trouble that have rewrites of their own, beyond those that the word at the offset suggests."""

    OTHER = auto()
    UNPARSED = auto()  # no form of the grammar fits
    REPORTED = auto()  # "Ben says that ..."
    UNGROUPED = auto()  # "and" is mixed with "or"
    OPEN_LIST = auto()  # a list has neither "and" nor "or"
    SHARED_WORDS = auto()  # "retired teachers and nurses"
    TWO_WAYS = auto()  # two meanings tie
    ARITHMETIC = auto()  # "A plus B times C"


class TroubleError(SoritesError):
    def __init__(self, offset: int, reason: str, rewrite: str, cause: Cause = Cause.OTHER) -> None:
        super().__init__(offset, reason, rewrite)
        self.offset, self.reason, self.rewrite, self.cause = offset, reason, rewrite, cause


class MisparseError(SoritesError):
    """The grammar allows this parse, but nobody would mean it."""
