"""The page and the saved proof, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.books import ROOT
from support.command import invoke
from support.server import running

import sorites

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
BOOK = "# Voting\nRule 1: Every **member** who has paid\ncan vote.\nBo is tall. Ines is a member."
MARKUP = "<img src=x onerror=window.hacked=1><script>window.hacked=1</script>"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def url():
    with running() as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, url):
    """It must raise no error, and ask nothing of any other host."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith((url, "blob:", "file:")) or faults.append(sent.url))
        page.goto(url)
        expect(verdict(page)).to_have_text("true")
        yield page
        assert not faults and page.evaluate("window.hacked") is None


def verdict(page):
    return page.locator("#outcome[aria-busy=false] .verdict strong")


def ask(page, rulebook, question):
    page.get_by_label("Example or draft").select_option("My rulebook")
    page.get_by_role("textbox", name="Rulebook").fill(rulebook)
    page.get_by_role("textbox", name="Question").fill(question)
    page.keyboard.press("Enter")


def saved(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as HTML").click()
    download.value.save_as(folder / "proof.html")
    return (folder / "proof.html").as_uri()


def test_from_a_no_to_a_saved_proof(page, tmp_path):
    ask(page, BOOK, "Can Ines vote?")
    expect(verdict(page)).to_have_text("false")
    expect(page.locator(".why-not")).to_contain_text("nothing shows that Ines has paid")
    page.get_by_role("button", name="Assume: Ines has paid.").click()
    expect(verdict(page)).to_have_text("true")
    expect(page.locator(".verdict")).to_contain_text("on the assumptions")

    page.get_by_role("link", name="Ines is a member.").click()
    expect(page.locator("#backdrop .chosen")).to_have_text(["Ines is a member."])
    page.get_by_role("link", name="Ines can vote.").click()
    expect(page.locator("#backdrop .chosen")).to_have_text(["Every **member** who has paid", "can vote."])
    expect(page.locator("#reading")).to_contain_text("If X is a member and X has paid, then X can vote.")
    page.locator("#answer summary").click(position={"x": 8, "y": 8})
    expect(page.get_by_role("link", name="Ines is a member.")).to_be_hidden()

    page.goto(saved(page, tmp_path))
    page.get_by_role("link", name="Ines has paid.").click()
    expect(page.locator(":target")).to_have_text("assumption 1 Ines has paid.")


def test_a_draft_survives_a_reload_and_a_look_at_an_example(page):
    ask(page, BOOK, "Is Bo tall?")
    page.reload()
    expect(page.locator(".verdict h3")).to_have_text("Is Bo tall?")
    for name in ("Family tree", "My rulebook"):
        page.get_by_label("Example or draft").select_option(name)
    expect(page.locator("#rulebook")).to_have_value(BOOK)


def test_a_second_tab_loses_no_edit(page, url):
    other = page.context.new_page()
    other.goto(url)
    page.locator("#rulebook").fill(BOOK)
    expect(other.locator("#rulebook")).to_have_value(BOOK)
    other.locator("#question").fill("Is Bo tall?")
    page.reload()
    expect(page.locator("#rulebook")).to_have_value(BOOK)


def test_a_fact_about_nothing_in_particular_is_not_offered(page):
    ask(page, "Anyone who manages someone is a boss. Ana is tall.", "Is Ana a boss?")
    expect(page.locator(".missing > li", has_text="something else").get_by_role("button")).to_have_count(0)
    expect(page.locator(".missing")).to_contain_text("something else")


def test_a_refused_sentence_is_underlined_and_takes_the_answer_away(page):
    ask(page, BOOK, "Is Bo tall?")
    expect(verdict(page)).to_have_text("true")
    page.locator("#rulebook").fill(f"😀 Most members have paid.\n{BOOK} Few members are tall. Bo is old.")
    expect(page.locator("#backdrop .refused")).to_have_text(["Most members have paid.", "Few members are tall."])
    expect(page.locator("#problems")).to_contain_text("Try:")
    expect(page.locator("#reading")).to_contain_text("Bo is old.")
    expect(page.locator("#failure")).to_contain_text("No answer")
    expect(page.locator(".verdict")).to_have_count(0)


def test_markup_stays_text(page, tmp_path):
    ask(page, f"Bo is tall.\n{MARKUP} is big.", MARKUP)
    expect(page.locator("#backdrop .refused")).to_contain_text("<script>")
    # A heading's warning quotes it, and a quotation may be a name.
    ask(page, f'# Only {MARKUP}\nBo likes "<b>A&B</b>".', 'Does Bo like "<b>A&B</b>"?')
    expect(page.locator("#problems")).to_contain_text(MARKUP)
    expect(page.locator("#answer .step")).to_contain_text("<b>A&B</b>")
    expect(page.locator("main img, main script, main b")).to_have_count(0)
    page.goto(saved(page, tmp_path))
    expect(page.locator("aside")).to_contain_text(MARKUP)
    expect(page.locator("img, script, b")).to_have_count(0)


def test_proofinfer_is_stepped_through(page):
    page.get_by_label("Example or draft").select_option("A puzzle for ProofInfer")
    expect(page.locator("#kernel")).to_have_text("Kernel: accepted")
    for steps in (1, 3, 5, 6, 6):
        expect(page.locator("#layer .step")).to_have_count(steps)
        page.get_by_role("button", name="Next layer").click(force=True)
    page.get_by_role("switch", name="ProofInfer").uncheck()
    expect(page.locator("#stepper")).to_be_hidden()


def test_each_example_is_read_without_a_fault_and_fits_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    for name in page.locator("#draft option").all_text_contents()[1:]:
        page.get_by_label("Example or draft").select_option(name)
        expect(page.locator("#outcome[aria-busy=false] .verdict")).to_contain_text("checked")
        expect(page.locator("#summary")).to_contain_text("sentences read")
        expect(page.locator("#problems li")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_keyboard_reaches_folds_and_chooses_steps(page):
    page.get_by_role("button", name="Prove").focus()
    while not page.locator("summary:focus").count():
        page.keyboard.press("Tab")
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#answer .step:visible")).to_have_count(1)
    expect(page.locator("#backdrop .chosen")).to_contain_text("may use the archive")


def test_it_follows_a_dark_scheme(page):
    def lightness():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])

    assert lightness() > 200
    page.emulate_media(color_scheme="dark")
    assert lightness() < 50


def test_the_command_saves_proofs_that_cite_only_their_own_rows(page, tmp_path):
    book, facts = ROOT / "examples/benefits.md", ROOT / "examples/applicants.csv"
    questions = "Is Maud Ferriby eligible?", "Is Ines Quarrie in need?"
    invoke("prove", book, *questions, "--facts", facts, "--why-not", "--html", tmp_path / "proof.html")
    page.goto((tmp_path / "proof.html").as_uri())
    expect(page.locator(".verdict strong")).to_have_text(["true", "false"])
    expect(page.locator("aside")).to_contain_text("applicants.csv, row 2")
    assert "Osric" not in page.content()
    with pytest.raises(sorites.SoritesError, match="overwrite"):
        invoke("prove", tmp_path / "proof.html", "Is Al big?", "--html", tmp_path / "proof.html")
