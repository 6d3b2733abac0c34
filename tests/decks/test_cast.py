"""Face Crime's cards make a fair puzzle, and match the box that its rules describe."""

import csv
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

DECK = Path(__file__).parents[2] / "decks" / "face-crime"


def table(name):
    with (DECK / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


SUSPECTS, EVIDENCE, ACTIONS = table("suspects"), table("evidence"), table("actions")
TRAITS = {suspect["id"]: set(suspect["traits"].split()) for suspect in SUSPECTS}


def having(trait):
    return frozenset(name for name, traits in TRAITS.items() if trait in traits)


def test_eight_suspects_have_different_initials():
    assert len({suspect["title"][0] for suspect in SUSPECTS}) == len(SUSPECTS) == 8


def test_every_trait_has_one_question():
    assert sorted(card["trait"] for card in EVIDENCE) == sorted(set().union(*TRAITS.values()))


@pytest.mark.parametrize("trait", [card["trait"] for card in EVIDENCE])
def test_a_question_is_true_of_three_to_five_suspects(trait):
    assert 3 <= len(having(trait)) <= 5


def test_no_two_questions_split_the_suspects_alike():
    everyone = frozenset(TRAITS)
    groups = [having(card["trait"]) for card in EVIDENCE]
    assert len({frozenset({group, everyone - group}) for group in groups}) == 15


def test_any_two_suspects_differ_on_eight_questions():
    assert [(a, b) for a, b in combinations(TRAITS, 2) if len(TRAITS[a] ^ TRAITS[b]) < 8] == []


def test_portraits_wear_glasses_exactly_when_the_trait_says_so():
    assert {suspect["id"] for suspect in SUSPECTS if suspect["glasses"]} == having("glasses")


def test_the_example_in_the_rules_holds():
    assert having("glasses") == {"ada", "felix", "greta", "kenji"}
    assert having("glasses") & having("hat") == {"felix"}


def test_backs_and_counts_are_those_of_the_rules():
    assert {suspect["back"] for suspect in SUSPECTS} == {"red"}
    assert Counter(card["back"] for card in EVIDENCE) == {"blue": 5, "green": 5, "purple": 5}
    expected = [("block", "red", 2), ("interrogate", "red", 2), ("full-cooperation", "red", 1)]
    for action in ("crime-scene", "red-herring", "fair-play", "foul-play"):
        expected += [(action, back, 2) for back in ("blue", "green", "purple")]
    printed = [(card["action"], card["back"], int(card["count"])) for card in ACTIONS]
    assert sorted(printed) == sorted(expected)


def test_an_action_reads_the_same_whatever_its_back():
    assert len({(card["action"], card["title"], card["text"]) for card in ACTIONS}) == 7


@pytest.mark.parametrize(
    ("cards", "limit"),
    [(SUSPECTS, 90), (EVIDENCE, 60), (ACTIONS, 130)],
    ids=["suspects", "evidence", "actions"],
)
def test_cards_are_short_enough_for_a_webcam(cards, limit):
    assert [card["id"] for card in cards if len(card["text"]) > limit] == []


def test_every_picture_and_icon_exists():
    files = [suspect["image"] for suspect in SUSPECTS]
    files += [f"icons/{card['icon']}.svg" for card in EVIDENCE + ACTIONS]
    assert [file for file in files if not (DECK / file).is_file()] == []
