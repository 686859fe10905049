"""Formulas are read as FOLIO and Prover9 write them, and anything else is refused with a place."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.books import SHARED_DATA
from support.first_order import formulas, written

import sorites
from sorites.english.trouble import TroubleError
from sorites.formulas.parser import parse_formula
from sorites.formulas.writer import in_symbols
from sorites.problems.records import records


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("all x (cat(x) -> -dog(x)).", "∀x (cat(x) → ¬dog(x))"),
        ("exists x exists y (likes(x,y) & x != y)", "∃x ∃y (likes(x, y) ∧ ¬(x = y))"),
        ("all x.(P(x) | Q(x))", "∀x (P(x) ∨ Q(x))"),
        ("exists x.P(x)", "∃x P(x)"),
        ("∀x, y Likes(x, y)", "∀x ∀y Likes(x, y)"),
        ("A ∧ B ∨ C → D ⊕ E ↔ F", "(((A ∧ B) ∨ C) → (D ⊕ E)) ↔ F"),
        ("A -> B -> C", "A → (B → C)"),
        ("A <- B", "B → A"),
        ("all x P(x) -> Q", "∀x P(x) → Q"),
        ("∀x P(x) → Q(x)", "∀x (P(x) → Q(x))"),
        ("Half-Time(y1999, c++, st.louis, new york)", "Half-Time(y1999, c++, st.louis, new york)"),
    ],
)
def test_a_formula_is_read_as(text, meant):
    assert in_symbols(parse_formula(text)) == meant


@pytest.mark.parametrize(
    ("text", "column", "reason"),
    [
        ("P(a) ∧", 7, "a formula is expected"),
        ("∀x (P(x) → Q(x)", 16, "a connective or ')'"),
        ("P(a) Q(a)", 6, "a connective is expected"),
        ("  P(x)", 5, "no quantifier binds 'x'"),
        ("P(f(a))", 3, "functions are not decided"),
        ("f(a) = b", 1, "functions are not decided"),
        ("(" * 500 + "P" + ")" * 500, 41, "nested over 40"),
    ],
)
def test_a_fault_is_refused_at_its_place(text, column, reason):
    with pytest.raises(sorites.ReadError) as caught:
        sorites.read(f"% a comment\n{text}", reader="formulas")
    (refusal,) = caught.value.refusals
    assert (refusal.line, refusal.column) == (2, column) and reason in refusal.reason


def test_the_wrappings_of_prover9_and_logic_lm_are_passed_over():
    text = "formulas(assumptions).\nman(s).  % Socrates\nall x (man(x) -> mortal(x)) ::: All men die.\nend_of_list."
    assert sorites.read(text, reader="formulas").prove("mortal(s).").answer == "true"


@settings(max_examples=200, deadline=None, derandomize=True)
@given(formulas({"P": 0, "Q": 1, "R": 2, "=": 2}, depth=4, is_quantified=True))
def test_what_is_written_is_read_back(formula):
    parsed = parse_formula(written(formula))
    assert parse_formula(in_symbols(parsed)) == parsed


PIECES = [*"()[],.:¬∧∨→↔⊕∀∃=≠-&|!<>?%\0 ", "all ", "exists ", "x", "y", "P", "a", "é", "x.P", "->"]


@settings(max_examples=2000, deadline=None, derandomize=True)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.text(max_size=20)))
def test_any_text_is_read_or_refused(text):
    with suppress(TroubleError):
        assert in_symbols(parse_formula(text))


def test_all_of_folios_well_formed_premises_are_read():
    path = SHARED_DATA / "folio/folio-train.jsonl.gz"
    if not path.exists():
        pytest.skip(f"{path} is not there")
    texts = {text for record in records(str(path)) for text in record["premises-FOL"] if text.strip()}
    reasons = []
    for text in (one for one in texts if one.count("(") == one.count(")")):
        try:
            parse_formula(text)
        except TroubleError as trouble:
            reasons.append(trouble.reason)
    assert len(texts) == 1648
    assert sorted(reasons) == ["a connective or ')' is expected here, and not 'Nearby'"] + 2 * [
        "no quantifier binds 'y' here"
    ]
