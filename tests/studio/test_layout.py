"""Changing templates: anchors, units, remarks and order all stay."""

import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from pnp.base.errors import Place, Problems
from pnp.base.folders import bundled
from pnp.render.templates import files_of, load_template
from pnp.studio.history import Draft, History
from pnp.studio.lengths import shifted
from pnp.studio.templates import OpenTemplate

TEMPLATE = """\
# Mine.

# About the paper.
[[layers]]
name = "paper"
type = "group"
inset = 3  # A rim.

  # About the inner one.
  [[layers.layers]]
  type = "rect"
  fill = "pink"
  right = "0.25in"
  width = "50%"
  height = 10

# About the words.
[[layers]]
name = "words"
type = "text"
text = "{text}"

# About the dot.
[[layers]]
type = "ellipse"
fill = "red"
width = 4
height = 4
"""


@pytest.fixture
def deck(studio):
    Path("templates").mkdir()
    Path("templates/mine.toml").write_text(TEMPLATE)
    Path("cards.csv").write_text("id,text\na,Hello\n")
    Path("deck.toml").write_text('[[sets]]\nname = "cards"\ncards = "cards.csv"\ntemplate = "mine"')
    return studio.open(".")


def layers(deck):
    found = deck.do("layout", set="cards", face="front", index=0)["layers"]
    return {tuple(layer["trail"]): layer for layer in found}


def at(deck, *trail):
    return {"id": "a", "trail": trail, "keys": layers(deck)[trail]["keys"]}


@pytest.mark.parametrize(
    ("written", "by", "wanted"),
    [
        (4, 1.5, 5.5),
        ("0.5in", 12.7, "1in"),
        ("50%", -6, "40%"),
        ("100% - 7mm", 2, "100% - 5mm"),
        ("100% - 7mm", 7, "100%"),
        ("{margin}", -1, "{margin} - 1mm"),
        ("{cost} * 3", 2, "{cost} * 3 + 2mm"),
        ("{a} * -3", 2, "{a} * -3 + 2mm"),
        ("-2mm", 3, "1mm"),
    ],
)
def test_a_length_keeps_its_unit(written, by, wanted):
    assert shifted(written, by, 60) == wanted


@pytest.mark.parametrize("language", ["en", "he"])
def test_every_edge_goes_where_it_is_dragged_and_keeps_its_anchor(deck, language):
    Path("deck.toml").write_text(f'language = "{language}"\n' + Path("deck.toml").read_text())
    for trail in layers(deck):
        for by in ((2, 3, 2, 3), (-1, 0, 0, 2), (0, 1, 1.5, 0)):
            x, y, width, height = layers(deck)[trail]["box"]
            deck.do("move_layer", at=at(deck, *trail), by=by, nudge=False)
            wanted = (x + by[0], y + by[1], width + by[2] - by[0], height + by[3] - by[1])
            assert layers(deck)[trail]["box"] == pytest.approx(wanted, abs=0.03)
    inner = layers(deck)[0, 0]["keys"]
    assert "left" not in inner and inner["right"].endswith("in") and inner["width"].endswith("%")
    assert inner["top"].startswith("50%")
    assert Path("templates/mine.toml").read_text().count("#") == TEMPLATE.count("#")


def test_a_remark_moves_and_goes_with_its_own_layer(deck):
    deck.do("raise_layer", at=at(deck, 0), by=1)
    deck.do("delete_layer", at=at(deck, 0))
    words = TEMPLATE[TEMPLATE.index("# About the words") : TEMPLATE.index("# About the dot")]
    assert Path("templates/mine.toml").read_text() == TEMPLATE.replace(words, "")


def test_a_layer_is_duplicated_inside_its_group(deck):
    assert deck.do("duplicate_layer", at=at(deck, 0, 0))["trail"] == [0, 1]
    deck.do("duplicate_layer", at=at(deck, 1))
    found = layers(deck)
    assert found[0, 1]["box"] == found[0, 0]["box"] and found[0, 1]["colours"] == {
        "fill": "#ffc0cb"
    }
    assert [found[(index,)]["keys"]["name"] for index in (1, 2)] == ["words", "words-2"]


def test_a_font_is_added_to_the_deck_and_offered_by_its_name(deck):
    font = next(Path(str(files("fontpkg_amiri"))).rglob("*.ttf")).read_bytes()
    assert deck.upload("add_font", "Notes.ttf", b"no font").status_code == 422
    assert deck.upload("add_font", "Mine.ttf", font).json() == {"family": "Amiri"}
    assert [path.name for path in Path("fonts").iterdir()] == ["Mine.ttf"]


def test_a_layer_that_changed_since_the_page_saw_it_is_left_alone(deck):
    seen = at(deck, 1)
    Path("templates/mine.toml").write_text(changed := TEMPLATE.replace("{text}", "{text}!"))
    assert deck.attempt("delete_layer", at=seen).status_code == 409
    clash = deck.attempt("set_key", at=seen, key="text", text="Mine", was="{text}")
    assert clash.json()["theirs"] == "{text}!"
    assert Path("templates/mine.toml").read_text() == changed


def test_a_template_that_extends_another_gets_only_the_change(deck):
    Path("templates/mine.toml").write_text('extends = "basic"\n')
    trail = next(
        trail for trail, each in layers(deck).items() if each["keys"].get("name") == "text"
    )
    deck.do("set_key", at=at(deck, *trail), key="weight", text="800", was="")
    deck.do("set_key", at=at(deck, *trail), key="italic", text="true", was="")
    written = tomllib.loads(Path("templates/mine.toml").read_text())
    assert written["layers"] == [{"name": "text", "weight": 800, "italic": True}]


def test_every_type_of_layer_that_can_be_added_draws_without_a_problem(deck):
    for kind in deck.do("layer_keys")["addable"]:
        text = "Hi" if kind == "text" else ""
        trail = deck.do("add_layer", at={"id": "a"}, type=kind, text=text)["trail"]
        shown = deck.do("layout", set="cards", face="front", index=0)
        assert not shown["problems"] and layers(deck)[tuple(trail)]["box"], kind


def test_the_decks_copy_of_a_template_that_extends_another_has_the_same_layers(tmp_path):
    def described(layer):
        inner = [described(each) for each in getattr(layer, "layers", ())]
        names = set(layer.__struct_fields__) - {"place", "layers"}
        return {name: getattr(layer, name) for name in names}, inner

    def loaded(name, folder):
        template = load_template(name, [folder], Place(""), Problems())
        return [described(each) for each in template.layers], set(template.values), template.mirror

    for path in bundled("templates").glob("*.toml"):
        if "\nextends" in path.read_text("utf-8"):
            folder, draft = tmp_path / path.stem, Draft()
            before = loaded(path.stem, folder)
            OpenTemplate(files_of(path.stem, [folder], Place("")), folder, draft).put((0,), {})
            History(folder).commit(draft)
            assert files_of(path.stem, [folder], Place("")) == [folder / "templates" / path.name]
            assert loaded(path.stem, folder) == before
