"""The command that reruns the papers' tables, at a scale too small to learn anything."""

import json
import re
import runpy
import sys

import pytest
from support.books import ROOT


@pytest.fixture
def rerun(monkeypatch, capsys):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")

    def rows(*arguments):
        monkeypatch.setattr(sys, "argv", ["paper_tables", *map(str, arguments), "--scale", "0.001"])
        runpy.run_path(str(ROOT / "benchmarks/paper_tables.py"), run_name="__main__")
        return [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines() if "|" in line][2:]

    return rows


@pytest.mark.parametrize(
    ("table", "papers"),
    [
        ("proofinfer-2", [83.5, 92.9, 97.2]),
        ("proofinfer-3", [51.1, 66.1, 78.9, 91.7]),
        ("proofinfer-6", [97.2, 95.9, 93.6, 92.4, 91.7, 89.4, 87.2]),
        ("simplelogic-2", [99.5, 82.7]),
        ("simplelogic-4", [98.2, 80.9, 66.1, 88.1, 94.3, 76.8, 73.6]),
    ],
)
@pytest.mark.slow
def test_each_figure_lies_in_its_interval_beside_the_papers(rerun, table, papers):
    cells = [[float(number) for number in re.findall(r"[\d.]+", row[-1])] for row in rerun(table)]
    assert [cell[3] for cell in cells] == papers
    assert all(low <= ours <= high and high - low > 30 for ours, low, high, _ in cells)


def test_kept_runs_are_not_done_again(rerun, tmp_path):
    scores = {"answers": [990, 1000], "proofs": [500, 1000]}
    runs = {f"brackets layer True, depth {depth}, share 1.00, seed 0, scale 0.001": scores for depth in range(4)}
    (tmp_path / "runs.json").write_text(json.dumps({"version": 1, "runs": runs}))
    rows = rerun("proofinfer-3", "--keep", tmp_path / "runs.json")
    assert rows[0] == ["0", "99.0 (98-99) / 72.6", "50.0 (47-53) / 51.1"]
