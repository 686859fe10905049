"""Lays decisions out as an Arrow table."""

import pyarrow as pa

from sorites.queries.decisions import DecisionBatch

VERSION = 1

_TEXT = pa.large_string()
SCHEMA = pa.schema(
    [
        *((name, _TEXT) for name in ("name", "source", "question", "answer", "reason", "value", "unit")),
        ("warnings", pa.list_(pa.field("element", _TEXT))),
    ],
    metadata={"sorites.decisions.version": str(VERSION)},
)


def as_arrow(batch: DecisionBatch) -> pa.Table:
    """An amount is text, since one column holds both dates and exact numbers of any size."""
    amounts = [None if value is None else value.amount for value in batch.values]
    units = [None if value is None else value.unit for value in batch.values]
    texts = batch.names, batch.sources, batch.questions, batch.answers, batch.reasons, amounts, units
    try:
        return pa.table([*texts, batch.warnings], schema=SCHEMA)
    except UnicodeEncodeError:  # JSON and a file's name may hold what is not text.
        warnings = [list(map(_encodable, own)) for own in batch.warnings]
        return pa.table([*(list(map(_encodable, column)) for column in texts), warnings], schema=SCHEMA)


def _encodable(text: str | None) -> str | None:
    return text and text.encode(errors="replace").decode()
