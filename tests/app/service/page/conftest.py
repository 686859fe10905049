import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.browser import verdict
from support.server import running

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@pytest.fixture(scope="module")
def url():
    with running("--max-upload", 5_000_000) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on the PATH")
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
