"""Spreadsheets on the page: matching columns, the table of decisions, and comparing two versions."""

import csv
import io
import json
import re

import openpyxl
from playwright.sync_api import expect
from support.books import DATA, ROOT
from support.browser import MARKUP, ask, assert_accessible, choose_files, downloaded, show_tab, tab_to, verdict, write
from support.command import invoke

VOTING = "Every member who has paid can vote."
EXAMPLES = ROOT / "examples"


def add(page, files):
    show_tab(page, "Spreadsheets")
    choose_files(page, "Add spreadsheets…", files)


def results(page):
    return page.locator("#decided[aria-busy=false] .result")


def names(page):
    return page.locator("#decisions tbody th")


def test_decisions_are_sorted_filtered_totalled_and_opened_by_keyboard(page):
    page.get_by_label("Example or draft").select_option("Overtime pay")
    expect(page.locator("#decisions tfoot td").last).to_have_text("Total $5,848.751 unknown")
    assert_accessible(page)
    tab_to(page, page.get_by_role("button", name="total pay", exact=True))
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(names(page)).to_contain_text(["Dov", "Carys", "Ada", "Femi", "Bilal", "Elif"])
    tab_to(page, page.get_by_label("Filter: needs approval"), "Shift+Tab")
    page.keyboard.type("false")
    expect(page.locator("#decisions tfoot td").last).to_have_text("Total $4,576.75")
    tab_to(page, page.get_by_role("searchbox"), "Shift+Tab")
    page.keyboard.type("DOV")
    expect(page.locator("#decisions [role=status]")).to_have_text("1 of 6 rows")

    tab_to(page, decision := page.get_by_role("button", name="show the proof for Dov Marek, needs approval"))
    page.keyboard.press("Enter")
    expect(page.locator("#row-answer .why-not")).to_contain_text("Dov Marek is a supervisor")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(decision).to_be_focused()
    page.get_by_role("button", name="show the proof for Dov Marek, bonus").click()
    page.get_by_role("link", name="Dov Marek's bonus is $200").click()
    expect(page.locator("#backdrop .chosen")).to_contain_text("up to a maximum of $200")


def test_downloads_are_what_the_command_writes(page, tmp_path):
    book, table = EXAMPLES / "benefits.md", EXAMPLES / "applicants.csv"
    choose_files(page, "Open…", {one.name: one.read_bytes() for one in (book, table)})
    expect(results(page)).to_have_count(6)
    invoke("decide", book, "--facts", table, "-o", tmp_path / "own.csv")
    saved = downloaded(page, "Download CSV", tmp_path)
    assert (saved.name, saved.read_bytes()) == ("benefits decisions.csv", (tmp_path / "own.csv").read_bytes())
    page.get_by_label("One row each").check()
    header, first, *_ = openpyxl.load_workbook(downloaded(page, "Download XLSX", tmp_path)).active.values
    assert (header[2], first[0], first[2]) == ("receives the grant", "Maud Ferriby", "true")


def test_a_column_is_corrected_where_its_match_is_shown(page):
    write(page, "A member can vote if their income is under $500.")
    add(page, {"members.csv": "Member,Salary,Town\nAl,100,Ely\nAl,900,Rye"})
    expect(page.locator("#tables-failure")).to_contain_text("choose what it says under “Columns”")
    expect(page.locator("#sheets .failure:visible")).to_have_count(1)
    assert_accessible(page)
    salary = page.get_by_label("What the column Salary")
    tab_to(page, salary)
    salary.select_option("X's income is ...")
    expect(page.locator("#tables-failure")).to_contain_text("say what identifies a row under “Columns”")
    expect(salary).to_be_focused()
    page.get_by_label("What identifies a row").select_option("row")
    expect(results(page)).to_have_text(["true", "false"])
    results(page).last.click()
    expect(page.locator("#row-answer")).to_contain_text("$900 is not less than $500")

    page.reload()
    show_tab(page, "Spreadsheets")
    expect(results(page)).to_have_text(["true", "false"])
    page.get_by_role("button", name="Remove members.csv").click()
    expect(page.locator("#decided")).to_be_hidden()


