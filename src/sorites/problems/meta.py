"""Writes the `.meta` file beside an export, which says how it was made and has a hash of its content."""

import json
from collections.abc import Mapping
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from sorites.files import write_lines

VERSION = 1


def write_meta(path: str, count: int, generator: Mapping[str, Any]) -> None:
    """A folder's hash is that of its shards, one after another. A stream such as standard output gets no file."""
    export = Path(path)
    if path == "-" or path.startswith("/dev/") or not (export.is_file() or export.is_dir()):
        return
    digest = sha256()
    for shard in sorted(export.glob("*.parquet")) if export.is_dir() else [export]:
        with shard.open("rb") as file:
            file_digest(file, lambda: digest)
    meta = {"version": VERSION, "count": count, "generator": generator, "sha256": digest.hexdigest()}
    write_lines(f"{export}.meta", [json.dumps(meta)])
