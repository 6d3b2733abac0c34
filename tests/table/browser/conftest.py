"""`visit` opens the pages of `server` in a real browser."""

import pytest

from tests.table.chromium import PATIENCE_MS, launched
from tests.table.serving import PHONE, ThreadServer


@pytest.fixture(scope="session")
def pictures(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def server(request, home, pictures):
    """In a thread, which is cheap, unless the test asks for a process to kill."""
    (home / "cache").symlink_to(pictures, target_is_directory=True)
    running = getattr(request, "param", ThreadServer)()
    yield running
    assert running.kill() == ""


@pytest.fixture(scope="module")
def browser():
    with launched() as chromium:
        yield chromium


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
