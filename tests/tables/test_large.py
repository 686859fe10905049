"""A large table is read through a few of its rows, and gives what reading all of them does."""

import csv
import io
import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.command import invoke
from support.random_tables import by_shapes, in_full, row_by_row

import sorites
from sorites import rulebook
from sorites.errors import FileError, LimitError, NotIndependentError
from sorites.explain.spreadsheet import text_cell
from sorites.tables import large_rows, sheets, survey
from sorites.tables.delimited import DelimitedRows

RULES = """An employee is covered if their age is 65 or under and their start date is before 5 March 2031.
An employee is senior if their income is over $1,000.50, unless they are a contractor."""
HEADER = "Employee,Age,Start date,Income,Role"
COUNT, LATE = 300, 250  # rows, and one far below those at the top


@pytest.fixture(autouse=True)
def everything_is_large(monkeypatch):
    for module, name in (rulebook, "_SLOW_TO_READ"), (rulebook, "_WORTH_BATCHING"), (sheets, "_LARGE_TEXT"):
        monkeypatch.setattr(module, name, 100)
    monkeypatch.setattr(sheets, "_LARGE_TABLE", 100)
    monkeypatch.setattr(survey, "_PART", 90)


def lines(**late):
    """Returns a table. The keywords replace cells of one late row."""
    rng, found = random.Random(0), [HEADER]
    for number in range(COUNT):
        row = {"name": f"E{number}", "age": rng.choice([30, 65, 66]), "start": f"2031-03-0{rng.randint(1, 9)}"}
        row |= {"income": rng.choice([1000, 1001, 2500]), "role": "Clerk"}
        found.append(",".join(map(str, (row | (late if number == LATE else {})).values())))
    return found


def read(tmp_path, rows, text=RULES, name="staff.csv", **options):
    (tmp_path / name).write_text("\n".join(rows), encoding="utf-8")
    return sorites.read(text, facts=[tmp_path / name], **options)


def assert_same(book, claims=()):
    """Returns the decisions. Until the whole table is read for comparison, only a digest has been."""
    warnings, decided = book.warnings, by_shapes(book, claims)
    assert book._taken is None
    assert decided == row_by_row(book, claims)
    assert warnings == [*rulebook.notes_on(book), *rulebook.reading_of(book).warnings()]
    return decided


LATE_CELLS = [
    {"age": "65.5"},
    {"age": ""},
    {"age": "none"},
    {"income": "n/a"},
    {"income": "None"},
    {"income": '"$1,000.50"'},
    {"income": "1000.51"},
    {"start": "13/03/2031"},
    {"start": "4 March 2031"},
    {"role": "Contractor"},
    {"role": "Contractor (agency)"},
    {"role": ""},
    {"name": '" Zoë  ""Z"", Jr."'},
    {"name": "7"},
    {"name": "Total"},
]


@pytest.mark.parametrize("late", LATE_CELLS, ids=str)
def test_a_cell_of_a_rare_kind_far_down(tmp_path, late):
    assert_same(read(tmp_path, lines(**late)))


@pytest.mark.parametrize(("pattern", "telling"), [("0{}/03/2031", "13/03/2031"), ("03/0{}/2031", "03/13/2031")])
def test_one_date_far_down_shows_the_order_of_them_all(tmp_path, pattern, telling):
    dates = [*(pattern.format(1 + number % 9) for number in range(COUNT)), telling]
    rows = [HEADER, *(f"E{number},30,{day},5,Clerk" for number, day in enumerate(dates))]
    assert {one[3] for one in assert_same(read(tmp_path, rows), ["is covered"])} == {"true", "false"}


def test_a_named_row_does_not_stand_for_others_with_its_cell(tmp_path):
    text = "The site is open if someone is a contractor and is not banned. E0 is banned."
    rows = lines(role="Contractor")
    rows[1] = rows[1].replace("Clerk", "Contractor")
    book = read(tmp_path, rows, f"{text} Every employee is busy if the site is open.")
    assert {one.answer for one in book.decide("is busy")} == {"true"}


