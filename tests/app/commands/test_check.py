"""`sorites check`, and the examples, which it keeps true."""

import json

import pytest
from support.books import ROOT
from support.command import sorites


@pytest.mark.parametrize("arguments", [["benefits.md", "--facts", "applicants.csv"], ["access.md"], ["kinship.txt"]])
def test_the_examples_give_their_expected_answers(arguments):
    result = sorites("check", *arguments, "--json", cwd=ROOT / "examples")
    report = json.loads(result.stdout)
    assert (result.returncode, report["findings"], result.stderr) == (0, [], "") and report["expectations"] >= 3


@pytest.mark.parametrize(
    ("text", "kind", "sources"),
    [
        ("Ann can vote.\nNo guest can vote.\nAnn is a guest.", "contradiction", ["line 1", "line 2"]),
        ("Anyone who is not in is out.\nAnyone who is not out is in.", "cycle", ["line 1", "line 2"]),
        ("Ann is 3.\nAnyone who is over 65 and is under 18 pays.", "impossible", ["line 2"]),
        ("Ann is tall.\nAnyone who is rich pays.", "unmet", ["line 2"]),
        ("Anyone who is eligible pays.\nAnn is eligble.\nBob is eligible.", "near-duplicate", ["line 1", "line 2"]),
    ],
)
def test_each_kind_of_fault_is_found_with_its_lines(text, kind, sources):
    result = sorites("check", "-", "--json", stdin=text)
    assert [(one["kind"], one["sources"]) for one in json.loads(result.stdout)["findings"]] == [(kind, sources)]
    assert (result.returncode, sorites("check", "-", "--allow", kind, stdin=text).returncode) == (1, 0)


def test_saved_answers_catch_a_change(tmp_path):
    rules = tmp_path / "club.txt"
    rules.write_text("Members can vote. Ann is a member.")
    assert sorites("check", rules, "--save", "Can Ann vote?", "--save", "Who can vote?").returncode == 0
    assert (tmp_path / "club.expected").read_text().splitlines()[1:] == [
        "Can Ann vote? => true",
        "Who can vote? => Ann",
    ]
    rules.write_text("Members can vote. Bob is a member.")
    result = sorites("check", rules)
    assert (
        result.returncode == 1 and "club.expected, line 3: 'Who can vote?' should be Ann, and is Bob" in result.stdout
    )
    (tmp_path / "club.expected").write_text("# Sorites expected answers, version 2\n")
    assert sorites("check", rules).returncode == 2
