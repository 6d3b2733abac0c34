"""The manual's pictures of cards, from its own examples. Run `python -m tools.redraw`."""

import contextlib
import os
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image

import pnp.deck
from pnp.base.folders import bundled
from pnp.cli.main import run
from tools.examples import DOCS, Command, File, Picture, page, steps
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
_LOOK_VIEWS = {
    "fantasy": ["--only", "drake,tower,blade"],
    "party": ["--only", "goose,spoon,museum"],
    "flash": ["--only", "apple", "--backs"],
    "trivia": ["--only", "hearts,day,die"],
    "tokens": ["--only", "cards"],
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
    if look := _LOOK_VIEWS.get(name := picture.removeprefix("look-").removesuffix(".png")):
        return [str(bundled("templates") / "looks" / name), *look]
    name = picture.removeprefix("template-").removesuffix(".png")
    if name == "icons":
        return ["icons.csv", "--template", name, "--card", ICONS[0], "--size", "220x72mm"]
    return ["cards.csv", "--template", name]


def drawn(picture):
    dpi = "110" if picture.startswith("look-") else "80"
    assert run(["preview", *view(picture), "--dpi", dpi, "--out", "drawn.png"]) == 0
    with Image.open("drawn.png") as image:
        return image.convert("RGB")


def shown(picture):
    with Image.open(DOCS / "images" / picture) as image:
        return image.convert("RGB")


def pictures_on(name):
    return re.findall(r"\]\(images/([^)]+)\)", page(name))


def _save(picture):
    image = drawn(picture)
    # Gradients would show bands in 256 colours.
    if not picture.startswith(("look-", "template-paint")):
        image = image.quantize(256, Image.Quantize.MEDIANCUT)
    image.save(DOCS / "images" / picture, optimize=True)


def _redraw(name):
    for step in steps(name):
        if isinstance(step, File):
            step.save()
        elif isinstance(step, Command) and step.arguments[0] == "new":
            assert run(step.arguments) == 0
        elif isinstance(step, Picture):
            _save(step.name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["PNP_HOME"] = str(Path(folder, "home"))
        save_template_examples()
        _redraw("templates.md")
        save_tutorial_photos()
        for picture in (*pictures_on("text.md"), *pictures_on("looks.md")):
            _save(picture)
        _redraw("tutorial.md")
