"""The browser that the table's and the studio's tests look through."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.programs import need
from tests.table.serving import CHROMIUM_FLAGS, find_chromium

# Generous, since the machine may be busy: no test here is a measurement.
PATIENCE_MS = 30_000


@contextmanager
def launched():
    need(chromium := find_chromium(), "Chromium (or the browser named in PNP_CHROMIUM)")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
