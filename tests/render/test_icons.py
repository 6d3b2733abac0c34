"""A deck's own icons: pictures, drawings with opacity, parts of a sheet, and short forms."""

from pathlib import Path

import pytest
from PIL import Image

from tests.render.swatches import BLUE, LIME, RED, about, layers

ICON = layers(
    'type = "icon", icon = "{text}", colour = "red", left = 10, top = 10, width = 20, height = 20'
)
TEXT = 'type = "text", text = "{text}", size = 30, colour = "red"'
SHEET = """<svg xmlns="http://www.w3.org/2000/svg" style="display:none">
<defs><linearGradient id="lime"><stop stop-color="lime"/><stop offset="1" stop-color="#0f1"/>
</linearGradient></defs>
<symbol id="half" viewBox="0 0 10 10"><rect width="5" height="10"/></symbol>
<g fill="blue" transform="translate(300 40) scale(2 1)">
<rect id="wide" width="20" height="20"/>
<rect id="shaded" x="30" width="10" height="20" fill="url(#lime)"/>
<g id="empty"/></g></svg>"""


@pytest.fixture(autouse=True)
def icons():
    Path("icons").mkdir()
    Path("art").mkdir()
    Path("icons/sheet.svg").write_text(SHEET)
    Path("icons/faint.svg").write_text(
        '<svg viewBox="0 0 10 10"><rect width="10" height="10" opacity=".5"/>'
        '<rect width="5" height="5"/></svg>'
    )
    Image.new("RGB", (200, 100), BLUE).save("icons/Orb.png")
    Image.new("RGB", (100, 100), LIME).save("art/leaf.png")


def table(*texts):
    return "\n".join(("text", *texts))


def test_an_icon_may_be_a_picture_or_have_opacity(print_cards):
    orb, leaf, faint = print_cards(ICON, table("orb", "art/leaf.png", "faint"))
    assert orb.extent(BLUE) == about(10, 15, 30, 25)
    assert leaf.extent(LIME) == about(10, 10, 30, 30)
    assert (faint.at(15, 15), faint.at(25, 25)) == (RED, (255, 127, 127))


def test_a_part_of_a_sheet_keeps_its_frame_or_is_framed_by_its_ink(print_cards):
    half, wide, shaded = print_cards(ICON, table("sheet#half", "sheet.svg#wide", "sheet#shaded"))
    assert half.extent(RED) == about(10, 10, 20, 30)
    assert wide.extent(BLUE) == about(10, 15, 30, 25)
    assert shaded.extent(LIME) == about(10, 10, 30, 30)
    assert not shaded.extent(BLUE)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("sheet#haf", 'Did you mean "half"'),
        ("shet#half", 'Did you mean "sheet"'),
        ("sheet#empty", "draws nothing"),
        ("orb#a", "only an SVG has parts"),
        ("art/../art/leaf.png", "there is no icon"),
    ],
)
def test_a_wrong_name_is_explained_with_its_row(complaints, name, advice):
    (line,) = complaints(ICON, table(name))
    assert "row 2" in line
    assert advice in line


def test_short_forms_work_without_markup_and_in_an_icon_layer(print_cards):
    keys = '[icons]\nT = "orb"\n":leaf:" = "art/leaf.png"'
    (card,) = print_cards(layers(TEXT), table("{T} T :leaf: {U}"), keys=keys)
    assert card.text == "T {U}"
    assert card.extent(BLUE)[2] < card.extent(LIME)[0]
    for card in print_cards(ICON, table("T", "{T}"), keys=keys):
        assert card.extent(BLUE) == about(10, 15, 30, 25)


def test_icons_in_text_take_the_colour_of_their_words_and_turn_grey(print_cards):
    template = layers(f"{TEXT}, markup = true")
    cells = table("[colour:lime][icon:faint][icon:heart][/colour][icon:orb]")
    (card,) = print_cards(template, cells)
    assert card.extent(LIME)[2] - card.extent(LIME)[0] > 18
    assert not card.extent(RED)
    (grey,) = print_cards(template, cells, flags=["--ink", "grey"])
    assert all(red == green == blue for _, (red, green, blue) in grey.image().getcolors())
