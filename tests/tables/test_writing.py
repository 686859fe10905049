"""Workbooks that are written."""

from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest
from openpyxl.utils.escape import unescape
from support.books import ROOT
from support.command import invoke

from sorites.errors import FileError, LimitError
from sorites.tables import writing
from sorites.tables.writing import write_workbook


@pytest.mark.parametrize(
    ("value", "kind", "stored"),
    [
        ("=1+1", "s", "=1+1"),
        ("#N/A", "s", "#N/A"),
        ("007", "s", "007"),
        (" a\tb\nc", "s", " a\tb\nc"),
        ("a\0b\x1b\ud800\uffff", "s", "a␀b␛\ufffd\ufffd"),
        ("_x0041_", "s", "_x0041_"),
        ("x" * 40_000, "s", "x" * 32_766 + "…"),
        (Decimal("-45.07"), "n", -45.07),
        (Decimal("1E+3"), "n", 1000),
        (Decimal("1234567890.1234567"), "s", "1234567890.1234567"),
        (date(2031, 4, 3), "d", datetime(2031, 4, 3)),
        (date(1899, 1, 1), "s", "1899-01-01"),
        (None, "n", None),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_cell_keeps_its_value_and_its_type(tmp_path, value, kind, stored):
    write_workbook(str(tmp_path / "a.xlsx"), [["header"], [value]])
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A2"]
    assert (cell.data_type, unescape(cell.value) if kind == "s" else cell.value) == (kind, stored)


def test_too_many_rows_leave_the_old_file(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "MAX_ROW", 2)
    (path := tmp_path / "a.xlsx").write_text("old")
    with pytest.raises(LimitError, match=r"write a \.csv file"):
        write_workbook(str(path), [["a"], ["b"], ["c"]])
    assert [one.read_text() for one in tmp_path.iterdir()] == ["old"]


def test_decide_writes_a_workbook(tmp_path):
    arguments = ("decide", ROOT / "examples/benefits.md", "--facts", ROOT / "examples/applicants.csv", "-o")
    invoke(*arguments, tmp_path / "out.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert header[:5] == ("name", "source", "question", "answer", "reason")
    assert ("Ines Quarrie", "applicants.csv, row 4") in [row[:2] for row in rows]
    with pytest.raises(FileError, match=r"written as \.csv, \.xlsx, \.parquet or \.jsonl"):
        invoke(*arguments, tmp_path / "out.xlsx.gz")
