"""What earlier sentences leave in the chart's store changes nothing about a later one."""

import json
from importlib.resources import files
from pathlib import Path

import pytest

from sorites.english.parse import chart
from sorites.english.parse.chart import Grammar
from sorites.english.parse.tokens import Tags, tokenise
from sorites.english.trouble import TroubleError

SOURCE = files("sorites.english.parse").joinpath("grammar.txt").read_text(encoding="utf-8")


def shapes(grammar: Grammar) -> list[tuple[Tags, ...]]:
    books = (Path(__file__).parents[1] / "data" / "rulebooks.jsonl").read_text(encoding="utf-8").splitlines()
    found = []
    for line in (line for book in books for line in json.loads(book)["text"].splitlines()):
        try:
            found.append(tuple(token.tags for token in tokenise(line.rstrip("."), grammar.words)))
        except TroubleError:
            continue
    return found


@pytest.mark.parametrize(
    ("limit", "value"), [("EFFORT", chart.EFFORT), ("EFFORT", 300), ("WIDTH", 1), ("_MOST_SHARED", 50)]
)
def test_shared_entries_give_the_same_parses(monkeypatch: pytest.MonkeyPatch, limit: str, value: int) -> None:
    monkeypatch.setattr(chart, limit, value)
    sharing, alone = Grammar(SOURCE), Grammar(SOURCE)
    shared = [sharing.parse("statement", shape) for shape in shapes(sharing)]
    monkeypatch.setattr(chart, "_LONGEST_SHARED", 0)
    assert shared == [alone.parse("statement", shape) for shape in shapes(alone)]
    assert any(parses.found for parses in shared)
    assert any(parses.exhausted for parses in shared) == (value == 300)