def test_pasted_cells_join_a_workbook_and_answer_questions_too(page):
    write(page, "Every member who has paid and is over 17 can vote.")
    book = openpyxl.Workbook()
    for row in (["Member", "Age"], ["Al", 40], ["Bo", 12], ["Cy", 50]):
        book.active.append(row)
    book.save(data := io.BytesIO())
    add(page, {"ages.xlsx": data.getvalue()})
    expect(page.locator("#files h3")).to_have_text(["ages.xlsx"])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('Member\\tHas paid\\nAl\\tyes\\nBo\\tyes\\nCy\\t')")
    page.get_by_label("Paste cells").press("Control+v")
    expect(results(page)).to_have_text(["true", "false", "unknown"])
    page.get_by_label("What to decide").fill("has paid")
    page.keyboard.press("Enter")
    expect(results(page)).to_have_text(["true", "true", "unknown"])
    show_tab(page, "Ask")
    ask(page, "Can Al vote?")
    expect(verdict(page)).to_have_text("true")
    expect(page.locator("#answer")).to_contain_text("pasted 1.tsv, row 2")


def test_markup_and_formulas_in_names_and_cells_stay_text(page, tmp_path):
    write(page, VOTING)
    name = "<img src=x onerror=window.hacked=1>.csv"
    add(page, {name: f"Member,Has paid,{MARKUP}\n{MARKUP},yes,{MARKUP}\n=1+1,no,b"})
    expect(names(page).first).to_contain_text(MARKUP)
    page.get_by_text("Columns: 2 of 3 used").click()
    expect(page.locator("#files")).to_contain_text(name)
    rows = list(csv.reader(io.StringIO(downloaded(page, "Download CSV", tmp_path).read_text(encoding="utf-8-sig"))))
    assert [row[0] for row in rows[1:]] == [MARKUP, "'=1+1"]
    results(page).first.click()
    expect(page.locator("#row-answer")).to_contain_text(f"{name}, row 2")
    expect(page.locator("main img, main script")).to_have_count(0)
    page.goto(downloaded(page, "Save as HTML", tmp_path).as_uri())
    expect(page.locator("img, script")).to_have_count(0)


def test_fifty_thousand_rows(page):
    write(page, book := "A member's fee is their income times 0.1%.")
    cents = [number * 7919 % 9_000_000 for number in range(50_000)]
    lines = (f"M{number},${amount // 100}.{amount % 100:02}" for number, amount in enumerate(cents))
    add(page, {"members.csv": "\n".join(["Member,Income", *lines])})
    expect(page.locator("#decisions [role=status]")).to_have_text("50,000 rows, page 1 of 1,000", timeout=120_000)
    expect(page.locator("#decisions tfoot")).to_have_text(f"Total ${sum(cents) // 10**5:,}.{sum(cents) % 10**5:05}")
    expect(page.locator("#files summary")).to_contain_text("50,000 rows")
    assert page.locator("*").count() < 1500
    for _ in range(2):
        page.get_by_role("button", name="fee", exact=True).click()
    richest = cents.index(max(cents))
    expect(names(page).first).to_have_text(f"M{richest} row {richest + 2}")
    page.get_by_role("button", name="Next page").click()
    expect(page.locator("#decisions [role=status]")).to_contain_text("page 2 of")
    page.get_by_role("searchbox").fill("M49999")
    results(page).click()
    expect(page.locator("#row-answer")).to_contain_text("members.csv, row 50001")

    page.locator("#rulebook").fill(book.replace("0.1", "0.2"))
    expect(page.locator("#progress")).to_contain_text("out of date")
    expect(page.locator("#decided")).to_have_attribute("aria-busy", "true")


