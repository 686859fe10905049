"""Decides a table on a Ray cluster. Each task gets the digest and a part of the rows, and writes one Parquet shard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sorites.app.decision_files import WARNED
from sorites.app.decision_rows import REFUSED
from sorites.compile.digest import Digest, DigestInputs
from sorites.errors import NotIndependentError, SoritesError
from sorites.integrations.ray import write_shards
from sorites.queries.arrow_decisions import as_arrow
from sorites.queries.claims import queries_for
from sorites.queries.shapes.batches import PartDecider
from sorites.rulebook import Rulebook, independent_rows_of
from sorites.tables.sheets import Sheet
from sorites.tables.survey import part_of

_BATCHES_A_SHARD = 4  # Each task reads the rulebook and proves its shapes anew, so it should have plenty to do.


class _Work:
    """Is sent to each task before it has compiled anything."""

    def __init__(self, inputs: DigestInputs, claims: Sequence[str]) -> None:
        self._inputs, self._claims = inputs._replace(sheet=replace(inputs.sheet, layouts={})), claims

    @cached_property
    def _digest(self) -> Digest:
        return Digest(self._inputs)

    @cached_property
    def _decider(self) -> PartDecider:
        return PartDecider(self._digest, queries_for(self._digest.reading, self._claims))

    def __call__(self, part: Sheet) -> pa.Table:
        return as_arrow(self._decider.decide(part_of(part, self._digest.table, 0, len(part.rows))))


def decide_on_ray(book: Rulebook, claims: Sequence[str], folder: str) -> Counter[str]:
    """Writes the shards, and returns how many decisions have each answer."""
    try:
        rows = independent_rows_of(book, claims)
    except NotIndependentError as error:
        raise SoritesError(f"--ray needs one table whose rows can each be decided alone, but {error}") from None
    parts = [rows.sheet.between(start, start + rows.starts.step) for start in rows.starts]
    write_shards(folder, parts, _Work(rows.digest.inputs, claims), _BATCHES_A_SHARD)
    counts: Counter[str] = Counter()
    for shard in Path(folder).glob("*.parquet"):
        table = pq.read_table(shard, columns=["answer", "warnings"])
        counts.update({one["values"] or REFUSED: one["counts"] for one in table["answer"].value_counts().to_pylist()})
        counts[WARNED] += pc.sum(pc.greater(pc.list_value_length(table["warnings"]), 0), min_count=0).as_py()
    return counts
