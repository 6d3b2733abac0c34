"""Gradients, opacity, shadows, shapes and clips, as they come out on paper."""

import json
import subprocess
from pathlib import Path
from shutil import which

import pytest
from PIL import Image
from reportlab import rl_config

from tests.render.swatches import BLACK, BLUE, RECT, RED, WHITE, about, halves, layers

BLUE_GROUND = 'type = "rect", fill = "blue"'
TRIANGLE = 'points = ["0 0", "100% 0", "0 100%"]'
BLEED = ["--bleed", "3mm"]


def test_a_gradient_runs_through_its_stops(print_cards):
    (card,) = print_cards(layers('type = "rect", fill = "red at 25% to blue at 75%"'), flags=BLEED)
    assert [card.at(30, y) for y in (-2, 20, 44, 68, 90)] == [RED, RED, (127, 0, 127), BLUE, BLUE]


@pytest.mark.parametrize(
    ("way", "language", "red", "blue"),
    [
        ('"up"', "en", (30, 87), (30, 1)),
        ('"right"', "en", (1, 44), (62, 44)),
        ('"right"', "he", (62, 44), (1, 44)),
        ("135", "en", (1, 1), (62, 87)),
        ('"radial"', "en", (31.5, 44), (1, 44)),
    ],
)
def test_the_way_that_a_gradient_runs(print_cards, way, language, red, blue):
    layer = f'type = "rect", fill = "red at 10% to blue at 90%", gradient = {way}'
    (card,) = print_cards(layers(layer), language=language)
    assert (card.at(*red), card.at(*blue)) == (RED, BLUE)


def test_a_gradient_to_clear_shows_what_is_beneath(print_cards):
    (card,) = print_cards(layers(BLUE_GROUND, 'type = "rect", fill = "red to clear at 50%"'))
    assert (card.at(30, 22), card.at(30, 60)) == ((127, 0, 127), BLUE)


def test_a_group_fades_as_one(print_cards):
    inner = f"[{{ {RECT} }}, {{ {BLUE_GROUND}, top = 44 }}]"
    (card,) = print_cards(
        layers(f'type = "group", opacity = "{{a}} / 4", layers = {inner}'), "id,a\nx,2"
    )
    assert (card.at(30, 20), card.at(30, 60)) == ((255, 127, 127), (127, 127, 255))


def test_a_picture_fades_and_is_clipped(print_cards):
    halves("p.png")
    layer = 'type = "picture", file = "p.png", height = 63, clip = "circle", opacity = 0.5'
    (card,) = print_cards(layers(layer))
    assert (card.at(5, 44), card.at(5, 16)) == ((255, 127, 127), WHITE)


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_shadow_falls_to_the_far_side_and_softens(print_cards, language):
    shadow = 'shadow = "black", shadow_offset = "5 5", shadow_blur = 2, shadow_opacity = 1'
    (card,) = print_cards(layers(f"{RECT}, inset = 20, {shadow}"), language=language)
    near, far = (18, 45) if language == "en" else (45, 18)
    assert (card.at(30, 44), card.at(far, 50), card.at(near, 50)) == (RED, BLACK, WHITE)
    greys = [card.at(30, y).expected[0] for y in (70, 72, 73, 74, 76)]
    assert greys == sorted(set(greys))


def test_shadowed_text_is_found_once(print_cards):
    layer = (
        'type = "text", text = "Ant", size = 60, colour = "red", opacity = 0.99, shadow = "blue"'
    )
    (card,) = print_cards(layers(f'{layer}, shadow_offset = "0 20", shadow_opacity = 1'))
    assert card.text == "Ant"
    assert card.extent(BLUE)[1] - card.extent(RED)[1] == pytest.approx(20, abs=1)


def test_low_ink_pales_a_gradient_and_drops_a_shadow(print_cards):
    layer = (
        'type = "rect", fill = "red to red", inset = 20, shadow = "black", shadow_offset = "5 5"'
    )
    (card,) = print_cards(layers(layer), flags=["--ink", "low"])
    assert (card.at(30, 44), card.at(46, 50)) == ((255, 191, 191), WHITE)


def test_grey_leaves_no_colour(print_cards):
    layer = 'type = "star", fill = "red to clear to blue", opacity = 0.8, shadow = "lime"'
    (card,) = print_cards(layers(layer), flags=["--ink", "grey"])
    red, green, blue = card.image().convert("RGB").split()
    assert red == green == blue
    assert red.getextrema()[0] < 150


@pytest.mark.parametrize(("language", "full", "empty"), [("en", 5, 58), ("he", 58, 5)])
def test_a_polygon_and_a_radius_for_each_corner_are_mirrored(print_cards, language, full, empty):
    triangle = f'type = "polygon", {TRIANGLE}, fill = "red", top = 0, height = 40'
    rounded = f"{BLUE_GROUND}, top = 44, radius = [0, 0, 30, 0]"
    (card,) = print_cards(layers(triangle, rounded), language=language)
    assert (card.at(full, 30), card.at(empty, 30)) == (RED, WHITE)
    assert (card.at(full, 86), card.at(empty, 86)) == (BLUE, WHITE)


