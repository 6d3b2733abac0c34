"""Each fault is reported once, at the place where it can be mended, with the way to mend it."""

from pathlib import Path

import pytest

from tests.render.swatches import RECT, halves, layers

THREE = "id,title,kind\na,Ant,fire\nb,Bee,water\nc,Cat,fire"
TITLE = 'type = "text", text = "{title}"'
MINE = "templates/mine.toml"


@pytest.mark.parametrize(
    ("layer", "spot", "words"),
    [
        ('type = "txt"', "", 'Did you mean "text"?'),
        ('fill = "red"', "", 'needs a "type"'),
        ('type = "text"', "", "text is missing"),
        ('type = "rect"', "", "nothing would show"),
        (f"{RECT}, raduis = 2", "", 'Did you mean "radius"?'),
        (f"{RECT}, x = 2", "", 'Did you mean "left"?'),
        (f'{RECT}, place = "here"', "", '"place" is not a key'),
        (f"{RECT}, left = 1, right = 1, width = 1", "", "not all three"),
        (f'{RECT}, left = "wide"', ", left", "not a length"),
        (f"{RECT}, left = nan", ", left", "too long"),
        (f'{RECT}, stroke = "gren"', ", stroke", 'Did you mean "green"?'),
        (f'{RECT}, rotate = "a bit"', ", rotate", "not a number"),
        (f'{RECT}, when = "kind = a and "', ", when", "not a condition"),
        (f'{RECT}, when = "kidn"', "", 'Did you mean "kind"?'),
        (f"{RECT}, inset = 40", "", "no room in 63x88 mm"),
        ('type = "text", text = "{title"', ", text", "stray {"),
        ('type = "text", text = "{description}"', "", "calls that column {text}"),
        (f'type = "text", text = "{"a" * 5001}"', ", text", "5,000 characters"),
        ('type = "text", text = "Far too long a text", width = 5, height = 3', "", "pt"),
        (f'{TITLE}, font = "Nonesuch"', "", 'no font "Nonesuch"'),
        (f"{TITLE}, size = 0", "", "from 1 to 1000"),
        (f"{TITLE}, weight = 7", ", weight", "700 is bold"),
        ('type = "icon", icon = "hart"', "", 'Did you mean "heart"?'),
        ('type = "picture", file = "gone.png"', "", 'no picture "gone.png"'),
        ('type = "picture", fit = "cover"', ", fit", "not a fit"),
        ('type = "qr", width = 6, height = 6', "", "too small to scan"),
        ('type = "pattern", spacing = 0.2', "", "too fine"),
        ('type = "repeat", over = "crads", layers = []', "", 'Did you mean "cards"?'),
        ('type = "repeat", over = 1001, layers = []', ", over", "1 to 1,000"),
        ('name = "", remove = true', "", "has no layer"),
    ],
    ids=lambda value: value[:40],
)
def test_a_templates_fault_is_given_once(complaints, layer, spot, words):
    (error,) = complaints(layers(TITLE, layer), THREE)
    assert error.startswith(f"Error: {MINE}, layer 2{spot}: ")
    assert words in error


@pytest.mark.parametrize(
    ("template", "start"),
    [
        ('extends = "basci"', ': there is no template "basci". Did you mean "basic"?'),
        ('extends = "mine"', ': the template "mine" extends itself'),
        ("format = 2", ": this template has format 2"),
        ('extends = "basic"\n[[layers]]\nname = "titel"', ', layer "titel": the template it'),
        ('extends = "basic"\n[values]\ncolour = "blu"', ', value "colour": "blu" is not a colour'),
        ('[values]\na = "{b}"\nb = "{a}"', ": these values need each other"),
        ('[values]\na = { fire = "red" }', ', value "a": a choice must name'),
        ('[values]\na = "{kidn}"', ', value "a": there is no field "kidn"'),
        ("[[layers]]\ntype = rect", ", line 2: text needs quotes"),
    ],
)
def test_a_fault_of_the_whole_file(complaints, template, start):
    (error,) = complaints(template, THREE)
    assert error.startswith(f"Error: {MINE}{start}")


@pytest.mark.parametrize(
    ("column", "cell", "words"),
    [
        ("colour", "blu", 'Did you mean "blue"?'),
        ("image", "p.pgn", 'Did you mean "p.png"?'),
        ("image", "https://example.org/p.png", "never fetch"),
        ("image", "cards.csv", "not a picture"),
        ("fit", "hole", "not a fit"),
        ("focus", "nose", "not a focus"),
        ("text", "word " * 400, "Shorten it"),
        ("text", "\U00013000", "U+13000"),
        ("link", "https://example.org/" + "a" * 300, "too small to scan"),
        ("back image", "gone.png", 'no picture "gone.png"'),
    ],
    ids=lambda value: value[:20],
)
def test_a_cells_fault_names_its_row_and_column(complaints, column, cell, words):
    halves("p.png", (900, 900))
    good = {"title": "Ant", "image": "p.png", column: ""}
    rows = [{"id": "a", **good}, *({"id": name, **good, column: cell} for name in "bc")]
    table = "\n".join([",".join(rows[0]), *(",".join(row.values()) for row in rows)])
    errors = complaints("basic", table)
    assert [error.split(": ")[1] for error in errors] == [
        f'cards.csv, row 3, card "b", column {column}',
        f'cards.csv, row 4, card "c", column {column}',
    ]
    assert words in errors[0]


