"""Tables that invite a wrong answer: who a row is, what a workbook hides, and what a cell means."""

import re
import tracemalloc
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest
from support.books import ROOT

import sorites
from sorites.tables.sheets import sheets

CASES = ROOT / "tests" / "data" / "faults" / "cases"
INCOME = "An applicant is eligible if their income is less than £18,000."
BANS = "An applicant is eligible if their income is less than £18,000, unless they are banned."
SENIOR = "An employee is senior if their manager is a director."
ENTER = "An employee can enter unless they are suspended."
REGION = "A request is denied if its region is not North."
ALLERGY = "A pupil needs a plan if they have an allergy."
FRENCH = "An employee can translate if their language is French."
HEAVY = "A parcel is heavy if it weighs more than 2 kg."
OVERTIME = "A worker is tired if their overtime is more than 5 hours."


def outcome(rules, paths, *claims, **options):
    """Returns the answers and then the warnings, or else the error."""
    try:
        book = sorites.read(rules, facts=paths, **options)
        return " ".join(one.answer for one in book.decide(*claims)) + " | " + " ".join(book.warnings)
    except sorites.SoritesError as error:
        return f"error: {error}"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("comma-list", r"true true \|.*lists: 'Welsh, English'"),
        ("currency-format", r"error.*CHF' would be compared with '£18,000'"),
        ("duration-format", r"true false \|"),
        ("excel-errors", r"unknown false unknown \|"),
        ("float-ids", r"false true false \|"),
        ("older-table", r"true false \|"),
        ("one-boss", r"false true \|"),
        ("orders", r"true false false \| $"),
        ("same-id-two-sheets", r"error.*'Bob' here and 'Ann' there"),
        ("same-name-one-table", r".*\|.*'b@x.org' here and 'a@x.org' there"),
        ("same-name-two-ids", r"error.*'9' here and '1' there"),
        ("status-qualified", r"false false false false \|"),
        ("stored-decimals", r"true false \|"),
        ("two-row-header", r"error.*two columns are both called 'Income'"),
        ("uncalculated-formula", r"unknown false \|.*never calculated.*B2"),
        ("unit-format", r"false \|"),
        ("unmatched-join", r"false true \|.*'7' for 'applicant 007'"),
        ("unmatched-names", r"false false \|.*'Lee, Ann' for 'Ann Lee', 'Zoe Day' for 'Zoë Day'"),
        ("xlsx-memory", r"true \|"),
        ("xlsx-wide", r"(true )+\|"),
    ],
)
def test_a_known_fault_stays_fixed(name, expected):
    tables = sorted(path for path in (CASES / name).iterdir() if path.suffix != ".txt")
    assert re.match(expected, outcome((CASES / name / "r.txt").read_text(encoding="utf-8"), tables))


@pytest.mark.parametrize("name", ["xlsx-memory", "xlsx-wide"])
def test_far_off_formatted_cells_take_no_memory(name):
    tracemalloc.start()
    sheets("t.xlsx", (CASES / name / "t.xlsx").read_bytes())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8_000_000


def saved(folder, tables):
    paths = []
    for number, table in enumerate(tables.split(" // ")):
        paths.append(folder / f"t{number}.csv")
        paths[-1].write_text(table.replace(" / ", "\n"), encoding="utf-8")
    return paths


