"""The published benchmark files, whole, read from their English text."""

import json
import os
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from support.books import ROOT
from support.command import invoke

import sorites
from sorites.files import read_text
from sorites.problems.formats import load
from sorites.problems.simplelogic.draft import DRAFT, NONE, add_rule
from sorites.problems.simplelogic.solving import solve
from sorites.reasoners import choose_reasoner
from sorites.scoring.exact import ExactReasoner
from sorites.scoring.metrics import score

DATA = Path(os.environ.get("SORITES_DATA", ROOT.parent / "shared" / "data"))


def found(name):
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not in {DATA}; set SORITES_DATA to the folder of benchmark files")
    return str(DATA / name)


def attempts(name):
    problems = load(found(name))
    return list(zip(problems, ExactReasoner().attempt(problems), strict=True))


def test_depth_5_misses_only_what_is_undefined():
    made = attempts("ruletaker/depth-5/test.jsonl.gz")
    total = score(made).total
    assert (total.questions, total.unread, total.undefined) == (20_192, 0, 20)
    assert total.right_answers == total.right_depths == 20_172
    assert all(attempt.undefined for problem, attempt in made if attempt.answer != problem.answer)


@pytest.mark.parametrize("folder", ["ruletaker", "proofwriter/CWA"])
def test_birds_electricity_gives_every_gold_proof(folder):
    total = score(attempts(f"{folder}/birds-electricity/meta-test.jsonl.gz")).total
    assert total.right_answers == total.right_proofs == total.questions == 5_270


@pytest.mark.parametrize(
    "name",
    [
        "ruletaker/birds-electricity/test.jsonl.gz",
        "proofwriter/OWA/depth-5/meta-test-sample.jsonl.gz",
        "logic-lm/proofwriter-dev.json.gz",
        "logic-lm/prontoqa-dev.json.gz",
        "pararule-plus/depth-2-test.jsonl.gz",
    ],
)
def test_every_answer_is_right(name):
    total = score(attempts(name)).total
    assert total.right_answers == total.questions >= 200


@pytest.mark.slow
def test_simplelogics_labels_and_depths_are_reproduced():
    total = score(attempts("simplelogic/test_examples.json.gz")).total
    assert total.right_answers == total.right_depths == total.questions == 900


def test_the_samplers_solver_reproduces_them_too():
    examples = json.loads(read_text(found("simplelogic/test_examples.json.gz")))
    for example in examples:
        draft, number = np.zeros(1, DRAFT)[0], example["preds"].index
        draft["first_rule"], draft["query"] = NONE, number(example["query"])
        draft["facts"] = sum(1 << number(fact) for fact in example["facts"])
        for body, head in example["rules"]:
            add_rule(draft, sum(1 << number(word) for word in body), number(head))
        assert (solve(draft, 8), draft["depth"]) == (example["label"], example["depth"])
    assert len(examples) == 900


@pytest.mark.slow
def test_the_constructed_bert_solves_the_shortest_example_of_each_depth_and_label(tmp_path):
    problems = sorted(load(found("simplelogic/test_examples.json.gz")), key=lambda one: -len(one.sentences))
    shortest = list({(problem.depth, problem.answer): problem for problem in problems}.values())
    invoke("construct", "-o", tmp_path / "bert", "--layers", 10, "--vocab", found("simplelogic/vocab.txt"))
    total = score(zip(shortest, choose_reasoner(str(tmp_path / "bert")).attempt(shortest), strict=True)).total
    assert total.right_answers == total.questions == 18


@pytest.mark.slow
def test_abduction_rules_labelled_fact_is_among_the_missing_ones():
    lines = read_text(found("abductionrules/Abduction-Person/test.jsonl.gz")).splitlines()
    hits = []
    for record in map(json.loads, lines):
        book = sorites.read(record["context"])
        missing = cache(book.missing)  # each question is there twice, affirmed and denied
        hits += [[one["label"]] in missing(one["text"].replace(" not ", " ")).sets for one in record["questions"]]
    assert (len(hits), sum(hits)) == (4864, 4864)
