"""What the tests of the page do again and again, as a user would."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=window.hacked=1><script>window.hacked=1</script>"

expect.set_options(timeout=30_000)


def verdict(page):
    return page.locator("#outcome[aria-busy=false] .verdict strong")


def write(page, rulebook):
    page.get_by_label("Example or draft").select_option("My rulebook")
    expect(page.locator("#restore, #close").locator("visible=true")).to_have_count(0)
    expect(page.locator("#rulebook")).to_have_value("")
    page.get_by_role("textbox", name="Rulebook").fill(rulebook)


def ask(page, question):
    page.get_by_role("textbox", name="Question", exact=True).fill(question)
    page.keyboard.press("Enter")


def show_tab(page, name):
    page.get_by_role("tab", name=name).click()


def choose_files(page, button, files):
    """`files` maps each name to its text or its bytes."""
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).click()
    contents = ((name, one if isinstance(one, bytes) else one.encode()) for name, one in files.items())
    chooser.value.set_files([{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in contents])


def downloaded(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def tab_to(page, control, key="Tab"):
    """Fails if the keyboard cannot reach `control`."""
    expect(control).to_be_visible()
    for _ in range(80):
        if control.evaluate("(one) => one === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"the keyboard does not reach {control}")


def assert_accessible(page):
    """Axe finds no fault in what is on show, in either colour scheme, and nothing makes the page scroll sideways."""
    expect(page.locator("[aria-busy=true]:visible")).to_have_count(0)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page)
        assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
