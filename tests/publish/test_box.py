"""The two bundled boxes, read from their real PDFs."""

import json
import math
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pypdf
import pytest

from pnp.deck.codes import SPACE_CODES, in_type
from tests.printed import (
    INCH,
    codes_in,
    cut_out,
    difference,
    file_of,
    ink_used,
    page_image,
    page_texts,
    sides,
)

SMALLEST_QR = {"choice": 24, "male": 16, "female": 16, "animal": 16, "impressions": 12}


def build_elsewhere(folder, *options, seed="0"):
    environment = os.environ | {"PNP_HOME": str(folder / "home"), "PYTHONHASHSEED": seed}
    command = [
        sys.executable,
        "-m",
        "pnp",
        "build",
        "--json",
        "--paper",
        "a4",
        "--out",
        folder,
        *options,
    ]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert not done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    return build_elsewhere(tmp_path_factory.mktemp("box"))


def test_the_box_is_complete_and_small(box):
    counts = Counter(each["set"] for each in sides(box))
    assert counts == {"male": 65, "female": 65, "animal": 64, "impressions": 176, "choice": 48}
    assert len(pypdf.PdfReader(file_of(box, "cards")).pages) <= 2 * 36
    assert sum(Path(each["path"]).stat().st_size for each in box["files"]) <= 4_000_000
    assert {each["page"] % 2 for each in sides(box)} == {1}
    assert {each["page"] % 2 for each in sides(box, "back")} == {0}


def test_all_418_codes_are_read_from_their_places(box):
    dpi, texts = 150, page_texts(file_of(box, "cards"))
    for front in sides(box):
        card = cut_out(front, dpi)
        (found,) = codes_in(card)
        assert found.text == f"http://PNP.LOCAL:8642/C/{front['code']}"
        assert found.rotation == 0
        assert in_type(front["code"]) in texts[front["page"] - 1]
        start, end = found.position.top_left, found.position.bottom_right
        width, pixel = (end.x - start.x) * INCH / dpi, INCH / dpi
        assert width >= SMALLEST_QR[front["set"]] - 2 * pixel
        clear = min(start.x, start.y, card.width - end.x, card.height - end.y) * pixel
        assert clear >= 4 * width / 25 + 1.5 - pixel
        quiet = round(4 * (end.x - start.x) / 25) - 1
        zone = np.array(
            card.convert("L").crop((start.x - quiet, start.y - quiet, end.x + quiet, end.y + quiet))
        )
        zone[quiet - 2 : 2 - quiet, quiet - 2 : 2 - quiet] = 255
        assert zone.min() > 245
    assert len({front["code"] for front in sides(box)}) == 418


def test_backs_tell_only_their_pile_and_forgive_drift(box):
    first = {}
    for back in sides(box, "back"):
        pile = back["id"][:8] if back["set"] == "choice" else back["set"]
        drifted = cut_out(back, grown=1.5)
        first.setdefault(pile, drifted)
        assert min(first, key=lambda other: difference(first[other], drifted)) == pile
        # Whichever way the cut strays by 1.5 mm, it runs through bare paper.
        rim, pixels = round(3 * 100 / INCH) - 1, np.array(drifted)
        pixels[rim:-rim, rim:-rim] = 255
        assert pixels.min() == 255
    assert len(first) == 12
    assert not any(codes_in(back) for back in first.values())


@pytest.mark.parametrize(
    ("deck", "only", "looks"), [("faces", "choice", 8), ("face-crime", "cards", 4)]
)
def test_secret_cards_have_identical_backs(pnp, deck, only, looks):
    files = pnp("export", "png", deck, "--only", only, "--dpi", 60, "--json").json["files"]
    fields = {card["id"]: card["fields"] for card in pnp("cards", deck, "--json").json["cards"]}
    backs = {
        (
            fields[file["id"]].get("player") or fields[file["id"]]["back"],
            Path(file["path"]).read_bytes(),
        )
        for file in files
        if file["side"] == "back"
    }
    assert len(backs) == len({picture for _, picture in backs}) == looks


def test_nothing_is_printed_within_5_mm_of_the_edge(pnp):
    report = pnp("build", "--paper", "letter", "--edition", "starter", "--box", "--json").json
    for file in report["files"]:
        for number in range(1, file["pages"] + 1):
            pixels = np.array(page_image(file["path"], number, 2 * INCH))
            pixels[9:-9, 9:-9] = 255
            assert pixels.min() == 255, (file["role"], number)


def test_pdfs_embed_fonts_carry_bookmarks_and_forbid_scaling(box):
    for file in box["files"]:
        pdf = pypdf.PdfReader(file["path"], strict=True)
        assert pdf.viewer_preferences["/PrintScaling"] == "/None"
        assert pdf.outline
        fonts = [font.get_object() for font in pdf.pages[0]["/Resources"]["/Font"].values()]
        assert fonts
        for font in fonts:
            inner = font["/DescendantFonts"][0].get_object() if "/DescendantFonts" in font else font
            assert "/FontFile2" in inner["/FontDescriptor"]
        assert not any(page.images for page in pdf.pages[::7])
    titles = [entry.title for entry in pypdf.PdfReader(file_of(box, "cards")).outline]
    assert titles == ["Men", "Women", "Animals", "Impressions", "Choice cards"]


