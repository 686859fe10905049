"""Spreadsheets as people make them. Each case is a rule, a table with / between its rows, and what it comes to."""

import csv
import json
from datetime import date

import openpyxl
import pytest
from support.command import sorites as run

import sorites

INCOME = "An applicant is eligible if their income is less than £18,000."
CLEAN_RECORD = "An applicant is eligible if they are a resident and they do not have a conviction."
ATTENDANCE = "A pupil passes if their attendance is at least 80%."
DEADLINE = "A claim is late if it was filed after 31 March 2031."
BONUS = "An employee gets a bonus if they are not a contractor."


@pytest.fixture
def book(tmp_path):
    def read(rules, *tables, world="closed", **columns):
        paths = [tmp_path / f"t{number}.csv" for number in range(len(tables))]
        for path, table in zip(paths, tables, strict=True):
            path.write_text(table.replace(" / ", "\n"), encoding="utf-8")
        return sorites.read(rules, world, facts=paths, columns=columns)

    return read


def decided(rulebook, *claims):
    return " ".join(f"{one.name}={one.answer}" for one in rulebook.decide(*claims))


@pytest.mark.parametrize(
    ("rules", "table", "expected"),
    [
        # Empty cells
        (
            INCOME,
            "applicant,income / Ann,17999.99 / Bob,18000 / Cy, / Di,n/a",
            "Ann=true Bob=false Cy=unknown Di=unknown",
        ),
        (INCOME, "applicant,income / Ann,none", "Ann=unknown"),
        (
            CLEAN_RECORD,
            "applicant,resident,convictions / Ann,yes, / Bob,no, / Cy,Y,0 / Di,TRUE,2",
            "Ann=unknown Bob=false Cy=true Di=false",
        ),
        (BONUS, "employee,role / Ann,Manager / Bob,", "Ann=true Bob=unknown"),
        (
            "A pupil is local if they live in Wales.",
            "pupil,lives_in / Ann,Wales / Bob,Fife / Cy,",
            "Ann=true Bob=false Cy=unknown",
        ),
        # Layout
        (INCOME, "Applicants in March /  / applicant,income /  / Ann,100 / applicant,income / Total,100", "Ann=true"),
        (INCOME, "Date,Applicant,Income / 2031-01-02,Ann,100", "Ann=true"),
        (INCOME, "name,income / Ann,100", "Ann=true"),
        (INCOME, "first_name,last_name,income / Ann,Lee,1 / Ann,Wu,99999", "Ann Lee=true Ann Wu=false"),
        (INCOME, "name,id,income / Ann,1,1 / Ann,2,99999", "applicant 1=true applicant 2=false"),
        (INCOME, "region,income / North,1 / North,99999", "applicant 2=true applicant 3=false"),
        # Figures
        (INCOME, "applicant;income / Ann;17.999,50 / Bob;18.000", "Ann=true Bob=false"),
        (INCOME, "applicant,income / Ann,1.799E+04 / Bob,1.801E+04", "Ann=true Bob=false"),
        (INCOME, 'applicant,income / Ann,"£17,999" / Bob,1.8E+04 / Cy,(50)', "Ann=true Bob=false Cy=true"),
        ("A parcel is heavy if it weighs more than 2 kg.", "parcel,weight (g) / P1,100 / P2,2001", "P1=false P2=true"),
        ("An applicant qualifies if they earn under £900 a month.", "applicant,monthly_earns / Ann,800", "Ann=true"),
        ("A worker is full-time if they work 30 or more hours a week.", "worker,hours_per_week / Ann,30", "Ann=true"),
        (
            "A tenant gets help if they have at least 2 children.",
            "tenant,No. of children / Ann,2 / Bob,1",
            "Ann=true Bob=false",
        ),
        (ATTENDANCE, "pupil,attendance / Ann,80 / Bob,79.5%", "Ann=true Bob=false"),
        (DEADLINE, "claim,filed / C1,13/04/2031 / C2,01/04/2031 / C3,04/01/2031", "C1=true C2=true C3=false"),
        (DEADLINE, "claim,filed_on / C1,2031-03-31 14:22:00", "C1=false"),
        (
            "A loan is late if its return date is after its due date.",
            "loan,due date,return date / L1,2031-01-02,2031-01-03",
            "L1=true",
        ),
        # Categories, and rows that name each other
        (BONUS, 'employee,job_title / Ann,"Trainer, Contractor" / Bob,Clerk', "Ann=false Bob=true"),
        ("A user is served if they have a premium plan.", "user,plan / Ann,Premium / Bob,Basic", "Ann=true Bob=false"),
        (
            "An employee is senior if their manager is a director.",
            "employee,manager,is_director / Ann,Bob,no / Bob,none,yes",
            "Ann=true Bob=false",
        ),
        (
            "An employee is senior if they report to a director.",
            "id,name,reports_to,role / 1,Ann,2,Clerk / 2,Bob,none,Director",
            "Ann=true Bob=false",
        ),
    ],
)
def test_rows_are_decided(book, rules, table, expected):
    assert decided(book(rules, table)) == expected


