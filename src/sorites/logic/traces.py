"""Records all that is found out about the figures of one row, so that its proof can serve for other rows.

Solving, proving and checking see an amount only by comparing it or calculating with it. Each such look is a probe. Take
another row whose other cells are the same. If every probe comes out the same for its figures, then each of those three
would go just as it did, so the proof holds for that row too.
"""

import operator
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar, cast

from sorites.logic.expressions import OutOfRangeError
from sorites.logic.values import Placeholder, Value

Result = TypeVar("Result")

MARK = "\ud800"  # It stands before and after each placeholder. Half of a surrogate pair is in no real text.


class Operand(NamedTuple):
    """A column of figures: a table's own, or the results of a probe."""

    number: int


class Probe(NamedTuple):
    function: Callable[..., Any]
    inputs: tuple[object, ...]  # each is an Operand, or is the same for every row


class Ending(Enum):
    FIGURE = auto()  # The probe gave an exact figure, which only further probes look into.
    OUT_OF_RANGE = auto()


Outcome = Ending | bool | Value | None  # A value here is one that is not exact.


class Probes:
    """Numbers the probes of many rows alike. The numbers below `width` are left for the table's own columns."""

    def __init__(self, width: int) -> None:
        self.width = width
        self._numbers: dict[Probe, int] = {}
        self._probes: list[Probe] = []

    def __getitem__(self, number: int) -> Probe:
        return self._probes[number - self.width]

    def number_of(self, probe: Probe) -> int:
        number = self._numbers.setdefault(probe, self.width + len(self._probes))
        if number == self.width + len(self._probes):
            self._probes.append(probe)
        return number


class Trace:
    """The probes of one row, in order, with their outcomes. `label` sets its placeholders apart from other rows'."""

    def __init__(self, probes: Probes, label: int) -> None:
        self.probes, self.label = probes, label
        self.outcomes: dict[int, Outcome] = {}
        self.is_complete = True  # It is not, once an amount has been used in a way that cannot be replayed.

    def mark(self, number: int) -> str:
        """Returns the text that stands for this row's entry in the column `number`."""
        return f"{MARK}{self.label}:{number}{MARK}"

    def stand_in(self, number: int, real: Value) -> Value:
        text = Placeholder(self.mark(number))
        text.trace, text.number, text.real = self, number, real
        return Value(real.amount, real.dimension, text)

    def run(self, function: Callable[..., Result], *inputs: object) -> Result:
        """Returns what `function` gives for the real inputs, and records that. A figure comes back as a stand-in."""
        operands, reals = list(inputs), list(inputs)
        for place, one in enumerate(inputs):
            if isinstance(one, Value) and isinstance(text := one.text, Placeholder):
                operands[place], reals[place] = Operand(text.number), text.real
                if text.trace is not self:
                    self.is_complete = text.trace.is_complete = False
        number = self.probes.number_of(Probe(function, tuple(operands)))
        self.outcomes[number] = Ending.OUT_OF_RANGE  # This stands if the function raises.
        result = function(*reals)
        self.outcomes[number] = _outcome(result)
        return cast(Result, self.stand_in(number, cast(Value, result))) if type(result) is Value else result

    def precedes(self, left: Value, right: Value) -> bool:
        """Orders two values. If they are really one, the row has fewer facts than its stand-ins suggest."""
        if left != right and self.run(operator.eq, left, right):
            self.is_complete = False
        return bool(self.run(operator.lt, left, right))


def _outcome(result: Any) -> Outcome:
    return Ending.FIGURE if type(result) is Value else cast(Outcome, result)


def replay_once(probe: Probe, figures: Mapping[int, Value]) -> tuple[Outcome, Value | None]:
    """Returns how `probe` comes out for one row's `figures`, and the figure that it gives, if it gives one."""
    inputs = []
    for one in probe.inputs:
        if type(one) is Operand and one.number not in figures:
            return None, None  # An earlier probe gave this row no figure.
        inputs.append(figures[one.number] if type(one) is Operand else one)
    try:
        result = probe.function(*inputs)
    except OutOfRangeError:
        return Ending.OUT_OF_RANGE, None
    return (Ending.FIGURE, result) if type(result) is Value else (result, None)
