"""Finds whose decision or amount changes between two versions of a policy, and which edit is the cause.

A cause is found by experiment, and not from the proofs, since a sentence also matters where it fails to apply. The
table is decided again with each edit alone made to the old version, and with each alone taken back from the new one.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from itertools import zip_longest

from sorites.compile.versions import Edit, Versions
from sorites.document.sentences import Sentence
from sorites.english.lexicon import quantities
from sorites.errors import SoritesError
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


@dataclass
class PolicyChanges:
    edits: Sequence[Edit]
    totals: dict[str, Totals] = field(default_factory=dict)  # by question
    changes: list[Change] = field(default_factory=list)


def _exact_sum(one: Decimal, other: Decimal) -> Decimal:
    with localcontext(prec=_DIGITS):
        return one + other


def standing(decision: Decision | None) -> str:
    return "not decided" if decision is None else decision.answer or "refused"


def _result(decision: Decision | None) -> Result:
    """Returns what is compared. An amount is the same in another unit, or with more zeros."""
    if decision is None:  # What a version does not conclude of anyone, it does not conclude of this row.
        return Answer.FALSE, None, None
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
        for version, sums, decision in (("old", totals.old, before), ("new", totals.new, after)):
            totals.deciding.update([version] if decision else [])
            if decision and decision.value and isinstance(amount := decision.value.typed, Decimal):
                sums[decision.value.unit] = _exact_sum(sums.get(decision.value.unit, Decimal(0)), amount)
        if _is_different(before, after):
            totals.changed += 1
            comparison.changes.append(change)
            if standing(before) != standing(after):
                totals.moves[standing(before), standing(after)] += 1
    return comparison


def _is_different(one: Decision | None, other: Decision | None) -> bool:
    if one is not None and other is not None and one.answer is other.answer and one.value == other.value:
        return False
    return _result(one) != _result(other)


def trials(versions: Versions) -> list[tuple[int, bool]]:
    """Returns the experiments that tell the edits apart: each edit, and whether it is made alone or left out alone."""
    count = len(versions.edits)
    return [] if count < 2 else [(position, is_made) for position in range(count) for is_made in (True, False)]


def blame(
    changes: Sequence[Change],
    versions: Versions,
    decide: Callable[[Sequence[Sentence]], Iterable[Decision]],
    experiments: Iterable[tuple[int, bool]],
) -> None:
    """Gives each change its causes. `decide` decides the table under some sentences."""
    by_case = {(one.either.source, one.either.question): one for one in changes}
    everything, untried = frozenset(range(len(versions.edits))), list[Edit]()
    found: dict[frozenset[int], Mapping[Case, Decision] | None] = {}
    for position, is_made in experiments if changes else ():
        edit, made = versions.edits[position], frozenset({position}) if is_made else everything - {position}
        if made not in found:  # With two edits, making one is leaving out the other.
            found = {
                **(found if len(everything) == 2 else {}),
                made: _tried(decide, versions.with_edits(made), by_case),
            }
        if (decided := found[made]) is None:
            untried.append(edit)
            continue
        for case, change in by_case.items():
            if _is_different(change.old if is_made else change.new, decided.get(case)) and edit not in change.causes:
                change.causes.append(edit)
    for change in changes:  # Where no edit does it alone, those that cannot be tried apart do it together.
        change.causes = change.causes or list(dict.fromkeys(untried)) or list(versions.edits)


def _tried(
    decide: Callable[[Sequence[Sentence]], Iterable[Decision]],
    sentences: Sequence[Sentence],
    cases: Mapping[Case, Change],
) -> Mapping[Case, Decision] | None:
    """Returns the decisions of the `cases`, or None if this mixture of the two versions cannot be read."""
    try:
        return {case: one for one in decide(sentences) if (case := (one.source, one.question)) in cases}
    except SoritesError:
        return None
