"""What a card's cells can drive: sums, conditions, repeats, its template and its further sides."""

import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from pnp import build
from tests.printed import sides
from tests.render.conftest import Printed
from tests.render.swatches import RECT, RED, layers

WORDS = " ".join(f"Line {number} ends." for number in range(100, 160))
LONG = f"id,title,text\na,Ant,Short.\nb,Bee,{WORDS}"


@pytest.mark.parametrize(
    ("width", "meant"),
    [
        ("{a} * 4mm", 12),
        ("{a}mm * 2 + 1", 7),
        ("{a} / 6 * 100%", 31.5),
        ("{sum} * 2", 10),
        ("{half} * 10", 15),
        ("min({a},2) * 10 + max(1, {half})", 21.5),
        ("min(100%, 20mm)", 20),
        ("round({half}) * floor(7.9) + ceil(0.1)", 15),
        ("300px", 25.4),
        ("({blank} + 1) * 5", 5),
        ("{blank} * 5", None),
    ],
)
def test_a_length_is_worked_out(print_cards, width, meant):
    template = layers(f'{RECT}, left = 0, width = "{width}"', 'type = "text", text = "{id}"')
    (card,) = print_cards(f'{template}[values]\nsum = "{{a}} + 2"', 'id,a,half,blank\nx,3,"1,5",')
    extent = card.extent(RED)
    assert (extent and extent[2]) == (meant and pytest.approx(meant, abs=0.4))


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ('width = "5 / {zero}"', "column zero: "),
        ('width = "{word} * 2"', 'column word: "many * 2" is not a length'),
        ('width = "mix(1, 2)"', 'Did you mean "'),
        ('width = "(1 + 2"', "not closed"),
        ('width = "__import__(1)"', "not a length"),
        ('width = "9 ** 9"', "not a length"),
        (f'width = "{"99 * " * 9}1"', "too much"),
        (f'width = "{"(" * 40}1{")" * 40}"', "30 deep"),
        ('rotate = "{range}"', '"2-4" is not a number'),
        ('when = "word = many and zeor"', 'Did you mean "zero"?'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_sum_or_condition_is_explained(complaints, key, words):
    (error,) = complaints(layers(f"{RECT}, {key}"), "id,zero,word,range\nx,0,many,2-4")
    assert words in error


def test_and_and_or(print_cards):
    table = (
        "id,kind,cost,rare,pepper,Bits and Bobs\n"
        "a,fire,1,x,,\nb,water,3,,,x\nc,earth,4,x,,\nd,salt and pepper,,,,\ne,salt,2,,x,"
    )
    meant = {
        "kind = fire or kind = water": "ab",
        "cost > 2 and rare": "c",
        "kind = fire and rare": "a",
        "rare and cost > 2 or kind = water": "bc",
        "kind = fire or water and cost > 2": "b",
        "kind != fire or water": "cde",
        "not rare AND not cost": "d",
        "kind = salt and pepper": "d",
        "kind = 'salt' and pepper": "e",
        "kind != rock and roll": "abcde",
        "Bits and Bobs": "b",
        "bits and bobs = x or rare": "abc",
        "kind has salt and pepper": "e",
        "kind lacks salt": "abc",
        "{cost} * 2 >= {cost} + 3": "bc",
    }
    marks = (
        f'type = "text", text = "({n})", top = {5 * n}, height = 5, when = "{condition}"'
        for n, condition in enumerate(meant)
    )
    texts = [card.text for card in print_cards(layers(*marks), table)]
    found = {
        condition: "".join(i for i, text in zip("abcde", texts, strict=True) if f"({n})" in text)
        for n, condition in enumerate(meant)
    }
    assert found == meant


def test_a_repeat_runs_over_words(print_cards):
    cell = '[{ type = "text", text = "{n}{word}" }]'
    template = layers(f'type = "repeat", words = "{{cost}}", columns = 1, layers = {cell}')
    cards = print_cards(template, 'id,cost\na,"fire fire, water"\nb,{2}{R}')
    assert [card.text for card in cards] == ["1fire 2fire 3water", "12 2R"]


def test_a_short_row_can_be_centred(print_cards):
    row = 'type = "repeat", over = "1 + {a}", columns = 4, align = "centre"'
    (card,) = print_cards(layers(f"{row}, layers = [{{ {RECT} }}]"), "id,a\nx,1")
    assert card.extent(RED)[::2] == pytest.approx((15.75, 47.25), abs=0.4)


def own_templates():
    Path("templates").mkdir()
    for name in ("spell", "magic-item"):
        Path(f"templates/{name}.toml").write_text(
            layers(f'type = "text", text = "{name} {{title}}"')
        )


def test_each_row_can_choose_its_template(print_cards):
    own_templates()
    table = "id,title,kind\na,Ant,Spell\nb,Bee,Magic Item\nc,Cat,"
    cards = print_cards("{kind}", table, flags=["--no-qr"])
    assert [card.text for card in cards] == ["spell Ant", "magic-item Bee", "Cat"]


def test_a_slip_in_choosing_a_template_is_placed(complaints):
    own_templates()
    table = "id,title,kind\na,Ant,spell\nb,Bee,spel"
    (error,) = complaints("{kind}", table)
    assert error.startswith("Error: cards.csv, row 3, column kind")
    assert 'Did you mean "spell"?' in error
    (error,) = complaints("{knid}", table)
    assert 'Did you mean "kind"?' in error


def flowing(where, more=""):
    return layers(
        'type = "text", text = "{card.part}/{card.parts}", top = 2, height = 8',
        f'type = "text", text = "{{text}}", inset = 5, top = 12, size = 14, min_size = 12, '
        f'overflow = "{where}"{more}',
    )


@pytest.mark.parametrize(
    ("where", "backs", "meant"),
    [
        ("card", "long-edge", ["b front", "b+2 front", "b+3 front"]),
        ("back", "long-edge", ["b front", "b back", "b+3 front"]),
        ("back", "none", ["b front", "b+2 front", "b+3 front"]),
    ],
)
def test_long_text_carries_on_and_no_word_is_lost(pnp, write_deck, where, backs, meant):
    write_deck(flowing(where), LONG)
    report = pnp("build", ".", "--json", "--strict", "--backs", backs).json
    texts = {
        f"{each['id']} {side}": Printed(each).text
        for side in ("front", "back")
        for each in sides(report, side)
    }
    assert texts["a front"] == "1/1 Short."
    assert [texts[side][:3] for side in meant] == ["1/3", "2/3", "3/3"]
    assert " ".join(texts[side][4:] for side in meant) == WORDS


def test_further_cards_are_exported(pnp, write_deck):
    write_deck(flowing("card"), LONG)
    assert pnp("export", "png", ".", "--dpi", 20, "--out", "png").code == 0
    assert len(list(Path("png").rglob("b*front.png"))) == 3
    assert pnp("export", "site", ".", "--out", "site").code == 0
    heights = []
    for path in Path("site").rglob("front.png"):
        with Image.open(path) as image:
            heights.append(image.height)
    assert max(heights) == pytest.approx(3 * min(heights), abs=3)


def test_text_that_no_layer_takes_up_is_an_error(complaints):
    (error,) = complaints(flowing("card", ', when = "card.part = 1"'), LONG)
    assert 'card "b"' in error and "no layer shows it" in error


def test_text_cannot_carry_on_for_ever(complaints):
    (error,) = complaints(flowing("card", ", height = 6"), LONG)
    assert "row 3" in error and "column text" in error


@pytest.mark.parametrize("flags", [[], ["--only", "a"]])
def test_a_set_can_share_one_size(print_cards, flags):
    table = "id,text\na,H\nb,HHHHHHHHHHHH"
    layer = 'type = "text", text = "{text}", size = 60, colour = "red", hyphenate = false'

    def heights(template, flags=()):
        extents = [card.extent(RED) for card in print_cards(template, table, flags=flags)]
        return [bottom - top for _, top, _, bottom in extents]

    large, small = heights(layers(layer))
    assert large > 2 * small
    assert heights(layers(f"{layer}, same_size = true"), flags)[0] == pytest.approx(small, abs=0.3)


def _heights(table, words, **options):
    """The height in points of each of these words in the PDF."""
    Path("plain.csv").write_text(table)
    (file,) = build("plain.csv", **options).files
    boxes = subprocess.check_output(["pdftotext", "-bbox", file.path, "-"], text=True)
    found = re.findall(r'yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">(\w+)<', boxes)
    return [float(bottom) - float(top) for top, bottom, word in found if word in words]


def test_six_stats_keep_labels_that_can_be_read():
    stats = ["Influence", "Strategy", "Popularity", "Reputation", "Number", "Legacy"]
    table = f"title,text,{','.join(stats)}\nAda,Counts.,1,2,3,4,5,6"
    heights = _heights(table, stats, columns={"stats": "+".join(stats)})
    assert len(heights) == 6 and min(heights) > 6


def test_an_explanation_takes_the_place_of_a_missing_answer():
    table = "question,answer,explanation\nWhy?,,Because\nWho?,Ada,Surely"
    columns = {"text": "question", "back": "answer+explanation"}
    alone, answer = (_heights(table, [word], columns=columns) for word in ("Because", "Ada"))
    assert alone == pytest.approx(answer) and answer
