"""Asking a question on the page, and the saved proof, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support.books import DATA, ROOT
from support.browser import MARKUP, ask, assert_accessible, downloaded, show_tab, tab_to, verdict, write
from support.command import invoke

import sorites

BOOK = "# Voting\nRule 1: Every **member** who has paid\ncan vote.\nBo is tall. Ines is a member."


def test_from_a_no_to_a_saved_proof(page, tmp_path):
    write(page, BOOK)
    ask(page, "Can Ines vote?")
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

    saved = downloaded(page, "Save as HTML", tmp_path)
    assert saved.name == "proof-can-ines-vote.html"
    page.goto(saved.as_uri())
    expect(page.locator(".method")).to_have_text("Closed world. Answers by the exact prover.")
    page.get_by_role("link", name="Ines has paid.").click()
    expect(page.locator(":target")).to_have_text("assumption 1 Ines has paid.")


def test_a_draft_survives_a_reload_and_a_look_at_an_example(page):
    write(page, BOOK)
    ask(page, "Is Bo tall?")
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
    write(page, "Anyone who manages someone is a boss. Ana is tall.")
    ask(page, "Is Ana a boss?")
    expect(page.locator(".missing > li", has_text="something else").get_by_role("button")).to_have_count(0)
    expect(page.locator(".missing")).to_contain_text("something else")


def test_a_refused_sentence_is_underlined_and_takes_the_answer_away(page):
    write(page, BOOK)
    ask(page, "Is Bo tall?")
    expect(verdict(page)).to_have_text("true")
    page.locator("#rulebook").fill(f"😀 Most members have paid.\n{BOOK} Few members are tall. Bo is old.")
    expect(page.locator("#backdrop .refused")).to_have_text(["Most members have paid.", "Few members are tall."])
    expect(page.locator("#problems")).to_contain_text("Try:")
    expect(page.locator("#reading")).to_contain_text("Bo is old.")
    expect(page.locator("#failure")).to_contain_text("No answer")
    expect(page.locator(".verdict")).to_have_count(0)


def test_markup_stays_text(page, tmp_path):
    write(page, f"Bo is tall.\n{MARKUP} is big.")
    ask(page, MARKUP)
    expect(page.locator("#backdrop .refused")).to_contain_text("<script>")
    # A heading's warning quotes it, and a quotation may be a name.
    page.locator("#rulebook").fill(f'# Only {MARKUP}\nBo likes "<b>A&B</b>".')
    ask(page, 'Does Bo like "<b>A&B</b>"?')
    expect(page.locator("#problems")).to_contain_text(MARKUP)
    expect(page.locator("#answer .step")).to_contain_text("<b>A&B</b>")
    expect(page.locator("main img, main script, main b")).to_have_count(0)
    page.goto(downloaded(page, "Save as HTML", tmp_path).as_uri())
    expect(page.locator("aside")).to_contain_text(MARKUP)
    expect(page.locator("img, script, b")).to_have_count(0)


def test_proofinfer_is_stepped_through(page):
    page.get_by_label("Example or draft").select_option("A puzzle for ProofInfer")
    expect(page.locator("#kernel")).to_have_text("Kernel: accepted, with the engine's evidence for “not”")
    for steps in (1, 3, 5, 6, 6):
        expect(page.locator("#layer .step")).to_have_count(steps)
        page.get_by_role("button", name="Next layer").click(force=True)
    page.get_by_role("switch", name="ProofInfer").uncheck()
    expect(page.locator("#stepper")).to_be_hidden()


def test_each_example_is_read_without_a_fault_and_fits_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    before = "none"
    for name in page.locator("#draft option").all_text_contents()[1:]:
        page.get_by_label("Example or draft").select_option(name)
        expect(page.locator("#rulebook")).not_to_have_value(before)
        before = page.locator("#rulebook").input_value()
        show_tab(page, "Ask")
        expect(page.locator("#outcome[aria-busy=false] .verdict")).to_contain_text("checked")
        expect(page.locator("#summary")).to_contain_text(re.compile("sentences read|1 unread"))
        expect(page.locator("#problems :is(.refusal, .finding)")).to_have_count(int(name == "A published page"))
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_keyboard_reaches_folds_and_chooses_steps(page):
    page.get_by_role("button", name="Prove").focus()
    while not page.locator("#answer summary:focus").count():
        page.keyboard.press("Tab")
    for key in ("Enter", "Shift+Tab", "Enter"):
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


def test_a_failure_chain_is_not_called_a_proof(page, tmp_path):
    page.get_by_label("Example or draft").select_option("Travel grant")
    expect(verdict(page)).to_have_text("false")
    page.get_by_role("switch", name="ProofInfer").check()
    expect(page.locator("#kernel")).to_contain_text("This chain proves nothing")
    expect(page.locator("#answer")).to_contain_text("The exact engine wrote this refutation")
    assert_accessible(page)
    saved = downloaded(page, "Save as HTML", tmp_path).read_text(encoding="utf-8")
    assert "The exact engine wrote this refutation" in saved and "Answers by a neural model" in saved


def test_an_edited_question_dims_its_old_answer_and_an_empty_one_is_asked_for(page):
    page.locator("#question").press("a")
    expect(page.locator("#outcome")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#outcome")).to_have_css("opacity", "0.4")
    page.locator("#question").fill("")
    page.get_by_role("button", name="Prove").click()
    expect(page.locator("#failure")).to_contain_text("Type a question first")
    expect(page.locator("#question")).to_be_focused()
    write(page, "")
    page.get_by_role("button", name="Prove").click()
    expect(page.locator("#failure")).to_contain_text("Write or open a rulebook first")


def test_on_a_phone_the_new_verdict_is_in_view_after_assume(page):
    page.set_viewport_size({"width": 360, "height": 560})
    page.get_by_label("Example or draft").select_option("Travel grant")
    page.get_by_role("button", name="Assume: Tova has an invitation.").click()
    expect(verdict(page)).to_have_text("true")
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_a_typed_assumption_shows_the_fact_that_it_displaces(page):
    tab_to(page, page.get_by_role("textbox", name="Assumption"))
    page.keyboard.type("Noor does not have a card.\n")
    expect(verdict(page)).to_have_text("false")
    expect(page.locator("#displaced")).to_have_text("line 9: an assumption takes the place of 'Noor has a card'")
    tab_to(page, page.get_by_role("button", name="Stop assuming"))
    page.keyboard.press("Enter")
    expect(verdict(page)).to_have_text("true")
    expect(page.locator("#displaced")).to_be_hidden()


def test_a_warning_stands_in_the_verdict_links_to_its_sentence_and_takes_the_green_away(page, tmp_path):
    green = verdict(page).evaluate("(one) => getComputedStyle(one).color")
    write(page, "Members can vote unless they are suspended.\nInes is a member.\nInes has a suspension.")
    ask(page, "Can Ines vote?")
    expect(verdict(page)).to_have_text("true")
    expect(verdict(page)).not_to_have_css("color", green)
    page.locator(".verdict .warnings").get_by_role("link", name="line 3").click()
    expect(page.locator("#backdrop .chosen")).to_have_text("Ines has a suspension.")
    page.goto(downloaded(page, "Save as HTML", tmp_path).as_uri())
    page.locator(".verdict .warnings").get_by_role("link", name="line 3").click()
    expect(page.locator("li:has(:target)")).to_contain_text("Ines has a suspension.")


def test_the_classical_world(page):
    write(page, "Every cat is grey.\nRex is not grey.")
    page.get_by_label("Read as").select_option("Classical logic")
    ask(page, "Is Rex a cat?")
    expect(page.locator("#answer")).to_contain_text("Suppose Rex is a cat.")
    page.get_by_role("link", name="Then Rex is grey.").click()
    expect(page.locator("#reading")).to_contain_text("for every X, if X is a cat, then X is grey")
    page.locator("#rulebook").fill("Every cat is grey.\nRex is not grey.\nRex is a cat.\nBo is tall.")
    expect(page.locator("#problems li")).to_have_text(
        [re.compile("line 1 and line 2 and line 3: .* cannot all be true")]
    )
    page.locator("#rulebook").fill("Bo is tall. Most cats\nare grey.")
    expect(page.locator("#backdrop .refused")).to_have_text(["Most cats", "are grey."])


@pytest.mark.parametrize("name", ["page-draft.json", "page-draft-workbench.json"])
def test_stored_drafts_open_whole(page, name):
    stored = (DATA / "formats" / name).read_text(encoding="utf-8")
    page.evaluate("(stored) => localStorage.setItem('sorites.draft.My rulebook', stored)", stored)
    page.get_by_label("Example or draft").select_option("My rulebook")
    expect(page.locator("#outcome[aria-busy=false] .verdict")).to_contain_text(
        "Can Ines vote?true proved, on the assumptions"
    )
    expect(page.get_by_label("Read as")).to_have_value("open")
    kept = "(stored) => Object.entries(JSON.parse(stored)).every(([key, value]) => {"
    kept += "const now = JSON.parse(localStorage['sorites.draft.My rulebook'])[key];"
    assert page.evaluate(kept + "return JSON.stringify(now) === JSON.stringify(value) })", stored)
