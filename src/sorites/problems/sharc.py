"""Reads ShARC: a published text, a question, the replies so far, and what should be said next."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from sorites.errors import FileError

FIELDS = frozenset({"snippet", "question", "history", "answer"})


class Label(StrEnum):
    YES = "Yes"
    NO = "No"
    ASK = "must ask"
    IRRELEVANT = "Irrelevant"


class Half(StrEnum):
    TUNING = "tuning"
    HELD_OUT = "held-out"


class Recorded(NamedTuple):
    question: str
    holds: bool


class Turn(NamedTuple):
    text: str
    question: str
    history: Sequence[Recorded]
    evidence: Sequence[Recorded]  # what the scenario implies, as the file gives it
    label: Label

    @property
    def half(self) -> Half:
        """It depends on the text alone, so all the turns about one text are in the same half."""
        return Half.HELD_OUT if sha256(self.text.encode(errors="replace")).digest()[0] % 2 else Half.TUNING


def is_sharc(record: Any) -> bool:
    return isinstance(record, dict) and record.keys() >= FIELDS


def turn_of(record: Any, number: int, path: str) -> Turn:
    try:
        if not all(isinstance(record[field], str) for field in ("snippet", "question", "answer")):
            raise ValueError("its snippet, question and answer must be text")
        answer = record["answer"].strip().capitalize()
        label = Label(answer) if answer in (Label.YES, Label.NO, Label.IRRELEVANT) else Label.ASK
        history, evidence = (list(map(_recorded, record.get(field) or ())) for field in ("history", "evidence"))
    except KeyError as error:
        raise FileError(f"{path}, record {number}: {error} is missing") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise FileError(f"{path}, record {number}: {error}") from error
    return Turn(record["snippet"], record["question"], history, evidence, label)


def _recorded(reply: Mapping[str, Any]) -> Recorded:
    fields = {name.replace("followup", "follow_up"): value for name, value in reply.items()}  # Both are published.
    said = fields["follow_up_answer"].strip().lower()
    if said not in ("yes", "no"):
        raise ValueError(f"the reply {said!r} is neither yes nor no")
    return Recorded(fields["follow_up_question"].strip(), said == "yes")
