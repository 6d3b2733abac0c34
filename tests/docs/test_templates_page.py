"""The reference for templates is complete, and its pictures are of its examples."""

import re

import pytest

from pnp.base.errors import Place, Problems
from pnp.deck.load import load_deck
from pnp.deck.picture_folders import FRAMING_COLUMNS
from pnp.render.fields import CARD_NAMES, names_read
from pnp.render.figure import Figure
from pnp.render.keys import keys_of
from pnp.render.layer import Layer
from pnp.render.layers import layer_types
from pnp.render.layers.portrait import PORTRAIT_COLUMNS
from pnp.render.layers.repeat import PATH_FIELDS
from pnp.render.renderer import open_renderer
from pnp.render.roles import STAT_FIELDS
from pnp.render.sketch import Look
from pnp.render.templates import TemplateFile, load_template
from tests.printed import difference
from tools.examples import File, page
from tools.redraw import ICONS, drawn, pictures_on, save_template_examples, shown, view

LAYER_TYPES = layer_types()
PAGES = ("templates.md", "text.md", "looks.md")
PAGE = "\n".join(map(page, PAGES))
ELSEWHERE = {"card": "booklets.md"}
PICTURES = [picture for name in PAGES for picture in pictures_on(name)]


def terms_on(name):
    return set(re.findall(r"`(\w+)", page(name))) | set(re.findall(r"(\w+) = ", page(name)))


def terms(heading):
    """What is in code type under a heading, apart from its examples."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", PAGE, re.MULTILINE | re.DOTALL)[1]
    prose = re.sub("```.*?```", "", section, flags=re.DOTALL)
    return {term.partition(" = ")[0] for term in re.findall("`([^`]+)`", prose)}


@pytest.mark.parametrize("picture", PICTURES)
def test_an_example_builds_cleanly_and_looks_as_pictured(pnp, picture):
    save_template_examples()
    table, _, template, *_ = view(picture)
    if table == "cards.csv":
        File("deck.toml", f'[[sets]]\nname="cards"\ncards="{table}"\ntemplate="{template}"').save()
        result = pnp("build", "deck.toml", "--strict")
        assert result.code == 0, result.err
    assert difference(drawn(picture), shown(picture)) < 2, "python -m tools.redraw"


def test_every_example_has_its_picture():
    for name in re.findall(r"`templates/(\w+)\.toml`:", PAGE):
        assert f"template-{name}.png" in PICTURES


@pytest.mark.parametrize("name", LAYER_TYPES)
def test_every_key_of_a_layer_is_under_its_type(name):
    kind = LAYER_TYPES[name]
    shared = terms("ellipse") if issubclass(kind, Figure) else set()
    assert set(keys_of(kind)) - set(keys_of(Layer)) <= (
        terms_on(ELSEWHERE[name]) if name in ELSEWHERE else terms(name) | shared
    )


@pytest.mark.parametrize("name", LAYER_TYPES)
def test_every_key_is_described_for_the_forms(name):
    keys = keys_of(LAYER_TYPES[name])
    assert {*keys, "place", "trail"} == set(LAYER_TYPES[name].__struct_fields__)
    assert all(key.help.endswith(".") for key in keys.values())
    assert all(key.choices for key in keys.values() if key.kind == "choice")


def test_the_common_keys_are_documented():
    assert {*keys_of(Layer), "type", *LAYER_TYPES} <= terms("Every layer")
    assert set(TemplateFile.__struct_fields__) <= terms("A whole template")


def test_every_built_in_name_is_documented():
    File("cards.csv", "title\nA").save()
    with open_renderer(load_deck("cards.csv", problems=Problems()), Look(), Problems()) as renderer:
        of_deck = renderer.scope().shared
    assert {f"{{{name}}}" for name in (*CARD_NAMES, *of_deck)} <= terms("Fields")
    assert {f"{{{name}}}" for name in (*PATH_FIELDS, "n")} <= terms("repeat")
    assert set(PORTRAIT_COLUMNS) <= terms_on("people.md")


def test_every_bundled_icon_is_listed():
    assert set(ICONS) <= terms("Icons")


@pytest.mark.parametrize("name", ["basic", "basic-back", "finished", "finished-bleed"])
def test_a_ready_made_template_lists_the_columns_that_it_reads(name):
    read = names_read(load_template(name, [], Place(name), Problems()))
    row = next(line for line in PAGE.splitlines() if line.startswith(f"| `{name}` |"))
    columns = {each for each in read if "." not in each and each[0] != "_"} - {*STAT_FIELDS}
    framing = {each for each in columns if each.removeprefix("back_") in FRAMING_COLUMNS}
    assert set(re.findall(r"`(\w+)`", row.split("|")[3])) == columns - framing
