"""Text layers: what is printed, in which font and language, and where."""

import shutil
from importlib.resources import files
from pathlib import Path

import pytest

from tests.printed import difference, page_texts
from tests.render.swatches import RED, layers

TEXT = 'type = "text", text = "{text}", colour = "red", inset = 5'
BLOT = '<svg viewBox="0 0 10 10"><path fill="#0000ff" d="M0 0H10V10H0Z"/></svg>'


@pytest.fixture
def blot():
    Path("icons").mkdir()
    Path("icons/blot.svg").write_text(BLOT)
    return (0, 0, 255)


@pytest.mark.parametrize(
    "text", ["{title} {{x}} {", "**a** *b* [icon:star]", "<b>a</b> &amp;", r"a) Tj \n (%s"]
)
def test_a_cell_is_printed_as_typed(pnp, write_deck, text):
    write_deck("basic", f"id,title,text\na,Ant,{text}")
    report = pnp("build", ".", "--no-qr", "--json").json
    assert f"Ant {text}" in " ".join(page_texts(report["files"][0]["path"])[0].split())


def test_markup_is_read_when_asked_for_but_fields_in_a_cell_never_are(print_cards):
    (card,) = print_cards(layers(f"{TEXT}, markup = true"), "id,text\na,**bold** *and* {id} \\*")
    assert card.text == "bold and {id} *"


def test_built_in_names_and_braces(print_cards):
    names = "{{{id}}} {card.number} {card.count} {card.width} {card.shape} {set.name} {deck.id}"
    cards = print_cards(layers(f'type = "text", text = "{names}"'), "id,count\na,1\nb,2")
    assert cards[1].text == "{b} 2 2 63 tall cards test"


@pytest.mark.parametrize(("align", "edge", "at"), [("left", 0, 5), ("right", 2, 58)])
@pytest.mark.parametrize("text", ["[icon:blot]", "Some words to wrap round\n[icon:blot]"])
def test_an_icon_alone_on_a_line_is_aligned(print_cards, blot, text, align, edge, at):
    template = layers(f'{TEXT}, markup = true, size = 20, align = "{align}"')
    (card,) = print_cards(template, f'id,text\na,"{text}"')
    assert card.extent(blot)[edge] == pytest.approx(at, abs=0.8)


def test_an_icon_that_ends_a_line_follows_its_words(print_cards, blot):
    (card,) = print_cards(
        layers(f"{TEXT}, markup = true, size = 20"), "id,text\na,Take [icon:blot]"
    )
    words, icon = card.extent(RED), card.extent(blot)
    assert 0 < icon[0] - words[2] < 3
    assert icon[1] < (words[1] + words[3]) / 2 < icon[3]
    assert (words[0] + icon[2]) / 2 == pytest.approx(31.5, abs=0.7)


@pytest.mark.parametrize(
    ("language", "mirror", "align", "on_left"),
    [
        ("en", "true", "start", True),
        ("en", "true", "right", False),
        ("he", "true", "start", False),
        ("he", "true", "left", False),
        ("he", "false", "left", True),
        ("he", "false", "start", False),
    ],
)
def test_alignment(print_cards, language, mirror, align, on_left):
    template = f"mirror = {mirror}\n" + layers(f'{TEXT}, align = "{align}", valign = "bottom"')
    word = {"en": "Ant", "he": "נמלה"}[language]
    left, _, right, bottom = print_cards(template, f"id,text\na,{word}", language=language)[
        0
    ].extent(RED)
    assert left < 6 if on_left else right > 57
    assert 80 < bottom <= 83


def test_long_text_shrinks_into_its_box(print_cards):
    text = "many little words " * 8
    (card,) = print_cards(layers(f"{TEXT}, size = 40, height = 30"), f"id,text\na,{text}")
    left, top, right, bottom = card.extent(RED)
    assert left >= 4.8 and top >= 28.8 and right <= 58.2 and bottom <= 59.2
    assert card.text == text.strip()


def test_a_size_from_a_cell_is_in_points_however_its_decimal_is_written(print_cards):
    cards = print_cards(
        layers(f'{TEXT}, size = "{{pt}}"'), "text;pt\nAnt;20,5\nAnt;20.5\nAnt;20.5pt"
    )
    assert difference(cards[0].image(), cards[1].image()) < 0.1
    assert difference(cards[0].image(), cards[2].image()) < 0.1


def test_bilingual_cards_keep_their_own_translations(print_cards):
    Path("locales").mkdir()
    Path("locales/es.csv").write_text(
        "id,source,translation,note\na.text,Bat,Murciélago,\nb.text,Bat,Bate,", "utf-8"
    )
    table, flags = "id,text\na,Bat\nb,Bat", ["--lang", "en+es"]
    cards = print_cards(layers(f"{TEXT}, bilingual = true"), table, flags=flags)
    assert [each.text for each in cards] == ["Bat Murciélago", "Bat Bate"]
    assert print_cards(layers(TEXT), table, flags=flags)[0].text == "Bat"


def test_a_decks_own_font_and_its_bold(print_cards):
    Path("fonts").mkdir()
    for name in ("Amiri-Regular.ttf", "Amiri-Bold.ttf"):
        shutil.copy(files("fontpkg_amiri") / "files" / name, "fonts")
    template = layers(f'{TEXT}, markup = true, font = "amiri-regular.TTF"')
    (card,) = print_cards(template, "id,text\na,Ant **Bee**")
    pdf = Path(card.placement["file"]).read_bytes()
    assert card.text == "Ant Bee"
    assert b"Amiri-Regular" in pdf and b"Amiri-Bold" in pdf and b"Vollkorn" not in pdf
