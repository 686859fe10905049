"""Locates the bundled models, and reads and writes the versioned card that describes a model's folder."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sorites.errors import FileError, SoritesError
from sorites.files import read_text, write_lines

BUNDLED = Path(__file__).parent / "weights"
CARD = "sorites.json"


def read_card(folder: Path, kind: str, latest: int = 1) -> dict[str, Any]:
    with opening(folder):
        card: dict[str, Any] = json.loads(read_text(str(folder / CARD)))
        if (version := card.pop("version")) not in range(1, latest + 1):
            raise FileError(f"{folder}: its format is version {version}, and this Sorites reads up to version {latest}")
        if (found := card.pop("kind")) != kind:
            raise FileError(f"{folder}: it holds a {found}, not a {kind}")
    return card


def write_card(folder: Path, kind: str, fields: Mapping[str, object], version: int = 1) -> None:
    write_lines(str(folder / CARD), [json.dumps({"version": version, "kind": kind, **fields}, indent=2)])


@contextmanager
def opening(source: Path | str) -> Iterator[None]:
    """Turns any exception into a FileError, since the libraries that load models raise all kinds for a bad file."""
    try:
        yield
    except SoritesError:
        raise
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise FileError(f"{source}: this model cannot be loaded ({type(error).__name__}: {reason})") from error
