import gzip
import json

import pytest
from support.command import sorites

BOOK = "Every member who has paid can vote.\nInès is a member.\nInès has paid.\n"


def lines_of_json(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_every_answer_exits_with_zero():
    result = sorites("prove", "-", "Can Inès vote?", "Can Ana vote?", "--json", stdin=BOOK)
    assert (result.returncode, result.stderr) == (0, "warning: question: nothing is stated about 'Ana'\n")
    assert [(one["answer"], one["checked"]) for one in lines_of_json(result)] == [("true", True), ("false", True)]


def test_the_open_world():
    assert "unknown" in sorites("prove", "-", "Can Ana vote?", "--world", "open", stdin=BOOK).stdout


def test_a_refused_question_does_not_stop_the_others():
    result = sorites("prove", "-", "Can most members vote?", "Can Inès vote?", "--json", stdin=BOOK)
    refused, answered = lines_of_json(result)
    assert (result.returncode, refused["answer"], answered["answer"]) == (2, None, "true")
    assert refused["refusals"][0]["reason"] in result.stderr


def test_a_refused_sentence_stops_every_answer():
    result = sorites("prove", "-", "Can Inès vote?", stdin=BOOK + "Most members are banned.")
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 4, column 1" in result.stderr


def test_read_shows_each_sentence():
    first, *facts = lines_of_json(sorites("read", "-", "--json", stdin=BOOK))
    assert first["rules"] == ["If X is a member and X has paid, then X can vote."]
    assert [fact["line"] for fact in facts] == [2, 3]


@pytest.mark.parametrize(
    "content",
    [BOOK.encode("utf-8-sig"), BOOK.encode("utf-16"), BOOK.encode("cp1252"), gzip.compress(BOOK.encode())],
    ids=["utf-8-sig", "utf-16", "cp1252", "gzip"],
)
def test_encodings(tmp_path, content):
    (tmp_path / "book").write_bytes(content)
    assert "true  (proved; checked)" in sorites("prove", tmp_path / "book", "Can Inès vote?").stdout


def test_a_terminal_without_unicode_gets_the_proof():
    result = sorites("prove", "-", "Can Ana vote?", stdin="Members can vote. Ana is a member.", encoding="ascii")
    assert (result.returncode, "Ana is a member." in result.stdout) == (0, True)


@pytest.mark.parametrize("command", ["read", "eval"])
@pytest.mark.parametrize(
    "content",
    [None, b"", b"\x00\x01\x02", gzip.compress(BOOK.encode())[:-12]],
    ids=["missing", "empty", "binary", "cut-gzip"],
)
def test_a_bad_file_is_named_in_one_line(tmp_path, command, content):
    path = tmp_path / "input"
    if content is not None:
        path.write_bytes(content)
    result = sorites(command, path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(f"error: {path}")


def simplelogic(label):
    return {"rules": [[["calm"], "wise"]], "facts": ["calm"], "query": "wise", "label": label, "depth": 1}


def test_eval_counts_a_wrong_answer():
    data = json.dumps([simplelogic(1)] * 3 + [simplelogic(0)])
    (report,) = lines_of_json(sorites("eval", "-", "--json", stdin=data))
    assert (report["questions"], report["answer_accuracy"]) == (4, 0.75)
    assert "75.0" in sorites("eval", "-", stdin=data).stdout


def test_eval_scores_alike_on_any_number_of_workers():
    data = json.dumps([simplelogic(1)] * 900 + [simplelogic(0)] * 300)
    one, two = (lines_of_json(sorites("eval", "-", "--json", "--workers", n, stdin=data))[0] for n in (1, 2))
    assert one == two and (two["questions"], two["answer_accuracy"]) == (1200, 0.75)
    assert sum(depth["questions"] for depth in two["by_depth"].values()) == 1200


def test_eval_samples():
    (report,) = lines_of_json(sorites("eval", "-", "--json", "--limit", 2, stdin=json.dumps([simplelogic(1)] * 5)))
    assert report["questions"] == 2
