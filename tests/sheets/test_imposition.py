"""Geometry as properties, checked against a model of a sheet being turned over."""

import math
import sys
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pnp.base.errors import PnpError
from pnp.base.lengths import CARD_SIZES, PAPER_SIZES, Box, Size
from pnp.base.shapes import corners, grown
from pnp.sheets import paper as papers
from pnp.sheets.grid import best_grid
from pnp.sheets.imposition import impose
from pnp.sheets.marks import cut_marks, label_box
from pnp.sheets.paper import parse_margins, usual_paper
from pnp.sheets.setup import Margins, SheetSetup

A4, POKER = PAPER_SIZES["a4"], CARD_SIZES["poker"]
HAIR = 1e-3


def sizes(named, least, most):
    side = st.integers(least * 10, most * 10).map(lambda tenths: tenths / 10)
    known = [*named.values(), *(size.turned() for size in named.values())]
    return st.sampled_from(known) | st.builds(Size, side, side)


@st.composite
def jobs(draw):
    setup = SheetSetup(
        paper=draw(sizes(PAPER_SIZES, 150, 450)),
        backs=draw(st.sampled_from(["long-edge", "short-edge", "fold"])),
        bleed=draw(st.sampled_from([0, 1, 3])),
        margins=Margins(*(draw(st.sampled_from([0, 5, 8, 12.7])) for _ in range(4))),
        bleed_outside=draw(st.sampled_from([0, 0, 3])),
        skip=draw(st.sampled_from([0, 0, 1, 4])),
        marks=draw(st.sampled_from(["lines", "margin", "corners", "none"])),
    )
    runs = draw(
        st.lists(st.tuples(sizes(CARD_SIZES, 25, 130), st.integers(1, 25)), min_size=1, max_size=3)
    )
    cards = [size for size, count in runs for _ in range(count)]
    try:
        return cards, setup, impose(cards, setup)
    except PnpError:
        assume(False)


def on_page(spot, across, down):
    """Where a point of the card, given from its centre, is printed."""
    sine, cosine = math.sin(math.radians(spot.rotation)), math.cos(math.radians(spot.rotation))
    x, y = spot.box.centre
    return x + across * cosine - down * sine, y + across * sine + down * cosine


def overlap(a, b):
    return (
        min(a.right, b.right) - max(a.x, b.x) > HAIR
        and min(a.bottom, b.bottom) - max(a.y, b.y) > HAIR
    )


def is_inside(box, setup):
    area = setup.margins.inside(setup.paper).grown(HAIR)
    return min(box.x - area.x, box.y - area.y, area.right - box.right, area.bottom - box.bottom) > 0


@settings(max_examples=150)
@given(jobs())
def test_each_back_lands_behind_its_front_with_their_tops_together(job):
    cards, setup, sheets = job
    width, height = setup.paper
    for sheet in sheets:
        (crease,) = cut_marks(sheet, setup).crease or [None]
        hinge_is_upright = (
            crease[0] == crease[2] if crease else (height >= width) == (setup.backs == "long-edge")
        )
        for slot in sheet.slots:
            half_width, half_height = (side / 2 for side in cards[slot.card])
            # Seen from behind, the front's top left corner is the top right.
            x, y = on_page(slot.back, half_width, -half_height)
            through = (width - x, y) if hinge_is_upright else (x, height - y)
            assert through == pytest.approx(
                on_page(slot.front, -half_width, -half_height), abs=HAIR
            )


@settings(max_examples=120)
@given(jobs())
def test_every_card_is_placed_once_whole_and_clear_of_the_others(job):
    cards, setup, sheets = job
    assert sorted(slot.card for sheet in sheets for slot in sheet.slots) == list(range(len(cards)))
    for sheet in sheets:
        fronts, backs = [slot.front for slot in sheet.slots], [slot.back for slot in sheet.slots]
        for slot in sheet.slots:
            for spot in (slot.front, slot.back):
                size = cards[slot.card].turned() if spot.rotation % 180 else cards[slot.card]
                assert spot.box.size == size
                assert is_inside(spot.box.grown(setup.outer_bleed), setup)
                assert is_inside(spot.reach, setup)
        for page in [fronts + backs] if setup.backs == "fold" else [fronts, backs]:
            for a, b in combinations(page, 2):
                assert not overlap(a.reach, b.box.grown(setup.bleed))
                assert not overlap(b.reach, a.box.grown(setup.bleed))


