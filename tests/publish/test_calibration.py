"""A simulated printer that strays, its test sheet read from pixels, and the backs that result."""

import math
import shutil
import sys
from pathlib import Path

import numpy as np
import pexpect
import pytest
from PIL import Image, ImageOps

from pnp.sheets.calibration import SCALES, TICKS
from tests.printed import INCH, page_image, sides

PER_MM = 10


def printed_back(page, error):
    x, y, degrees = error
    shift = (x * PER_MM, y * PER_MM)
    return page.rotate(-degrees, Image.Resampling.BILINEAR, translate=shift, fillcolor="white")


def against_the_light(error, backs):
    """The dark of the back, and of the front showing through, held so that the back reads."""
    front, back = (
        page_image("output/calibration.pdf", n, PER_MM * INCH).convert("L") for n in (1, 2)
    )
    back = printed_back(back, error)
    held = (ImageOps.mirror(front), back.rotate(180 if backs == "short-edge" else 0))
    return [1 - np.asarray(side) / 255 for side in held]


def read(scale, front, back):
    """The tick that lies on the line, to the nearest half."""
    height, width = front.shape
    x, y = round(width / 2), round(height / 2 + scale.y * PER_MM)
    band = (
        np.s_[y - 470 : y + 470, x - 90 : x + 90]
        if scale.upright
        else np.s_[y - 90 : y + 90, x - 470 : x + 470]
    )
    front, back = (side[band] if scale.upright else side[band].T for side in (front, back))
    line = np.average(np.arange(180), weights=front.sum(axis=0))
    # A tick is the first ink in each row that it crosses, for a run of about 3 mm.
    first = (back > 0.5).argmax(axis=1)
    runs = np.split(first, np.flatnonzero(abs(np.diff(first)) > 1) + 1)
    gaps = [run.mean() + 0.75 - line for run in runs if 28 <= len(run) <= 36 and run[0]]
    return round(2 * float(np.interp(0, gaps, range(TICKS)))) / 2


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize("error", [(0, 0, 0), (1.5, -2, 0), (-1, 1.25, 0.4)])
def test_the_readings_cancel_the_printers_error(pnp, corners, backs, error):
    assert pnp("calibrate", "--paper", "a4", "--backs", backs).code == 0
    light = against_the_light(error, backs)
    readings = ",".join(str(read(scale, *light)) for scale in SCALES)
    assert pnp("calibrate", "--printer", "Den", "--backs", backs, "--readings", readings).code == 0
    arguments = ("build", corners, "--paper", "a4", "--backs", backs, "--json")
    true, corrected = (
        sides(pnp(*arguments, *more).json, "back") for more in ((), ("--printer", "den"))
    )
    turn = complex(math.cos(math.radians(error[2])), math.sin(math.radians(error[2])))
    for wanted, sent in zip(true, corrected, strict=True):
        centre = [
            complex(p["x"] + p["width"] / 2 - 105, p["y"] + p["height"] / 2 - 148.5)
            for p in (wanted, sent)
        ]
        assert abs(centre[1] * turn + complex(*error[:2]) - centre[0]) < 0.35


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
def test_the_dot_shows_in_the_ring_only_when_the_flip_is_right(pnp, backs):
    pnp("calibrate", "--paper", "a4", "--backs", backs)
    other = "short-edge" if backs == "long-edge" else "long-edge"
    for flipped, ringed in ((backs, True), (other, False)):
        front, back = against_the_light((0, 0, 0), flipped)
        solid = np.asarray(Image.fromarray(front).reduce(40)) > 0.99
        y, x = (round(at.mean() * 40 + 20) for at in np.nonzero(solid))
        around = (
            back[y, x - 140 : x],
            back[y, x : x + 140],
            back[y - 140 : y, x],
            back[y : y + 140, x],
        )
        assert all(ray.max() > 0.9 for ray in around) == ringed


def test_the_ruler_is_100_mm(pnp):
    pnp("calibrate", "--paper", "letter")
    front = np.asarray(page_image("output/calibration.pdf", 1, PER_MM * INCH).convert("L")) < 160
    ticks = np.flatnonzero(front[round((279.4 / 2 + 25) * PER_MM)])
    assert (ticks[-1] - ticks[0]) / PER_MM == pytest.approx(100, abs=0.2)


def test_a_saved_printer_moves_nothing_unless_named(pnp, table):
    before = pnp("build", table, "--json").json
    pnp("calibrate", "--printer", "den", "--readings", "14,6,14")
    assert pnp("build", table, "--json").json == before
    assert "upright" in pnp("build", table, "--printer", "den", "--paper", "297x210mm").err
    assert "print shop" in pnp("build", table, "--printer", "den").out
    assert (
        "--backs short-edge" in pnp("build", table, "--printer", "den", "--backs", "short-edge").err
    )


@pytest.mark.skipif(sys.platform == "win32", reason="pexpect has no terminal there")
def test_the_questions_in_a_terminal(pnp, table):
    child = pexpect.spawn(sys.executable, ["-m", "pnp", "calibrate"], encoding="utf-8", timeout=60)
    talk = [
        ("ruler", "y"),
        ("ring", "y"),
        ("scale A", "x"),
        ("0 to 20", "12"),
        ("scale B", "8,5"),
        ("scale C", "12"),
        ("name", "attic"),
    ]
    for asked, answer in talk:
        child.expect(asked)
        child.sendline(answer)
    child.expect("1 mm right, 0.75 mm up")
    for edge, answer in zip("DEFG", ("4", "4", "13", "4"), strict=True):
        child.expect(f"edge {edge}")
        child.sendline(answer)
    child.expect("4, 4, 13, 4 mm")
    child.close()
    assert pnp("build", table, "--printer", "attic").code == 0


def test_format_1_printers_are_read(pnp, table, home):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "printers-1.json", home / "printers.json")
    assert (
        "1.5 mm right, 0.5 mm up, 0.2 degrees clockwise"
        in pnp("build", table, "--printer", "home").out
    )


@pytest.mark.parametrize(("stored", "said"), [("{oops", "damaged"), ('{"format": 2}', "newer")])
def test_an_unreadable_file_of_printers_is_left_as_it_is(pnp, home, stored, said):
    (home / "printers.json").write_text(stored)
    assert said in pnp("calibrate", "--printer", "den", "--readings", "10,10,10").err
    assert (home / "printers.json").read_text() == stored
