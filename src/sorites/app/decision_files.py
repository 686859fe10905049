"""Writes decisions in the format that a file's name asks for, and counts their answers on the way."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import chain

from sorites.app import decision_rows, terminal
from sorites.errors import FileError
from sorites.explain.spreadsheet import csv_lines
from sorites.files import write_lines
from sorites.queries.decisions import Batches, Decision, DecisionBatch, Rendered, rendered
from sorites.tables.writing import write_workbook

WARNED = "warned"


class TableFormat(Enum):
    CSV = auto()
    JSON = auto()
    WORKBOOK = auto()
    PARQUET = auto()


def format_of(output: str, as_json: bool) -> TableFormat:
    """Raises FileError for a name that promises what cannot be written."""
    name = output.lower().removesuffix(".gz")
    if not as_json and output.lower().endswith((".xlsx", ".parquet")):
        return TableFormat.WORKBOOK if name.endswith(".xlsx") else TableFormat.PARQUET
    if name.endswith((".xlsx", ".xls", ".tsv", ".parquet")):
        raise FileError(
            f"{output}: decisions are written as .csv, .xlsx, .parquet or .jsonl, and --json is for the last"
        )
    return TableFormat.JSON if as_json or name.endswith((".json", ".jsonl")) else TableFormat.CSV


def write_csv(output: str, lines: Iterator[str]) -> None:
    # Without the mark, Excel takes the file for Windows-1252.
    terminal.write_document(output, lines if output == "-" else chain(["\ufeff" + next(lines)], lines))


def answer_counts(batch: DecisionBatch) -> Counter[str]:
    counts = Counter[str]({answer or decision_rows.REFUSED: count for answer, count in Counter(batch.answers).items()})
    counts[WARNED] = sum(map(bool, batch.warnings))
    return counts


class DecisionWriter:
    def __init__(self, batches: Batches, workers: int) -> None:
        self._batches, self._workers = batches, workers
        self.counts: Counter[str] = Counter()

    def write(self, output: str, form: TableFormat, is_wide: bool) -> None:
        if form is TableFormat.PARQUET:
            from sorites.problems.parquet import write_tables
            from sorites.queries.arrow_decisions import as_arrow

            write_tables(output, self._each(as_arrow, output))
        elif form is TableFormat.JSON:
            write_lines(output, filter(None, self._each(_wide_json if is_wide else _json, output)))
        elif form is TableFormat.WORKBOOK:
            as_cells = decision_rows.wide_cells if is_wide else decision_rows.cells
            write_workbook(output, as_cells(self._decisions(output)))
        elif is_wide:
            write_csv(output, csv_lines(decision_rows.wide_cells(self._decisions(output))))
        else:
            lines = chain.from_iterable(self._each(decision_rows.csv_texts, output))
            write_csv(output, chain(csv_lines([decision_rows.HEADER]), lines))

    def _each(self, render: Callable[[DecisionBatch], Rendered], output: str) -> Iterator[Rendered]:
        found = rendered(self._batches, lambda batch: (render(batch), answer_counts(batch)), self._workers)
        is_long = len(self._batches) > 1 and not terminal.is_on_screen(output)
        for result, counts in terminal.tracked(found, "Deciding", len(self._batches)) if is_long else found:
            self.counts += counts
            yield result

    def _decisions(self, output: str) -> Iterator[Decision]:
        for batch in self._each(lambda batch: batch, output):
            yield from batch.decisions()


def _json(batch: DecisionBatch) -> str:
    return "\n".join(map(json.dumps, decision_rows.objects(batch.decisions())))


def _wide_json(batch: DecisionBatch) -> str:
    return "\n".join(map(json.dumps, decision_rows.wide_objects(batch.decisions())))
