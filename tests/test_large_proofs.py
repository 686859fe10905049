import copy
import json
import pickle

import pytest

import sorites
from sorites.engine.prover import Prover
from sorites.proof.binding import check_tree
from sorites.proof.codec import decode

DEPTH = 10_000


@pytest.fixture(scope="module")
def chain():
    rules = [f"If something is p{number} then it is p{number + 1}." for number in range(DEPTH)]
    return sorites.read("\n".join(["Bob is p0.", "Al is quiet.", *rules]))


@pytest.mark.parametrize(("name", "answer"), [("Bob", "true"), ("Al", "false")])
def test_a_proof_ten_thousand_steps_deep_needs_no_recursion(chain, name, answer):
    verdict = chain.prove(f"{name} is p{DEPTH}.")
    assert (verdict.answer, verdict.checked) == (answer, True)
    assert len(json.loads(json.dumps(verdict.as_dict()))["proof"]) == DEPTH + 1
    assert len(str(verdict)) < 300 * DEPTH
    assert len(repr(verdict)) < 300
    assert pickle.loads(pickle.dumps(verdict.proof)) == copy.deepcopy(verdict.proof)
    tree, (question, setting, _, _) = decode(verdict.proof_text), chain._reading.ask(verdict.question)
    assert tree.height == DEPTH + 1
    assert check_tree(setting.theory, question, tree, Prover(setting.theory).certify)[0] == answer


def test_ten_thousand_negations_in_a_row():
    rules = [f"If Bob is not p{number} then Bob is p{number + 1}." for number in range(DEPTH)]
    verdict = sorites.read("\n".join(["Bob is p0.", *rules])).prove(f"Bob is p{DEPTH}.")
    assert verdict.answer == "true"
    assert len(verdict.proof.steps) == DEPTH + 1


def test_lemmas_are_shared_when_checked_printed_and_serialised():
    rules = [f"If Bob is a{n} and Bob is b{n} then Bob is a{n + 1} and b{n + 1}." for n in range(200)]
    verdict = sorites.read("\n".join(["Bob is a0 and b0.", *rules])).prove("Bob is a200.")
    assert verdict.answer == "true"
    assert len(verdict.as_dict()["proof"]) == 401
    assert verdict.proof_text is None
    assert len(str(verdict).splitlines()) < 2000
