"""Keeps raw replies in a file. Each is appended as it arrives, so an interrupted run loses none."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Any

from sorites.errors import FileError

VERSION = 1

_OPENING = b'{"version": '


class ReplyLog:
    """Stores responses by the digest of their request. With no path, they are kept only in memory."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path, self._lock = None if path is None else Path(path), Lock()
        self.responses: dict[str, Any] = {}  # by the digest of the request
        self._unended = False
        if self._path is not None:
            try:
                self._load(self._path)
            except OSError as error:
                raise FileError(f"{path}: {error.strerror or error}") from error

    def _load(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise FileError(f"{path}: this is not an ordinary file")
        # The file is opened for writing, so that a read-only one is refused before anything is paid for.
        with path.open("ab+") as file:
            file.seek(0)
            for number, line in enumerate(file, 1):
                self._unended = not line.endswith(b"\n")
                try:
                    entry = json.loads(line)
                except (ValueError, RecursionError):
                    if self._unended and _OPENING.startswith(line[: len(_OPENING)]):
                        file.truncate(file.tell() - len(line))  # A run was killed as it wrote this.
                        self._unended = False
                        return
                    entry = None
                if not (isinstance(entry, dict) and {"version", "digest", "response"} <= entry.keys()):
                    raise FileError(f"{path}, line {number}: this is not a file of replies; choose another name")
                if entry["version"] != VERSION:
                    raise FileError(f"{path}: its version is {entry['version']}, and this Sorites reads {VERSION}")
                self.responses[str(entry["digest"])] = entry["response"]

    def keep(self, digest: str, response: Any, fields: Mapping[str, Any]) -> None:
        line = json.dumps({"version": VERSION, "digest": digest, **fields, "response": response})
        with self._lock:
            self.responses[digest] = response
            if self._path is None:
                return
            try:
                with self._path.open("ab", buffering=0) as file:
                    separator = b"\n" if self._unended else b""
                    file.write(separator + line.encode() + b"\n")
            except OSError as error:
                raise FileError(f"{self._path}: {error.strerror or error}") from error
            self._unended = False
