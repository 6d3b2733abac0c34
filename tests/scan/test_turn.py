"""Reading a turn from photos of the real cards."""

import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from pnp.base.errors import PnpError
from pnp.base.phrases import Refusal
from pnp.deck.codes import card_code
from pnp.games.faces.events import Colour
from pnp.games.faces.photo import read_turn, turn_from
from pnp.scan.codes import Sighting
from tests.scan.camera import NAMES, box_of, flat_lay, new_game, scene

THREE = NAMES[:3]
# Ada 3, Bo 3 and Cy 5, from the simulated camera, stored sideways as a phone would.
HEIC = Path(__file__).with_name("three-picks.heic")


def said(reading):
    return " ".join(map(str, reading.remarks))


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_table_is_read_whichever_way_the_phone_is_held(seed):
    truth = scene(seed)
    turned, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = (1, 6, 3, 8)[seed]
    Image.open(io.BytesIO(truth.photo)).save(turned, "JPEG", quality="keep", exif=exif)
    reading = read_turn(turned.getvalue(), new_game())
    assert (reading.picks, reading.faces) == (truth.picks, truth.faces)
    assert reading.impression == truth.impression
    assert not (reading.missing or reading.doubled or reading.remarks)


def test_heic():
    assert read_turn(HEIC, new_game(THREE)).picks == {"Ada": 3, "Bo": 3, "Cy": 5}


def test_cards_belong_to_whoever_has_their_colour_now():
    game = new_game(THREE).after("enter", Colour("Ada", 8), "", None)
    game = game.after("enter", Colour("Bo", 3), "", None)
    reading = read_turn(flat_lay("choice-1-1", "choice-2-2", "choice-3-3", "choice-8-6"), game)
    assert list(reading.picks.items()) == [("Ada", 6), ("Bo", 3), ("Cy", 2)]
    assert said(reading) == "Nobody is playing with this colour: blue."


def test_missing_and_doubled_players_get_no_pick():
    photo = flat_lay("choice-1-5", "choice-1-2", "choice-2-4", "choice-2-4")
    reading = read_turn(photo, new_game(THREE))
    assert (reading.picks, reading.missing) == ({}, ("Cy",))
    assert reading.doubled == {"Ada": (2, 5), "Bo": (4, 4)}


def test_a_ballot_excuses_a_player_and_stays_secret():
    game = new_game(THREE)
    game = replace(game, state=replace(game.state, ballots={"Ada": "6", "Bo": "6"}))
    reading = read_turn(flat_lay("choice-1-1", "choice-3-2"), game)
    assert (reading.picks, reading.missing) == ({"Ada": 1, "Cy": 2}, ())
    assert said(reading) == "Ada also voted by phone. The card counts."


def test_of_two_impressions_neither_is_taken_and_a_face_needs_the_board():
    reading = read_turn(flat_lay("impression-001", "impression-002", "male-01"), new_game())
    assert (reading.impression, reading.faces) == (None, {})
    assert "Several impressions" in said(reading)
    alone = read_turn(flat_lay("impression-002"), new_game())
    assert alone.impression == box_of("faces").code("impression-002")


def test_cards_of_other_decks_are_mentioned_and_other_codes_ignored():
    corners = ((0, 0), (9, 0), (9, 9), (0, 9))
    seen = [Sighting(text, corners) for text in (card_code("other", "choice-1-1"), "WIFI:S:home")]
    reading = turn_from(seen, new_game())
    assert (reading.picks, said(reading)) == ({}, "Cards that are not in this game's deck: 1.")


@pytest.mark.parametrize(("phase", "advice"), [("hand", "whose face Ada chose"), ("over", "Undo")])
def test_only_a_vote_can_be_photographed(phase, advice):
    game = new_game()
    with pytest.raises(Refusal, match=advice):
        read_turn(HEIC, replace(game, state=replace(game.state, phase=phase)))


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (400, 300)])
def test_a_photo_of_nothing_says_how_to_do_better(size):
    Image.new("RGB", size).save("dark.png")
    reading = read_turn(Path("dark.png"), new_game())
    assert reading.missing == NAMES and "good light" in said(reading)


def test_a_damaged_photo_is_refused_or_read_but_never_misread():
    photo, game = flat_lay("choice-1-4"), new_game()

    @given(st.integers(0, len(photo)), st.binary(max_size=20), st.integers(0, 500))
    def check(at, noise, lost):
        try:
            reading = read_turn(photo[:at] + noise + photo[at + lost :], game)
        except PnpError as error:
            assert "picture" in str(error)
        else:
            assert reading.picks in ({}, {"Ada": 4})

    check()
