"""`sorites grade`."""

import json

import pyarrow.parquet as pq
import pytest
from support.command import invoke
from support.command import sorites as run

import sorites

ROWS = list(sorites.generate("ruletaker", 4, seed=1))


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p.jsonl").write_text(lines(ROWS))
    texts = [ROWS[0]["solution"], f"Answer: {ROWS[1]['answer']}", "Answer: unknown", None, "<think>"]
    (tmp_path / "c.jsonl").write_text(
        lines({"id": row["id"], "completion": text} for row, text in zip([*ROWS, ROWS[0]], texts, strict=True))
    )


def test_json_has_one_object_for_each_completion(tmp_path):
    result = run("grade", "p.jsonl", "-", "--json", stdin=(tmp_path / "c.jsonl").read_text())
    grades = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(one["id"], one["reward"]) for one in grades] == list(
        zip([row["id"] for row in [*ROWS, ROWS[0]]], [1, 0.1, 0, 0, 0], strict=True)
    )
    assert list(grades[0]) == ["version", "id", *sorites.Grade._fields] and "mean reward 0.220" in result.stderr


def test_the_summary_counts_each_outcome_apart():
    summary = invoke("grade", "p.jsonl", "c.jsonl").stdout.splitlines()
    assert [line.split(None, 2) for line in summary[3:]] == [
        ["1", "20.0%", name] for name in ("wrong", "unparseable", "unfinished")
    ]


@pytest.mark.parametrize("chat", [(), ("--chat",)])
def test_parquet_goes_in_and_comes_out(chat):
    invoke("generate", "ruletaker", "-n", 4, "--seed", 1, "-o", "p.parquet", *chat)
    invoke("grade", "p.parquet", "c.jsonl", "-o", "g.parquet")
    assert pq.read_table("g.parquet")["reward"].to_pylist() == [1, 0.1, 0, 0, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "bad.jsonl"),
        ('{"id": "nobody", "completion": ""}', "no problem with the id 'nobody'"),
        ('{"completion": ""}', "record 1: it is not of the form"),
        (json.dumps({"id": ROWS[0]["id"], "completion": 3}), "a completion is text"),
        ('{"id": ', "bad.jsonl"),
    ],
)
def test_a_bad_file_of_completions_is_a_clear_error(tmp_path, text, message):
    (tmp_path / "bad.jsonl").write_text(text)
    with pytest.raises(sorites.SoritesError, match=message):
        invoke("grade", "p.jsonl", "bad.jsonl", "-o", "g.jsonl")
    assert not (tmp_path / "g.jsonl").exists()


def test_the_input_is_not_overwritten():
    with pytest.raises(sorites.SoritesError, match="overwrite"):
        invoke("grade", "p.jsonl", "c.jsonl", "-o", "c.jsonl")
