"""What can be counted about the casting of the men and women."""

import csv
import hashlib
from collections import Counter
from itertools import combinations

import pytest

from pnp.art.wardrobe import costumed
from pnp.base.colours import lightness, parse_colour
from pnp.base.folders import bundled

MOODS = {
    "happy": {"smile", "smileBig", "smileLOL", "smileTeethGap", "eatingHappy"},
    "eager": {"awe", "lovingGrin1", "lovingGrin2", "explaining", "cute"},
    "sly": {"cheeky", "contempt", "driven", "suspicious"},
    "angry": {"rage", "veryAngry", "serious"},
    "worried": {"concerned", "concernedFear", "fear", "hectic", "solemn", "tired"},
    "calm": {"calm", "blank", "old", "eyesClosed"},
}
MOOD_OF = {expression: mood for mood, expressions in MOODS.items() for expression in expressions}


def read(name):
    with (bundled("decks") / "faces" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


SETS = {name: read(name) for name in ("male", "female")}
EVERYONE = SETS["male"] + SETS["female"]


@pytest.mark.parametrize("name", SETS)
def test_a_set_has_65_people_who_can_be_drawn(name):
    assert [row["id"] for row in SETS[name]] == [f"{name}-{n:02}" for n in range(1, 66)]
    assert len({tuple(costumed(row)) for row in SETS[name]}) == 65


def test_no_two_share_head_and_expression():
    assert len({(row["head"], row["expression"]) for row in EVERYONE}) == 130


def test_there_are_no_monsters_and_no_religious_dress():
    assert {row["expression"] for row in EVERYONE} == set(MOOD_OF)
    assert not {row["head"] for row in EVERYONE} & {"bear", "hijab", "turban"}


def test_every_mood_is_spread_evenly_over_the_skin_tones():
    skins = {row["skin"] for row in EVERYONE}
    counts = Counter((MOOD_OF[row["expression"]], row["skin"]) for row in EVERYONE)
    assert len(skins) == 6
    for mood in MOODS:
        spread = [counts[mood, skin] for skin in skins]
        assert max(spread) - min(spread) <= 1, mood


def test_black_features_show_on_every_skin():
    assert min(lightness(parse_colour(row["skin"])) for row in EVERYONE) > 0.45


@pytest.mark.parametrize("name", SETS)
def test_two_who_share_a_head_or_an_expression_differ_in_five_ways(name):
    for one, other in combinations(SETS[name], 2):
        if one["head"] != other["head"] and one["expression"] != other["expression"]:
            continue
        features = ("head", "expression", "beard", "glasses", "skin", "clothes")
        features += ("portrait_outfit", "portrait_prop", "portrait_scene")
        assert sum(one[each] != other[each] for each in features) >= 5, (one["id"], other["id"])


@pytest.mark.parametrize("name", SETS)
def test_the_starter_edition_repeats_nothing_and_misses_nothing(name):
    first = SETS[name][:15]
    assert len({row["head"] for row in first}) == len({row["expression"] for row in first}) == 15
    assert {MOOD_OF[row["expression"]] for row in first} == set(MOODS)
    assert len({row["skin"] for row in first}) == 6


def test_everyone_keeps_the_face_that_is_already_printed():
    kept = ("id", "head", "expression", "beard", "glasses", "skin", "hair")
    written = " ".join(row[column] for row in EVERYONE for column in kept)
    assert hashlib.sha256(written.encode()).hexdigest()[:16] == "cd080485807b5f7e"


@pytest.mark.parametrize("name", SETS)
def test_any_two_differ_in_their_props_and_few_dress_alike(name):
    assert len({row["portrait_prop"] for row in SETS[name]}) == 65
    assert max(Counter(row["portrait_outfit"] for row in SETS[name]).values()) <= 2
    assert 20 <= sum("left" in row["portrait_pose"] for row in SETS[name]) <= 45


def test_no_outfit_belongs_to_one_skin_tone():
    wearers = Counter(row["portrait_outfit"] for row in EVERYONE)
    for outfit in (outfit for outfit, count in wearers.items() if count > 2):
        skins = {row["skin"] for row in EVERYONE if row["portrait_outfit"] == outfit}
        assert len(skins) > 1, outfit