def test_a_figure_of_the_rules_may_be_assumed(tmp_path):
    book = read(tmp_path, lines(), "The rate is 2%. An employee's levy is the rate times their income.")
    assert "30" in {one[6]["amount"] for one in assert_same(book.assuming("The rate is 3%."))}


def test_titles_blank_lines_repeated_headers_short_rows_and_totals(tmp_path):
    rows = lines()
    rows[200:200] = ["", ",,,,", HEADER, "Short,30", "Note: all checked"]
    decided = assert_same(read(tmp_path, ["Staff list", "", *rows, "Total,,,99,"]))
    assert len(decided) == 2 * (COUNT + 1)


@pytest.mark.parametrize("key", ["row", "Employee"])
def test_keys(tmp_path, key):
    assert_same(read(tmp_path, lines(name="E3" if key == "row" else "Zed"), key=key))


def test_rows_with_no_names_are_called_by_their_numbers(tmp_path):
    assert assert_same(read(tmp_path, [row.partition(",")[2] for row in lines()]))[0][0] == "employee 2"


def test_a_name_that_two_far_rows_share_gives_way_to_their_ids(tmp_path):
    rows = [f"{number or 'ID'},{row}" for number, row in enumerate(lines(name="E200"))]
    rows[0] = rows[0].replace("Employee", "Name")
    assert assert_same(read(tmp_path, rows))[0][0] == "employee 1"


def test_rows_that_sentences_assumptions_and_cells_name(tmp_path):
    text = f"{RULES} E{LATE} is a contractor. An employee is watched if their manager is a contractor."
    managers = ["Manager", *(f"E{LATE}" if number % 2 else "E-0251" for number in range(COUNT))]
    rows = [f"{row},{manager}" for row, manager in zip(lines(), managers, strict=True)]
    decided = assert_same(read(tmp_path, rows, text).assuming("E251 is a contractor."), ["is watched"])
    assert {one[3] for one in decided} == {"true"}


@pytest.mark.parametrize(
    ("rows", "text", "reason"),
    [
        ([*lines(), lines()[LATE]], RULES, "share a name"),
        (
            [f"{row},{'Manager' if not at else f'E{at // 2}' if at > 1 else ''}" for at, row in enumerate(lines())],
            "An employee is watched if their manager is a contractor.",
            "may name any other row",
        ),
        (
            ["Name,Arrival", *(f"N{at},{at % 24}:30" for at in range(COUNT))],
            "Anyone whose arrival is after 9:30 is late.",
            "times of day",
        ),
    ],
    ids=["names", "empty", "times"],
)
def test_where_a_digest_will_not_do_the_whole_table_is_read(tmp_path, rows, text, reason):
    book = read(tmp_path, rows, text)
    with pytest.raises(NotIndependentError, match=reason):
        by_shapes(book)
    assert in_full(book.decide()) == row_by_row(book)


def test_a_category_with_too_many_cells_is_not_taken_from_a_sample(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "_MOST_KINDS", 100)
    rows = [row.replace("Clerk", f"Grade{at} clerk") for at, row in enumerate(lines(role="Contractor", income=2000))]
    assert [one.answer for one in read(tmp_path, rows).decide("is senior") if one.name == f"E{LATE}"] == ["false"]


@pytest.mark.parametrize(
    ("late", "cause"),
    [({"start": "2031-02-30"}, "Start date"), ({"income": "lots"}, "'lots'"), ({"role": "a,b"}, "6 cells")],
)
def test_a_bad_cell_is_named_and_no_file_is_left(tmp_path, late, cause):
    (tmp_path / "staff.csv").write_text("\n".join(lines(**late)))
    (tmp_path / "rules.txt").write_text(RULES)
    with pytest.raises(FileError, match=f"staff.csv, row {LATE + 2}.*{cause}"):
        invoke("decide", tmp_path / "rules.txt", "--facts", tmp_path / "staff.csv", "-o", tmp_path / "out.csv")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rules.txt", "staff.csv"]


