"""Margins, part-used sheets, several boxes and changed pages, read from the printed pages."""

import errno
import os
from pathlib import Path

import numpy as np
import pytest

from pnp.render.renderer import Renderer
from tests.printed import INCH, cut_out, file_of, page_image, page_texts, sides

PER_MM = 5


def inked(path, number):
    return np.asarray(page_image(path, number, PER_MM * INCH).convert("L")) < 250


def clear_rims(path, number):
    """The bare paper at the top, right, bottom and left."""
    ink = inked(path, number)
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    (height, width), step = ink.shape, 1 / PER_MM
    rims = (rows[0], width - 1 - columns[-1], height - 1 - rows[-1], columns[0])
    return [(rim + 1) * step for rim in rims]


def assert_keeps_clear(report, margins):
    for file in report["files"]:
        for number in range(1, file["pages"] + 1):
            rims = clear_rims(file["path"], number)
            height, width = inked(file["path"], number).shape
            if width > height:
                rims = rims[1:] + rims[:1]
            assert all(rim >= margin for rim, margin in zip(rims, margins, strict=True)), file


@pytest.mark.parametrize("paper", ["letter", "legal"])
def test_nothing_lies_where_an_inkjet_cannot_print(pnp, corners, paper):
    for deck in ((corners, "--box"), ("--only", "boards,rules")):
        report = pnp("build", *deck, "--paper", paper, "--json").json
        assert report["warnings"] == []
        assert_keeps_clear(report, (12.7, 5, 12.7, 5))


def test_the_faces_cards_take_at_most_40_letter_sheets(pnp):
    report = pnp("build", "--paper", "letter", "--only", "cards", "--backs", "none", "--json").json
    assert report["files"][0]["sheets"] <= 40


def test_every_cut_is_marked_within_reach(pnp, corners):
    report = pnp("build", corners, "--paper", "letter", "--only", "tall", "--json").json
    page = np.asarray(page_image(file_of(report, "cards"), 1, 10 * INCH).convert("L"))
    for front in (each for each in sides(report) if each["page"] == 1):
        for x in (front["x"], front["x"] + front["width"]):
            assert page[130, round(10 * x)] < 50 and page[2663, round(10 * x)] < 50


def test_a_5_mm_margin_gives_nine_to_a_letter_sheet_and_is_offered(pnp, corners):
    assert "--margin 5mm" in pnp("build", corners, "--paper", "letter").out
    assert "--margin" not in pnp("build", corners, "--paper", "a4").out
    fronts = sides(pnp("build", corners, "--paper", "letter", "--margin", "5mm", "--json").json)
    assert (fronts[0]["x"], fronts[0]["y"], fronts[8]["page"]) == (13.45, 7.7, 1)


@pytest.mark.parametrize("backs", ["long-edge", "short-edge", "fold", "none"])
def test_each_edge_can_have_its_own_margin(pnp, corners, backs):
    options = ("--paper", "a4", "--backs", backs, "--margin", "3mm,20mm,26mm,4mm", "--json")
    assert_keeps_clear(pnp("build", corners, "--only", "tall", *options).json, (3, 20, 26, 4))


def test_a_printers_reach_is_read_from_its_sheet_and_then_kept_to(pnp, corners):
    pnp("calibrate", "--paper", "a4")
    ink = np.asarray(page_image("output/calibration.pdf", 1, 10 * INCH).convert("L")) < 128
    reach, readings = (3.4, 17.2, 19.6, 6.5), []
    for turns, lost in enumerate(reach):
        # The first ink that this printer can put down at the edge, 0.3 mm deep and 3.2 long.
        rows = np.rot90(ink, turns)[round(10 * lost) : 205]
        bars = [np.convolve(row, np.ones(30), "valid").max() == 30 for row in rows]
        readings.append(round(lost + bars.index(True) / 10))
    assert readings == [4, 18, 20, 7]
    pnp("calibrate", "--printer", "den", "--reach", ",".join(map(str, readings)))
    options = (corners, "--only", "tall", "--paper", "a4", "--printer", "den", "--json")
    for backs in ("long-edge", "none"):
        assert_keeps_clear(pnp("build", *options, "--backs", backs).json, reach)
    assert sides(pnp("build", *options, "--margin", "5").json)[0]["x"] == 10.5


