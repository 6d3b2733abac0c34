"""The manual's picture of the studio. Run `python -m tools.studio_picture`."""

import contextlib
import os
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from pnp.cli.main import run
from tests.studio.running import Running
from tests.table.serving import CHROMIUM_FLAGS, find_chromium
from tools.examples import DOCS

_DRAWN = """() => !document.querySelector(".absent")
  && [...document.querySelectorAll("main img")].every((image) => image.naturalWidth)"""


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["PNP_HOME"] = f"{folder}/.home"
        assert run(["new", "our-mystery", "--from", "face-crime"]) == 0
        studio = Running(Path(folder))
        with contextlib.ExitStack() as stack, sync_playwright() as playwright:
            stack.callback(studio.stop)
            browser = playwright.chromium.launch(
                executable_path=find_chromium(), args=CHROMIUM_FLAGS
            )
            page = browser.new_page(viewport={"width": 1260, "height": 634}, locale="en")
            page.goto(f"{studio.open('our-mystery').url}/cards")
            page.get_by_role("option").nth(1).click()
            page.locator("#form textarea").nth(1).focus()
            page.wait_for_function(_DRAWN)
            page.screenshot(path=DOCS / "images" / "studio.png")


if __name__ == "__main__":
    main()
