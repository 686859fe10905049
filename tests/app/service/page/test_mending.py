"""Mending a rulebook on the page: rewrites, contradictions, the guide, and expected answers."""

import json

from playwright.sync_api import expect
from support.browser import MARKUP, ask, assert_accessible, choose_files, downloaded, show_tab, tab_to, verdict, write
from support.command import invoke

import sorites

MIXED = "Rule 1: **A member** can swim if they are tall and rich or old.\nCy is a member. Cy is old."


def test_choosing_an_underlined_sentence_shows_its_reason_and_one_click_rewrites_it(page):
    write(page, MIXED)
    ask(page, "Can Cy swim?")
    underlined = page.locator("#backdrop .refused")
    expect(underlined).to_have_count(1)
    expect(page.locator("#mend")).to_be_hidden()
    place = underlined.bounding_box()
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + 8)
    expect(page.locator("#mend")).to_contain_text("'and' and 'or' are mixed")
    assert 0 < page.locator("#mend").bounding_box()["y"] - place["y"] - place["height"] < 20
    assert_accessible(page)
    page.get_by_role("button", name="tall and rich, or old").click()
    expect(page.locator("#rulebook")).to_have_value(MIXED.replace("**", "").replace("rich or", "rich, or"))
    expect(verdict(page)).to_have_text("true")
    page.keyboard.press("Control+z")
    expect(page.locator("#rulebook")).to_have_value(MIXED)


def test_mending_by_keyboard(page):
    write(page, MIXED)
    ask(page, "Can Cy swim?")
    tab_to(page, page.get_by_role("link", name="the underlined sentences"))
    page.keyboard.press("Enter")
    expect(page.locator("#mend")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#mend")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    tab_to(page, page.get_by_role("button", name="tall, and rich or old"))
    page.keyboard.press("Enter")
    expect(verdict(page)).to_have_text("false")


def test_a_contradiction_is_listed_once_with_its_way_out(page):
    people = " ".join(f"{name} is a member and a junior." for name in ("Al", "Bo", "Cy"))
    write(page, f"Members can vote.\nJuniors cannot vote.\n{people}")
    ask(page, "Can Al vote?")
    expect(verdict(page)).to_have_text("contradictory")
    expect(page.locator("#problems li")).to_have_count(1)
    page.get_by_role("button", name="Change to: Members can vote unless they are juniors.").click()
    expect(verdict(page)).to_have_text("false")
    expect(page.locator("#problems li")).to_have_count(0)


def test_advice_names_the_pages_controls_and_not_the_commands_options(page):
    write(page, "Anyone who is over 17 can vote.\nInes was born on 3 May 2020.")
    ask(page, "Can Ines vote?")
    expect(page.locator("#outcome")).to_contain_text("under “Today”")
    expect(page.locator("#outcome")).not_to_contain_text("--")
    page.get_by_label("Today").fill("2040-01-01")
    expect(verdict(page)).to_have_text("true")


def test_the_guide_is_one_click_away_and_all_its_examples_are_read(page):
    tab_to(page, page.get_by_role("button", name="Guide to the English"))
    page.keyboard.press("Enter")
    guide = page.get_by_role("dialog")
    book = sorites.read("\n\n".join(guide.locator("q:not(.question)").all_text_contents()))
    answers = [book.prove(question) for question in guide.locator("q.question").all_text_contents()]
    assert (answers[0].answer, answers[1].answers, answers[2].value.text) == ("true", ["Ines"], "$210")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(guide).to_be_hidden()


def test_expected_answers_run_as_you_type_and_are_saved_for_the_command(page, tmp_path):
    book = "A member's fee is their age times $2.\nMembers can vote.\nInes is a member. Ines is 30 years old."
    write(page, book)
    ask(page, "What is Ines's fee?")
    page.get_by_role("button", name="Expect this answer").click()
    expect(page.locator("#checks-badge")).to_have_text("1 ok")
    tab_to(page, page.get_by_role("tab", name="Ask"), "Shift+Tab")
    page.keyboard.press("End")
    tab_to(page, page.get_by_label("Question to check"))
    page.keyboard.type("Can Ines vote?")
    page.keyboard.press("Tab")
    page.keyboard.type("yes\n")
    expect(page.locator("#checks-badge")).to_have_text("2 ok")

    page.locator("#rulebook").fill(book.replace("$2", "$3"))
    expect(page.locator("#checks-badge")).to_have_text("1 failing")
    expect(page.locator("#expected li").first).to_contain_text("But it is $90")
    assert_accessible(page)
    expected = downloaded(page, "Save as a .expected file", tmp_path)
    expected.with_suffix(".md").write_text(book)
    assert json.loads(invoke("check", expected.with_suffix(".md"), "--json").stdout)["expectations"] == 2

    page.reload()
    show_tab(page, "Checks")
    page.get_by_role("button", name="Remove: What is Ines's fee?").click()
    choose_files(page, "Open a .expected file…", {"more.expected": f"{MARKUP} => {MARKUP}"})
    expect(page.locator("#expected li")).to_have_count(2)
    expect(page.locator("#expected li").last).to_contain_text(MARKUP)
