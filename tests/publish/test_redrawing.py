"""A watched preview draws only what an edit changed, and shows what a fresh one would."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image

from pnp.base.errors import Problems
from pnp.library.reading import read_part
from pnp.publish.png_bands import band_of, stacked
from pnp.publish.preview import Previewer
from pnp.render.renderer import Renderer
from pnp.render.sketch import Look
from pnp.typeset.fonts import package_folder

TEMPLATE = """
[[layers]]
type = "picture"
height = 20
[[layers]]
type = "icon"
icon = "dot"
top = 0
height = 10
[[layers]]
type = "text"
text = "{text} {deck.title}"
font = "../mine.ttf"
bottom = 0
height = 30
"""
DOT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
)


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))
    return [Path(name)]


def font(family):
    shutil.copy(next((package_folder(f"fontpkg_{family}") / "files").glob("*.ttf")), "mine.ttf")


def previewer():
    return Previewer(Look(), ("front", "back"), False, 40)


def shown(by, saved=()):
    by.redrawer.saved(saved or ())
    problems = Problems()
    return by.picture(read_part("deck", {}, problems), problems)[0], problems.warnings


@pytest.fixture
def watching():
    for folder in ("deck/templates", "deck/icons"):
        Path(folder).mkdir(parents=True)
    Path("deck/deck.toml").write_text(
        'title = "Ours"\n[[sets]]\nname = "cards"\ncards = "cards.csv"\ntemplate = "own"\n'
    )
    Path("deck/templates/own.toml").write_text(TEMPLATE)
    Path("deck/icons/dot.svg").write_text(DOT)
    rows = (f"c{n},Card {n},../art.png" for n in range(6))
    Path("deck/cards.csv").write_text("\n".join(["id,text,image", *rows]))
    Image.new("RGB", (600, 300), "red").save("art.png")
    font("vollkorn")
    shown(first := previewer())
    return first


def test_only_the_edited_card_is_drawn_again(watching, monkeypatch):
    drawn, sketch = [], Renderer._sketch_card
    monkeypatch.setattr(
        Renderer, "_sketch_card", lambda *given: drawn.append(given[1].card.id) or sketch(*given)
    )
    after = shown(watching, edit("deck/cards.csv", "Card 4", "Changed"))
    assert drawn == ["c4", "c4"]
    assert after == shown(previewer())


EDITS = {
    "template": lambda: edit("deck/templates/own.toml", "height = 20", "height = 15"),
    "title": lambda: edit("deck/deck.toml", "Ours", "Yours"),
    "icon": lambda: edit("deck/icons/dot.svg", 'r="3"', 'r="1"'),
    "row": lambda: edit("deck/cards.csv", "c2,Card 2,../art.png\n", ""),
    "picture outside the deck": lambda: Image.new("RGB", (700, 300), "blue").save("art.png"),
    "font outside the deck": lambda: font("noto_sans"),
}


@pytest.mark.parametrize("what", EDITS)
def test_every_kind_of_edit_shows(watching, what):
    before = shown(watching)
    assert before != shown(watching, EDITS[what]()) == shown(previewer())


def test_a_warning_is_given_again_after_another_edit(watching):
    Image.new("RGB", (60, 30), "red").save("art.png")
    _, warnings = shown(watching)
    assert warnings and shown(watching, edit("deck/cards.csv", "Card 4", "New"))[1] == warnings


def test_bands_make_the_png_of_the_whole_picture():
    whole = Image.merge("RGB", [Image.effect_noise((301, 200), 90) for _ in "RGB"])
    bands = [band_of(whole.crop((0, top, 301, end))) for top, end in ((0, 1), (1, 90), (90, 200))]
    with Image.open(io.BytesIO(stacked(bands, 254))) as read:
        assert read.tobytes() == whole.tobytes() and read.info["dpi"] == pytest.approx((254, 254))
