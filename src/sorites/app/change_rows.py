"""Lays a comparison of two versions out as a summary, as the rows of a spreadsheet, and as JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from sorites.compile.versions import Edit
from sorites.explain.fields import Fields
from sorites.explain.verdict import JSON_VERSION
from sorites.queries.changes import Change, PolicyChanges, Totals, standing
from sorites.queries.decisions import Decision
from sorites.tables.writing import CellValue

HEADER = "name source question old new difference unit cause old_reason new_reason".split()
_PLACES = 4  # of a total, in the summary


def summary(comparison: PolicyChanges) -> Iterator[str]:
    for question, totals in comparison.totals.items():
        moves = ", ".join(f"{count:,} from {old} to {new}" for (old, new), count in totals.moves.most_common())
        yield f"{question}: {totals.changed:,} of {totals.rows:,} change{f' ({moves})' if moves else ''}"
        if len(totals.deciding) == 1:
            yield f"  only the {min(totals.deciding)} version decides it"
        for unit in dict.fromkeys([*totals.old, *totals.new]) if totals.changed else ():
            old, new = totals.old.get(unit, Decimal(0)), totals.new.get(unit, Decimal(0))
            figures = f"{_shown(old)} before, {_shown(new)} after, {'+' * (new >= old)}{_shown(new - old)}"
            yield f"  total{f' ({unit})' if unit else ''}: {figures}"
        before, after = (totals.rows - totals.amounts[version] for version in ("old", "new"))
        if totals.changed and totals.amounts and (before or after):
            yield f"  the totals leave out {_rows(before)} with no amount before, and {after:,} after"
    yield ""
    counts = _rows_by_edit(comparison)
    for edit in comparison.edits:
        yield f"{_rows(counts[id(edit)])}: {edit}"
    if not comparison.edits:
        yield "The two versions have the same sentences."


def _shown(amount: Decimal) -> str:
    rounded = f"{amount:,.{_PLACES}f}"
    return f"{amount:,f}" if len(f"{amount:,f}") <= len(rounded) else rounded


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _rows_by_edit(comparison: PolicyChanges) -> Counter[int]:
    pairs = {(id(edit), change.either.source) for change in comparison.changes for edit in change.causes}
    return Counter(edit for edit, _ in pairs)


def line_for(change: Change) -> str:
    one = change.either
    old, new = (
        standing(side) if side is None or side.value is None else side.value.text for side in (change.old, change.new)
    )
    return (
        f"{one.name} ({one.source}): {one.question}: {old} before, {new} after; {', '.join(map(_place, change.causes))}"
    )


def _place(edit: Edit) -> str:
    if edit.new is not None:
        return edit.new.source
    return "the order of the sentences" if edit.old is None else f"old {edit.old.source}"


def cells(comparison: PolicyChanges) -> Iterator[Sequence[CellValue]]:
    yield HEADER
    for change in comparison.changes:
        one, sides = change.either, (change.old, change.new)
        units = {side.value.unit for side in sides if side and side.value}
        results = [_result_cell(side, has_one_unit=len(units) == 1) for side in sides]
        unit, causes = units.pop() if len(units) == 1 else None, "; ".join(map(str, change.causes))
        reasons = [side.reason if side else None for side in sides]
        yield [one.name, one.source, one.question, *results, change.difference, unit, causes, *reasons]


def _result_cell(decision: Decision | None, has_one_unit: bool) -> CellValue:
    if decision is None or decision.value is None:
        return standing(decision)
    return decision.value.typed if has_one_unit else decision.value.text


def as_fields(comparison: PolicyChanges) -> Fields:
    positions, counts = {id(edit): at for at, edit in enumerate(comparison.edits)}, _rows_by_edit(comparison)
    return {
        "version": JSON_VERSION,
        "edits": [{**_edit_fields(edit), "rows": counts[id(edit)]} for edit in comparison.edits],
        "totals": [{"question": question, **_totals_fields(one)} for question, one in comparison.totals.items()],
        "changes": [_change_fields(change, positions) for change in comparison.changes],
    }


def _edit_fields(edit: Edit) -> Fields:
    return {side: one and {"source": one.source, "text": one.text} for side, one in edit._asdict().items()}


def _totals_fields(totals: Totals) -> Fields:
    units = dict.fromkeys([*totals.old, *totals.new])
    return {
        "rows": totals.rows,
        "changed": totals.changed,
        "moves": [{"old": old, "new": new, "rows": count} for (old, new), count in totals.moves.most_common()],
        "sums": [
            {
                "unit": unit,
                "old": f"{totals.old.get(unit, Decimal(0)):f}",
                "new": f"{totals.new.get(unit, Decimal(0)):f}",
            }
            for unit in units
        ],
    }


def _change_fields(change: Change, positions: Mapping[int, int]) -> Fields:
    one, difference = change.either, change.difference
    return {
        "name": one.name,
        "source": one.source,
        "question": one.question,
        "old": _decision_fields(change.old),
        "new": _decision_fields(change.new),
        "difference": None if difference is None else f"{difference:f}",
        "causes": [positions[id(edit)] for edit in change.causes],
    }


def _decision_fields(decision: Decision | None) -> Fields | None:
    if decision is None:
        return None
    value = None if decision.value is None else dict(decision.value)
    return {"answer": decision.answer, "value": value, "reason": decision.reason, "warnings": decision.warnings}
