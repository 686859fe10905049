"""The published benchmark files, whole, read from their English text."""

import os
from pathlib import Path

import pytest
from support.books import ROOT

from sorites.problems.formats import load
from sorites.scoring.exact import ExactReasoner
from sorites.scoring.metrics import score

DATA = Path(os.environ.get("SORITES_DATA", ROOT.parent / "shared" / "data"))


def attempts(name):
    if not (DATA / name).exists():
        pytest.skip(f"{name} is not in {DATA}; set SORITES_DATA to the folder of benchmark files")
    problems = load(str(DATA / name))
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
        "simplelogic/test_examples.json.gz",
    ],
)
def test_every_answer_is_right(name):
    total = score(attempts(name)).total
    assert total.right_answers == total.questions >= 200