def test_the_same_input_gives_the_same_bytes(box, tmp_path):
    for seed in ("1", "2"):  # With an empty cache, then a full one.
        again = build_elsewhere(tmp_path, seed=seed)
        for role in ("cards", "boards", "rules"):
            assert file_of(again, role).read_bytes() == file_of(box, role).read_bytes()


def test_the_line_up_board_has_its_six_marks_in_order(box):
    marks = codes_in(page_image(file_of(box, "boards"), 1, 150))
    marks.sort(key=lambda mark: (mark.position.top_left.y // 100, mark.position.top_left.x))
    assert [SPACE_CODES[mark.text[-9:]] for mark in marks] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("length", [1, 15, 25, 200])
def test_the_track_and_the_rules_agree_on_its_length(pnp, length):
    report = pnp("build", "--only", "track,rules", "--track", length, "--strict", "--json").json
    (track,) = page_texts(file_of(report, "boards"))
    spaces = track.partition("Start")[2].split()
    assert {*map(str, range(1, length + 5)), "Finish"} - set(spaces) == {str(length)}
    assert f"Finish is space {length}." in " ".join(page_texts(file_of(report, "rules")))


@pytest.mark.parametrize(
    ("paper", "sheets"), [("a4", 12), ("letter --margin 5mm", 12), ("letter", 14)]
)
def test_the_starter_is_a_game_for_five_on_a_few_sheets(pnp, paper, sheets):
    options = ("--edition", "starter", "--paper", *paper.split(), "--strict", "--json")
    report = pnp("build", *options).json
    cards, boards = (len(page_texts(file_of(report, role))) for role in ("cards", "boards"))
    assert cards / 2 + boards <= sheets
    counts = Counter(each["set"] for each in sides(report))
    assert counts["choice"] == 5 * 6
    assert min(counts[name] for name in ("male", "female", "animal")) >= 5 * 2 + 4


def test_letter_takes_at_most_forty_sheets(pnp):
    report = pnp("build", "--paper", "letter", "--only", "cards", "--backs", "none", "--json").json
    assert len(page_texts(file_of(report, "cards"))) <= 40
    assert len(report["placements"]) == 418


def test_low_ink_uses_at_most_half_and_still_scans(box, pnp):
    low = pnp("build", "--ink", "low", "--paper", "a4", "--json").json
    used = [
        sum(ink_used(each["path"], each["pages"]) for each in report["files"])
        for report in (low, box)
    ]
    assert used[0] <= used[1] / 2
    assert all(codes_in(cut_out(front, 150)) for front in sides(low)[::40])


def test_grey_has_no_colour_and_players_still_differ(pnp):
    only = "male-01,animal-01,impression-001,choice,track"
    report = pnp("build", "--ink", "grey", "--only", only, "--json").json
    for file in report["files"]:
        for number in range(1, file["pages"] + 1):
            assert np.ptp(np.asarray(page_image(file["path"], number, 40)), axis=2).max() <= 1
    ones = [
        np.asarray(cut_out(each).convert("L").resize((170, 240)))
        for each in sides(report)
        if each["id"].startswith("choice") and each["id"].endswith("-1")
    ]
    # Each symbol's shape, whatever the grey behind it.
    symbols = [abs(one[28:76, 24:70].astype(int) - int(one[50, 20])) > 40 for one in ones]
    assert len(symbols) == 8
    assert all((a != b).mean() > 0.05 for n, a in enumerate(symbols) for b in symbols[:n])


def test_each_detective_gets_a_numbered_deck_and_their_own_sheets(pnp):
    report = pnp("build", "face-crime", "--players", 3, "--paper", "a4", "--strict", "--json").json
    fronts = sides(report)
    assert Counter(each["set"] for each in fronts) == {
        "suspects": 24,
        "evidence": 45,
        "actions": 87,
    }
    assert len({(each["id"], each["copy"]) for each in fronts}) == 3 * 52
    assert len(page_texts(file_of(report, "cards"))) == 2 * math.ceil(3 * 52 / 9)
    assert all(codes_in(cut_out(each, 150))[0].text.endswith(each["code"]) for each in fronts[:52])
    owners = [
        np.asarray(cut_out(each).convert("L"))[290:325, 135:172]
        for each in fronts
        if each["id"] == "ada"
    ]
    assert all((abs(owners[n].astype(int) - owners[n - 1]) > 128).mean() > 0.02 for n in range(3))
    boards = page_texts(file_of(report, "boards"))
    assert len(boards) == 6
    assert all(name in boards[0] for name in ("Ada", "Zuri", "Glasses", "Candle"))


def test_one_detectives_deck_says_that_others_need_theirs(pnp):
    out = pnp("build", "face-crime").out
    assert "52 cards" in out and "--players N" in out
