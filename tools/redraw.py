"""The manual's pictures of cards, from its own examples. Run `python -m tools.redraw`."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image

import pnp.deck
from pnp.base.folders import bundled
from pnp.cli.main import run
from tools.examples import DOCS, Command, File, Picture, steps
from tools.stand_ins import save_tutorial_photos

ICONS = sorted(path.stem for path in (bundled("templates") / "icons").glob("*.svg"))
_ICON_CHART = """
[[layers]]
type = "repeat"
over = "cards"
inset = 3
columns = 10
gap = 2
layers = [
  { type = "icon", icon = "{id}", top = 1, bottom = 7 },
  { type = "text", text = "{id}", bottom = 0, height = 6, font = "sans", size = 10 },
]
"""
_TUTORIAL_VIEWS = {
    "tutorial-dares.png": ["dares.csv"],
    "tutorial-office.png": ["office", "--only", "suspects"],
    "tutorial-party.png": ["party", "--guides"],
}


def save_template_examples():
    shutil.copy(Path(pnp.deck.__file__).parent / "samples" / "kite.svg", "kite.svg")
    for step in steps("templates.md"):
        if isinstance(step, File):
            step.save()
    File("templates/icons.toml", _ICON_CHART).save()
    File("icons.csv", "\n".join(["id", *ICONS])).save()


def view(picture):
    """What `pnp preview` is given to draw this picture."""
    if picture in _TUTORIAL_VIEWS:
        return _TUTORIAL_VIEWS[picture]
    name = picture.removeprefix("template-").removesuffix(".png")
    if name == "icons":
        return ["icons.csv", "--template", name, "--card", ICONS[0], "--size", "220x72mm"]
    return ["cards.csv", "--template", name]


def drawn(picture):
    assert run(["preview", *view(picture), "--dpi", "80", "--out", "drawn.png"]) == 0
    with Image.open("drawn.png") as image:
        return image.convert("RGB")


def shown(picture):
    with Image.open(DOCS / "images" / picture) as image:
        return image.convert("RGB")


def _redraw(page):
    for step in steps(page):
        if isinstance(step, File):
            step.save()
        elif isinstance(step, Command) and step.arguments[0] == "new":
            assert run(step.arguments) == 0
        elif isinstance(step, Picture):
            small = drawn(step.name).quantize(256, Image.Quantize.MAXCOVERAGE)
            small.save(DOCS / "images" / step.name, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["PNP_HOME"] = str(Path(folder, "home"))
        save_template_examples()
        _redraw("templates.md")
        save_tutorial_photos()
        _redraw("tutorial.md")
