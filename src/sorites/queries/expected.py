"""The answers that a rulebook is expected to give, kept in a text file beside it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sorites.document.lines import plain
from sorites.english.lexicon import quantities
from sorites.english.trouble import TroubleError
from sorites.errors import FileError, ReadError
from sorites.explain.figures import FigureValue
from sorites.explain.verdict import Verdict, explanation_of
from sorites.files import read_text, write_lines
from sorites.logic import Value

VERSION = 1
_HEADER = f"# Sorites expected answers, version {VERSION}"
_ARROW = "=>"


class Expectation(NamedTuple):
    line: int
    question: str
    answer: str  # true, false, unknown or contradictory; or names parted by semicolons, or "none"; or a figure

    def is_met_by(self, given: str, figure: FigureValue | None = None) -> bool:
        """A `figure` is compared by its amount and its unit, so that $45.5 meets $45.50."""
        if figure is not None and _is_same(self.answer.rstrip("."), figure):
            return True
        one, other = ({item.strip(" .").casefold() for item in text.split(";")} for text in (self.answer, given))
        return {{"yes": "true", "no": "false"}.get(item, item) for item in one} == other


def _is_same(expected: str, figure: FigureValue) -> bool:
    """A bare number is taken to be in the figure's own unit."""
    if expected == figure.amount or (wanted := _value(expected)) is None:
        return expected == figure.amount
    if not wanted.dimension:
        return wanted.amount == figure.typed
    given = _value(figure.text)
    return given is not None and (given.amount, given.dimension) == (wanted.amount, wanted.dimension)


def _value(text: str) -> Value | None:
    """Returns the amount, date or time that is the whole of `text`."""
    try:
        found = [read(text, 0) for read in (quantities.date_at, quantities.time_at, quantities.amount_at)]
    except TroubleError:
        return None
    return next((value for value in found if value is not None and value.text == text), None)


def beside(rulebook: str) -> Path:
    return Path(rulebook.removesuffix(".gz")).with_suffix(".expected")


def answer_of(verdict: Verdict) -> str:
    """Returns a verdict as it is written in a file of expected answers."""
    if explanation_of(verdict).asks_for_figure:
        return verdict.answer.value if verdict.value is None else verdict.value.text
    return verdict.answer.value if verdict.answers is None else "; ".join(verdict.answers) or "none"


def tried(expectation: Expectation, prove: Callable[[str], Verdict]) -> tuple[str, bool]:
    """Returns the answer that is given now, and whether it is the one expected."""
    try:
        verdict = prove(expectation.question)
    except ReadError as error:
        given = f"refused ({error.refusals[0].reason})"
        return given, expectation.is_met_by(given)
    return answer_of(verdict), expectation.is_met_by(answer_of(verdict), verdict.value)


def load(path: Path) -> list[Expectation]:
    return parsed(read_text(str(path)), str(path))


def parsed(text: str, path: str) -> list[Expectation]:
    found = []
    for number, line in enumerate(map(plain, text.splitlines()), 1):
        version = re.match(r"# Sorites expected answers, version (\d{1,9})", line)
        if version and int(version[1]) > VERSION:
            raise FileError(f"{path}: it is in version {version[1]} of its format; upgrade Sorites")
        if line.strip() and not line.lstrip().startswith("#"):
            question, _, answer = (part.strip() for part in line.rpartition(_ARROW))
            if not question or not answer:
                raise FileError(f"{path}, line {number}: write a question, {_ARROW} and its answer")
            found.append(Expectation(number, question, answer))
    return found


def save(path: Path, answers: dict[str, str]) -> None:
    """Comments and other questions stay as they are."""
    lines = read_text(str(path)).splitlines() if path.exists() else [_HEADER]
    places = {old.question: old.line - 1 for old in load(path)} if path.exists() else {}
    for question, answer in answers.items():
        if question in places:
            lines[places[question]] = f"{question} {_ARROW} {answer}"
        else:
            lines.append(f"{question} {_ARROW} {answer}")
    write_lines(str(path), lines)