@given(jobs())
def test_marks_show_every_cut_and_touch_no_card(job):
    _, setup, sheets = job
    assume(setup.marks != "none" and (setup.marks == "margin" or max(setup.margins) < 10))
    for sheet in sheets:
        marks = cut_marks(sheet, setup)
        ticks, tips = marks.ticks, [tip for tip, _, _ in marks.pointers]
        upright = {round(x, 2) for x, _, other, _ in ticks if x == other} | {x for x, _ in tips}
        level = {round(y, 2) for _, y, _, other in ticks if y == other} | {y for _, y in tips}
        label, on_back = label_box(sheet, setup), label_box(sheet, setup, on_back=True)
        assert all(is_inside(box, setup) for box in (label, on_back) if box)
        for slot in sheet.slots:
            box, inked = slot.front.box, slot.front.reach
            assert all(min(abs(x - at) for at in upright) < 0.01 for x in (box.x, box.right))
            assert all(min(abs(y - at) for at in level) < 0.01 for y in (box.y, box.bottom))
            assert not (on_back and overlap(on_back, slot.back.reach))
            assert not (label and overlap(label, inked))
            for x, y, x_end, y_end in ticks:
                assert x_end < inked.x or x > inked.right or y_end < inked.y or y > inked.bottom
        for x, y, x_end, y_end in ticks:
            assert x_end - x + y_end - y >= 0.99
            assert is_inside(Box(x, y, x_end - x, y_end - y), setup)


def are_apart(a, b):
    """Whether a side of one convex outline has all of the other beyond it."""
    return any(
        all(
            ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / math.hypot(x2 - x1, y2 - y1) < 0.05
            for x, y in other
        )
        for one, other in ((a, b), (b, a))
        for (x1, y1), (x2, y2) in zip(one, [*one[1:], one[0]], strict=True)
    )


@settings(max_examples=40)
@given(jobs(), st.sampled_from(["round", "hex"]))
def test_pieces_and_their_bleeds_stay_apart_and_on_the_paper(job, shape):
    cards, setup, _ = job
    try:
        sheet = impose(cards[:12], setup, [shape] * 12)[0]
    except PnpError:
        assume(False)
    bled = [grown(shape, slot.front.box, setup.bleed) for slot in sheet.slots]
    assert all(is_inside(box, setup) for box in bled)
    for a, b in combinations(bled, 2):
        assert not overlap(a, b) or are_apart(corners(shape, a), corners(shape, b))


@pytest.mark.parametrize(
    ("shape", "size", "in_rows", "packed"),
    [("round", Size(25, 25), 77, 84), ("hex", Size(34.6, 40), 35, 45)],
)
def test_pieces_are_packed_closer_than_rows(shape, size, in_rows, packed):
    assert best_grid(size, SheetSetup(A4)).capacity == in_rows
    assert best_grid(size, SheetSetup(A4), shape).capacity >= packed


@pytest.mark.parametrize(
    ("paper", "card", "options", "fits"),
    [
        ("a4", "poker", {}, 9),
        ("letter", "poker", {}, 9),
        ("a4", "mini", {}, 18),
        ("letter", "mini", {}, 18),
        ("a3", "poker", {}, 18),
        ("a4", "poker", {"bleed": 3}, 8),
        ("a4", "poker", {"backs": "fold"}, 4),
    ],
)
def test_the_fuller_orientation_is_taken(paper, card, options, fits):
    assert best_grid(CARD_SIZES[card], SheetSetup(PAPER_SIZES[paper], **options)).capacity == fits


def test_sets_of_one_size_share_sheets_whichever_way_up():
    assert len(impose([POKER] * 5 + [POKER.turned()] * 4, SheetSetup(A4))) == 1


def test_a_card_that_cannot_fit_is_refused():
    with pytest.raises(
        PnpError, match=r"200x290 mm does not fit on 210x297 mm paper.*larger paper"
    ):
        impose([Size(200, 290)], SheetSetup(A4))


@pytest.mark.parametrize(
    ("environment", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, "letter"),
        ({"LANG": "fr_CA"}, "letter"),
        ({"LANG": "en_GB.UTF-8"}, "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "a4"),
        ({"LC_ALL": "es_MX.UTF-8", "LC_PAPER": "de_DE"}, "letter"),
        ({"LANG": "C.UTF-8"}, "a4"),
    ],
)
def test_paper_follows_the_locale(environment, paper):
    assert usual_paper(environment) == paper


@pytest.mark.parametrize(
    ("setting", "paper"),
    [
        ("en_US@rg=dezzzz", "a4"),
        ("de_DE@currency=USD;rg=uszzzz", "letter"),
        ("zh-Hans_CA", "letter"),
        ("en_GB", "a4"),
    ],
)
def test_on_macos_paper_follows_the_region_and_not_the_language(monkeypatch, setting, paper):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(papers, "_system_locale", lambda: f"{setting}\n")
    assert usual_paper({"LANG": "en_US.UTF-8"}) == usual_paper({"LANG": "de_DE.UTF-8"}) == paper


@pytest.mark.parametrize(
    ("text", "margins"),
    [
        ("7,5 mm", (7.5,) * 4),
        ("1,2,3,4", (1, 2, 3, 4)),
        ("1 cm, 2mm, 3,5, 4", (10, 2, 3.5, 4)),
        ("0.5in 5mm", (12.7, 5, 12.7, 5)),
    ],
)
def test_margins_are_read_as_people_write_them(text, margins):
    assert parse_margins(text) == margins
