"""Whatever a template says, the result is a sound drawing or a clear error."""

import json
import math
import os
import re
from contextlib import suppress
from operator import add, mul, sub
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.base.errors import PnpError, Problems
from pnp.deck.load import load_deck
from pnp.publish.document import Document
from pnp.render import notation
from pnp.render.arithmetic import work_out
from pnp.render.conditions import parse_condition
from pnp.render.keys import keys_of
from pnp.render.layers import layer_types
from pnp.render.paints import parse_fill
from pnp.render.renderer import Order, open_renderer
from pnp.render.side import Sheer
from pnp.render.sketch import Look
from tests.render.swatches import halves

LAYER_TYPES = layer_types()
KEYS = [key for kind in LAYER_TYPES.values() for key in keys_of(kind).values()]
EXAMPLES = int(os.environ.get("PNP_FUZZ", 300))
WORDS = [
    *"{}|%+-=<>!., \n\0", "{a}", "{b|1}", "on ", "not ", " has ", "red", "#abc", "mm", "in", "top",
    "*", "/", "(", ")", "min(", " to ", " at ", " and ", " or ", "px", "clear",
    "0", "7", "100", "1e308", "nan", "inf", "²", "٣", "é",
]  # fmt: skip
SOUP = st.lists(st.sampled_from(WORDS), max_size=7).map("".join)
TABLE = "id,title,image,a,b\n1,Ant,p.png,3,red\n2,**B** [icon:star],,nan,\n3,نملة,v.svg,-0.001,1e9"
LENGTHS = [0, 0.011, 1e-300, 1, 5, 20, -4, 1999, "50%", "100% - 7mm", "3000%", "{a}", "-{a}", "{v}"]
LENGTHS += ["{a} * 3mm", "min({a}, 9) * 10%", "10 / ({a} - 3)", "({v}) * 2", "30px"]
POINTS = (["0 0", "100% 0", "50% 100%"], ["0 0", "0 0", "0 0"], ["{a} 0", "9 {v}", "100% - 1 -4"])
PLAUSIBLE = {
    **dict.fromkeys((key.name for key in KEYS if key.kind == "length"), LENGTHS),
    **dict.fromkeys(
        (key.name for key in KEYS if key.kind in ("colour", "paint")),
        ("red", "none", "on teal 30%", "{b}"),
    ),
    **dict.fromkeys(
        ("when", "where"),
        (
            "a",
            "not b",
            "a > 1",
            "a and b or title",
            "b = red or x",
            "{a} * 2 > {v}",
            ["a", "b has red"],
        ),
    ),
    **dict.fromkeys(("first", "columns", "rows"), (1, 3, 1000)),
    **dict.fromkeys(("square", "keep_ink", "dashed", "italic", "markup", "balance"), (True,)),
    **dict.fromkeys(("file", "overlay"), ("{image}", "v.svg", "..", "a" * 300)),
    "fill": ("red", "{b}", "red to clear", "clear to {b} at 50% to red at 50% to clear"),
    "gradient": ("radial", "up", 33, "{a}"),
    "opacity": (0, 0.5, "{a} / 4", "50%"),
    "shadow_opacity": (1, "{a}"),
    "shadow_offset": ("1 1", "{a} -2%"),
    "clip": ("circle", "card", "star", "{b}", *POINTS),
    "shape": ("card", "box", "diamond"),
    "points": (3, "{a}", *POINTS),
    "sides": (3, 100, "{a}"),
    "inner": (0, 1, "{a}"),
    "radius": (*LENGTHS, [0, 3, "50%", 1999], [-1, "{a}", 0, 0]),
    "words": ("{title}", "{b} x"),
    "overflow": ("back", "card"),
    "same_size": (True,),
    "name": ("title", "panel", "x"),
    "rotate": (90, -33.3, "{a}"),
    "text": ("{title}", "{v} {card.code}", " "),
    "icon": ("star", "{b}"),
    "over": (2, "{a}", "cards", "track"),
    "fit": ("whole",),
    "focus": ("top", "0 100"),
    "font": ("sans", "p.png", "{b}"),
    "style": ("maze", "rays"),
    "of": ("a/b", "{b}"),
}
WILD = [math.nan, math.inf, 10**30, -1, True, "", [], [1], [[]], {}, {"by": "a"}]


