"""The unit that the scanner cuts a sentence into."""

from typing import NamedTuple

from sorites.logic import Value


class Part(NamedTuple):
    """A word, a figure or a punctuation mark, before it is tagged."""

    text: str
    offset: int
    figure: str = ""  # its terminal in the grammar, if it is a figure
    values: tuple[Value, ...] = ()  # what a figure stands for; a month has its first and last days
