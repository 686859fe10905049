"""Finds whose decision or amount changes between two versions of a policy, row by row and in total."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from functools import cache
from itertools import zip_longest

from sorites.compile.versions import Edit
from sorites.english.lexicon import quantities
from sorites.logic import Answer
from sorites.queries.decisions import Decision

Case = tuple[str, str]  # a row's source, and a question
Result = tuple[Answer | None, Decimal | str | None, str | None]  # the answer, and the amount with its base unit

_DIGITS = 100  # of a total, so that adding rounds nothing


@dataclass
class Change:
    """How one decision about one row differs. A version that does not decide it has None."""

    old: Decision | None
    new: Decision | None
    causes: list[Edit] = field(default_factory=list)

    @property
    def either(self) -> Decision:
        decision = self.new or self.old
        assert decision is not None
        return decision

    @property
    def difference(self) -> Decimal | None:
        """The new amount less the old, if both are numbers in one unit."""
        if not (self.old and self.new and self.old.value and self.new.value):
            return None
        old, new = self.old.value.typed, self.new.value.typed
        if isinstance(old, Decimal) and isinstance(new, Decimal) and self.old.value.unit == self.new.value.unit:
            return _exact_sum(new, -old)
        return None


@dataclass
class Totals:
    """What changes for one question, over all the rows."""

    rows: int = 0
    changed: int = 0
    deciding: set[str] = field(default_factory=set)  # the versions that decide it: "old", "new" or both
    moves: Counter[tuple[str, str]] = field(default_factory=Counter)  # from one answer to another
    old: dict[str | None, Decimal] = field(default_factory=dict)  # the sum of the amounts in each unit
    new: dict[str | None, Decimal] = field(default_factory=dict)
    amounts: Counter[str] = field(default_factory=Counter)  # how many rows have one, in each version


@dataclass
class PolicyChanges:
    edits: Sequence[Edit]
    totals: dict[str, Totals] = field(default_factory=dict)  # by question
    changes: list[Change] = field(default_factory=list)


def _add(totals: Totals, version: str, decision: Decision) -> None:
    """Adds an amount in the first unit that it converts to."""
    totals.deciding.add(version)
    if decision.value is None or not isinstance(amount := decision.value.typed, Decimal):
        return
    sums, own = totals.old if version == "old" else totals.new, decision.value.unit
    unit = own if own in sums else next((one for one in (*totals.old, *totals.new) if _factor(own, one)), own)
    sums[unit] = _exact_sum(sums.get(unit, Decimal(0)), amount * (_factor(own, unit) or 1))
    totals.amounts[version] += 1


@cache
def _factor(unit: str | None, other: str | None) -> Decimal | None:
    """Returns how many of the `other` unit make one `unit`, or None if they do not convert."""
    if unit == other:
        return Decimal(1)
    one, base = (quantities.in_unit(1, each) if each else None for each in (unit, other))
    return one.decimal / base.decimal if one and base and one.dimension == base.dimension else None


def _exact_sum(one: Decimal, other: Decimal) -> Decimal:
    with localcontext(prec=_DIGITS):
        return one + other


def standing(decision: Decision | None) -> str:
    return "not decided" if decision is None else decision.answer or "refused"


def _result(decision: Decision) -> Result:
    """Returns what is compared. An amount is the same in another unit, or with more zeros."""
    if decision.value is None:
        return decision.answer, None, None
    amount, unit = decision.value.typed, decision.value.unit
    if not isinstance(amount, Decimal):
        return decision.answer, decision.value.amount, unit
    converted = quantities.in_unit(amount, unit) if unit else None
    return (decision.answer, converted.decimal, converted.dimension) if converted else (decision.answer, amount, unit)


def _paired(old: Iterable[Decision], new: Iterable[Decision]) -> Iterator[tuple[Decision | None, Decision | None]]:
    """Yields the two decisions of each case. They nearly always come in step, so few have to wait."""
    waiting: tuple[dict[Case, Decision], dict[Case, Decision]] = {}, {}
    for pair in zip_longest(old, new):
        for side, decision in enumerate(pair):
            if decision is None:
                continue
            other = waiting[1 - side].pop((decision.source, decision.question), None)
            if other is None:
                waiting[side][decision.source, decision.question] = decision
            else:
                yield (other, decision) if side else (decision, other)
    yield from ((decision, None) for decision in waiting[0].values())
    yield from ((None, decision) for decision in waiting[1].values())


def compared(old: Iterable[Decision], new: Iterable[Decision], edits: Sequence[Edit]) -> PolicyChanges:
    comparison = PolicyChanges(edits)
    for before, after in _paired(old, new):
        change = Change(before, after)
        totals = comparison.totals.setdefault(change.either.question, Totals())
        totals.rows += 1
        for version, decision in (("old", before), ("new", after)):
            if decision is not None:
                _add(totals, version, decision)
        if is_different(before, after):
            totals.changed += 1
            comparison.changes.append(change)
            if standing(before) != standing(after):
                totals.moves[standing(before), standing(after)] += 1
    return comparison


def is_different(one: Decision | None, other: Decision | None) -> bool:
    """What a version does not decide at all differs only from something that the other one concludes."""
    if one is None or other is None:
        return any(side and side.answer not in (Answer.FALSE, Answer.UNKNOWN) for side in (one, other))
    is_written_alike = one.answer is other.answer and one.value == other.value
    return not is_written_alike and _result(one) != _result(other)
