"""Where layers land, when they show, and how one template changes another."""

from pathlib import Path

import pytest

from tests.render.swatches import BLUE, LIME, RECT, RED, WHITE, about, layers


@pytest.mark.parametrize(
    ("keys", "extent"),
    [
        ("inset = 5", (5, 5, 58, 83)),
        ("inset = 5, top = 20", (5, 20, 58, 83)),
        ("left = 3, width = 10, bottom = 8, height = 20", (3, 60, 13, 80)),
        ("width = 21, height = 8", (21, 40, 42, 48)),
        ('right = "1cm", width = "1in", top = "50%"', (27.6, 44, 53, 88)),
        ('left = 0, width = "100% - 7mm", bottom = "25% + 72pt"', (0, 0, 56, 40.6)),
        ("square = true", (0, 12.5, 63, 75.5)),
        ("width = 40, height = 10, rotate = 90", (11.5, 39, 51.5, 49)),
        ("width = 20, height = 20, rotate = 45", (17.4, 29.9, 45.6, 58.1)),
    ],
)
def test_a_box(print_cards, keys, extent):
    (card,) = print_cards(layers(f"{RECT}, {keys}"))
    assert card.extent(RED) == about(*extent)


def test_a_group_places_its_layers_within_itself_at_any_size(print_cards):
    group = f'type = "group", inset = 10, layers = [{{ {RECT}, left = "50%", top = 5 }}]'
    (card,) = print_cards(layers(group), keys="landscape = true", size="tarot")
    assert card.extent(RED) == about(60, 15, 110, 60)


def test_shapes(print_cards):
    (card,) = print_cards(
        layers(
            'type = "ellipse", fill = "red", stroke = "blue", thickness = 2, width = 40, '
            "square = true",
            'type = "line", stroke = "lime", thickness = 1, inset = 5, top = 80, height = 0',
        )
    )
    assert card.extent(BLUE) == about(10.5, 23, 52.5, 65)
    assert (card.at(31, 44), card.at(13, 25)) == (RED, WHITE)
    assert card.extent(LIME) == about(5, 79.5, 58, 80.5)


@pytest.mark.parametrize(
    ("when", "shown"),
    [
        ('"kind"', "ab"),
        ('"not kind"', "c"),
        ('"Kind = FIRE"', "a"),
        ('"kind != fire"', "bc"),
        ('"cost > 2"', "b"),
        ('"cost <= 2.5"', "a"),
        ('"tags has cap"', "b"),
        ('"tags has {kind}"', "a"),
        ('["kind", "cost < 3"]', "a"),
    ],
)
def test_a_condition(print_cards, when, shown):
    table = "id,kind,cost,tags\na,fire,2,fire cape\nb,water,10,cap\nc,,,"
    cards = print_cards(layers('type = "rect", fill = "blue"', f"{RECT}, when = {when}"), table)
    assert "".join(each.placement["id"] for each in cards if each.extent(RED)) == shown


def test_a_cell_beats_a_default_which_beats_a_value(print_cards):
    template = layers('type = "text", text = "{a} {b} {c} {d|spare}"')
    template += '[values]\na = "value"\nb = "value"\nc = "value"'
    defaults = 'defaults = { a = "default", b = "default" }'
    (card,) = print_cards(template, "id,a,b,c\n1,cell,,", defaults)
    assert card.text == "cell default value spare"


def test_a_choice_goes_by_a_field(print_cards):
    template = layers('type = "rect", fill = "{paint}"')
    template += '[values]\npaint = { by = "kind", fire = "red", "" = "blue", otherwise = "lime" }'
    cards = print_cards(template, "id,kind\na,Fire\nb,\nc,moss")
    assert [each.at(30, 40) for each in cards] == [RED, BLUE, LIME]


@pytest.mark.parametrize(
    ("fill", "colour"),
    [
        ("red 50%", (255, 128, 128)),
        ("red 150%", (128, 0, 0)),
        ("red 150% 50%", (191, 128, 128)),
        ("on yellow", (26, 26, 26)),
    ],
)
def test_a_colour(print_cards, fill, colour):
    assert print_cards(layers(f'type = "rect", fill = "{fill}"'))[0].at(30, 40) == colour


