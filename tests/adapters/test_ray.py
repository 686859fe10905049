"""`--ray`, on a local cluster."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.command import invoke
from support.command import sorites as run

from sorites import SoritesError


def test_shards_hold_the_rows_of_a_local_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAY_ADDRESS", "local")
    generate = "generate", "ruletaker", "-n", 300, "--seed", 4, "-o"
    invoke(*generate, "local.parquet")
    result = run(*generate, "problems", "--ray")
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    problems = pq.read_table("local.parquet")
    assert len(list(tmp_path.glob("problems/*.parquet"))) == 3 and pq.read_table("problems").equals(problems)

    with open("c.jsonl", "w") as file:
        for row in problems.to_pylist() * 4:
            for text in (row["solution"], "Answer: true"):
                print(json.dumps({"id": row["id"], "completion": text}), file=file)
    summary = invoke("grade", "local.parquet", "c.jsonl", "-o", "local-grades.parquet").stdout
    result = run("grade", "problems", "c.jsonl", "-o", "grades", "--ray")
    assert result.stdout == summary and "mean reward 0.525" in summary, result.stderr
    assert len(list(tmp_path.glob("grades/*.parquet"))) == 2
    assert pq.read_table("grades").equals(pq.read_table("local-grades.parquet"))


def test_decisions_are_those_of_a_local_run_and_related_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAY_ADDRESS", "local")
    count = 40_000
    incomes = [None if number % 97 == 0 else number * 0.25 for number in range(count)]
    table = {"member": [f"M{number}" for number in range(count)], "income": incomes, "carer": [True, False] * 20_000}
    pq.write_table(pa.table(table), "members.parquet")
    rules = "A member's fee is 2% of their income. A member's levy is $5 if they are a carer. M39999 is exempt.\n"
    rules += "A member is eligible if their income is over $500, unless they are exempt. Carers can vote."
    (tmp_path / "rules.txt").write_text(rules)
    decide = "decide", "rules.txt", "--facts", "members.parquet", "-o"
    local, result = run(*decide, "local.parquet"), run(*decide, "decisions", "--ray")
    assert result.returncode == 0 and result.stderr.splitlines()[-1] == local.stderr.splitlines()[-1], result.stderr
    assert len(list(tmp_path.glob("decisions/*.parquet"))) == 2
    assert pq.read_table("decisions").equals(pq.read_table("local.parquet"))

    related = "If X is a member and Y is a member and X's income is greater than Y's income, then X is rich."
    (tmp_path / "rules.txt").write_text(related)
    result = run(*decide, "related", "--ray")
    assert result.returncode == 2 and "line 1 relates one row to another" in result.stderr
    assert not (tmp_path / "related").exists()


def test_a_client_address_is_refused_before_anything_is_called(tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", "ray://")
    monkeypatch.setattr("ray.init", lambda **_: pytest.fail("Ray was started"))
    with pytest.raises(SoritesError, match="ray job submit"):
        invoke("generate", "ruletaker", "-n", 2, "--ray", "-o", tmp_path / "problems")
