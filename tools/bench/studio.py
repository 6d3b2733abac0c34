"""How soon the studio shows an edit, and opens 5,000 cards. Run: python -m tools.bench.studio"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.table.serving import CHROMIUM_FLAGS, find_chromium

CARDS, KEYS, LAPTOP = 5_000, 21, {"width": 1366, "height": 768}
_IN_SIGHT = """() => {
  const seen = [...document.querySelectorAll(".tile img")]
    .filter((image) => image.getBoundingClientRect().top < innerHeight);
  return seen.length && seen.every((image) => image.naturalWidth) && performance.now();
}"""
_WATCH_EDITS = """() => {
  window.delays = [];
  let typed;
  addEventListener("input", () => { typed = performance.now(); }, true);
  document.querySelector("#proof").addEventListener("load", () => {
    if (typed) delays.push(performance.now() - typed);
    typed = null;
  });
}"""
_SCROLL = """async () => {
  const grid = document.querySelector("#grid"), gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 120;) {
    grid.scrollTop += 40;
    gaps.push(-last + (last = await new Promise(requestAnimationFrame)));
  }
  return gaps;
}"""


@contextmanager
def _studio(cards):
    with tempfile.TemporaryDirectory() as folder:
        rows = (f"c{n},Card {n},Draw {n % 7} cards and pass one left." for n in range(cards))
        Path(folder, "cards.csv").write_text("\n".join(("id,title,text", *rows)))
        command = [sys.executable, "-m", "pnp", "studio", f"{folder}/cards.csv", "--no-browser"]
        command += ["--table-host", "127.0.0.1"]
        environment = os.environ | {"PNP_HOME": f"{folder}/.home"}
        started = time.perf_counter()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as server:
            try:
                found = next(filter(None, (re.search(r"http\S+", line) for line in server.stdout)))
                yield found[0], started
            finally:
                server.kill()


def _edit_delays(page):
    """Typing in bursts, so that some keys land while the last burst is being saved."""
    page.evaluate(_WATCH_EDITS)
    page.locator("#form textarea").nth(1).focus()
    for key in range(KEYS):
        page.keyboard.type("x")
        page.wait_for_function(f"() => delays.length > {key}")
        page.wait_for_timeout(450 if key % 5 == 4 else 120)
    return page.evaluate("delays")


def measure():
    """In seconds. `opened` runs from the command to the last card in sight."""
    figures = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        for cards, name in ((60, "edit"), (CARDS, "edit_in_large")):
            page = browser.new_page(viewport=LAPTOP)
            with _studio(cards) as (address, started):
                page.goto(address)
                in_page = page.wait_for_function(_IN_SIGHT, timeout=120_000).json_value()
                figures |= {"opened": time.perf_counter() - started, "page": in_page / 1000}
                delays = _edit_delays(page)
                figures[name] = statistics.median(delays) / 1000
                figures[f"slowest_{name}"] = max(delays) / 1000
                figures["frame"] = statistics.median(page.evaluate(_SCROLL)) / 1000
                page.close()
    return figures


if __name__ == "__main__":
    for figure, seconds in measure().items():
        print(f"{figure}: {seconds * 1000:.0f} ms")
