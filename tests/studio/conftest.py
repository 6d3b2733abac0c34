"""`studio` is a running studio, and `visit` opens its pages in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import need
from tests.studio.running import LAPTOP, Running
from tests.table.serving import CHROMIUM_FLAGS, find_chromium

# Generous, since the machine may be busy: no test here is a measurement.
PATIENCE_MS = 30_000


@pytest.fixture
def studio(home, tmp_path):
    running = Running(tmp_path)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    need(chromium := find_chromium(), "Chromium (or the browser named in PNP_CHROMIUM)")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser, studio):
    """A script error, or a fault in the server, fails the test."""
    window, errors = browser.new_context(viewport=LAPTOP, locale="en-GB"), []
    window.set_default_timeout(PATIENCE_MS)
    window.on("weberror", lambda error: errors.append(error.error))
    window.on("response", lambda got: got.status >= 500 and errors.append(got.url))

    def open_page(url):
        page = window.new_page()
        page.goto(url)
        return page

    yield open_page
    window.close()
    assert not errors
