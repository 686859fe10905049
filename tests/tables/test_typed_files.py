"""JSON, Parquet and nested objects as tables."""

import csv
import gzip
import io
import json
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sorites
from sorites.errors import FileError, LimitError
from sorites.tables import sheets as sheets_module
from sorites.tables.sheets import sheets


def person(score, country, status, born):
    return {"birth_date": born, "address": {"country": country}, "credit_score": score, "employment_status": status}


LOANS = [
    {
        "applicant": person(640, "US", "full-time", "1990-03-06"),
        "co_signer": person(700, "CA", "self-employed", "2001-01-01"),
        "amount": 9000,
    },
    {"applicant": person(590, "CA", "self-employed", "2004-03-06"), "co_signer": None, "amount": 100},
    {
        "applicant": person(600, "US", "part-time", "1999-12-31"),
        "co_signer": person(650, "US", "full-time", "1970-01-01"),
        "amount": 100,
    },
]


def as_csv(records, delimiter=","):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(records[0])
    for record in records:
        writer.writerow(json.dumps(one) if isinstance(one, dict) else one for one in record.values())
    return text.getvalue().encode()


def as_parquet(table):
    pq.write_table(table, sink := io.BytesIO())
    return sink.getvalue()


FORMATS = {
    "loans.json": lambda records: json.dumps(records, indent=2).encode(),
    "loans.jsonl": lambda records: "\n".join(map(json.dumps, records)).encode(),
    "loans.csv.gz": lambda records: gzip.compress(as_csv(records)),
    "loans.tsv": lambda records: b"Loans in May\n\n" + as_csv(records, "\t"),
    "loans.parquet": lambda records: as_parquet(pa.Table.from_pylist(records)),
}


def decided(tmp_path, rules, data, name="loans.json", **options):
    (path := tmp_path / name).write_bytes(data)
    return " ".join(one.answer for one in sorites.read(rules, facts=path, **options).decide("is good"))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("A loan is good if its applicant address country is US.", "true false true"),
        ("A loan is good if its applicant birth date is before 1 January 2000.", "true false true"),
        ("A loan is good if its co signer credit score is over 650.", "true unknown false"),
        ("A loan is good if it has a co-signer.", "true false true"),
        ("A loan is good if it has no co-signer.", "false true false"),
        ("A loan is good if it has a co-signer and its co-signer credit score is over 650.", "true false false"),
        (
            "An applicant is good if their credit score is at least 600 and their amount is over 500.",
            "true false false",
        ),
        ("A loan is good if its applicant employment status is self-employed.", "false true false"),
        ("A loan is good if its co-signer is self-employed.", "true false false"),
        ("A loan is good if its co-signer's credit score is over 650.", "true false false"),
        ("A loan is good if its applicant's credit score is over 620.", "true false false"),
        ("A loan is good if it has a co-signer whose address country is US.", "false false true"),
        (
            "An applicant is good if their credit score is under 620 and their co-signer's credit score is over 620.",
            "false false true",
        ),
        ("An applicant is good if they are self-employed.", "false true false"),
    ],
)
def test_nested_objects_become_columns(tmp_path, name, rule, expected):
    assert decided(tmp_path, rule, FORMATS[name](LOANS), name) == expected


def test_an_object_is_absent_in_the_open_world_too(tmp_path):
    data = b'[{"id": 1, "co_signer": {"age": 3}}, {"id": 2}, {"id": 3, "co_signer": {}}, {"id": 4, "co_signer": "n/a"}]'
    rule = "A loan is good if it does not have a co-signer."
    assert decided(tmp_path, rule, data, world="open") == "unknown true unknown unknown"


def test_an_object_that_is_a_thing_exists_only_where_the_row_may_have_it(tmp_path):
    objects = [{"score": 700}, None, {"score": None, "age": 30}, {}]
    data = json.dumps([{"id": at, "co_signer": one} for at, one in enumerate(objects, 1)]).encode()
    rules = "A loan is good if it has a co-signer who is sound.\nSomeone is sound if their score is over 650."
    assert decided(tmp_path, rules, data) == "true false unknown unknown"
    found = " ".join(one.text for one in sorites.read(rules, facts=tmp_path / "loans.json").consequences())
    assert "1's co-signer is sound" in found and "2's co-signer" not in found


def test_a_schema_shows_the_keys_of_an_object_that_no_row_has(tmp_path):
    table = pa.table({"id": [1], "co_signer": pa.array([None], pa.struct([("age", pa.int8())]))})
    rule = "A loan is good if it has a co-signer."
    assert decided(tmp_path, rule, as_parquet(table), "loans.parquet") == "false"


def test_the_status_of_one_of_two_objects_is_not_the_rows(tmp_path):
    with pytest.raises(FileError, match="nothing gives 'X is self-employed'"):
        decided(tmp_path, "A loan is good if it is self-employed.", FORMATS["loans.json"](LOANS))


def test_an_object_that_only_groups_keys_describes_the_row(tmp_path):
    data = b'[{"name": "Ann", "details": {"role": "manager"}}, {"name": "Bob", "details": {"role": "clerk"}}]'
    assert decided(tmp_path, "Someone is good if they are a manager.", data) == "true false"


