"""Reads and writes the replies of an interview."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from sorites.errors import FileError, SoritesError
from sorites.files import read_text, write_lines
from sorites.queries.interview.progress import Reply
from sorites.queries.interview.wording import DO_NOT_KNOW

VERSION = 1

# They are a mapping from questions to replies, pairs of the two, or objects with `question` and `reply`.
Replies = Mapping[str, Any] | Iterable[Any]


def as_replies(given: Replies) -> list[Reply]:
    replies = []
    for one in given.items() if isinstance(given, Mapping) else given:
        pair = (one.get("question"), one.get("reply", one)) if isinstance(one, Mapping) else one
        if not isinstance(pair, tuple | list) or len(pair) != 2 or not isinstance(pair[0], str):
            raise SoritesError("each reply is given with the text of its question")
        replies.append(Reply(pair[0], _as_text(pair[1])))
    return replies


def _as_text(reply: object) -> str:
    if reply is None or isinstance(reply, bool):
        return {None: DO_NOT_KNOW, True: "yes", False: "no"}[reply]
    if isinstance(reply, float | Decimal):
        return f"{Decimal(str(reply)):f}"
    if not isinstance(reply, str | int | date):
        raise SoritesError(f"a reply is yes, no, a figure, a date or {DO_NOT_KNOW}")
    return str(reply)


def load_replies(path: str) -> list[Reply]:
    try:
        saved = json.loads(read_text(path))
        if str(saved["version"]) != str(VERSION):
            raise FileError(f"{path}: its format is version {saved['version']}, and this Sorites reads {VERSION}")
        return as_replies(saved["replies"])
    except FileError:
        raise
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path}: this is not JSON ({error})") from error
    except (KeyError, TypeError, SoritesError) as error:
        raise FileError(f"{path}: it is not a file of replies, with a version and each question and reply") from error


def save_replies(path: str, question: str, replies: Sequence[Reply]) -> None:
    saved = {"version": VERSION, "question": question, "replies": [reply._asdict() for reply in replies]}
    write_lines(path, [json.dumps(saved, indent=2)])
