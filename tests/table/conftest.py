"""Two ways to the server: `table` calls it in this process, `visit` through a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import need
from tests.table.phones import Table
from tests.table.serving import CHROMIUM_FLAGS, PHONE, Server, find_chromium

# Generous, since the machine may be busy: no test here is a measurement.
PATIENCE_MS = 30_000


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def server():
    running = Server()
    yield running
    assert running.kill() == ""


@pytest.fixture(scope="module")
def browser():
    need(chromium := find_chromium(), "Chromium (or the browser named in PNP_CHROMIUM)")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser, server):
    """`visit("/board")` opens a page on a phone of its own. A script error fails the test."""
    phones, errors = [], []

    def open_page(path, viewport=PHONE, **options):
        phone = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce"} | options)
        phone.set_default_timeout(PATIENCE_MS)
        phone.on("weberror", lambda error: errors.append(error.error))
        phones.append(phone)
        page = phone.new_page()
        page.goto(path if "//" in path else server.url + path)
        return page

    yield open_page
    for phone in phones:
        phone.close()
    assert not errors