def test_an_object_that_may_be_absent_does_not_name_the_rows(tmp_path):
    data = b'[{"co_signer": {"name": "Di"}, "amount": 9}, {"co_signer": {"name": "Di"}, "amount": 1}, {"amount": 9}]'
    rule = "A loan is good if it has a co-signer and its amount is over 5.\nA co-signer is kind."
    assert decided(tmp_path, rule, data) == "true false false"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("loans.json", b'[{"id": 1, "loan": {"rate": 0.30000000000000000001}}, {"id": 2, "loan": {"rate": 3e-1}}]'),
        ("loans.csv", b'id;loan\n1;"{""rate"": 1.234}"\n2;"{""rate"": 0.300}"\n'),
    ],
)
def test_json_numbers_are_exact(tmp_path, name, data):
    assert decided(tmp_path, "A loan is good if its rate is over 0.3.", data, name) == "true false"


@pytest.mark.parametrize("number", ["1e400", "1e-400", "Infinity", "1.0000000000000000000000000001"])
def test_a_number_that_cannot_be_held_is_refused(tmp_path, number):
    with pytest.raises(FileError, match="record 1, column 'rate'"):
        decided(tmp_path, "A loan is good if its rate is over 1.", f'[{{"id": 1, "rate": {number}}}]'.encode())


@pytest.mark.parametrize(
    ("kind", "value", "cell"),
    [
        (pa.float64(), 0.1 + 0.2, "0.30000000000000004"),
        (pa.float64(), 1e-7, "0.0000001"),
        (pa.float32(), 0.1, "0.1"),
        (pa.list_(pa.float32()), [0.1, 0.7], "0.1; 0.7"),
        (pa.decimal128(38, 18), Decimal("123456789012345.5"), "123456789012345.5"),
        (pa.decimal128(9, 2), Decimal("21.40"), "21.40"),
        (pa.int64(), 2**62 + 1, "4611686018427387905"),
        (pa.bool_(), False, "false"),
        (pa.date32(), date(2031, 4, 3), "2031-04-03"),
        (pa.timestamp("ns", "+09:00"), datetime(2031, 4, 3, 23, tzinfo=UTC), "2031-04-04 08:00:00.000000000+0900"),
        (pa.duration("ms"), timedelta(hours=2), "7200 seconds"),
        (pa.binary(), "Zoë".encode(), "Zoë"),
        (pa.dictionary(pa.int8(), pa.string()), "gold", "gold"),
    ],
    ids=str,
)
def test_parquet_values_keep_their_digits(kind, value, cell):
    (sheet,) = sheets("a.parquet", as_parquet(pa.table({"a": pa.array([value, None], kind)})))
    assert sheet.rows == [["a"], [cell], [""]]


def test_parquet_types_meet_the_rules(tmp_path):
    table = pa.table(
        {
            "id": [1, 2, 3],
            "filed": pa.array([datetime(2031, 4, 3, 9)] * 3, pa.timestamp("ns", "UTC")),
            "wait": [timedelta(hours=3), timedelta(hours=2), timedelta(hours=3)],
            "extra": pa.array([[("rate", 1.5)], [("rate", 1.5)], [("rate", float("nan"))]], pa.map_("str", "float32")),
        }
    )
    rule = "A loan is good if it was filed after 2 April 2031, its wait is over 2 hours and its extra rate is 1.5."
    assert decided(tmp_path, rule, as_parquet(table), "loans.parquet") == "true false unknown"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.parquet", FORMATS["loans.parquet"](LOANS)[:-40], "cannot be opened as a Parquet file"),
        ("a.parquet", b"id,rate\n1,2\n", "cannot be opened as a Parquet file"),
        ("a.json", b"[]", "it holds no facts"),
        ("a.json", b'// Loans\n[{"rate": 1, "id": 2}]', "not valid JSON: Expecting value: line 1"),
        ("a.json", b"[1, 2]", "record 1: it is not a JSON object"),
        ("a.json", b'[{"rate": 1},\n{"rate": }]', "not valid JSON: Expecting value: line 2"),
        ("a.json", b'[{"rate": 1, "rate": 2}]', "two values for 'rate'"),
        ("a.json", b'[{"rate": 1e99999999999999999999}]', "too large a number"),
        ("a.json", b'{"a":' * 30 + b"1" + b"}" * 30, "nested more than 20 deep"),
        ("a.json", b'{"a":' * 100_000, "nested too deeply"),
        ("a.csv", b'id,a\n1,"{""rate"": 1}"\n2,"{""rate"": "\n', "row 3, column 'a': it is not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, data, message):
    with pytest.raises(sorites.SoritesError, match=message):
        decided(tmp_path, "A loan is good if its rate is over 1.", data, name)


def test_text_among_objects_is_unknown_with_a_warning(tmp_path):
    (path := tmp_path / "loans.csv").write_bytes(as_csv([{**LOANS[0], "co_signer": "ask Di"}, *LOANS]))
    book = sorites.read("A loan is good if it has a co-signer.", facts=path)
    assert [one.answer for one in book.decide()] == ["unknown", "true", "false", "true"]
    assert "not JSON objects, and are taken as unknown: 'ask Di'" in " ".join(book.warnings)


def test_braces_in_a_column_of_text_are_text(tmp_path):
    data = b'id,rate,note\n1,2,"{""a"": 1"\n2,1,late\n'
    assert decided(tmp_path, "A loan is good if its rate is over 1.", data, "loans.csv") == "true false"


@pytest.mark.parametrize("name", ["loans.json", "loans.parquet"])
def test_the_limit_on_cells_counts_nested_columns(monkeypatch, name):
    monkeypatch.setattr(sheets_module, "MAX_CELLS", 20)
    with pytest.raises(LimitError, match="more than 20 cells"):
        sheets(name, FORMATS[name](LOANS))
