import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.base.lengths import CARD_SIZES
from pnp.sheets.tuck_box import Net
from tests.printed import INCH, file_of, page_image, page_texts


@given(st.sampled_from(list(CARD_SIZES.values())), st.integers(1, 200), st.floats(0.1, 0.6))
def test_a_box_holds_its_cards_and_closes(card, count, thickness):
    net = Net.around(card, count, thickness)
    side, front, other_side, back = net.walls
    assert front.size == back.size and side.size == other_side.size
    assert front.width > card.width and front.height > card.height
    assert side.width > count * thickness
    assert all(lid.size == (front.width, side.width) for lid in net.lids)
    xs, ys = zip(*net.outline(), strict=True)
    assert (min(xs), min(ys), max(xs), max(ys)) == pytest.approx((0, 0, *net.size))


def counts(report):
    return [int(re.search(r"(\d+)\D*$", text)[1]) for text in page_texts(file_of(report, "box"))]


def test_faces_is_split_between_sets(pnp):
    assert counts(pnp("build", "--box", "--paper", "a4", "--json").json) == [130, 64, 176, 48]


def test_thick_cards_take_more_boxes(pnp):
    report = pnp("build", "--only", "male", "--thickness", "1mm", "--paper", "a4", "--json").json
    assert counts(report) == [32, 33]


def test_each_detective_gets_a_box_at_its_true_size(pnp):
    report = pnp("build", "face-crime", "--players", 2, "--thickness", "0.25", "--json").json
    assert len(page_texts(file_of(report, "box"))) == 2
    page = np.asarray(page_image(file_of(report, "box"), 1, 10 * INCH).convert("L"))
    inked = np.flatnonzero(page.min(axis=0) < 128)
    glue_tab, depth, width = 10, 52 * 0.25 + 1.5, 63 + 1.5
    assert (inked[-1] - inked[0]) / 10 == pytest.approx(glue_tab + 2 * (depth + width), abs=0.4)


def test_a_crease_beside_a_dark_panel_shows_as_dashes(pnp, table):
    report = pnp("build", table, "--box", "--paper", "a4", "--json").json
    page = np.asarray(page_image(file_of(report, "box"), 1, 20 * INCH).convert("L"))
    net = Net.around(CARD_SIZES["poker"], 4, 0.3)
    x, y = round(((297 - net.size.width) / 2 + net.walls[1].x) * 20), len(page) // 2
    along = page[y - 300 : y + 300, x - 2 : x + 2]
    assert (along.min(axis=1) > 240).any() and (along.max(axis=1) < 100).any()


def test_paper_too_small_for_any_box_is_refused(pnp, table):
    assert (
        "No box for cards of 63x88 mm" in pnp("build", table, "--box", "--paper", "100x150mm").err
    )