def toml(value):
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items())
            + "}"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value)


def some_value(random, key):
    if key in PLAUSIBLE and random.random() < 0.93:
        return random.choice(PLAUSIBLE[key])
    return random.choice([*WILD, *["".join(random.choices(WORDS, k=random.randint(1, 4)))] * 8])


def some_layer(random, depth=0):
    name = random.choice(list(LAYER_TYPES))
    keys = list(keys_of(LAYER_TYPES[name]))
    needed = [key for key in ("text", "icon", "over", "fill") if key in keys]
    chosen = random.sample(keys, random.randint(0, 4))
    chosen += random.choices(["remove", "under", "layers", "type"], k=random.random() < 0.1)
    layer = {"type": name, **{key: some_value(random, key) for key in (*needed, *chosen)}}
    if "layers" in keys and depth < 2:
        layer["layers"] = [some_layer(random, depth + 1) for _ in range(random.randint(0, 2))]
    return layer


def operators_in(marks):
    for mark in marks:
        if isinstance(mark, Sheer):
            yield from operators_in((*mark.marks, *mark.mask))
        elif isinstance(mark, str):
            yield mark


def test_any_template(write_deck, tmp_path):
    halves("p.png", (40, 20))
    (tmp_path / "v.svg").write_text('<svg viewBox="0 0 4 2"><path d="M0 0H4V2Z"/></svg>')
    drawn = 0
    for seed in range(EXAMPLES):
        random = Random(seed)
        file = {"layers": [some_layer(random) for _ in range(random.randint(1, 3))]}
        file["values"] = {"v": some_value(random, "left")}
        file |= {"extends": "basic"} if seed % 10 == 0 else {}
        template = "\n".join(f"{key} = {toml(value)}" for key, value in file.items())
        write_deck(
            template,
            TABLE,
            f'shape = "{random.choice(["rect", "round", "hex"])}"',
            language=random.choice(["en", "ar"]),
        )
        problems, document = Problems(), Document("Fuzz", "en")
        deck = load_deck(".", problems=problems)
        with open_renderer(
            deck, Look(random.choice(["full", "low", "grey"])), problems
        ) as renderer:
            cards = [each for card in deck.cards() for each in renderer.with_further(card)]
            for side in renderer.sides(Order(card, bleed=3) for card in cards):
                operators = " ".join(operators_in(side.marks))
                assert not re.search(r"nan|inf|\de[-+]|\d{10}", operators), template
                assert operators.split().count("q") == operators.split().count("Q"), template
                document.new_page(side.size)
                document.paint(side)
                drawn += bool(side.marks)
        assert document.finish().startswith(b"%PDF")
        for error in map(str, problems.errors):
            assert re.match(r"\S+\.(toml|csv)[,:]", error), template
    assert drawn > EXAMPLES / 2


def numbers_in(value):
    if isinstance(value, tuple):
        return [each for each in value if isinstance(each, float)]
    return [value] if isinstance(value, float | int) else []


@pytest.mark.parametrize(
    ("parse", "least", "most"),
    [
        (notation.parse_measure, -2000, 2000),
        (notation.parse_paint, 0, 1),
        (parse_fill, 0, 1),
        (parse_condition, 0, 0),
        (notation.parse_focus, 0, 1),
        (notation.parse_number, -1e9, 1e9),
        (notation.parse_amount, -1e9, 1e9),
    ],
)
@settings(max_examples=200)
@given(text=SOUP)
def test_a_notation_gives_numbers_in_range_or_an_error(parse, least, most, text):
    with suppress(PnpError):
        assert all(least <= number <= most for number in numbers_in(parse(text)))


@given(SOUP)
def test_doubled_braces_give_any_text_back(text):
    assert "".join(notation.pieces(text.replace("{", "{{").replace("}", "}}"))) == text


SUMS = st.recursive(
    st.integers(1, 9).map(lambda number: (str(number), number)),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(
        lambda parts: (
            f"({parts[0][0]} {parts[1]} {parts[2][0]})",
            {"+": add, "-": sub, "*": mul}[parts[1]](parts[0][1], parts[2][1]),
        )
    ),
    max_leaves=8,
)


@given(SUMS)
def test_a_sum_comes_to_what_python_makes_of_it(written_and_meant):
    assert work_out(written_and_meant[0]) == written_and_meant[1]
