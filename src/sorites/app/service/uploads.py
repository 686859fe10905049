"""Turns the files that a request holds into inputs. A file's name is a label, and never a path that is opened."""

import binascii
from base64 import b64decode
from collections.abc import Mapping, Sequence
from typing import Any

from sorites.errors import FileError
from sorites.files import HeldFile

Upload = Mapping[str, Any]  # a `name`, and its `text` or its `base64`


def held(upload: Upload) -> HeldFile:
    name, text, encoded = upload["name"], upload.get("text"), upload.get("base64")
    if (text is None) == (encoded is None):
        raise FileError(f"{name}: give either its text or its base64")
    if text is not None:
        return HeldFile(name, text.encode(errors="replace"))
    try:
        return HeldFile(name, b64decode("".join(str(encoded).split()), validate=True))
    except (binascii.Error, ValueError) as error:
        raise FileError(f"{name}: its base64 is damaged ({error})") from error


def all_held(uploads: Sequence[Upload]) -> list[HeldFile]:
    files = list(map(held, uploads))
    names = [one.name.rpartition("/")[2] for one in files]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise FileError(f"two files are called {repeated[0]}, so a reason could not say which it cites")
    return files