def test_inks(print_cards):
    template = layers(f"{RECT}, bottom = 44", f"{RECT}, top = 44, keep_ink = true")
    (low,) = print_cards(template, flags=["--ink", "low"])
    assert (low.at(30, 20), low.at(30, 60)) == ((255, 191, 191), RED)
    (grey,) = print_cards(template, flags=["--ink", "grey"])
    assert grey.at(30, 60) == (76, 76, 76)


def test_a_repeat_counted_by_a_field(print_cards):
    pips = (
        f'type = "repeat", over = "{{cost}}", columns = 3, rows = 2, gap = 3, '
        f"layers = [{{ {RECT} }}]"
    )
    cards = print_cards(layers('type = "rect", fill = "blue"', pips), "id,cost\na,2\nb,4\nc,0\nd,")
    extents = [about(0, 0, 41, 42.5), about(0, 0, 63, 88), None, None]
    assert [each.extent(RED) for each in cards] == extents


def test_a_repeat_over_a_set(print_cards):
    listing = (
        'type = "repeat", over = "cards", where = "cost > 1", first = 2, columns = 1, '
        'layers = [{ type = "text", text = "{n}:{title}" }]'
    )
    cards = print_cards(layers(listing), "title,cost\nAnt,1\nBee,2\nCat,3\nDog,4")
    assert cards[0].text == "1:Bee 2:Cat"


@pytest.mark.parametrize(("mirror", "left"), [("true", 48), ("false", 5)])
def test_right_to_left_cards_are_mirrored(print_cards, mirror, left):
    template = f"mirror = {mirror}\n" + layers(f"{RECT}, left = 5, width = 10")
    (card,) = print_cards(template, "id,title\na,نملة", language="ar")
    assert card.extent(RED) == about(left, 0, left + 10, 88)


def test_only_what_touches_the_cut_runs_into_the_bleed(print_cards):
    template = layers(
        f"{RECT}, top = 0, height = 10", 'type = "rect", fill = "blue", top = 70, inset = 1'
    )
    (card,) = print_cards(template, flags=["--bleed", "3mm"])
    assert (card.at(-2.5, -2.5), card.at(65.5, 9), card.at(-2, 80)) == (RED, RED, WHITE)


BASE = layers(
    'name = "box", type = "group", inset = 10, layers = ['
    '{ name = "dot", type = "rect", fill = "{paint}", left = 0, width = 5, top = 0, height = 5 }]',
    'name = "foot", type = "rect", fill = "lime", top = 80',
)


@pytest.mark.parametrize(
    ("change", "red", "lime"),
    [
        ('name = "dot", width = 8', (10, 10, 18, 15), True),
        ('name = "dot", right = 0, bottom = 0', (48, 73, 53, 78), True),
        ('name = "box", inset = 20', (20, 20, 25, 25), True),
        ('name = "foot", remove = true', (10, 10, 15, 15), False),
        ('name = "foot", remove = false', (10, 10, 15, 15), True),
        (
            'name = "dot", type = "line", stroke = "red", height = 0, thickness = 2',
            (10, 43, 53, 45),
            True,
        ),
        (RECT, (0, 0, 63, 88), False),
        (f'{RECT}, under = "foot"', (0, 0, 63, 80), True),
        (f'{RECT}, under = "dot"', (10, 10, 53, 78), True),
    ],
)
def test_extending(print_cards, change, red, lime):
    Path("base.toml").write_text(BASE + '[values]\npaint = "blue"')
    (card,) = print_cards(f'extends = "base.toml"\n{layers(change)}[values]\npaint = "red"')
    assert card.extent(RED) == about(*red)
    assert bool(card.extent(LIME)) == lime


def test_a_template_may_extend_the_bundled_one_that_it_hides(print_cards):
    Path("templates").mkdir()
    Path("templates/basic.toml").write_text('extends = "basic"\n' + layers(f"{RECT}, top = 86"))
    (card,) = print_cards("basic")
    assert card.text.startswith("Ant")
    assert card.extent(RED) == about(0, 86, 63, 88)
