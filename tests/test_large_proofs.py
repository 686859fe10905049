import copy
import json
import pickle

import pytest
from support.sizes import sized

import sorites
from sorites.compile.questions import query_for
from sorites.engine.prover import Prover
from sorites.prooftree.binding import check_tree
from sorites.prooftree.codec import decode

# Both depths are past Python's limit on recursion.
deep = sized(1500, 10_000)


def chain_of(size):
    rules = [f"If something is p{number} then it is p{number + 1}." for number in range(size)]
    return sorites.read("\n".join(["Bob is p0.", "Al is quiet.", *rules]))


@pytest.mark.parametrize(("name", "answer"), [("Bob", "true"), ("Al", "false")])
@deep
def test_a_proof_thousands_of_steps_deep_needs_no_recursion(name, answer, size):
    chain = chain_of(size)
    verdict = chain.prove(f"{name} is p{size}.")
    assert (verdict.answer, verdict.checked) == (answer, True)
    assert len(json.loads(json.dumps(verdict.as_dict()))["proof"]) == size + 1
    assert len(str(verdict)) < 300 * size
    assert len(repr(verdict)) < 300
    assert pickle.loads(pickle.dumps(verdict.proof)) == copy.deepcopy(verdict.proof)
    tree, (question, compiled, *_) = decode(verdict.proof_text), query_for(chain._reading, verdict.question)
    assert tree.height == size + 1
    assert check_tree(compiled.theory, question, tree, Prover(compiled.theory).certify).answer == answer


@deep
def test_thousands_of_negations_in_a_row(size):
    rules = [f"If Bob is not p{number} then Bob is p{number + 1}." for number in range(size)]
    verdict = sorites.read("\n".join(["Bob is p0.", *rules])).prove(f"Bob is p{size}.")
    assert verdict.answer == "true"
    assert len(verdict.proof.steps) == size + 1


def test_lemmas_are_shared_when_checked_printed_and_serialised():
    rules = [f"If Bob is a{n} and Bob is b{n} then Bob is a{n + 1} and b{n + 1}." for n in range(200)]
    verdict = sorites.read("\n".join(["Bob is a0 and b0.", *rules])).prove("Bob is a200.")
    assert verdict.answer == "true"
    assert len(verdict.as_dict()["proof"]) == 401
    assert verdict.proof_text is None
    assert len(str(verdict).splitlines()) < 2000
