import csv
import io

import pytest
from support.books import ROOT, SHARED_DATA
from support.command import sorites as run

import sorites

RULE = "Every member who has paid can vote."
MEMBERS = "name,badge,paid\nAnn,B1,yes\nAnn,B2,no\nBo,B3,yes\n"


@pytest.fixture
def members(tmp_path):
    (path := tmp_path / "members.csv").write_text(MEMBERS)
    return path


def decided(book):
    return [(one.name, one.answer) for one in book.decide("can vote")]


def test_rows_that_share_a_name_and_disagree_are_refused_with_the_way_out(members):
    with pytest.raises(sorites.SoritesError, match=r"row 3: Ann has another 'paid'.*--key COLUMN or --key row"):
        sorites.read(RULE, facts=[members])


def test_rows_that_share_a_name_and_agree_bring_a_warning(members):
    members.write_text(MEMBERS.replace("no", "yes"))
    assert any("called 'Ann'" in one and "--key" in one for one in sorites.read(RULE, facts=[members]).warnings)


def test_each_row_is_its_own_thing_under_its_name(members):
    book = sorites.read(RULE, facts=[members], key="row")
    assert decided(book) == [("Ann", "true"), ("Ann", "false"), ("Bo", "true")]
    assert [book.prove(f"Can {one} vote?").answer for one in ("row 2", "row 3", "Bo")] == ["true", "false", "true"]
    with pytest.raises(sorites.ReadError, match="more than one row is called 'Ann'"):
        book.prove("Can Ann vote?")
    with pytest.raises(sorites.ReadError, match="not clear which row"):
        book.assuming("Ann has paid.")


def test_a_column_can_be_the_key(members):
    book = sorites.read(RULE, facts=[members], key="Badge")
    assert decided(book) == [("B1", "true"), ("B2", "false"), ("B3", "true")]
    assert book.prove("Can Bo vote?").answer == "true"


def test_another_table_joins_by_the_key_and_never_by_a_shared_name(members, tmp_path):
    (bans := tmp_path / "bans.csv").write_text("name,badge,banned\nAnn,B1,yes\nAnn,B2,no\n")
    rule = "Every member who has paid can vote unless they are banned."
    book = sorites.read(rule, facts=[members, bans], key="badge")
    assert decided(book) == [("B1", "false"), ("B2", "false"), ("B3", "true")]
    with pytest.raises(sorites.SoritesError, match="'Ann' names more than one row"):
        sorites.read(rule, facts=[members, bans], key="row")


@pytest.mark.parametrize(
    ("table", "key", "message"),
    [
        (MEMBERS, "name", "row 3: 'Ann' is also in .*row 2, so 'name' cannot be the key"),
        (MEMBERS, "number", "--key names 'number', and no table has such a column"),
        (MEMBERS.replace("B2", ""), "badge", "row 3: its cell is empty, so 'badge' cannot be the key"),
        ("Ann is a member.", "row", "a key is given, and no table is"),
    ],
)
def test_a_key_that_does_not_tell_the_rows_apart_is_refused(tmp_path, table, key, message):
    (path := tmp_path / ("members.csv" if "," in table else "members.txt")).write_text(table)
    with pytest.raises(sorites.SoritesError, match=message):
        sorites.read(RULE, facts=[path], key=key)


def test_the_published_time_off_requests_get_their_labels():
    folder = SHARED_DATA / "policy-corpus" / "time-off"
    if not folder.exists():
        pytest.skip("set SORITES_DATA to a folder with policy-corpus/time-off")
    rulebook = ROOT / "examples" / "personal-holidays.txt"
    printed = run("decide", rulebook, "--facts", folder / "requests.csv", "--key", "row").stdout
    with (folder / "decisions.csv").open(encoding="utf-8") as file:
        labels = [(row["name"], str(row["personal_choice_holidays"] != "0").lower()) for row in csv.DictReader(file)]
    assert [(row["name"], row["answer"]) for row in csv.DictReader(io.StringIO(printed))] == labels
    assert len(labels) == 1000
