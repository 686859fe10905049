"""How an answer is shown where its proof has a step for a whole relation."""

import json

import pytest

import sorites
from sorites.explain import diagrams
from sorites.explain.html import Markup
from sorites.explain.text import proof_lines
from sorites.explain.verdict import explanation_of

REACHING = """If X links to Y, then X reaches Y. If X reaches Y and Y links to Z, then X reaches Z.
If X reaches Y and Y does not reach X, then X is upstream.
"""
SENIORITY = "If X is a player and Y is a player and X's age is greater than Y's age, then X is senior."


def table(folder, *rows):
    (path := folder / "t.csv").write_text("\n".join(rows), encoding="utf-8")
    return [path]


def test_a_long_list_has_a_few_proofs_and_one_line_for_the_rest():
    links = " ".join(f"Spring{number} links to Lake." for number in range(120))
    verdict = sorites.read(REACHING + links).prove("What is upstream?")
    line, explanation = "Proved in 120 cases: Something is upstream.", explanation_of(verdict)
    assert len(verdict.answers) == 120 and verdict.checked
    assert str(verdict).count("line 2: If X reaches Y and Y does not") == 5
    assert str(verdict).endswith(f"{line}  (all cases checked together)")
    for output in Markup().tree(proof_lines(explanation)), diagrams.mermaid(explanation), diagrams.dot(explanation):
        assert line in output and "all cases checked together" in output
    steps = json.loads(json.dumps(verdict.as_dict()))["proof"]
    assert len(steps) == len(verdict.proof.steps)
    kinds = {step["text"]: step["kind"] for step in steps}
    assert kinds[line] == "rule"
    assert kinds["Not provable, except in 120 cases: Something is upstream."] == "unprovable"


def test_a_reason_does_not_go_through_every_other_row(tmp_path):
    rows = (f"N{number},{18 + number}" for number in range(120))
    rulebook = sorites.read(SENIORITY, facts=table(tmp_path, "Player,Age", *rows))
    youngest, *others = rulebook.decide()
    assert {one.answer for one in others} == {"true"} and youngest.answer == "false"
    assert youngest.reason == (
        "line 1 does not give 'N0 is senior': N0's age is 18 (t.csv, row 2); no case meets all of its conditions"
    )
    assert str(rulebook.prove("Is N0 senior?")).splitlines()[-2:] == [
        "├─ N0's age is 18.  (t.csv, row 2)",
        "└─ Not provable, except in 119 cases: Something is senior.  (all cases checked together)",
    ]


def test_another_row_with_an_empty_cell_leaves_the_least_undecided(tmp_path):
    rows = (f"N{number},{18 + number}" for number in range(120))
    rulebook = sorites.read(SENIORITY, facts=table(tmp_path, "Player,Age", *rows, "Zed,"))
    undecided = {one.name: one.reason for one in rulebook.decide() if one.answer != "true"}
    assert list(undecided) == ["N0", "Zed"]
    assert "the 'Age' cell of Zed is empty" in undecided["N0"]


@pytest.mark.parametrize("blank", [0, 1, 30])
def test_one_rule_for_an_empty_cell_gives_the_answers_that_a_rule_for_each_name_does(tmp_path, monkeypatch, blank):
    rules = """If X reports to Y, then Y oversees X. If X oversees Y and Y oversees Z, then X oversees Z.
    An employee is covered if a director oversees them. An employee is loose if they are not covered."""
    managers = ["none", *(f"E{number // 3}" for number in range(59))]
    managers[blank] = ""
    rows = (f"E{number},{'Clerk' if number else 'Director'},{manager}" for number, manager in enumerate(managers))
    facts = table(tmp_path, "Employee,Role,Reports to", *rows)

    def answers():
        rulebook = sorites.read(rules, facts=facts)
        lists = [rulebook.prove(question).as_dict() for question in ("Who oversees E5?", "Who does E9 oversee?")]
        decided = [one.answer for one in rulebook.decide()]
        return (
            [(one["answers"], one["undecided"]) for one in lists],
            decided,
            len(rulebook.prove("Who is loose?").answers),
        )

    once = answers()
    monkeypatch.setattr("sorites.tables.facts._LISTED_NAMES", 1000)
    assert once == answers()
    assert "unknown" in once[1]
