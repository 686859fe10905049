"""States what this stage needs to ask about English, which a later stage knows."""

from collections.abc import Callable
from typing import NamedTuple


class EnglishChecks(NamedTuple):
    """The questions that layout and punctuation leave open. A word is given in lower case."""

    reads: Callable[[str], bool]  # whether a stretch of text is a sentence on its own
    is_word: Callable[[str], bool]  # whether the dictionary has the word
    is_only_verb: Callable[[str], bool]  # whether the word can be nothing but a verb
    carries_logic: Callable[[str], bool]  # whether it is a word such as "if", "every" or "most"
    mistakes_title: Callable[[str], bool]  # whether it reads only by taking a noun such as "rules" for its verb
    predicate_for: Callable[[str], str]  # what a heading says of each name under it, such as "is banned", or nothing
