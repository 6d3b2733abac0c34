"""`studio` is a running studio, and `visit` opens its pages in a real browser."""

import pytest

from tests.studio.running import LAPTOP, Running
from tests.table.chromium import PATIENCE_MS, launched


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def studio(home, tmp_path, shared_cache):
    (home / "cache").symlink_to(shared_cache, target_is_directory=True)
    running = Running(tmp_path)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def tab():
    """One for all the tests, since a new one is a new process. Each studio has its own origin."""
    with launched() as chromium:
        window = chromium.new_context(viewport=LAPTOP, locale="en-GB", reduced_motion="reduce")
        window.set_default_timeout(PATIENCE_MS)
        yield window.new_page()


@pytest.fixture
def visit(tab, studio):
    """A script error, or a fault in the server, fails the test."""
    window, errors = tab.context, []
    listeners = {
        "weberror": lambda error: errors.append(error.error),
        "response": lambda got: got.status >= 500 and errors.append(got.url),
    }
    for event, listener in listeners.items():
        window.on(event, listener)

    def open_page(url, beside=False):
        page = window.new_page() if beside else tab
        page.goto(url)
        return page

    yield open_page
    # Of the same site, or the process would end; and no page, which would go on asking.
    tab.goto(f"{studio.url}/icons/card.svg")
    tab.unroute_all()
    window.clear_cookies()
    for event, listener in listeners.items():
        window.remove_listener(event, listener)
    assert not errors
