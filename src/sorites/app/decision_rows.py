"""Lays decisions out as the rows of a spreadsheet or as JSON objects: one for each, or one for each thing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from sorites.explain.fields import Fields
from sorites.explain.spreadsheet import text_cell
from sorites.explain.verdict import JSON_VERSION
from sorites.logic import Answer
from sorites.queries.decisions import Decision, DecisionBatch
from sorites.tables.writing import CellValue

REFUSED = "refused"
HEADER = (*Decision._fields, "value", "unit")
_LINES = 64


def cells(decisions: Iterable[Decision]) -> Iterator[Sequence[CellValue]]:
    yield HEADER
    for one in decisions:
        figure = (None, None) if one.value is None else (one.value.typed, one.value.unit)
        yield [one.name, one.source, one.question, one.answer or REFUSED, one.reason, *figure]


def csv_texts(batch: DecisionBatch) -> list[str]:
    """Returns the rows of `cells` as CSV, some lines to a text. One text for a whole batch would be slow to copy."""
    amounts = ["" if value is None else value.amount for value in batch.values]
    units = ["" if value is None else value.unit or "" for value in batch.values]
    answers = [answer or REFUSED for answer in batch.answers]
    columns = [_recurring(batch.names), _recurring(batch.sources), _recurring(batch.questions), answers]
    lines = map(",".join, zip(*columns, map(text_cell, batch.reasons), amounts, _recurring(units), strict=True))
    return list(iter(lambda: "\n".join(islice(lines, _LINES)), ""))


def _recurring(texts: Sequence[str]) -> Iterable[str]:
    distinct = dict.fromkeys(texts)
    if len(distinct) == len(texts):
        return map(text_cell, texts)
    return map(dict(zip(distinct, map(text_cell, distinct), strict=True)).__getitem__, texts)


def objects(decisions: Iterable[Decision]) -> Iterator[Fields]:
    for one in decisions:
        yield {"version": JSON_VERSION, **one._asdict(), **_standing(one)}


def _standing(decision: Decision) -> Fields:
    value = None if decision.value is None else dict(decision.value)
    return {"checked": decision.answer is not None, "warnings": decision.warnings, "value": value}


def _by_thing(decisions: Iterable[Decision]) -> Iterator[tuple[tuple[str, str], Iterator[Decision]]]:
    return groupby(decisions, key=lambda one: (one.name, one.source))


def wide_objects(decisions: Iterable[Decision]) -> Iterator[Fields]:
    for (name, source), own in _by_thing(decisions):
        results = {one.question: {"answer": one.answer, "reason": one.reason, **_standing(one)} for one in own}
        yield {"version": JSON_VERSION, "name": name, "source": source, "results": results}


def wide_cells(decisions: Iterable[Decision]) -> Iterator[Sequence[CellValue]]:
    """A column's header has its unit, so nothing is yielded until every row is decided."""
    units: dict[str, set[str | None]] = {}
    things = []
    for thing, own in _by_thing(decisions):
        results, notes = {}, []
        for one in own:
            results[one.question] = one.answer or REFUSED if one.value is None else one.value
            units.setdefault(one.question, set()).update([] if one.value is None else [one.value.unit])
            notes += _notes(one)
        things.append((thing, results, " ".join(notes)))
    yield ["name", "source", *(_header(question, its) for question, its in units.items()), "notes"]
    for thing, results, note in things:
        row: list[CellValue] = []
        for question, its in units.items():
            result = results.get(question, "")
            # Figures that were stated in different units keep them, as text.
            row.append(result if isinstance(result, str) else result.typed if len(its) == 1 else result.text)
        yield [*thing, *row, note]


def _header(question: str, units: set[str | None]) -> str:
    unit = next(iter(units)) if len(units) == 1 else None
    return question if unit is None or f" {unit} " in f" {question} " else f"{question} ({unit})"


def _notes(decision: Decision) -> list[str]:
    """Returns what a wide row must not lose: why an answer is not plain, and its warnings."""
    is_plain = decision.answer in (Answer.TRUE, Answer.FALSE)
    texts = decision.warnings if is_plain else [decision.reason]
    return [f"{decision.question}: {text.removesuffix('.')}." for text in texts]
