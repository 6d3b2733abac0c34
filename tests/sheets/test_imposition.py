"""Geometry as properties, checked against a model of a sheet being turned over."""

import math
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pnp.base.errors import PnpError
from pnp.base.lengths import CARD_SIZES, PAPER_SIZES, Size
from pnp.sheets.grid import best_grid
from pnp.sheets.imposition import impose
from pnp.sheets.marks import cut_marks, label_box
from pnp.sheets.paper import usual_paper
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
        margins=Margins(*[draw(st.sampled_from([0, 5, 8]))] * 4),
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


@settings(max_examples=300)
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


@settings(max_examples=200)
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
                inked = spot.box.grown(setup.bleed + setup.margin - HAIR)
                assert min(inked.x, inked.y) >= 0
                assert inked.right <= setup.paper.width and inked.bottom <= setup.paper.height
        for page in [fronts + backs] if setup.backs == "fold" else [fronts, backs]:
            for a, b in combinations(page, 2):
                assert not overlap(a.reach, b.box.grown(setup.bleed))
                assert not overlap(b.reach, a.box.grown(setup.bleed))


@given(jobs())
def test_marks_show_every_cut_and_touch_no_card(job):
    _, setup, sheets = job
    assume(setup.marks != "none")
    for sheet in sheets:
        ticks = cut_marks(sheet, setup).ticks
        upright = {round(x, 2) for x, _, other, _ in ticks if x == other}
        level = {round(y, 2) for _, y, _, other in ticks if y == other}
        label = label_box(sheet, setup)
        for slot in sheet.slots:
            box, inked = slot.front.box, slot.front.reach
            assert all(min(abs(x - at) for at in upright) < 0.01 for x in (box.x, box.right))
            assert all(min(abs(y - at) for at in level) < 0.01 for y in (box.y, box.bottom))
            assert not (label and overlap(label, inked))
            for x, y, x_end, y_end in ticks:
                assert x_end < inked.x or x > inked.right or y_end < inked.y or y > inked.bottom
        for x, y, x_end, y_end in ticks:
            assert x_end - x + y_end - y >= 1
            assert (
                min(x, y, setup.paper.width - x_end, setup.paper.height - y_end)
                >= setup.margin - HAIR
            )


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