@pytest.mark.parametrize(
    "question",
    [
        f"Is E{LATE} senior?",
        f"What is E{LATE}'s income?",
        "Is E280 older than E290?",
        "Who is covered?",
        "Is E999 senior?",
    ],
)
def test_a_question_about_named_rows_reads_only_those_and_cites_the_same_sentences(tmp_path, question):
    def asked(book):
        try:
            return book.prove(question).as_dict()
        except sorites.ReadError as error:
            return str(error)

    rows = lines()
    rows[100:100] = ["", "Note: all checked"]
    book, whole = read(tmp_path, rows), read(tmp_path, rows)
    rulebook.reading_of(whole)
    assert asked(book) == asked(whole)
    assert (book._taken is None) == (f"E{LATE}" in question)


def test_parquet_in_one_file_or_in_shards_and_as_output(tmp_path):
    table = pa.Table.from_pylist(list(csv.DictReader(lines(income=""))))
    income = pa.array([float(cell) + 0.125 if cell else None for cell in table["Income"].to_pylist()])
    table = table.set_column(3, "Income", income).set_column(4, "Role", table["Role"].dictionary_encode())
    pq.write_table(table, tmp_path / "staff.parquet")
    (tmp_path / "staff").mkdir()
    for number in range(3):
        pq.write_table(table.slice(100 * number, 100), tmp_path / "staff" / f"part-{number}.parquet")
    one, shards = (sorites.read(RULES, facts=[tmp_path / name]) for name in ("staff.parquet", "staff"))
    small = in_full(sorites.read(RULES, facts={"staff": table.slice(0, 50)}).decide())
    decided = assert_same(shards)
    assert decided[:100] == small and [one[3] for one in assert_same(one)] == [one[3] for one in decided]
    (tmp_path / "rules.txt").write_text(RULES)
    invoke("decide", tmp_path / "rules.txt", "--facts", tmp_path / "staff", "-o", tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").equals(shards.decide_table(), check_metadata=True)


def test_every_output_is_that_of_the_whole_table(tmp_path, monkeypatch):
    text = f"{RULES} An employee's bonus is their income minus $1,001."
    read(tmp_path, lines(name='"=A1, ""x"""', income=""), text)
    (tmp_path / "rules.txt").write_text(text)
    arguments = "decide", tmp_path / "rules.txt", "--facts", tmp_path / "staff.csv"
    runs = [[], ["--json"], ["--wide"], ["--wide", "--json"]]
    batched = [invoke(*arguments, *options).stdout for options in runs]
    monkeypatch.setattr(rulebook, "_WORTH_BATCHING", 10**6)
    assert batched == [invoke(*arguments, *options).stdout for options in runs]
    names = {row[0] for row in csv.reader(io.StringIO(batched[0]))}
    assert '\'=A1, "x"' in names and json.loads(batched[1].splitlines()[0])["checked"]


def test_only_a_table_that_has_to_be_held_whole_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(large_rows, "MAX_CELLS", 1499)
    monkeypatch.setattr("sorites.queries.shapes.batches._DECISIONS", 1)
    monkeypatch.setattr("sorites.queries.shapes.batches._LEAST_ROWS", 100)
    book = read(tmp_path, lines())
    assert len(list(book.decide())) == 2 * COUNT
    with pytest.raises(LimitError, match="more than 1,499 cells"):
        book.prove("Who is senior?")


def test_rows_that_are_cut_when_needed_are_those_of_the_csv_module():
    rng = random.Random(0)
    cells = ["a", "", 'x "y"', "two\nlines", "a,b", " 5' 4\"", "\x0c\u2028"]
    rows = [[rng.choice(cells) for _ in range(rng.randrange(2, 4))] for _ in range(1100)]
    text = "\n".join(",".join(map(text_cell, row)) for row in rows)
    lazy = DelimitedRows("t.csv", text, ",")
    assert len(lazy) == len(rows) and lazy[1099] == rows[1099]
    for start, stop in [(0, 1100), (255, 257), (256, 512), (1024, 2000), (700, 700)]:
        assert lazy[start:stop] == rows[start:stop]


@pytest.mark.parametrize(
    "assumed", ["E120 is a contractor.", "E120's income is $5.", "E0's income is $5.", f"E{LATE}'s age is 30."]
)
def test_an_assumption_changes_only_its_own_row(tmp_path, assumed):
    rows = lines(age="", role="Contractor")
    rows[280] = "Z,,2031-03-01,2500,Contractor"
    assert_same(read(tmp_path, rows).assuming(assumed))


def test_an_assumption_about_the_first_row_with_a_cell_leaves_the_others(tmp_path):
    rows = ["Employee,Contractor", *(f"E{at},{'yes' if at in (100, 130) else 'no'}" for at in range(150))]
    text = "The site is open if someone is a contractor. Every employee is busy if the site is open."
    book = read(tmp_path, rows, text).assuming("E100 is not a contractor.")
    assert book.prove("Is the site open?").answer == "true"
    assert {one[3] for one in assert_same(book, ["is busy"])} == {"true"}


@pytest.mark.parametrize("cell", ['"E120, E121"', "E121 and E120", "E120/E121", "E121; E120"])
def test_a_cell_that_lists_rows_far_down(tmp_path, cell):
    rows = [f"E{at},{'yes' if at in (1, 120) else 'no'},{cell if at == 5 else 'none'}" for at in range(150)]
    book = read(
        tmp_path, ["Employee,Contractor,Manager", *rows], "An employee is watched if their manager is a contractor."
    )
    assert [one[0] for one in assert_same(book) if one[3] == "true"] == ["E5"]


@pytest.mark.parametrize("first", ["Town", "ID"])
def test_a_named_row_is_found_where_the_first_rows_suggest_other_names(tmp_path, first):
    text = "An employee is senior if their income is over $1,000, unless they are banned. Employee 130 is banned."
    rows = [
        f"{f'T{at % 100}' if first == 'Town' else at},2000,{'Contractor' if at == 101 else 'Clerk'}"
        for at in range(2, 152)
    ]
    book = read(tmp_path, [f"{first},Income,Role", *rows], f"{text} Every contractor is insured.", "employees.csv")
    assert [one.name.lower() for one in book.decide("is senior") if one.answer == "false"] == ["employee 130"]


@pytest.mark.parametrize(
    ("incomes", "names", "key", "message"),
    [
        ({140: "140.25", 141: "1,5", 142: "2,500"}, {}, (), "may be a decimal"),
        ({}, {120: "7", 130: "Employee 7"}, (), "has another"),
        ({}, {140: "n/a"}, "employee", "cannot be the key"),
    ],
)
def test_what_a_whole_table_is_refused_for_is_refused(incomes, names, key, message):
    rows = [{"employee": names.get(at, f"E{at}"), "income": incomes.get(at, at + 0.25)} for at in range(150)]
    with pytest.raises(FileError, match=message):
        list(sorites.read("An employee is rich if their income is over $5.", facts=rows, key=key).decide())


def test_fractions_far_down_a_column_of_percentages_are_refused(tmp_path):
    rows = ["Loan,Rate", *(f"L{at},{2 + at % 5 if at < 60 else (at - 50) / 100}" for at in range(150))]
    with pytest.raises(FileError, match="a percentage or a fraction"):
        read(tmp_path, rows, "A loan is costly if its rate is over 5%.")


def test_a_named_row_is_spelt_as_its_sentence_has_it(tmp_path):
    assert_same(read(tmp_path, lines(name="MCDONALD"), f"{RULES} McDonald is a contractor."))
