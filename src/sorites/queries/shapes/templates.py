"""Turns the reasons that were written for one row's stand-ins into those of other rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from sorites.kernel.shapes import CheckedShape
from sorites.logic import Answer, Value
from sorites.logic.traces import MARK, Trace
from sorites.logic.values import Placeholder
from sorites.queries.outcomes import Outcome

NAME, NUMBER = -1, -2  # These columns are numbered beside those of figures.


class Template(NamedTuple):
    pieces: tuple[str | int, ...]  # text, and the numbers of the columns that fill the gaps in it

    @classmethod
    def of(cls, text: str, trace: Trace) -> "Template":
        """Marks `trace` as incomplete if the text has a stand-in of another row."""
        pieces = list[str | int](parts := text.split(MARK))
        for at in range(1, len(parts), 2):
            label, pieces[at] = map(int, parts[at].split(":"))
            trace.is_complete &= label == trace.label
        return cls(tuple(pieces))

    def filled(self, texts: Mapping[int, str]) -> str:
        return "".join([piece if isinstance(piece, str) else texts[piece] for piece in self.pieces])

    def filled_for_each(self, texts: Callable[[int], Sequence[str]], size: int) -> Iterator[str]:
        """Returns the text for each of `size` rows. `texts` gives a column of theirs, by its number."""
        columns = (repeat(piece, size) if isinstance(piece, str) else texts(piece) for piece in self.pieces)
        return map("".join, zip(*columns, strict=True))


class OutcomeTemplate(NamedTuple):
    answer: Answer | None
    reason: Template
    warnings: tuple[Template, ...]
    value: Value | int | None  # An int is the number of the column that has it.

    @classmethod
    def of(cls, outcome: Outcome, trace: Trace) -> "OutcomeTemplate":
        warnings, value = tuple(Template.of(text, trace) for text in outcome.warnings), outcome.value
        own = value.text.number if value is not None and isinstance(value.text, Placeholder) else value
        return cls(outcome.answer, Template.of(outcome.reason, trace), warnings, own)


class DecidedShape(NamedTuple):
    checked: CheckedShape
    outcomes: Sequence[OutcomeTemplate]  # one for each question
