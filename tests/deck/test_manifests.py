import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

from pnp.base.errors import Place, PnpError, Problems
from pnp.deck.cards import COLUMNS
from pnp.deck.codes import card_code
from pnp.deck.documents import convert
from pnp.deck.load import load_deck
from pnp.deck.manifests import BoardEntry, BookletEntry, Manifest, SetEntry
from pnp.deck.model import Edition
from tests.deck.making import FORMAT_1, ONE_SET, deck, refusal, texts, warnings, write


def test_a_format_1_manifest_opens():
    harbour = load_deck(str(FORMAT_1))
    (boats,) = harbour.sets
    assert (harbour.id, harbour.title, harbour.players) == ("harbour", "Harbour", 4)
    assert (boats.size, boats.defaults) == ((63, 44), {"colour": "#2a6f97"})
    assert [(card.id, card.count, card.position) for card in boats.cards] == [
        ("tug", 2, 1),
        ("ferry", 1, 2),
    ]
    assert list(harbour.texts) == ["sets.boats", "rules.title", "rules.goal"]
    assert harbour.editions == {"small": Edition({"boats": ("tug",)}, 2)}
    assert harbour.boards[0].per_player
    assert harbour.booklets[0].chapters == ("rules",)


@pytest.mark.parametrize("name", ["deck.toml", "deck.toml.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_manifest_saved_by_notepad(name, encoding):
    write(f"d/{name}", f'title = "Fête"\n{ONE_SET}'.replace("\n", "\r\n"), encoding)
    write("d/cards.csv", "text\na\n")
    assert load_deck("d").title == "Fête"


def test_a_decks_language_tells_its_code_page():
    write("d/deck.toml", f'language = "ru"\ntitle = "Вечер"\n{ONE_SET}', "cp1251")
    write("d/cards.csv", "text\nХрапит\n", "cp1251")
    assert (load_deck("d").title, texts("d")) == ("Вечер", ["Храпит"])


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("title = “Party”", "line 3: these are curly quotes"),
        ('title = "Party', "line 3: a quote is not closed"),
        ("title = Party time", 'Try title = "Party time"'),
        ('texts = "words\\new.toml"', "write / instead"),
        ('title = "C:\\Users"', "write / instead"),
        ('id = "again"', "given twice"),
        ('titel = "Party"', '"titel" is not a known key. Did you mean "title"?'),
        ('players = "4"', 'players is "4". It must be a whole number'),
        ('language = "Spanish"', "not a language code"),
        ('extends = "facse"', 'Did you mean "faces"?'),
        ('extends = "."', "in a circle"),
        ('texts = "card.csv"', 'Did you mean "cards.csv"?'),
        ("editions.mini.crads = 1", 'Did you mean "cards"?'),
        ('editions.mini.cards = ["z"]', 'cards has no card "z"'),
        ("editions.mini.players = 0", "players must be a number"),
        ('booklets = [{name = "r", chapters = ["rules"]}]', 'no chapter "rules"'),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("#" * 1_000_001, "limit for a manifest is 1 MB"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_faults_in_a_manifest(top, message):
    assert message in refusal(deck(top=top))


@pytest.mark.parametrize(
    ("sets", "message"),
    [
        (ONE_SET.replace("[[sets]]", "[sets]"), "[[sets]], in double brackets"),
        (ONE_SET + 'size = "pocker"', 'Did you mean "poker"?'),
        (ONE_SET + "landscape = True", "in small letters"),
        (ONE_SET + 'translate = ["txet"]', 'Did you mean "text"?'),
        (ONE_SET * 2, "two sets have this name"),
        ('[[sets]]\nname = "x"', "cards is missing"),
        ('[[sets]]\ncards = "cards.csv"', "sets no. 1: name is missing"),
    ],
)
def test_faults_in_a_set(sets, message):
    assert message in refusal(deck(sets=sets))


def test_faults_in_the_manifest_and_its_tables_come_together():
    found = refusal(deck(top="titel = 1", sets=ONE_SET + "sise = 1", cards="text,count\na,x\n"))
    assert len(found.splitlines()) == 3


def test_a_newer_format_asks_for_a_newer_pnp():
    assert "newer pnp" in refusal(write("deck.toml", "format = 2\nnovelty = 1"))


def extending(name, parent, lines="", cards="id,text\nc,Sings\n"):
    return deck(name, cards, f'extends = "../{parent}"', ONE_SET + lines)


def test_added_cards_follow_inherited_ones_which_keep_their_codes():
    deck("base", top="players = 5", sets=ONE_SET + 'size = "mini"\nlandscape = true\nback = "b"')
    child = load_deck(extending("child", "base", 'mode = "add"\nsize = "poker"'))
    assert [(card.code, card.position) for card in child.cards()] == [
        (card_code("base", "a"), 1),
        (card_code("base", "b"), 2),
        (card_code("child", "c"), 3),
    ]
    assert (child.players, child.sets[0].back, child.sets[0].size) == (5, "b", (88, 63))
    assert [folder.name for folder in child.folders] == ["child", "base"]


def test_a_set_replaces_the_inherited_one_unless_it_names_no_cards():
    deck("base", top='editions.mini.cards = ["a"]')
    assert texts(extending("child", "base")) == ["Sings"]
    assert load_deck("child").editions["mini"].sets == {"cards": 1}
    deck("plain", top='extends = "../base"', sets='[[sets]]\nname = "cards"\nsize = "tarot"')
    assert texts("plain") == ["Snores", "Swears"]


def test_adding_to_a_misspelt_set_is_not_a_new_set():
    deck("base")
    sets = ONE_SET.replace('"cards"', '"crads"') + 'mode = "add"'
    assert 'Did you mean "cards"?' in refusal(deck(top='extends = "../base"', sets=sets))


def test_extends_goes_eight_deep():
    deck("d0")
    for depth in range(1, 10):
        extending(f"d{depth}", f"d{depth - 1}")
    assert len(load_deck("d8").folders) == 9
    assert "limit for extends is 8" in refusal("d9")


def test_two_ids_with_one_code_are_refused(monkeypatch):
    monkeypatch.setattr("pnp.deck.cards.card_code", lambda deck_id, card_id: "FPYQN1DN8")
    assert '"b" gets the same code as "a"' in refusal(deck())


def test_names_that_are_no_deck():
    write("loose/cards.csv", "text\na\n")
    assert str(Path("loose/cards.csv")) in refusal("loose")
    assert 'Did you mean "face-crime"?' in refusal("facecrime")
    assert "there is no deck" in refusal("x" * 5000)


def test_a_folder_named_like_a_bundled_deck_is_pointed_out():
    deck("face-crime")
    assert "./face-crime" in warnings("face-crime")[0]
    assert texts("./face-crime") == ["Snores", "Swears"]


class Dot(Struct, tag="dot", tag_field="kind"):
    at: tuple[float, float]


class Label(Struct, tag="label", tag_field="kind"):
    align: Literal["left", "right"] = "left"


class Drawing(Struct):
    layers: list[Dot | Label]


def test_convert_reports_every_fault_in_tagged_tables():
    problems = Problems()
    layers = [
        {"kind": "dot", "at": [1]},
        {"kind": "label", "align": "up", "x": 1},
        {"kind": "lable"},
    ]
    assert convert({"layers": layers}, Drawing, Place("t.toml"), problems) is None
    assert tuple(map(str, problems.errors)) == (
        "t.toml, layers no. 1: at is a list of 1. "
        "It must be a list of 2 values in square brackets.",
        't.toml, layers no. 2: align is "up". It must be "left" or "right".',
        't.toml, layers no. 2: "x" is not a known key. Choose from: align.',
        't.toml, layers no. 3: "lable" is not a known kind. Did you mean "label"?',
    )


SCHEMAS = (Manifest, SetEntry, BoardEntry, BookletEntry)
KEYS = sorted({key for schema in SCHEMAS for key in schema.__struct_fields__})


def test_every_key_and_column_is_documented():
    docs = FORMAT_1.parents[2] / "docs"
    manual = "".join((docs / name).read_text("utf-8") for name in ("decks.md", "lists.md"))
    named = {word.strip("[]") for word in re.findall(r"`([\w\[\]]+)`", manual)}
    assert {*KEYS, *COLUMNS} - named == set()


VALUES = [
    "1",
    "-1",
    "nan",
    '""',
    '"."',
    '"a\\u0000"',
    '"cards.csv"',
    "[]",
    "[1]",
    "{}",
    "{a = {b = 1}}",
]
SETTING = st.builds("{} = {}".format, st.sampled_from(KEYS), st.sampled_from(VALUES))
LINES = st.lists(SETTING | st.text(max_size=5), max_size=2).map("\n".join)


@given(LINES, LINES)
def test_any_manifest_gives_a_deck_or_a_message(top, lines):
    with suppress(PnpError):
        assert load_deck(deck(top=top, sets=ONE_SET + lines)).sets


def test_an_unknown_game_is_found_by_check(pnp):
    result = pnp("check", deck(top='game = "facecrime"'))
    assert (result.code, '"face-crime"' in result.err) == (1, True)
