"""Delimited files as people and spreadsheets save them, and the cells that are read from them."""

import csv
import io

import pytest

from sorites.errors import FileError
from sorites.tables.sheets import sheets

TABLES = {
    "decimal commas": [["name", "income", "savings"], ["Zoë", "€1,50", "£2,25"], ["Bob", "3,75", "4,00"]],
    "lists of names": [["name", "reports"], *[["Di", "Ann; Bob; Cy; Ed"]] * 9],
    "addresses": [["name", "address"], *[["Ann", "1 High St, Leeds, Yorks"]] * 3],
    "quoted newlines": [["name", "note"], ["Ann", "a, b; c\nd, e; f\ng, h; i\nj, k; l\nm, n; o"], ["Bob", "x"]],
    "apostrophes": [["name", "note"], ["O'Neil", "'x'"], ["D'Arcy", 'said "no"']],
    "short rows": [["name", "age", "town"], ["Ann", "1"], ["Bob", "2", "Hull"], ["Cy"]],
}


def saved(rows, delimiter, quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    return text.getvalue()


def rows_of(text, name="a.csv"):
    (sheet,) = sheets(name, text.encode("cp1252"))
    return sheet.rows


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("table", TABLES)
def test_cells_are_read_as_they_were_saved(table, delimiter):
    rows = TABLES[table]
    for whole in (rows, [["Report"], [], *rows], [*rows, [], ["Source: payroll"]]):
        assert rows_of(saved(whole, delimiter)) == whole
        assert rows_of(saved(whole, delimiter, csv.QUOTE_ALL)) == whole


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name\nAnn Lee\nBob\n", [["name"], ["Ann Lee"], ["Bob"]]),
        ('name\n"Lee, Ann"\n"Wu; Bob"\n', [["name"], ["Lee, Ann"], ["Wu; Bob"]]),
        ('name, town\rAnn, "Hull, UK"\r', [["name", "town"], ["Ann", "Hull, UK"]]),
        ('"name";"pay, net"\n"Ann";"1,5"\n', [["name", "pay, net"], ["Ann", "1,5"]]),
        ("sep=;\na,b;c\n1,2;3\n", [["sep=", ""], ["a,b", "c"], ["1,2", "3"]]),
        ("name;height\nAnn;5'4\"\nBob;6'1\"\n", [["name", "height"], ["Ann", "5'4\""], ["Bob", "6'1\""]]),
    ],
    ids=["one column", "one quoted column", "spaces", "commas in every row", "declared", "inches"],
)
def test_typed_tables(text, rows):
    assert rows_of(text) == rows


def test_a_table_is_recognised_without_its_suffix():
    rows = TABLES["quoted newlines"]
    assert rows_of(saved(rows, "\t"), "a.txt") == rows


def test_the_sample_may_end_inside_a_quoted_cell():
    rows = [["name", "note"], *[["Ann", "one, two\n" * 4000]] * 4]
    assert rows_of(saved(rows, ";")) == rows


@pytest.mark.parametrize(
    "text", ["Ann is big, red and kind.\nBob is big, cold and nice.\n", "Ann is big\nBob is red, and kind\n", "a,b\n"]
)
def test_sentences_are_not_taken_for_a_table(text):
    assert sheets("facts.txt", text.encode()) == text


def test_an_unclosed_quotation_mark_is_named_by_its_row():
    with pytest.raises(FileError, match=r"a\.csv, row 3: .* check its quotation marks"):
        rows_of('name;income\nAnn;1\n"Bob;2\nCy;3\n')