def test_regular_shapes_keep_their_proportions(print_cards):
    hexagon = 'type = "polygon", sides = 6, fill = "red", top = 0, height = 40, radius = 0.01'
    star = 'type = "star", points = 4, fill = "blue", top = 48'
    (card,) = print_cards(layers(hexagon, star))
    assert card.extent(RED) == about(14.2, 0, 48.8, 40)
    assert (card.at(31.5, 52), card.at(15, 68), card.at(21, 58)) == (BLUE, BLUE, WHITE)


def test_edges_along_the_cut_carry_on_into_the_bleed(print_cards):
    triangle = f'type = "polygon", {TRIANGLE}, fill = "red", top = 0, height = 40'
    rounded = f"{BLUE_GROUND}, top = 44, radius = [10, 10, 0, 0]"
    (card,) = print_cards(layers(triangle, rounded), flags=BLEED)
    assert [card.at(*at) for at in ((-2, -2), (30, -2), (-2, 30))] == [RED] * 3
    assert [card.at(*at) for at in ((-2, 90), (65, 70), (30, 90))] == [BLUE] * 3
    assert card.at(1, 45) == WHITE


@pytest.mark.parametrize(
    ("shape", "layer"),
    [
        ("round", 'type = "ellipse", fill = "red"'),
        ("round", 'type = "ellipse", fill = "blue", stroke = "red"'),
        ("round", f'{RECT}, radius = "50%"'),
        ("round", f'{RECT}, clip = "circle"'),
        ("hex", 'type = "polygon", shape = "card", fill = "red"'),
    ],
)
def test_a_piece_bleeds_all_round_its_shape(print_cards, shape, layer):
    (card,) = print_cards(layers(layer), keys=f'shape = "{shape}"', size="square", flags=BLEED)
    width, height = card.placement["width"], card.placement["height"]
    x, y = (0.75, 0.125) if shape == "hex" else (0.75, 0.067)
    slope = (x * width + 1, y * height - 1.7)
    assert [card.at(*at) for at in ((-2, height / 2), slope)] == [RED] * 2


@pytest.mark.parametrize(
    "key", ["opacity = 0.{}", 'fill = "red to #00000{}"', 'shadow = "red", shadow_blur = {}']
)
def test_a_change_of_paint_counts_as_a_change(pnp, write_deck, key):
    for digit, changed in ((1, 1), (1, 0), (2, 1)):
        write_deck(layers(f'type = "rect", inset = 9, stroke = "red", {key.format(digit)}'))
        report = json.loads(pnp("build", ".", "--changed", "--json").out)
        assert bool(report["placements"]) == changed


def test_the_pdf_states_its_version_and_reportlab_is_left_alone(print_cards):
    (card,) = print_cards(layers(RECT))
    data = Path(card.placement["file"]).read_bytes()
    assert data.startswith(b"%PDF-1.7")
    assert rl_config.useA85 and b"ASCII85" not in data


@pytest.mark.skipif(not which("pdftoppm"), reason="needs pdftoppm")
def test_another_reader_draws_the_same(print_cards):
    fading = 'type = "rect", fill = "red to clear", gradient = "radial", opacity = 0.8'
    star = 'type = "star", fill = "gold", inset = 15, shadow = "black", shadow_offset = "4 4"'
    (card,) = print_cards(layers(BLUE_GROUND, fading, star))
    command = ["pdftoppm", "-r", "127", "-singlefile", card.placement["file"], "page"]
    assert not subprocess.run(command, capture_output=True, check=True).stderr
    with Image.open("page.ppm") as page:
        for x, y in ((31, 44), (10, 44), (35, 36), (44, 59), (31, 80)):
            at = (round(5 * (x + card.placement["x"])), round(5 * (y + card.placement["y"])))
            assert page.getpixel(at) == pytest.approx(card.at(x, y).expected, abs=14)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('type = "rect", fill = "red to bleu"', 'Did you mean "blue"?'),
        ('type = "rect", fill = "red at 60% to blue at 20%"', "out of order"),
        ('type = "rect", stroke = "red to blue"', "only a fill"),
        (f'{RECT}, gradient = "radail"', 'Did you mean "radial"?'),
        (f"{RECT}, opacity = 50", "from 0 to 1"),
        (f"{RECT}, alpha = 0.5", 'Did you mean "opacity"?'),
        (f'{RECT}, clip = "hexgon"', 'Did you mean "hexagon"?'),
        (f"{RECT}, radius = [1, 2]", "or four"),
        (f'{RECT}, shadow_offset = "2"', "not two lengths"),
        ('type = "polygon", fill = "red", points = ["0 0", "1 1"]', "3 to 500 points"),
        ('type = "polygon", fill = "red", points = ["0 0", "1 1", "1 far"]', "not a length"),
        ('type = "polygon", fill = "red", points = ["0 0", "1 1", "1 {titel}"]', '"title"?'),
        ('type = "star", fill = "red", points = 2', "from 3 to 100"),
    ],
)
def test_a_slip_names_its_layer(complaints, keys, words):
    (error,) = complaints(layers(f'name = "it", {keys}'))
    assert error.startswith('Error: templates/mine.toml, layer "it"')
    assert words in error
