"""Turns the reasons that were written for one row's stand-ins into those of other rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sorites.kernel.shapes import CheckedShape
from sorites.logic import Answer, Value
from sorites.logic.traces import MARK, Trace
from sorites.logic.values import Placeholder
from sorites.queries.outcomes import Outcome

NAME, NUMBER = -1, -2  # These columns are numbered beside those of figures.


class Template(NamedTuple):
    pattern: str  # for `str.format`
    columns: tuple[int, ...]  # that fill it

    @classmethod
    def of(cls, text: str, trace: Trace) -> "Template":
        """Marks `trace` as incomplete if the text has a stand-in of another row."""
        pieces, columns = text.replace("{", "{{").replace("}", "}}").split(MARK), dict[int, int]()
        for at in range(1, len(pieces), 2):
            label, number = map(int, pieces[at].split(":"))
            trace.is_complete &= label == trace.label
            pieces[at] = f"{{{columns.setdefault(number, len(columns))}}}"
        return cls("".join(pieces), tuple(columns))

    def filled(self, texts: Callable[[int], Sequence[str]], size: int) -> list[str]:
        """Returns the text for each of `size` rows. `texts` gives a column of theirs, by its number."""
        if not self.columns:
            return [self.pattern.format()] * size
        return list(map(self.pattern.format, *map(texts, self.columns)))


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
