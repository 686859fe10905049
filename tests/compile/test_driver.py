import pytest

import sorites
from sorites import reports
from sorites.compile.driver import compile_sentences
from sorites.compile.inputs import Inputs
from sorites.english.disambiguation import Disambiguator
from sorites.english.splitting import split
from sorites.logic import FromAssumption, FromCell, FromLink, FromSentence, Literal, World
from sorites.rulebook import reading_of

RULE = "Every member whose age is over 18 can vote.\n"


@pytest.fixture
def calls(monkeypatch):
    """Records each time that a rulebook's sentences are parsed, and each time that their meanings are chosen."""
    made = []
    for name in ("__init__", "choose"):
        method = getattr(Disambiguator, name)
        monkeypatch.setattr(Disambiguator, name, lambda *args, m=method, n=name: made.append(n) or m(*args))
    return made


def test_a_rulebook_with_a_table_is_read_once(calls, tmp_path):
    (table := tmp_path / "members.csv").write_text("member,age\nAnn,20\n")
    assert sorites.read(RULE, facts=[table]).prove("Can Ann vote?").answer == "true"
    assert calls == ["__init__", "choose"]


def test_a_rulebook_with_a_refusal_is_read_once_and_its_other_sentences_are_shown(calls):
    found = reports.inspected(Inputs.gather(f"Most members are rich.\n{RULE}"), World.CLOSED)["sentences"]
    assert [(one["refused"], len(one["rules"])) for one in found] == [(True, 0), (False, 1)]
    assert calls == ["__init__", "choose"]


def test_a_conflict_between_sentences_is_the_result_of_the_one_that_brings_it():
    sentences = split("Anyone whose fee is over $5 is rich.\nAnn is a member.\nAnn's fee is 3 kg.")
    results, reading = compile_sentences(sentences, World.CLOSED)
    assert reading is None and [result.meaning is not None for result in results] == [True, True, False]
    assert "units do not match" in results[2].refusal.reason


def test_each_rule_says_where_it_comes_from(tmp_path):
    (table := tmp_path / "members.csv").write_text("member,age\nAnn,20\n")
    theory = reading_of(sorites.read(RULE, facts=[table]).assuming("Ann is rich.")).compiled.theory
    origins = {rule.origin for rule in theory.rules}
    assert {FromSentence(1), FromAssumption(2), FromCell(3, None), FromCell(3, "age")} < origins
    (bound,) = [rule for rule in theory.rules if rule.comparisons]
    assert isinstance(bound.origin, FromLink) and bound.origin.name
    assert theory.concluding(Literal("be rich", ("ann",)))[0].origin == FromAssumption(2)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("What is insured?", ["the van"]),
        ("Who is insured?", ["the van"]),
        ("Who can vote?", ["Ana"]),
        ("What is not insured?", ["Ana"]),
    ],
)
def test_a_list_is_the_kernels_own(question, answers):
    book = sorites.read("Ana owns the van. If X owns Y, then Y is insured. You can vote unless you are banned.")
    verdict = book.prove(question)
    assert (verdict.answers, verdict.answer, verdict.checked) == (answers, "true", True)
