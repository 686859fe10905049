"""Reads the records of a file of JSON, JSON Lines or Parquet, or of a folder of Parquet shards."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sorites.errors import FileError, ProofError
from sorites.files import decoded, read_bytes


def records(path: str) -> Iterator[Any]:
    shards = sorted(map(str, Path(path).glob("*.parquet"))) if os.path.isdir(path) else []
    for shard in shards or [path]:
        data = read_bytes(shard)
        if data.startswith(b"PAR1"):
            from sorites.problems.parquet import read_records

            yield from read_records(data, shard)
        else:
            yield from _json_records(decoded(data, shard), shard)


@contextmanager
def naming_record(path: str, number: int) -> Iterator[None]:
    """Turns a fault in the shape of a record into a FileError that says which record it is."""
    try:
        yield
    except KeyError as error:
        raise FileError(f"{path}, record {number}: {error} is missing or not expected") from error
    except (ValueError, TypeError, AttributeError, IndexError, ProofError) as error:
        raise FileError(f"{path}, record {number}: {error}") from error


def _json_records(text: str, path: str) -> Iterator[Any]:
    """Yields the items of a JSON list, or the values of JSON Lines."""
    decoder, position = json.JSONDecoder(), 0
    while True:
        while position < len(text) and text[position].isspace():
            position += 1
        if position == len(text):
            return
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise FileError(f"{path}, line {error.lineno}: this is not JSON ({cause})") from error
        except (RecursionError, ValueError) as error:
            raise FileError(f"{path}: its JSON is nested too deeply, or holds too long a number") from error
        if isinstance(value, list):
            yield from value
        else:
            yield value