@pytest.mark.parametrize(
    ("rules", "tables", "expected"),
    [
        # Who a row is
        (BANS, "applicant,income / A-007,1 // applicant,banned / a7,yes", r"false \|.*another spelling"),
        (BANS, "applicant,income / Al O'Neil,1 // name,banned / Al ONeil,yes", r"false \|"),
        (BANS, "applicant,income / Ann,1 // name,banned / Anne,yes", r"true.*join no row of t0.csv.*'Anne'"),
        (BANS, "applicant,income / Zoe,1 / Zoë,1 // name,banned / Zoe,yes", r"false true \| $"),
        (BANS, "applicant,income / Zoë,1 / Zoé,1 // name,banned / Zoe,yes", r"true true.*join no row"),
        (BANS, "applicant id,name,income / 1,Ann Lee,1 // id,name,banned / 1,A. Lee,yes", r"false.*'A. Lee' here"),
        (BANS, "applicant id,name,income / 1,Ann Lee,1 // id,name,banned / 1,Bob Lee,yes", r"error.*'Bob Lee' here"),
        (BANS, "applicant id,name,income / 01,Ann,1 // id,name,banned / 1,Ann,yes", r"false \| $"),
        (BANS, "applicant,email,income / Ann,a@x.org,1 // name,E-mail,banned / Ann,b@x.org,yes", r".*'b@x.org' here"),
        (INCOME, "applicant,income / Zoe,1 // applicant,income / Zoë,99999", r"true false \| $"),
        (SENIOR, 'employee,role,manager / Ann Lee,Director,none / Bo,Clerk,"Lee, Ann"', r"false true \|"),
        (SENIOR, "employee,role,manager / Ann,Director,none / Bo,Clerk,Anne", r"false false.*name no row.*'Anne'"),
        (SENIOR, "id,role,manager / 1,Director,none / 2,Clerk,9.0", r"error.*no row has the id 9.0"),
        (INCOME, "applicant,income,income / Ann,1,2", r"error.*two columns are both called 'income'"),
        (INCOME, ",Partner, / applicant,age,income / Ann,30,1", r"error.*'Partner (age|income)' matches nothing"),
        (
            ENTER,
            "employee id,status / 1,Active // employee id,status / 1,Suspended",
            r"false.*the same as in.*'employee 1'",
        ),
        (HEAVY, "parcel,weight,id / ,(g),- / P1,500,1 / P2,2500,2", r"false true \| $"),
        # Unknown, and none
        (REGION, "request,region / A,-- / B,Not Specified / C,(blank) / D,#REF! / E,South", r"(unknown ){4}true \|"),
        (REGION, "request,region / A,NA / B,North", r"unknown false \|"),
        ("A firm is local if its country is NA.", "firm,country / A,NA / B,n/a / C,ZA", r"true unknown false \|"),
        ("A bag is sought if it is missing.", "bag,status / B1,Missing / B2,Found / B3,tbc", r"true false unknown \|"),
        ("A bag is sold if it is available.", "bag,status / B1,Available / B2,Not available", r"true false \|"),
        (ALLERGY, "pupil,allergy / A,no allergies / B,No known allergies / C,0 / D,None. / E,nuts", r"(false ){4}true"),
        (ALLERGY, "pupil,allergy / A,no nuts / B,eggs", r"true true \|.*'no nuts'"),
        (INCOME, "applicant,income / Ann,None / Bo,nil / Cy,5", r"unknown true true \|.*write 0"),
        ("A tenant is alone if they have fewer than 1 child.", "tenant,children / Ann,none / Bo,2", r"true false \|"),
        # Lists and remarks
        (FRENCH, "employee,language / A,German/French / B,Urdu and French / C,Urdu & Thai", r"true true false \|"),
        (FRENCH, "employee,language / A,French (basic) / B,Urdu or French", r"false false \|.*'French \(basic\)'"),
        ("A firm is far if it trades in Trinidad.", "firm,trades in / A,Trinidad / B,Peru", r"true false \| $"),
        (ENTER, "employee,status / A,Suspended until May / B,On leave & suspended / C,Active", r"false false true"),
        (ENTER, "employee,status / A,Suspended (lifted) / B,Previously suspended", r"true true.*is not taken to say"),
        (ENTER, "employee,status / A,Not suspended / B,Currently suspended", r"true false \| $"),
        (
            "An applicant is ready if they provide a pay stub.",
            "applicant,provides / A,pay stub / B,passport / C,Passport; Pay stubs / D,",
            r"true false true unknown \| $",
        ),
        (
            "An applicant is ready if their document is a pay stub.",
            "applicant,document / A,pay stub / B,passport / C,",
            r"true false unknown \| $",
        ),
        ("A user is ready if their document is a pay stub.", "user,document / A,passport / B,", r"false unknown \|"),
        (OVERTIME, "worker,overtime / A,5:01 / B,5:00 / C,30:00:00", r"true false true \|"),
        ("A runner is fast if their time is under 25 minutes.", "runner,time / A,24:30", r"error.*minutes and seconds"),
    ],
)
def test_a_doubtful_table_is_read_rightly_or_reported(tmp_path, rules, tables, expected):
    assert re.match(expected, outcome(rules, saved(tmp_path, tables)))


