"""Defines the root of Sorites' errors, and the errors that several packages share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class SoritesError(Exception):
    """Every error that Sorites raises on purpose derives from this one. Its text is fit to show a user."""


_LONGEST_REASON = 500  # characters
_LONGEST_REWRITE = 700


def shortened(text: str, most: int) -> str:
    """Returns `text`, with its middle left out if it has more than `most` characters."""
    if len(text) <= most:
        return text
    kept = most - len(" ... ")
    return f"{text[: kept - kept // 3]} ... {text[-(kept // 3) :]}"


@dataclass(frozen=True)
class Refusal:
    """Describes a sentence that was not read: where it is, why it was refused, and how it could be put instead."""

    sentence: str
    line: int
    column: int
    offset: int  # of the trouble within `sentence`
    reason: str
    rewrite: str
    origin: str = ""  # "facts.txt, line" or "assumption", for a sentence from outside the rulebook

    def __post_init__(self) -> None:
        """Keeps the message to a few lines, however much of the text it quotes."""
        object.__setattr__(self, "reason", shortened(self.reason, _LONGEST_REASON))
        object.__setattr__(self, "rewrite", shortened(self.rewrite, _LONGEST_REWRITE))

    def __str__(self) -> str:
        start = max(0, self.offset - 80)
        excerpt = ("..." if start else "") + self.sentence[start : start + 160]
        caret = self.offset - start + (3 if start else 0)
        place = f"{self.origin or 'line'} {self.line}, column {self.column}" if self.line else "question"
        return f"{place}: {self.reason}\n    {excerpt}\n    {' ' * caret}^\n    Try: {self.rewrite}"


class ReadError(SoritesError):
    """Some English cannot be read in exactly one way. `refusals` has every such sentence."""

    def __init__(self, refusals: Iterable[Refusal]) -> None:
        self.refusals = tuple(refusals)
        super().__init__(self.refusals)

    def __str__(self) -> str:
        return "\n".join(map(str, self.refusals))


class ProofError(SoritesError):
    """A proof is invalid, or its text is malformed."""


class FileError(SoritesError):
    """A file cannot be opened, or is in no format that Sorites knows."""


class UnusedMeaningError(FileError):
    """The meaning that is given for a column is nothing that the rulebook asks about."""

    def __init__(self, message: str, header: str = "") -> None:
        super().__init__(message)
        self.header = header


class LimitError(SoritesError):
    """The input is past a stated limit, or a model was not made for it. It is refused, and never cut to fit."""


class NotIndependentError(LimitError):
    """Says why the rows of a table cannot each be decided on their own."""


class TooManyFactsError(LimitError):
    def __init__(self, sentence: int, limit: int) -> None:
        super().__init__(sentence, limit)
        self.sentence, self.limit = sentence, limit

    def __str__(self) -> str:
        source = f"sentence {self.sentence}" if self.sentence > 0 else "the wording"
        return f"{source} gives more than {self.limit:,} facts of one kind; add a condition that narrows it"


class CalculationError(LimitError):
    def __init__(self, sentence: int, reason: str, source: str = "") -> None:
        super().__init__(sentence, reason, source)
        self.sentence, self.reason, self.source = sentence, reason, source

    def __str__(self) -> str:
        if self.source:
            return f"{self.source}: {self.reason}"
        return f"in {f'sentence {self.sentence}' if self.sentence > 0 else 'the question'}, {self.reason}"


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turns a missing module into a SoritesError that names the `extra` to install. It wraps optional imports."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'run `pip install ".[{extra}]"` in a clone of Sorites'
        raise SoritesError(f"{purpose} needs {error.name}, which is not installed; {advice}") from error
