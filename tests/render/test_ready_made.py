"""The basic and finished templates, as someone with only a table or pictures meets them."""

import pytest

from pnp.base.lengths import CARD_SIZES
from tests.printed import codes_in, cut_out
from tests.render.swatches import BLUE, RED, WHITE, about, framed, halves

WORDS = "Draw two cards and then discard one"
MIXES = [
    (title, text, image)
    for title in ("", "Long Winter")
    for text in ("", WORDS)
    for image in ("", "p.png")
][1:]


@pytest.mark.parametrize("landscape", ["false", "true"])
@pytest.mark.parametrize("size", CARD_SIZES)
def test_basic_shows_every_mix_of_columns_at_every_size(print_cards, size, landscape):
    halves("p.png", (900, 900))
    table = "\n".join(["title,text,image", *map(",".join, MIXES)])
    cards = print_cards("basic", table, f"landscape = {landscape}", size=size)
    for card, (title, text, image) in zip(cards, MIXES, strict=True):
        assert card.text.startswith(f"{title} {text}".strip())
        assert bool(card.extent(BLUE)) == bool(image)
    (code,) = codes_in(cut_out(cards[-1].placement, 200))
    assert code.text.endswith(cards[-1].placement["code"])


def test_a_link_replaces_the_code_and_no_qr_gives_its_room_to_the_picture(print_cards):
    halves("p.png", (900, 900))
    table = "image,link\np.png,https://example.org/ant"
    (card,) = print_cards("basic", table)
    assert [code.text for code in codes_in(cut_out(card.placement, 200))] == [
        "https://example.org/ant"
    ]
    (bare,) = print_cards("basic", table, flags=["--no-qr"])
    assert (bare.text, codes_in(bare.image())) == ("", [])
    assert bare.extent(RED)[3] > 82


@pytest.mark.parametrize("ink", ["full", "low"])
def test_a_cards_colour_shows_without_a_title(print_cards, ink):
    (card,) = print_cards("basic", "text,colour\nHello,red", flags=["--ink", ink])
    assert card.extent((217, 0, 0)) == about(3.3, 3.3, 59.7, 66.7)


def test_a_title_can_be_read_on_a_pale_colour_and_on_a_dark_one(print_cards):
    pale, dark = print_cards("basic", "title,text,colour\nAnt,Hi,yellow\nAnt,Hi,navy")
    bands = [
        each.image().crop((60, 25, 250, 70)).convert("L").getextrema() for each in (pale, dark)
    ]
    assert all(lightest - darkest > 180 for darkest, lightest in bands)


def test_focus_and_fit(print_cards):
    halves("p.png", (1600, 400))
    table = "image,focus,fit\np.png,left,\np.png,90% 50%,\np.png,,Whole"
    left, right, whole = print_cards("basic", table)
    assert left.extent(RED) and not left.extent(BLUE)
    assert right.extent(BLUE) and not right.extent(RED)
    assert whole.extent(RED) == about(4.7, 28.3, 31.5, 41.7)


@pytest.mark.parametrize("header", ["back_image,back_text", "Back Image,Back-Text"])
def test_each_card_can_have_its_own_back(print_cards, header):
    halves("p.png", (750, 1050))
    table = f"title,{header}\nAnt,p.png,\nBee,,Honey\nCat,,"
    picture, words, plain = print_cards("basic", table, side="back")
    assert (picture.at(2, 2), picture.at(61, 86)) == (RED, BLUE)
    assert (words.text, plain.text) == ("Honey", "test")


def test_a_finished_image_is_reflected_into_the_bleed(print_cards):
    framed("p.png", (750, 1050), rim=12)
    (card,) = print_cards("finished", "image\np.png", flags=["--bleed", "3mm"])
    assert card.text == ""
    assert card.extent(BLUE) == about(1, 1, 62, 87)
    assert [card.at(x, 40) for x in (-0.4, -2, 63.4, 65)] == [RED, BLUE, RED, BLUE]
    assert (card.at(-2, -2), card.at(65, 90)) == (BLUE, BLUE)


def test_an_images_own_bleed_is_cut_off(print_cards):
    framed("p.png", (816, 1110), rim=36)
    (card,) = print_cards("finished-bleed", "image\np.png", flags=["--bleed", "3mm"])
    assert card.extent(BLUE) == about(0, 0, 63, 88)
    assert card.at(-2, 40) == RED
    (unbled,) = print_cards("finished-bleed", "image\np.png")
    assert unbled.at(-2, 40) == WHITE
    (back,) = print_cards("basic", "title,back image,back bleed\nA,p.png,3mm", side="back")
    assert back.extent(BLUE) == about(0, 0, 63, 88)


def test_finished_images_with_a_bleed_get_one_warning(complaints):
    halves("a.png", (825, 1125))
    halves("b.png", (825, 1125))
    (warning,) = complaints("finished", "image\na.png\nb.png")
    assert warning.startswith("Warning") and "finished-bleed" in warning
