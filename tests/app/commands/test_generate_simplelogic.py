import gzip
import json
import re
from hashlib import sha256

import pyarrow.parquet as pq
import pytest
from support.command import invoke, sorites
from support.sizes import sized

from sorites import generate
from sorites.errors import SoritesError
from sorites.problems.formats import load
from sorites.problems.simplelogic.settings import SAMPLERS


def test_the_three_layouts_hold_the_same_problems(tmp_path):
    paths = [tmp_path / name for name in ("a.json", "a.jsonl", "a.parquet", "a.json.gz")]
    for path in paths:
        invoke("generate", "lp-star", "-n", 1000, "--seed", 3, "--depth", "0-6", "--balance", "depth", "-o", path)
    authors, lines, table, packed = (load(str(path)) for path in paths)
    assert lines == table and authors == packed and len(lines) == 1000
    assert [(one.sentences, one.question, one.answer, one.depth) for one in authors] == [
        (one.sentences, one.question, one.answer, one.depth) for one in lines
    ]
    assert list(json.loads(gzip.decompress(paths[3].read_bytes()))[0]) == "preds rules facts query label depth".split()
    generator = json.loads(paths[1].read_text().splitlines()[0])["generator"]
    assert generator.items() >= {"name": "lp-star", "version": 1, "seed": 3, "balance": "depth"}.items()
    assert generator == json.loads(pq.read_table(paths[2])["generator"][0].as_py())
    assert generator == json.loads((tmp_path / "a.json.meta").read_text())["generator"]


@pytest.mark.parametrize("sampler", ["ruletaker", "lp6"])
def test_the_function_gives_the_rows_that_the_command_writes(sampler):
    written = invoke("generate", sampler, "-n", 24, "--seed", 3).stdout
    assert list(map(json.loads, written.splitlines())) == list(generate(sampler, 24, seed=3))


def test_a_seed_keeps_its_problems():
    """If this fails on purpose, raise the sampler's VERSION."""
    mixed = [part for name in SAMPLERS for part in ("--mix", name)]
    printed = "".join(invoke("generate", "rp", *mixed, "-n", 126, *extra).stdout for extra in ([], ["--released"]))
    printed = re.sub(r'"theory": "\w+", ', "", printed)  # It follows from the sentences.
    assert sha256(printed.encode()).hexdigest()[:12] == "f108949df190"


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
@sized(1700, 6000)  # Both sizes span more than one block, so that each worker has one to make.
def test_workers_do_not_change_the_file(tmp_path, name, size):
    invoke("generate", "rp", "-n", size, "--workers", 1, "-o", tmp_path / name)
    assert sorites("generate", "rp", "-n", size, "--workers", 2, "-o", tmp_path / f"b{name}").returncode == 0
    assert (tmp_path / name).read_bytes() == (tmp_path / f"b{name}").read_bytes()


def test_splits_are_files_of_their_own(tmp_path):
    invoke("generate", "rp", "--mix", "lp", "-n", 141, "--split", "80,10,10", "-o", tmp_path / "x.jsonl.gz")
    parts = {path.name: load(str(path)) for path in tmp_path.glob("*.gz")}
    sizes = {name: len(problems) for name, problems in parts.items()}
    assert sizes == {"x-train.jsonl.gz": 113, "x-dev.jsonl.gz": 14, "x-test.jsonl.gz": 14}
    assert len({problem.id for problems in parts.values() for problem in problems}) == 141


def test_a_vocabulary_names_the_predicates(tmp_path):
    (tmp_path / "words.txt").write_bytes("\ufeffRed\r\nwell-read\r\n\r\n tall \r\nnaïve\r\nzorp\r\n".encode())
    invoke("generate", "lp", "--predicates", 5, "--vocab", tmp_path / "words.txt", "-n", 40, "-o", tmp_path / "a.json")
    examples = json.loads((tmp_path / "a.json").read_text())
    assert {word for one in examples for word in one["preds"]} == {"red", "well-read", "tall", "naïve", "zorp"}
    assert json.loads(invoke("eval", tmp_path / "a.json", "--json").stdout)["answer_accuracy"] == 1


def test_by_default_a_depth_out_of_reach_is_left_out_with_a_warning():
    result = invoke("generate", "lp6", "--predicates", "5-7", "-n", 8)
    assert "depth 3, 4, 5, 6 is out of reach" in result.stderr
    assert sorted(json.loads(line)["depth"] for line in result.stdout.splitlines()) == [1, 1, 1, 1, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("rp --depth 15", "from 0 to 14"),
        ("lp6 --depth 5 --predicates 5-9", "does not reach depth 5"),
        ("rp --rule-p 0 --depth 1 --predicates 5", "does not reach depth 1"),
        ("rp --fact-p 0 --rule-p 1 --depth 14 --balance both", "does not reach depth 14"),
        ("lp5 --predicates 21", "does not reach"),
        ("rp --fact-p 1.5", "probabilities"),
        ("rp --fact-p nan", "probabilities"),
        ("lp --rule-p 0.5", "settings of the rp sampler"),
        ("rp --predicates 3-40", "5 to 30 predicates"),
        ("rp --mix lp7", "no sampler 'lp7'"),
        ("rp --split 80,20 -o a.jsonl", "such as 80,10,10"),
        ("rp --split 8,1,1", "give -o a name"),
        ("rp --split 8,1,1 -n 3 -o a.jsonl", "too few"),
        ("rp -o a.csv", "end the name with .jsonl"),
        ("rp -o missing/a.parquet", "No such file"),
    ],
)
def test_an_impossible_request_is_refused_and_writes_nothing(tmp_path, monkeypatch, options, complaint):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SoritesError, match=complaint):
        invoke("generate", *options.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("red\nbig dog\n", "line 2: 'big dog' is not one word"),
        ("red\nnot\n", "line 2: 'not' has a meaning"),
        ("red\nbig\nRed\n", "line 3: 'red' is already on line 1"),
        ("red\nbig\n", "2 words are too few"),
        ("\n", "holds 0 words"),
    ],
)
def test_a_bad_vocabulary_is_refused(tmp_path, words, complaint):
    (tmp_path / "words.txt").write_text(words)
    with pytest.raises(SoritesError, match=complaint):
        invoke("generate", "rp", "--vocab", tmp_path / "words.txt")


def test_damaged_parquet_is_refused(tmp_path):
    invoke("generate", "ruletaker", "-n", 5, "-o", tmp_path / "a.parquet")
    assert len(load(str(tmp_path / "a.parquet"))) == 5
    (tmp_path / "a.parquet").write_bytes((tmp_path / "a.parquet").read_bytes()[:-20])
    with pytest.raises(SoritesError, match="damaged"):
        load(str(tmp_path / "a.parquet"))
