"""`sorites compare`."""

import csv
import json

import pytest
from openpyxl import load_workbook
from support.command import invoke

import sorites

OLD = """A member is eligible if their age is at least 18.
A member's fee is $10 if they are a student.
Any other member's fee is 2% of their income.
"""
TABLE = "Member,Age,Student,Income\nAnn,17,yes,100\nBo,19,no,1000\n=Cy,40,no,\nDi,20,yes,50\n"
NEW = OLD.replace("18", "20").replace("2%", "3%")


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "members.csv").write_text(TABLE)

    def run(new, *options, old=OLD):
        (tmp_path / "old.txt").write_text(old)
        (tmp_path / "new.txt").write_text(new)
        return invoke("compare", "old.txt", "new.txt", "--facts", "members.csv", *options).stdout

    return run


def causes(output):
    found = json.loads(output)
    places = [(edit["new"] or edit["old"])["source"] for edit in found["edits"]]
    return {(one["name"], one["question"]): [places[at] for at in one["causes"]] for one in found["changes"]}


def test_totals_edits_and_rows(compare):
    assert compare(NEW).splitlines() == [
        "is eligible: 1 of 4 change (1 from true to false)",
        "fee: 1 of 4 change",
        "  total ($): 40 before, 50 after, +10",
        "  the totals leave out 1 row with no amount before, and 1 after",
        "",
        '1 row: line 1 was "A member is eligible if their age is at least 18." and is now "A member is eligible if'
        ' their age is at least 20."',
        """1 row: line 3 was "Any other member's fee is 2% of their income." and is now "Any other member's fee is 3%"""
        ' of their income."',
        "",
        "Bo (members.csv, row 3): is eligible: true before, false after; line 1",
        "Bo (members.csv, row 3): fee: $20 before, $30 after; line 3",
    ]


def test_moving_sentences_and_respelling_an_amount_change_nothing(compare):
    moved = "# Rules\n\n" + OLD.replace("$10", "$10.00").replace("at least 18", "18 or over")
    assert json.loads(compare(moved, "--json"))["changes"] == []
    assert "same sentences" in compare("\n\n" + OLD)


def test_a_sentence_that_is_removed_is_the_cause_though_no_proof_can_cite_it(compare):
    old = OLD + "A member is eligible if they are a student.\n"
    assert causes(compare(OLD.replace("2%", "3%"), "is eligible", "--json", old=old)) == {
        ("Ann", "is eligible"): ["line 4"]
    }


def test_an_edit_that_a_proof_cites_is_no_cause_if_it_makes_no_difference(compare):
    new = OLD.replace("18", "16") + "Members must be students to be eligible.\n"
    found = causes(compare(new, "is eligible", "--json"))
    assert found == {
        ("Ann", "is eligible"): ["line 1"],
        ("Bo", "is eligible"): ["line 4"],
        ("=Cy", "is eligible"): ["line 4"],
    }


def test_edits_that_act_only_together_are_both_causes(compare):
    old = "A member is adult if their age is at least 18.\n"
    old += "A member is eligible if they are adult and their income is over $500."
    found = causes(compare(old.replace("18", "16").replace("500", "90"), "is eligible", "--json", old=old))
    assert found[("Ann", "is eligible")] == ["line 1", "line 2"]


def test_a_conclusion_that_only_one_version_has_changes_only_those_who_get_it(compare):
    output = compare(OLD + "Students receive a badge.\n")
    assert "receives a badge: 2 of 4 change (2 from not decided to true)\n  only the new version decides it" in output


def test_a_conclusion_that_a_new_rule_uses_is_still_compared(compare):
    output = compare(NEW + "Eligible members can vote.\n")
    assert "is eligible: 1 of 4 change (1 from true to false)\nfee" in output


def test_files_hold_every_change_with_both_reasons(compare, tmp_path):
    new = OLD.replace("2% of their income", "$15")
    assert "fee: 2 of 4 change (1 from unknown to true)" in compare(new, "-o", "changes.csv")
    bo, cy = csv.DictReader((tmp_path / "changes.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [bo[key] for key in ("old", "new", "difference", "unit")] == ["20", "15", "-5", "$"]
    assert (cy["name"], cy["old"], cy["difference"]) == ("'=Cy", "unknown", "") and "is empty" in cy["old_reason"]
    compare(new, "-o", "changes.xlsx")
    assert [cell.value for cell in load_workbook("changes.xlsx").active[2]][3:6] == [20, 15, -5]


def test_an_amount_is_the_same_in_another_unit():
    rows = [{"parcel": "P1", "weight (kg)": 2}]
    old, new = (
        sorites.read(f"A parcel's limit is {limit} if its weight is over 1 kg.", facts=rows)
        for limit in ("3 kg", "3,000 g")
    )
    found = sorites.compare(old, new, "limit")
    assert found.changes == [] and found.totals["limit"].rows == 1


@pytest.mark.parametrize(
    ("new", "options", "message"),
    [
        (NEW, ["is purple"], "purple"),
        (NEW, ["-o", "old.txt"], "overwrite"),
        (NEW, ["-o", "changes.parquet"], "changes are written as"),
        ("Maybe members vote.", [], "line 1"),
    ],
)
def test_bad_input(compare, new, options, message):
    with pytest.raises(sorites.SoritesError, match=message):
        compare(new, *options)


LOCAL, POOR = "A member is local if they are a student.", "A member is poor if their income is under $200."
BOTH = "A member is eligible if they are local and they are poor."


def test_a_sentence_that_only_moves_is_no_cause(compare):
    new = "\n".join([POOR.replace("200", "60"), BOTH, LOCAL])
    output = compare(new, old="\n".join([LOCAL, POOR, BOTH]))
    assert "Ann (members.csv, row 2): is eligible: true before, false after; line 1\n" in output
    assert "0 rows: the sentences are in another order" in output


def test_a_renaming_is_no_cause(compare):
    old = "\n".join([LOCAL, POOR, BOTH])
    found = causes(compare(old.replace("local", "settled").replace("200", "60"), "--json", old=old))
    assert found == {("Ann", "is eligible"): ["line 2"]}


def test_a_conclusion_about_a_possession_is_matched_across_versions(compare):
    old = "A member's claim is approved if they are a student."
    output = compare(f"{old} A member is happy if their claim is approved.", old=old)
    assert "X's claim is approved: 0 of 4 change" in output


def test_a_flat_amount_is_compared_as_a_figure_and_totals_are_in_one_unit(compare):
    old = "A member's grant is $100 if they are a student. A member's leave is 2 weeks if they are a student."
    output = compare(old.replace("100", "200").replace("2 weeks", "21 days"), old=old)
    assert "grant: 2 of 4 change\n  total ($): 200 before, 400 after, +200\n  the totals leave out 2 rows" in output
    assert "  total (weeks): 4 before, 6" in output and "total (days)" not in output


def test_a_meaning_for_a_column_need_fit_only_one_version(compare):
    old = "A member is eligible if their age is at least 18."
    new = f"{old} A member is eligible if they are a pupil."
    assert "1 of 4 change" in compare(new, "--column", "Student=is a pupil", old=old)
    with pytest.raises(sorites.SoritesError, match="'is a scholar' is not a wording"):
        compare(new, "--column", "Student=is a scholar", old=old)


def test_two_spellings_of_one_claim_count_once(compare):
    assert compare(NEW, "is eligible", "Who is eligible?").startswith("is eligible: 1 of 4 change")
