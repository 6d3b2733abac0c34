"""`pnp scan`, and the reading of photos behind it."""

import io
import shutil
from pathlib import Path

import pytest
import qrcode
from PIL import Image

from pnp.deck.codes import SPACE_CODES, card_url
from pnp.scan.codes import read_codes
from tests.records.tables import SIX_MEN, code, write_deck


def photo(*texts):
    table = Image.new("L", (300 * max(len(texts), 1), 400), 170)
    for index, text in enumerate(texts):
        table.paste(qrcode.make(text, box_size=6).get_image(), (300 * index + 20, 20 + 30 * index))
    return table


@pytest.fixture
def played(pnp):
    write_deck()
    for impression in ("snores", "snores", "hoards"):
        pnp("score", "new", *"ABCD", "--first", "A", "--deck", "party")
        pnp("score", "lineup", *"3353", "--impression", impression, "--faces", SIX_MEN)


def card(pnp, card_id):
    return pnp("scan", code(card_id), "--json").json["cards"][0]


@pytest.mark.parametrize("typed", ["FPYQN1DN8", "fpyq-nldn8", "https://example.org/c/FPYQN1DN8"])
def test_a_bundled_card_needs_no_records(pnp, home, typed):
    result = pnp("scan", typed)
    assert "male-01" in result.out and "not appeared in a game" in result.out
    assert not (home / "records.sqlite").exists()


def test_a_face_shows_how_often_it_was_chosen_and_for_what(pnp, played):
    out = pnp("scan", code("male-3")).out
    assert "Times the judge chose it: 3\n    2 × Snores at the opera\n    1 × Hoards" in out
    assert "Votes from all players: 9" in out and "Games it appeared in: 3" in out
    assert card(pnp, "male-1")["record"] == {"shown": {"times": 3, "with": {}}}
    assert card(pnp, "snores")["record"] == {"read": {"times": 2, "with": {"Man 3": 2}}}
    assert card(pnp, "choice-3-5")["record"]["played"]["times"] == 3


def test_an_undone_turn_leaves_the_record_and_a_redone_one_returns(pnp, played):
    pnp("score", "undo")
    assert card(pnp, "hoards")["games"] == []
    pnp("score", "redo")
    assert [game["game"] for game in card(pnp, "hoards")["games"]] == ["3"]


def test_history_survives_edits_to_the_deck_and_its_removal(pnp, played):
    Path("party/impressions.csv").write_text("id,text\nsnores,Sleeps late\n")
    assert card(pnp, "snores")["fields"]["text"] == "Sleeps late"
    assert card(pnp, "hoards")["remembered"]
    shutil.rmtree("party")
    assert card(pnp, "male-3")["record"]["chosen"]["with"]["Snores at the opera"] == 2
    assert "as your games remember it" in pnp("scan", code("snores")).out


def test_a_deck_can_be_named(pnp):
    assert "--deck" in pnp("scan", code("snores")).err
    assert "Snores at the opera" in pnp("scan", code("snores"), "--deck", write_deck()).out


def test_a_card_of_another_deck_than_the_one_named_is_not_said_to_be_gone(pnp, played):
    assert "not a card of the deck faces" in pnp("scan", code("snores"), "--deck", "faces").err


def test_every_bad_source_is_reported_together(pnp):
    Path("notes.jpg").write_text("not a picture")
    photo().save("table.png")
    result = pnp("scan", "FPYQN1DN9", "hello", "gone.jpg", "notes.jpg", "table.png", "x" * 5000)
    assert (result.code, result.out) == (1, "")
    for expected in (
        "mistyped",
        "not a card code",
        "no picture",
        "not a picture",
        "no card's code",
    ):
        assert expected in result.err


def test_a_photo_gives_its_cards_and_board_marks_and_warns_of_strangers(pnp, played):
    codes = (code("male-3"), code("snores"), code("unprinted"), next(iter(SPACE_CODES)))
    photo(*map(card_url, codes), "WIFI:S:home").save("table.jpg")
    found = pnp("scan", "table.jpg", "--json").json
    assert [each["id"] for each in found["cards"]] == ["male-3", "snores"]
    assert (found["spaces"], len(found["warnings"])) == ([1], 2)
    assert "mark for space 1" in pnp("scan", "table.jpg").out


def test_twin_codes_are_both_seen_where_they_lie_in_the_upright_photo():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    photo("twin", "twin").transpose(Image.Transpose.ROTATE_90).save(file, "JPEG", exif=exif)
    one, other = read_codes(file.getvalue())
    assert one.text == other.text == "twin"
    assert (*one.corners[0], *other.corners[0]) == pytest.approx((44, 44, 344, 74), abs=3)
