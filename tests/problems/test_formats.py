"""Small files of our own, in each published format."""

import json

import pytest

from sorites.errors import FileError
from sorites.problems.formats import load
from sorites.prooftree.codec import encode

FACT, RULE = "Zed is calm.", "If someone is calm then they are wise."


def plain(**changes):
    question = {"id": "T-7-1", "text": "Zed is wise.", "label": True, "meta": {"QDep": 1}}
    record = {"id": "T-7", "context": f"{RULE} {FACT}", "meta": {"sentenceScramble": [2, 1]}, "questions": [question]}
    return record | changes


def meta(proofs="[(((triple1) -> rule1))]", **changes):
    return {
        "id": "T-7",
        "theory": f"{FACT} {RULE}",
        "triples": {"triple1": {"text": FACT}},
        "rules": {"rule1": {"text": RULE}},
        "questions": {"Q1": {"question": "Zed is wise.", "answer": True, "QDep": 1, "proofs": proofs}},
    } | changes


@pytest.fixture
def loaded(tmp_path):
    def write_and_load(*records, **options):
        (tmp_path / "data").write_text("\n".join(map(json.dumps, records)))
        return load(str(tmp_path / "data"), **options)

    return write_and_load


def test_scrambled_sentences_are_put_back_in_order(loaded):
    (problem,) = loaded(plain())
    assert (problem.sentences, problem.answer, problem.depth, problem.world) == ((FACT, RULE), "true", 1, "closed")
    assert loaded(plain(), as_written=True)[0].sentences == (RULE, FACT)


@pytest.mark.parametrize(
    ("proofs", "texts"),
    [
        ("[(((triple1 NAF) -> rule1) OR triple1)]", ["(hypothesis(sent2(NAF)(sent1)))", "(hypothesis(sent1))"]),
        ("[@0: Zed is wise.[CWA. Example of deepest failure = (rule1 <- FAIL)]]", ["(hypothesis(sent2(FAIL)))"]),
    ],
)
def test_gold_proofs(loaded, proofs, texts):
    assert list(map(encode, loaded(meta(proofs))[0].proofs)) == texts


def test_the_open_world_is_told_from_the_id(loaded):
    assert loaded(meta(id="T-OWA-7"))[0].world == "open"


def test_mappings_give_the_sentences_of_a_paraphrase(loaded, tmp_path):
    first, second = "Zed stays calm. Nothing shakes him.", "Calm folk are wise."
    (tmp_path / "map").write_text(f"Theory\tNLSentence\tTriple/RuleIDs\n7\t{first}\ttriple1\n7\t{second}\trule1\n")
    record = meta(theory=f"{first} {second}")
    (problem,) = loaded(record, mappings_path=str(tmp_path / "map"))
    assert (problem.sentences, encode(problem.proofs[0])) == ((first, second), "(hypothesis(sent2(sent1)))")
    assert loaded(record)[0].proofs == ()
    with pytest.raises(FileError, match="does not hold the sentences of T-7"):
        loaded(meta(), mappings_path=str(tmp_path / "map"))


def test_logic_lm(loaded):
    record = {
        "id": "L-1",
        "context": f"{FACT} {RULE}",
        "question": "True, false or unknown? Zed is tall.",
        "options": ["A) True", "B) False", "C) Unknown"],
        "answer": "C",
    }
    (problem,) = loaded([record])
    assert (problem.question, problem.answer, problem.world) == ("Zed is tall.", "unknown", "open")


def test_simplelogic(loaded):
    (problem,) = loaded([{"rules": [[["calm"], "wise"]], "facts": ["kind"], "query": "wise", "label": 0, "depth": 1}])
    assert (len(problem.sentences), problem.answer, problem.depth) == (2, "false", 1)


@pytest.mark.parametrize(
    "record",
    [
        7,
        {"title": "something else"},
        plain(questions=[{"id": "x"}]),
        plain(questions=[{"id": "x", "text": None, "label": True}]),
        plain(context=5),
        plain(meta={"sentenceScramble": [1]}),
        meta("[(((triple9) -> rule1))]"),
        meta("[(((triple1"),
    ],
)
def test_a_bad_record_is_named(loaded, record):
    with pytest.raises(FileError, match="record 2"):
        loaded(plain(), record)
