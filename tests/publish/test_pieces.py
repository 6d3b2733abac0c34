"""Round and hexagonal sets, on sheets and as images."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageOps

from pnp.base.lengths import Box
from pnp.base.shapes import corners as corners_of
from pnp.base.shapes import grown
from tests.printed import INCH, page_image, sides
from tests.publish.conftest import COLOURS

PER_MM = 5
SIZES = {"round": "30x30mm", "hex": "34.6x40mm"}


def pieces(shape, size=None):
    Path("templates").mkdir()
    Path("templates/flat.toml").write_text('[[layers]]\ntype = "rect"\nfill = "{colour}"\n')
    Path("a.csv").write_text("id,colour\n" + "".join(f"{c},{c}\n" for c in COLOURS))
    Path("deck.toml").write_text(
        f'id = "a"\n[[sets]]\nname = "a"\ncards = "a.csv"\nsize = "{size or SIZES[shape]}"\n'
        f'shape = "{shape}"\ntemplate = "flat"\nback = "flat"\n'
    )
    return "."


def colours_within(page, shape, placement, beyond):
    box = grown(shape, Box(*(placement[key] for key in ("x", "y", "width", "height"))), beyond)
    mask = Image.new("1", page.size)
    ImageDraw.Draw(mask).polygon([(x * PER_MM, y * PER_MM) for x, y in corners_of(shape, box)], 1)
    return {tuple(colour) for colour in np.unique(np.asarray(page)[np.asarray(mask)], axis=0)}


@pytest.mark.parametrize("shape", ["round", "hex"])
@pytest.mark.parametrize(("backs", "bleed"), [("long-edge", 0), ("short-edge", 2), ("fold", 2)])
def test_each_piece_has_its_own_colour_to_its_bleed_on_both_sides(pnp, shape, backs, bleed):
    options = ("--paper", "a4", "--backs", backs, "--bleed", bleed, "--marks", "none", "--json")
    report = pnp("build", pieces(shape), *options).json
    for front, back in zip(sides(report), sides(report, "back"), strict=True):
        face, reverse = (page_image(s["file"], s["page"], PER_MM * INCH) for s in (front, back))
        through = (ImageOps.mirror if front["y"] == back["y"] else ImageOps.flip)(reverse)
        for page in (face, through):
            assert colours_within(page, shape, front, bleed - 0.5) == {
                ImageColor.getrgb(front["id"])
            }
    first = sides(report)[0]
    corner = (round(first["x"] * PER_MM), round(first["y"] * PER_MM))
    assert page_image(first["file"], 1, PER_MM * INCH).getpixel(corner) == (255, 255, 255)


@pytest.mark.parametrize("shape", ["round", "hex"])
@pytest.mark.parametrize(("bleed", "line_at"), [(0, 0), (2, 0.35)])
def test_the_marks_follow_the_shape(pnp, shape, bleed, line_at):
    options = ("--only", "cyan", "--bleed", bleed, "--json")
    (front,) = sides(pnp("build", pieces(shape), *options).json)
    page = page_image(front["file"], 1, PER_MM * INCH)
    assert colours_within(page, shape, front, line_at - 0.7) == {(0, 255, 255)}
    assert min(green for _, green, _ in colours_within(page, shape, front, line_at + 0.3)) < 215


@pytest.mark.parametrize("shape", ["round", "hex"])
def test_an_image_is_clear_outside_the_shape(pnp, shape):
    files = pnp("export", "png", pieces(shape), "--only", "red", "--json").json["files"]
    for file in files:
        with Image.open(file["path"]) as image:
            share = np.asarray(image.getchannel("A")).mean() / 255
        assert share == pytest.approx(np.pi / 4 if shape == "round" else 0.75, abs=0.01)


@pytest.mark.parametrize(
    ("shape", "size", "pixels"),
    [("round", "89x89mm", (1125, 1125)), ("hex", "82.5x95.25mm", (1200, 1050))],
)
def test_a_shop_gets_its_own_canvas_inked_all_over(pnp, shape, size, pixels):
    options = ("--only", "red", "--preset", "game-crafter", "--json")
    with Image.open(
        pnp("export", "png", pieces(shape, size), *options).json["files"][0]["path"]
    ) as image:
        assert (image.size, image.getcolors()[0][1]) == (pixels, (255, 0, 0))
