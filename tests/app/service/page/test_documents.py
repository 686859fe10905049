"""Opening files on the page, published documents, and the interview."""

import re

import pytest
from playwright.sync_api import expect
from support.books import ROOT
from support.browser import MARKUP, ask, assert_accessible, choose_files, downloaded, show_tab, tab_to, verdict, write

GRANT = (ROOT / "examples/heating-grant.md").read_text(encoding="utf-8")
OWN = "Bo is tall."


def test_a_file_opens_beside_the_draft_and_is_saved_again(page, tmp_path):
    write(page, OWN)
    choose_files(page, "Open…", {"club.txt": "Zoë is a member.\r\nMembers can vote.".encode("utf-16")})
    expect(page.get_by_label("Example or draft")).to_have_value("club.txt")
    ask(page, "Can Zoë vote?")
    expect(verdict(page)).to_have_text("true")
    saved = downloaded(page, "Save", tmp_path)
    assert (saved.name, saved.read_text(encoding="utf-8")) == ("club.txt", "Zoë is a member.\nMembers can vote.")

    choose_files(page, "Open…", {"club.txt": "Al is old."})
    expect(page.get_by_label("Example or draft")).to_have_value("club (2).txt")
    page.reload()
    expect(page.locator("#rulebook")).to_have_value("Al is old.")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget").click()
    expect(page.locator("#rulebook")).to_have_value(OWN)
    expect(page.locator("#draft optgroup[label=Yours] option")).to_have_text(["My rulebook", "club.txt"])


def test_a_rulebook_and_its_table_are_dropped_together(page):
    files = {f"{MARKUP}.md": "Members who have paid can vote.", "members.csv": "Member,Has paid\nAl,yes\nBo,no"}
    dropped = page.evaluate_handle(
        """(files) => {
            const data = new DataTransfer();
            for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
            return data;
        }""",
        files,
    )
    page.dispatch_event("#rulebook", "drop", {"dataTransfer": dropped})
    expect(page.locator("#decisions .result")).to_have_text(["true", "false"])
    expect(page.get_by_label("Example or draft")).to_have_value(f"{MARKUP}.md")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("big.csv", b"a,b\n" * 1_000_000, "big.csv: it is 4 MB, and this server takes 3.38 MB at most"),
        ("long.md", b"Bo is big.\n" * 100_000, "its text is more than the 1 MB"),
        ("broken.xlsx", b"PK\x03\x04 and no more", "broken.xlsx"),
        ("broken.docx", b"PK\x03\x04 and no more", "it is damaged"),
        ("scan.pdf", b"%PDF-1.7", "it is a PDF; save it as .docx"),
        (f"{MARKUP}.csv", b"\x89PNG\r\n\x1a\n\0\0\0", MARKUP),
        ("empty.csv", b"", "empty.csv: it holds no rows"),
    ],
    ids=lambda value: value[-10:] if isinstance(value, str) else "",
)
def test_a_bad_upload_is_explained_and_the_draft_survives(page, name, data, message):
    write(page, OWN)
    choose_files(page, "Open…", {name: data})
    expect(page.locator("#notice")).to_contain_text(message)
    expect(page.locator("#rulebook")).to_have_value(OWN)
    page.reload()
    expect(page.locator("#rulebook")).to_have_value(OWN)
    expect(page.locator("#files li")).to_have_count(0)


def test_a_saved_web_page_shows_each_sentences_status(page):
    rule = "You can get the grant if you live in certain kinds of &lt;b&gt;supported&lt;/b&gt; housing."
    html = f"<html><body>{MARKUP}<h1>Grant</h1><p>{rule}</p><p>There may be a waiting list in some areas.</p>"
    choose_files(page, "Open…", {"grant.html": html})
    expect(page.get_by_label("Read as")).to_have_value("document")
    expect(page.locator("#problems li")).to_have_text([re.compile("read with quoted conditions"), re.compile("unread")])
    expect(page.locator("#backdrop .unread")).to_have_text("There may be a waiting list in some areas.")
    expect(page.locator("main img, main script, main b")).to_have_count(0)
    page.get_by_role("button", name="waiting list").click()
    expect(page.locator("#mend")).to_contain_text("No frame")
    assert_accessible(page)


def test_from_a_published_text_through_an_interview_by_keyboard(page):
    write(page, GRANT)
    tab_to(page, page.get_by_role("button", name="Read it as a published document"))
    page.keyboard.press("Enter")
    expect(page.locator("#summary")).to_contain_text("2 read with quoted conditions, 1 background, 1 unread")
    tab_to(page, page.get_by_role("tab", name="Ask"))
    for key in ("ArrowRight", "ArrowRight", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("Can I get the Heating Grant?\n")
    reply = page.get_by_role("textbox", name="How old are you?")
    expect(reply).to_be_focused()
    page.keyboard.type("ancient\n")
    expect(page.locator("#interview-failure")).to_contain_text("ancient")
    reply.fill("60")
    page.keyboard.press("Enter")
    expect(page.locator("#interview-answer .verdict strong")).to_contain_text("false")

    tab_to(page, page.get_by_role("button", name="← Back"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(reply).to_be_focused()
    page.keyboard.type("70\n")
    expect(page.locator("#asked")).to_contain_text("another scheme")
    tab_to(page, page.get_by_text("Why do you ask?"))
    page.keyboard.press("Enter")
    expect(page.locator("#why")).to_contain_text("line 12")
    assert_accessible(page)
    tab_to(page, page.get_by_role("button", name="No", exact=True), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#asked")).to_contain_text("supported housing")

    page.reload()
    show_tab(page, "Ask")
    page.get_by_role("textbox", name="Question", exact=True).press_sequentially(" ")  # The replies outlast an edit.
    show_tab(page, "Interview")
    page.get_by_role("button", name="I don't know").click()
    page.get_by_role("textbox", name="income").fill("9000")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator("#interview-answer .verdict.qualified")).to_contain_text(
        "true, but the text says only 'usually'"
    )
    expect(page.locator("#replies strong")).to_have_text(["70", "no", "don't know", "9000"])
    page.locator("#interview-answer").get_by_role("link", name="line 14").first.click()
    expect(page.locator("#backdrop .chosen")).to_contain_text("waiting list")