def test_two_versions_are_compared(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 640})
    old, new, table = (EXAMPLES / name for name in ("benefits.md", "benefits-proposed.md", "applicants.csv"))
    choose_files(page, "Open…", {old.name: old.read_bytes()})
    expect(page.get_by_label("Example or draft")).to_have_value(old.name)
    show_tab(page, "Compare")
    tab_to(page, page.get_by_role("button", name="Compare"))
    page.keyboard.press("Enter")
    expect(page.locator("#compare-failure")).to_contain_text("add one on the Spreadsheets tab")
    add(page, {table.name: table.read_bytes()})
    expect(results(page)).to_have_count(6)
    assert_accessible(page)

    show_tab(page, "Compare")
    choose_files(page, "Open a version…", {new.name: new.read_bytes()})
    expect(page.locator("#totals")).to_contain_text("1 of 6 rows change1 from false to true")
    expect(page.locator("#edits li").last).to_contain_text(re.compile("changes 1 row.*£18,000.*£19,000"))
    tab_to(page, page.locator("#changes summary").last)
    page.keyboard.press("Enter")
    expect(page.locator("#changes details[open]")).to_contain_text("Ines Quarrie is in need")
    assert_accessible(page)
    invoke("compare", old, new, "--facts", table, "-o", tmp_path / "own.csv")
    assert downloaded(page, "Download CSV", tmp_path).read_bytes() == (tmp_path / "own.csv").read_bytes()

    page.get_by_label("Proposed version").fill("Most applicants are eligible.")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#compare-failure")).to_contain_text("proposed version, line 1")


def test_stored_tables_open_whole(page):
    page.evaluate(
        """(stored) => new Promise((done) => {
            indexedDB.open("sorites").onsuccess = ({ target }) => {
                const store = target.result.transaction("tables", "readwrite").objectStore("tables");
                store.put(stored, "My rulebook").onsuccess = done;
            };
        }).then(() => null)""",
        json.loads((DATA / "formats/page-tables.json").read_text()),
    )
    write(page, VOTING)
    show_tab(page, "Spreadsheets")
    expect(results(page)).to_have_text(["true", "false"])


def test_a_choice_about_a_header_shows_in_every_table_that_has_it(page):
    write(page, "Every cat that is big purrs. Every dog that is big barks.")
    add(page, {"cats.csv": "Cat,Big\nTom,yes", "dogs.csv": "Dog,Big\nRex,yes"})
    for name in ("cats", "dogs"):
        page.locator("#files > li", has_text=name).locator("summary").click()
    page.get_by_label("What the column Big of cats.csv").select_option("Leave it out")
    expect(page.get_by_label("What the column Big of dogs.csv")).to_have_value("")
    expect(page.get_by_text("A choice here holds for this header in every table.")).to_have_count(2)
    expect(page.get_by_label("What identifies a row of dogs.csv").locator("[value=row]")).to_have_count(0)


def test_choices_about_columns_that_a_new_version_lacks_can_be_forgotten(page):
    write(page, VOTING)
    add(page, {"members.csv": "Member,Has paid,Town,Code\nAl,yes,Ely,A1"})
    page.locator("#files summary").click()
    page.get_by_label("What the column Town").select_option("Leave it out")
    page.get_by_label("What identifies a row").select_option("Code")
    expect(results(page)).to_have_text(["true"])
    add(page, {"members.csv": "Member,Has paid\nAl,no"})
    for header in ("Town", "Code"):
        page.get_by_role("button", name=f"Forget {header}").click()
    expect(results(page)).to_have_text(["false"])


def test_a_second_tab_follows_a_change_of_table(page):
    write(page, VOTING)
    add(page, {"members.csv": "Member,Has paid\nAl,yes"})
    expect(results(page)).to_have_text(["true"])
    other = page.context.new_page()
    other.goto(page.url)
    add(other, {"members.csv": "Member,Has paid\nAl,no"})
    expect(results(page)).to_have_text(["false"])


def test_a_slow_upload_goes_to_the_draft_that_it_was_chosen_for(page):
    write(page, VOTING)
    held = []
    page.route("**/page/open", lambda route: held.append(route))
    with page.expect_request("**/page/open"):
        add(page, {"members.csv": "Member,Has paid\nAl,yes"})
    page.get_by_label("Example or draft").select_option("Overtime pay")
    expect(page.locator("#rulebook")).not_to_have_value(VOTING)
    held[0].continue_()
    expect(page.locator("#files h3")).to_have_text(["members.csv"])
    expect(page.locator("#rulebook")).to_have_value(VOTING)


def test_a_draft_that_the_browser_cannot_keep_is_reported(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    write(page, VOTING)
    expect(page.get_by_text(re.compile("My rulebook: this browser has no room"))).to_be_visible()
