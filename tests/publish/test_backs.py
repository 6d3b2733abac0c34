"""Each back laid over its front, in pixels."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.printed import INCH, cut_out, file_of, page_image, page_texts, sides

DPI = 4 * INCH


def seen_through(page, upright_hinge):
    return ImageOps.mirror(page) if upright_hinge else ImageOps.flip(page)


def assert_lies_behind(front, back_page):
    """Inside the cut, the front and what shows through have the same colours in the same places."""
    x, y, width, height = (round(front[key] * 4) for key in ("x", "y", "width", "height"))
    inside = (x + 2, y + 2, x + width - 2, y + height - 2)
    pages = (page_image(front["file"], front["page"], DPI), back_page)
    printed, behind = (np.asarray(page.crop(inside), int) for page in pages)
    assert 0.05 < (printed.max(axis=2) < 20).mean() < 0.1
    assert (abs(printed - behind).max(axis=2) > 40).mean() < 0.01


def pairs(report):
    backs = {(each["id"], each["copy"]): each for each in sides(report, "back")}
    assert len(backs) == 18
    return [(front, backs[front["id"], front["copy"]]) for front in sides(report)]


@pytest.mark.parametrize("paper", ["a4", "letter", "legal", "a3", "280x200mm"])
@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize("bleed", ["0", "3mm"])
def test_two_sided(pnp, corners, paper, backs, bleed):
    report = pnp(
        "build", corners, "--paper", paper, "--backs", backs, "--bleed", bleed, "--json"
    ).json
    for front, back in pairs(report):
        assert back["page"] == front["page"] + 1
        page = page_image(back["file"], back["page"], DPI)
        assert_lies_behind(
            front, seen_through(page, (page.height > page.width) == (backs == "long-edge"))
        )
        assert cut_out(back, DPI).getpixel((-10, 10)) == (0, 0, 0)


@pytest.mark.parametrize("paper", ["a4", "letter", "legal", "a3"])
def test_folded(pnp, corners, paper):
    report = pnp("build", corners, "--paper", paper, "--backs", "fold", "--json").json
    for front, back in pairs(report):
        assert back["page"] == front["page"]
        page = page_image(back["file"], back["page"], DPI)
        assert_lies_behind(front, seen_through(page, front["y"] == back["y"]))


@pytest.mark.parametrize("option", ["--split", "--reverse-backs"])
def test_split(pnp, corners, option):
    report = pnp("build", corners, "--paper", "a4", option, "--json").json
    assert (
        len(page_texts(file_of(report, "fronts"))) == len(page_texts(file_of(report, "backs"))) == 3
    )
    for front, back in pairs(report):
        assert Path(back["file"]) == file_of(report, "backs")
        assert back["page"] == (front["page"] if option == "--split" else 4 - front["page"])
        assert_lies_behind(front, seen_through(page_image(back["file"], back["page"], DPI), True))


def test_an_offset_undoes_a_printers_drift(pnp, corners):
    plain = pnp("build", corners, "--paper", "a4", "--out", "plain", "--json").json
    report = pnp("build", corners, "--paper", "a4", "--back-offset", "2,-1.5,0.8", "--json").json
    for (front, back), (plain_front, _) in zip(pairs(report), pairs(plain), strict=True):
        assert {**front, "file": ""} == {**plain_front, "file": ""}
        page = page_image(back["file"], back["page"], DPI)
        x, y = back["x"] + back["width"] / 2, back["y"] + back["height"] / 2
        assert page.getpixel((round(4 * x), round(4 * y))) == cut_out(front, DPI).getpixel(
            (90, 120)
        )
        assert back["rotation"] % 90 == pytest.approx(0.8)
        drifted = page.rotate(0, translate=(-8, 6)).rotate(0.8, Image.Resampling.BICUBIC)
        assert_lies_behind(front, seen_through(drifted, True))


def test_a_plain_offset_shows_in_the_placements(pnp, table):
    plain, moved = (
        sides(pnp("build", table, "--json", *more).json, "back")[0]
        for more in ((), ("--back-offset", "1.5,-2"))
    )
    assert (moved["x"] - plain["x"], moved["y"] - plain["y"]) == pytest.approx((1.5, -2))


def test_bleed_fills_the_gutters_and_a_lone_back_runs_on(pnp, corners):
    bled = pnp("build", corners, "--bleed", "3mm", "--json").json
    for front in sides(bled):
        card = cut_out(front, DPI, grown=2.5)
        assert card.getpixel((0, 0)) == (0, 0, 0)
        assert card.getpixel((-1, -1)) == card.getpixel((card.width // 2, card.height // 2))
    (back,) = sides(pnp("build", corners, "--only", "tall0", "--json").json, "back")
    assert cut_out(back, DPI, grown=1.5).getpixel((0, -1)) == (255, 0, 0)


def test_marks_can_be_chosen(pnp, table):
    def inked(marks):
        report = pnp("build", table, "--marks", marks, "--paper", "a4", "--json").json
        page = np.asarray(page_image(file_of(report, "cards"), 1, 20 * INCH).convert("L"))
        x, y = (round(sides(report)[1][key] * 20) for key in "xy")
        return [bool(page[y + down, x - 2 : x + 3].min() < 240) for down in (-30, 15, 800)]

    assert inked("lines") == [True, True, True]
    assert inked("corners") == [True, True, False]
    assert inked("margin") == [True, False, False]
    assert inked("none") == [False, False, False]