@pytest.mark.parametrize("options", ["--paper letter", "--paper a4 --reverse-backs --bleed 3"])
def test_backs_carry_their_sheets_number_outside_the_cuts(pnp, corners, options):
    report = pnp("build", corners, *options.split(), "--json").json
    backs = {(each["id"], each["copy"]): each for each in sides(report, "back")}
    total = report["files"][0]["sheets"]
    for front in sides(report):
        back = backs[front["id"], front["copy"]]
        name = page_texts(front["file"])[front["page"] - 1]
        assert name.endswith(f"/{total}") and page_texts(back["file"])[back["page"] - 1] == name
        assert len(cut_out(back, grown=-0.5).crop((0, 99, 99, 150)).getcolors()) == 1


def test_skipped_slots_stay_bare_on_both_sides(pnp, corners):
    options = (corners, "--only", "tall", "--paper", "a4", "--json")
    plain, report = (
        pnp("build", *options, *more).json
        for more in (("--out", "plain"), ("--skip", 4, "--bleed-outside", 2))
    )
    assert [each["page"] for each in sides(report)] == [1] * 5 + [3] * 6
    assert [sides(report)[0][key] for key in "xy"] == [sides(plain)[4][key] for key in "xy"]
    for used in (*sides(plain)[:4], *sides(plain, "back")[:4]):
        slot = cut_out({**used, "file": file_of(report, "cards")}, grown=-0.4)
        assert slot.convert("L").getextrema() == (255, 255)


def test_bleed_outside_keeps_the_shared_cuts(pnp, corners):
    options = ("--only", "tall", "--paper", "a4", "--marks", "none", "--bleed-outside", "3mm")
    first, second, *_ = fronts = sides(pnp("build", corners, *options, "--json").json)
    assert second["x"] == first["x"] + 63 and fronts[8]["page"] == 1
    card, beside = (cut_out(each, grown=2.5) for each in (first, second))
    assert card.getpixel((0, 200)) == card.getpixel((100, 200))
    assert card.getpixel((-1, 200)) == beside.getpixel((100, 200)) != card.getpixel((100, 200))


def test_several_boxes_are_told_apart_by_their_fronts_alone(pnp):
    options = ("--only", "male-01,track,rules", "--box", "--paper", "a4", "--json")
    one = pnp("build", *options, "--out", "one").json
    three = pnp("build", *options, "--copies", 3).json
    assert [(each["copy"], each["box"]) for each in sides(three)] == [(1, 1), (2, 2), (3, 3)]
    for role in ("boards", "box", "rules"):
        single, several = (
            [text for text in page_texts(file_of(each, role)) if text] for each in (one, three)
        )
        assert len(several) == 3 * len(single)
    titles = [text[:30] for text in page_texts(file_of(three, "rules"))]
    assert all(page % 2 == 0 for page, title in enumerate(titles) if title == titles[0])
    fronts, backs = (
        [np.asarray(cut_out(each, 10 * INCH, grown=-0.5), int) for each in sides(three, side)]
        for side in ("front", "back")
    )
    for first, second in ((0, 1), (1, 2)):
        differing = np.argwhere(abs(fronts[first] - fronts[second]).max(axis=2) > 128)
        assert len(differing) > 20 and differing[:, 0].min() > 840
        assert abs(backs[first] - backs[second]).max() < 128


def test_changed_covers_boards_and_rules(pnp):
    def changed(*options):
        only = ("--only", "track,lineup,rules", "--changed", "--json")
        return {each["role"]: each for each in pnp("build", *only, *options).json["files"]}

    assert changed()["boards"]["pages"] == 2
    assert changed("--backs", "fold") == {}
    shorter = changed("--track", 12)
    assert shorter["boards"]["pages"] == 1 and "rules" in shorter
    assert changed("--track", 12) == {}


@pytest.mark.parametrize("command", ["build", "export png", "export tts", "export site"])
def test_a_folder_that_cannot_be_written_is_reported_first(pnp, table, monkeypatch, command):
    real = os.open

    def read_only(path, *rest, **more):
        if Path(path).parent.name == "shut":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *rest, **more)

    monkeypatch.setattr(os, "open", read_only)
    monkeypatch.setattr(Renderer, "sides", lambda *_: pytest.fail("cards were drawn"))
    result = pnp(*command.split(), table, "--out", "shut")
    assert result.code == 1 and "shut: cannot write here (Permission denied)" in result.err