def workbook(folder, rows, code=None, merged=(), hidden=()):
    excel = openpyxl.Workbook()
    for row in rows:
        excel.active.append(row)
    if code:
        excel.active["B2"].number_format = code
    for cells in merged:
        excel.active.merge_cells(cells)
    for number in hidden:
        excel.active.row_dimensions[number].hidden = True
    excel.save(folder / "t.xlsx")
    return folder / "t.xlsx"


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (500, r"0\ \g", "500 g"),
        (2500, '0.0," kg"', "2.5 kg"),
        (18500, '"£"#,##0,"k"', "£18500"),
        (2500000, '[$$-409]0.0,,"m"', "$2500000"),
        (12.5, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-', "12.5 €"),
        (-5, "[$£-809]#,##0;[Red](#,##0)", "£-5"),
        (9, "#,##0 [$zł-415]", "9 zł"),
        (5, "#,##0_€", "5"),
        (0.125, "0.0%", "12.5%"),
        (80, '0"%"', "80%"),
        (7, "000", "007"),
        (7, '"E-"000', "E-007"),
        (3, '0" days"', "3 days"),
        (1500, "0.00E+00", "1500"),
        (timedelta(hours=30), "[h]:mm", "30:00:00"),
        (timedelta(seconds=90), "mm:ss.0", "0:01:30"),
        (time(9, 30), "h:mm AM/PM", "9:30:00"),
        (date(2031, 4, 3), "[$-409]d-mmm-yy;@", "2031-04-03"),
    ],
)
def test_a_number_is_read_with_what_its_format_shows(tmp_path, value, code, text):
    (sheet,) = sheets("t.xlsx", workbook(tmp_path, [["a", "b"], ["c", value]], code).read_bytes())
    assert sheet.rows[1][1] == text


def test_a_label_in_a_format_is_dropped_only_from_a_plain_number(tmp_path):
    path = workbook(tmp_path, [["applicant", "income"], ["Ann", 60]], '0" zł"')
    assert outcome(INCOME, [path]).startswith("error")
    assert outcome(INCOME.replace("£", ""), [path]).startswith("true |")


def test_merged_cells_are_filled_and_a_merged_title_is_not(tmp_path):
    rows = [["Staff"], ["employee", "status"], ["Ann", "Suspended"], ["Bo"], ["Cy", "Active"], ["Di"]]
    assert outcome(ENTER, [workbook(tmp_path, rows, merged=["A1:B1", "B3:B4"])]) == "false false true unknown | "


def test_a_header_of_two_rows_is_joined(tmp_path):
    rows = [["Parcel", "Weight", "Size"], [None, "g", "wide", "long"], ["P1", 500, "x", "y"], ["P2", 2500, "x", "y"]]
    assert outcome(HEAVY, [workbook(tmp_path, rows, merged=["A1:A2", "C1:D1"])]).startswith("false true |")


def test_a_repeated_header_can_be_chosen_by_its_group():
    path = CASES / "two-row-header" / "t.xlsx"
    columns = {"Applicant Income": "income"}
    assert outcome(INCOME, [path], columns=columns).startswith("false |")


def test_hidden_rows_are_read_with_a_warning(tmp_path):
    path = workbook(tmp_path, [["applicant", "income"], ["Ann", 1], ["Bo", 2]], hidden=[3])
    assert outcome(INCOME, [path]) == "true true | t.xlsx: hidden rows are read like the others: 3"


def test_a_formula_that_was_calculated_may_be_zero(tmp_path):
    with zipfile.ZipFile(CASES / "uncalculated-formula" / "applicants.xlsx") as old:
        parts = {name: old.read(name).replace(b' fullCalcOnLoad="1"', b"") for name in old.namelist()}
    with zipfile.ZipFile(tmp_path / "applicants.xlsx", "w") as new:
        for name, data in parts.items():
            new.writestr(name, data)
    assert outcome(INCOME, [tmp_path / "applicants.xlsx"]) == "true false | "


def test_a_number_in_json_is_never_ambiguous(tmp_path):
    (path := tmp_path / "t.jsonl").write_text('{"applicant": "Ann", "income": 21.400}')
    assert outcome(INCOME, [path]) == "true | "
