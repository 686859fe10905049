"""Says where a piece of a document stands."""

from typing import NamedTuple


class Span(NamedTuple):
    """Lines and columns count from 1, and `end_column` is just past the last character.

    In running text, Markdown's marks for emphasis and links take up no columns.
    """

    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def of(cls, text: str, line: int, column: int) -> "Span":
        """Returns the span of `text`, which starts at `column` and stays on its line."""
        return cls(line, column, line, column + len(text))

    def through(self, last: "Span") -> "Span":
        """Returns the span from the start of this one to the end of `last`."""
        return Span(self.line, self.column, last.end_line, last.end_column)


class Excerpt(NamedTuple):
    """Some words of a document, such as a table's cell or a list's lead-in."""

    text: str
    span: Span
