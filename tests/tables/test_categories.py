import pytest

import sorites


@pytest.mark.parametrize(
    ("rule", "cell", "answer", "warns"),
    [
        ("Every regular full-time employee is covered.", "regular full-time", "true", False),
        ("Every regular full-time employee is covered.", "regular part-time", "false", True),
        ("Every full-time employee is covered.", "regular full-time", "false", True),
        ("Every manager is covered. Anyone who is former is gone.", "former manager", "false", True),
    ],
)
def test_a_cell_of_several_words_says_each_only_if_the_rules_have_them_all(tmp_path, rule, cell, answer, warns):
    (path := tmp_path / "people.csv").write_text(f"name,type\nAnn,{cell}\nBo,regular\nCy,full-time\nDi,manager\n")
    book = sorites.read(rule, facts=[path])
    assert book.prove("Is Ann covered?").answer == answer
    assert any(f"'{cell}' is not taken to say" in one for one in book.warnings) == warns


@pytest.mark.parametrize("world", ["closed", "open"])
@pytest.mark.parametrize("further", ["", " and its receipt is a till slip"])
def test_a_rule_may_ask_whether_a_cell_is_blank(world, further, tmp_path):
    (path := tmp_path / "claims.csv").write_text("claim,receipt\nC1,till slip\nC2,\nC3,n/a\n")
    text = (
        f"A claim is valid if its receipt cell is not blank{further}. A claim is chased if its receipt field is empty."
    )
    book = sorites.read(text, world, facts=[path])
    unproved = "false" if world == "closed" else "unknown"
    assert [one.answer for one in book.decide("is valid")] == ["true", unproved, unproved]
    assert [one.answer for one in book.decide("is chased")] == [unproved, "true", "true"]