@pytest.mark.parametrize(
    ("rules", "table", "cause"),
    [
        (INCOME, "applicant,income (€) / Ann,100", "units do not match"),
        (INCOME, "applicant,income / Ann,£300 a week", "units do not match"),
        (INCOME, "applicant,income / Ann,about 100", "row 2, column 'income'"),
        (INCOME, "applicant;income / Ann;1,234", "decimal or part the thousands"),
        (INCOME, "applicant,income / Ann,21.400", "decimal or part the thousands"),
        (INCOME, "applicant,income / Ann,21,400", "row 2: it has 3 cells"),
        (INCOME, "applicant,salary / Ann,100", "nothing gives 'X's income is ...'"),
        (INCOME, "applicant,partner income / Ann,100", "matches nothing"),
        (INCOME, "applicant,income,currency / Ann,100,JPY", "currency beside its figure"),
        (INCOME, "applicant,income / Ann,100 / Ann,200", "Ann has another 'income'"),
        (INCOME, 'applicant,income / "Ann,100', "quotation marks"),
        ("A person qualifies if they earn under £900 a month.", "name,weekly_earns / Ann,800", "per week"),
        (ATTENDANCE, "pupil,attendance / Ann,0.85 / Bob,1.02", "percentage or a fraction"),
        (DEADLINE, "claim,filed / C1,01/04/2031", "the day or the month may come first"),
        (DEADLINE, "claim,filed / C1,47860", "is not a date"),
        ("A person qualifies if they are a non-smoker.", "name,smoker / Ann,yes", "matches nothing"),
        ("A person qualifies if they are a carer.", "name,has_carer / Ann,yes", "matches nothing"),
        ("A jet is busy if it flies to France.", "jet,flies_from / J1,France", "matches nothing"),
        ("A pupil is local if they live in Wales.", "pupil,birthplace / Ann,Wales", "matches nothing"),
        (BONUS, "employee,role / Ann,Contracter", "may be a slip"),
        (CLEAN_RECORD, "applicant,resident / Ann,yes / Bob,maybe", "neither yes nor no"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_cause(book, rules, table, cause):
    with pytest.raises(sorites.SoritesError, match=cause):
        book(rules, table)


def test_a_column_can_be_given_its_meaning_and_keeps_its_unit(book):
    heavy = "A parcel is heavy if it weighs more than 2 kg."
    assert decided(book(heavy, "parcel,mass (g),price / P1,100,5", **{"mass (g)": "weight", "price": ""})) == "P1=false"


@pytest.mark.parametrize("other", ["id,has_conviction / 1,yes", "name,has_conviction / Ann,yes"])
def test_tables_about_the_same_people_are_joined(book, other):
    assert decided(book(CLEAN_RECORD, "applicant_id,name,resident / 1,Ann,yes", other)) == "Ann=false"


def test_ids_are_looked_up_in_the_table_of_their_kind(book):
    rules = "An order is discounted if its customer is a member."
    rulebook = book(rules, "customer_id,is_member / 1,no / 2,yes", "order_id,customer_id / 1,2 / 2,1")
    assert decided(rulebook) == "order 1=true order 2=false"


def test_a_row_answers_to_its_name_and_its_id(book):
    rulebook = book(CLEAN_RECORD, "id,name,resident,has_conviction / A7,Ann Lee,yes,no")
    assert [rulebook.prove(f"Is {name} eligible?").answer for name in ("A7", "Ann Lee")] == ["true", "true"]
    assert rulebook.assuming("A7 has a conviction.").prove("Is Ann Lee eligible?").answer == "false"
    with pytest.raises(sorites.ReadError, match="Did you mean 'Ann Lee'"):
        rulebook.prove("Is Ann Lea eligible?")
    with pytest.raises(sorites.ReadError, match="which row"):
        rulebook.assuming("Ann has a conviction.")


def test_a_claim_that_no_rule_concludes_is_not_decided(book):
    with pytest.raises(sorites.SoritesError, match="nearest wording is 'is eligible'"):
        book(INCOME, "applicant,income / Ann,1").decide("is ineligible")


def test_a_proof_cites_the_row_and_shows_the_comparison(book):
    steps = book(INCOME, "Title / applicant,income / Ann,100").prove("Is Ann eligible?").as_dict()["proof"]
    assert ("fact", "Ann's income is £100.", "t0.csv, row 3") in [
        (one["kind"], one["text"], one["source"]) for one in steps
    ]
    assert [one["text"] for one in steps if one["kind"] == "comparison"] == ["£100 is less than £18,000."]


def workbook(path):
    excel = openpyxl.Workbook()
    for row in (
        ["Spring term"],
        [],
        ["Pupil", "Attendance", "Enrolled on"],
        ["Zoë", 0.8, date(2031, 1, 2), None, "ask"],
    ):
        excel.active.append(row)
    excel.active.append(["Bob", None, date(2031, 1, 2)])
    excel.active["B4"].number_format = "0%"
    excel.create_sheet("Notes").append(["Pupil", "the child's name"])
    excel.save(path)


TABLE = "pupil,attendance,enrolled on\r\nZoë,80%,2031-01-02\r\nBob,,2031-01-02\r\n"
RECORDS = [{"pupil": "Zoë", "attendance": 80, "enrolledOn": "2031-01-02"}, {"pupil": "Bob", "enrolledOn": "2031-01-02"}]


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.xlsx", workbook),
        ("a.csv", lambda path: path.write_text(TABLE, encoding="utf-8-sig")),
        ("a.csv", lambda path: path.write_text(TABLE.replace(",", ";"), encoding="cp1252")),
        ("a.txt", lambda path: path.write_text(TABLE.replace(",", "\t"), encoding="utf-16")),
        ("a.jsonl", lambda path: path.write_text("\n".join(map(json.dumps, RECORDS)))),
        ("a.json", lambda path: path.write_text(json.dumps({"pupils": RECORDS}))),
    ],
)
def test_every_format_gives_the_same_decisions(tmp_path, name, write):
    write(tmp_path / name)
    rules = "A pupil passes if their attendance is at least 80% and they enrolled before 1 May 2031."
    assert decided(sorites.read(rules, facts=[tmp_path / name])) == "Zoë=true Bob=unknown"


def test_a_file_of_sentences_adds_facts(tmp_path):
    (tmp_path / "facts.txt").write_text("Ann is an applicant.\nAnn's income is £5.\n", encoding="utf-8")
    assert "(facts.txt, line 2)" in str(sorites.read(INCOME, facts=[tmp_path / "facts.txt"]).prove("Is Ann eligible?"))


@pytest.mark.parametrize("content", [b"PK\x03\x04 cut short", b"\xd0\xcf\x11\xe0", b'{"a": ', b"[{}, 3]", b""])
def test_a_damaged_file_is_a_clean_error(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(sorites.SoritesError, match=r"a\.csv"):
        sorites.read(INCOME, facts=[tmp_path / "a.csv"])


def test_many_rows_are_decided_in_order_and_formulas_stay_text(tmp_path):
    names = ["=1+1", "+x", "-y", "@z", *(f"A{number}" for number in range(1600))]
    (tmp_path / "rules.txt").write_text(INCOME, encoding="utf-8")
    (tmp_path / "a.csv").write_text(
        "applicant,income\n" + "".join(f"{name},{20 * n}\n" for n, name in enumerate(names))
    )
    assert run("decide", "rules.txt", "--facts", "a.csv", "-o", "out.csv", cwd=tmp_path).returncode == 0
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "'+x", "'-y", "'@z", *names[4:]]
    assert [row["answer"] for row in rows] == ["true"] * 900 + ["false"] * 704
    assert "£18,000 is not less than £18,000" in rows[900]["reason"]
    assert run("decide", "rules.txt", "--facts", "a.csv", "-o", "a.csv", cwd=tmp_path).returncode == 2
