import json

import pytest

import sorites

BOOK = "Every member who has paid can vote.\nInes is a member.\nInes has paid."


def test_a_verdict_holds_the_answer_and_its_proof():
    verdict = sorites.read(BOOK).prove("Can Ines vote?")
    assert (verdict.answer, verdict.checked) == ("true", True)
    assert verdict.proof_text == "(hypothesis(sent1(sent2)(sent3)))"
    fields = json.loads(json.dumps(verdict.as_dict()))
    conclusion = fields["proof"][fields["conclusions"][0]]
    assert (conclusion["text"], conclusion["line"]) == ("Ines can vote.", 1)
    assert [fields["proof"][index]["line"] for index in conclusion["premises"]] == [2, 3]


def test_a_verdict_is_not_a_truth_value():
    with pytest.raises(TypeError, match="four answers"):
        bool(sorites.read(BOOK).prove("Can Ana vote?"))


def test_proved_false_and_not_provable_look_different():
    book = sorites.read("Ana is not tall.")
    assert "proved false" in str(book.prove("Is Ana tall?"))
    assert "not provable" in str(book.prove("Is Ana rich?"))


def test_a_contradiction_shows_both_proofs():
    verdict = sorites.read("Ana is tall.\nAna is not tall.").prove("Is Ana tall?")
    assert "Ana is tall.  (line 1)" in str(verdict)
    assert "Ana is not tall.  (line 2)" in str(verdict)


def test_a_contradicted_premise_is_warned_of():
    verdict = sorites.read("Ana is tall. Ana is not tall. Tall people can enter.").prove("Can Ana enter?")
    assert verdict.warnings == ["the rulebook proves both 'Ana is tall' and its negation"]


def test_a_negation_cycle_is_shown_with_its_lines():
    text = "Cy is busy.\nIf Ana is not busy, then Ben is busy.\nIf Ben is not busy, then Ana is busy."
    fields = sorites.read(text).prove("Is Ana busy?").as_dict()
    assert (fields["answer"], sorted(fields["cycle"]), fields["proof_text"]) == ("unknown", [2, 3], None)


def test_a_question_leaves_the_rulebook_as_it_was():
    book = sorites.read("If something is not red, then it is blue and Bob is happy. Bob is red.")
    assert book.prove("Bob is happy and Zed is blue.").answer == "true"
    assert book.prove("Is Bob happy?").answer == "false"


def test_a_misspelt_condition_is_warned_of():
    (warning,) = sorites.read("Anyone who is certifed can enter. Ana is certified.").warnings
    assert "certifed" in warning
    assert "certified" in warning


def test_every_unread_sentence_is_reported_with_its_place():
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read("Ana is tall.\nMost cats are grey.\nBen is rich. Members usually pay.")
    assert [(one.line, one.column) for one in caught.value.refusals] == [(2, 1), (3, 22)]


def test_an_unknown_world_is_refused():
    with pytest.raises(sorites.SoritesError, match="'closed', 'open' or 'classical'"):
        sorites.read(BOOK, world="flat")