def test_a_bad_default_is_the_manifests_fault(complaints):
    (error,) = complaints("basic", THREE, 'defaults = { colour = "blu" }')
    assert error.startswith('Error: deck.toml, set "cards", defaults: "blu"')


def test_a_broken_layer_hides_no_other_problem(complaints):
    template = layers('type = "txt"', 'type = "picture"', 'type = "rect", fill = "{paint}"')
    template += '[values]\npaint = { by = "kind", fire = "red" }'
    errors = complaints(template, "id,image,kind\na,gone.png,fire\nb,,fier\nc,,")
    assert [error.split(": ")[1] for error in errors] == [
        f"{MINE}, layer 1",
        'cards.csv, row 2, card "a", column image',
        'cards.csv, row 3, card "b", column kind',
        'cards.csv, row 4, card "c", column kind',
    ]


@pytest.mark.parametrize(
    ("template", "table", "keys", "words"),
    [
        ("basic", "id,title,fokus\na,Ant,top", "", '"fokus" is not used. Did you mean "focus"?'),
        ("basic", "id,title,back photo\na,Ant,x", "", 'Did you mean "back_image"?'),
        ("basic", "id,title,txet\na,Ant,x", "", 'Did you mean "text"?'),
        ("basic", "id,title,a b,a_b\na,Ant,x,y", "", "Rename one"),
        ("basic", THREE, 'defaults = { fokus = "top" }', 'Did you mean "focus"?'),
        ('extends = "basic"\n[values]\ncolur = "red"', THREE, "", 'Did you mean "colour"?'),
        ("format = 1", THREE, "", "will be blank"),
        ('extends = "basic"\nsize = "mini"', THREE, "", "only for boards"),
        (layers(f"{TITLE}, left = 100, width = 30"), THREE, "", "outside 63x88 mm"),
        (layers('type = "qr", left = 1, width = 16'), THREE, "", "scissors"),
        (layers('type = "qr", width = 9'), THREE, "", "needs 10.0 mm"),
        (layers(TITLE), "id,title\na,Ant\nb,", "", 'row 3, card "b": its template draws nothing'),
        ("basic", "id,image\na,small.png", "", 'column image: "small.png" has only'),
    ],
    ids=lambda value: value[-20:],
)
def test_what_would_silently_go_wrong_is_a_warning(complaints, template, table, keys, words):
    halves("small.png", (100, 100))
    (warning,) = complaints(template, table, keys)
    assert warning.startswith("Warning") and words in warning


def test_only_a_bare_table_must_use_all_its_columns(complaints, pnp):
    assert complaints("basic", THREE) == []
    assert 'the column "kind" is not printed' in pnp("check", "cards.csv").err


def test_a_table_with_nothing_to_show_is_refused(complaints):
    (error,) = complaints("basic", "colour\nteal")
    assert "the cards would be blank" in error


def nested(keys, depth):
    inner = RECT
    for _ in range(depth):
        inner = f"{keys}, layers = [{{ {inner} }}]"
    return layers(inner)


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (nested('type = "group"', 8), "8 deep"),
        (
            "".join(
                f"[[{'.'.join(['layers'] * depth)}]]\ntype='group'\n" for depth in range(1, 60)
            ),
            "8 deep",
        ),
        (nested('type = "repeat", over = 100', 3), "20,000 layers"),
        (nested('type = "group", width = "100000%"', 3), "no room"),
        (layers(*[RECT] * 1001), "1,000 layers"),
        ("[values]\nv0 = 1\n" + "".join(f'v{n + 1} = "{{v{n}}}"\n' for n in range(20)), "20 deep"),
        (
            layers('type = "text", text = "{v9}"')
            + '[values]\nv0 = "ha"\n'
            + "".join(f'v{n + 1} = "{f"{{v{n}}}" * 100}"\n' for n in range(9)),
            "20,000 characters",
        ),
        ("a = 1\n" + "#" * 1_000_000, "1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(complaints, template, words):
    (error,) = complaints(template, THREE)
    assert error.startswith(f"Error: {MINE}") and words in error


@pytest.mark.parametrize(("depth", "refused"), [(8, False), (9, True)])
def test_extends_may_go_eight_deep(complaints, depth, refused):
    for number in range(1, depth):
        Path(f"{number}.toml").write_text(f'extends = "{number + 1}.toml"')
    Path(f"{depth}.toml").write_text(layers(TITLE))
    assert ["8 deep" in each for each in complaints('extends = "1.toml"')] == [True] * refused
