"""The impressions and the printed rules keep to what can be counted of their house style."""

import csv
import re
import tomllib
from itertools import combinations
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OPENING = "The one who "

with (ROOT / "decks/faces/impressions.csv").open(encoding="utf-8", newline="") as file:
    IMPRESSIONS = {row["id"]: row["text"] for row in csv.DictReader(file)}

TEXTS = {
    deck: tomllib.loads((ROOT / "decks" / deck / "texts.toml").read_text(encoding="utf-8"))
    for deck in ("faces", "face-crime")
}


def words(text):
    return re.findall(r"[a-z]+", text.lower())


def test_there_are_176_impressions_numbered_in_order():
    assert list(IMPRESSIONS) == [f"impression-{number:03}" for number in range(1, 177)]


def test_impressions_open_alike_and_are_short():
    assert [text for text in IMPRESSIONS.values() if not text.startswith(OPENING)] == []
    assert [text for text in IMPRESSIONS.values() if len(text) > 70] == []


def test_impressions_fit_a_man_a_woman_or_an_animal():
    gendered = {"he", "she", "him", "his", "her", "hers", "himself", "herself", "man", "woman"}
    assert [text for text in IMPRESSIONS.values() if gendered & set(words(text))] == []


def test_no_two_impressions_share_half_their_longer_words():
    longer = [
        (text, {word for word in words(text) if len(word) > 3}) for text in IMPRESSIONS.values()
    ]
    alike = [(a, b) for (a, x), (b, y) in combinations(longer, 2) if 2 * len(x & y) >= len(x | y)]
    assert alike == []


@pytest.mark.parametrize("deck", TEXTS)
def test_notes_are_about_texts_that_exist(deck):
    texts = TEXTS[deck]
    keys = {f"{name}.{key}" for name, table in texts.items() for key in table}
    assert set(texts["notes"]) - keys <= {"general", "title"}


@pytest.mark.parametrize("deck", TEXTS)
def test_chapters_close_their_markup_and_name_real_icons(deck):
    chapters = "\n".join([*TEXTS[deck]["rules"].values(), *TEXTS[deck]["printing"].values()])
    unclosed = [
        line for line in chapters.splitlines() if line.count("**") % 2 or line.count("*") % 2
    ]
    assert unclosed == []
    folders = (ROOT / "templates", ROOT / "decks" / deck)
    icons = {path.stem for folder in folders for path in folder.glob("icons/*.svg")}
    assert set(re.findall(r"\[icon:(.*?)\]", chapters)) <= icons


def test_both_games_give_the_same_printing_advice():
    faces, crime = TEXTS["faces"]["printing"], TEXTS["face-crime"]["printing"]
    assert [key for key in crime if crime[key] != faces[key]] == ["sort"]


@pytest.mark.parametrize("deck", TEXTS)
def test_house_rules_have_one_mark_and_commands_one_box(deck):
    rules = TEXTS[deck]["rules"]
    assert [key for key, text in rules.items() if "house rule" in text] == ["house"]
    assert [key for key, text in rules.items() if "pnp " in text] == ["scorekeeper"]
    assert list(rules)[-1] == "scorekeeper"
