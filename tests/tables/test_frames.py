"""Tables that a program holds, and decisions as an Arrow table."""

from datetime import date
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import sorites
from sorites.tables import sheets

RULES = """An applicant is eligible if they are a resident and their start date is before 5 March 2031.
An applicant's grant is 10% of their income."""
ROWS = [
    {"applicant": "Ann", "resident": True, "start_date": date(2031, 3, 4), "income": 1200.1},
    {"applicant": "Bo", "resident": True, "start_date": date(2031, 3, 5), "income": None},
    {"applicant": "Cy", "resident": None, "start_date": date(2030, 1, 1), "income": 21.125},
]
EXPECTED = [
    ("true", None),
    ("true", "120.01"),
    ("false", None),
    ("unknown", None),
    ("unknown", None),
    ("true", "2.1125"),
]
TABLES = {
    "dicts": lambda: ROWS,
    "a generator": lambda: (row for row in ROWS),
    "dicts in a list": lambda: [ROWS],
    "by name": lambda: {"applicants": ROWS},
    "arrow": lambda: pa.Table.from_pylist(ROWS),
    "a record batch": lambda: pa.RecordBatch.from_pylist(ROWS),
    "pandas": lambda: pd.DataFrame(ROWS),
    "pandas, filtered": lambda: pd.DataFrame([*ROWS, ROWS[0], ROWS[0]], index=[3, 1, 8, 2, 4]).iloc[:3],
    "pandas, indexed": lambda: pd.DataFrame(ROWS).set_index("applicant"),
    "pandas, indexed by text": lambda: pd.DataFrame(ROWS).set_index("applicant").rename_axis(None),
    "pandas, with timestamps": lambda: pd.DataFrame(ROWS).astype(
        {"start_date": "datetime64[ns]", "applicant": "category"}
    ),
    "pandas' own records": lambda: pd.DataFrame(ROWS).convert_dtypes().to_dict("records"),
    "pandas' records with NaN": lambda: pd.DataFrame(ROWS).to_dict("records"),
    "numpy's values": lambda: [dict(row, income=pd.Series([row["income"]], dtype=float).to_numpy()[0]) for row in ROWS],
    "polars": lambda: pl.DataFrame(ROWS),
    "polars, categorical": lambda: [pl.DataFrame(ROWS).with_columns(pl.col("applicant").cast(pl.Categorical))],
}


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("kind", TABLES)
def test_each_kind_of_table_gives_the_same_decisions(monkeypatch, kind, large):
    monkeypatch.setattr(sheets, "_LARGE_TABLE", 0 if large else 100)
    decided = list(sorites.read(RULES, facts=TABLES[kind]()).decide())
    assert [(one.answer, one.value and one.value.amount) for one in decided] == EXPECTED
    assert [one.name for one in decided[::2]] == ["Ann", "Bo", "Cy"]


def test_tables_go_beside_files_and_a_name_says_what_the_rows_are(tmp_path):
    (tmp_path / "facts.txt").write_text("Bo is banned.")
    text = "A member can vote unless they are banned. A guest can watch."
    book = sorites.read(text, facts=[tmp_path / "facts.txt", [{"member": "Ann"}, {"member": "Bo"}]])
    assert [one.answer for one in book.decide("can vote")] == ["true", "false"]
    named = sorites.read(text, facts={"guests": pd.DataFrame({"name": ["Cy"]})})
    assert [(one.source, one.answer) for one in named.decide("can watch")] == [("guests, record 1", "true")]


def test_decisions_as_an_arrow_table():
    book = sorites.read(RULES, facts=ROWS)
    table = book.decide_table()
    assert table.column_names == "name source question answer reason value unit warnings".split()
    assert table["reason"].to_pylist() == [one.reason for one in book.decide()]
    assert list(zip(table["answer"].to_pylist(), table["value"].to_pylist(), strict=True)) == EXPECTED
    assert sum(map(Decimal, pl.from_arrow(table)["value"].drop_nulls())) == Decimal("122.1225")


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        (5, "and not int"),
        ([ROWS, 5], "and not int"),
        (ROWS[0], "put its dict in a list"),
        ([[]], "holds no facts"),
        (pd.DataFrame({"income": [10**30]}), "cannot be taken as a table"),
        ([{"income": 10**5000}], "is not a number"),
        (pd.DataFrame({"applicant": ["Ann", "Bo"], "income": [1, "x"]}), "cannot be taken as a table.*income"),
    ],
)
def test_what_is_no_table_is_refused(facts, message):
    with pytest.raises(sorites.SoritesError, match=message):
        sorites.read(RULES, facts=facts)


def test_an_index_of_consecutive_ids_names_the_rows():
    frame = pd.DataFrame({"id": [101, 102], "income": [1, 2]}).set_index("id")
    assert [one.name for one in sorites.read(RULES, facts=frame).decide("grant")] == ["applicant 101", "applicant 102"]


def test_half_a_character_in_a_name_does_not_stop_an_arrow_table():
    table = sorites.read(RULES, facts=[{"applicant": "A\udc80", "income": 5}]).decide_table("grant")
    assert table["name"].to_pylist() == ["A?"]
