"""`studio` is a running studio, and `visit` opens its pages in a real browser."""

import pytest

from tests.studio.running import LAPTOP, Running
from tests.table.chromium import PATIENCE_MS, launched


@pytest.fixture
def studio(home, tmp_path):
    running = Running(tmp_path)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    with launched() as chromium:
        yield chromium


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
