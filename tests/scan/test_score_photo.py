"""`pnp score photo`, and a photo at the prompt."""

import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.games.faces.game import GAME
from pnp.records.store import Records
from pnp.scan.codes import read_codes
from tests.records.tables import vote
from tests.scan.camera import NAMES, flat_lay, scene

AFTER_335 = {"Ada": 1, "Bo": 1, "Cy": 0}


@pytest.fixture(autouse=True)
def three_players(pnp):
    pnp("score", "new", "Ada", "Bo", "Cy", "--first", "Ada")
    Path("all.jpg").write_bytes(flat_lay("choice-1-3", "choice-2-3", "choice-3-5"))
    Path("doubt.jpg").write_bytes(flat_lay("choice-2-3", "choice-2-4", "choice-3-5"))


@pytest.fixture
def score(pnp, monkeypatch):
    def run(*arguments, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return pnp("score", *arguments)

    return run


def game():
    return Records().play(GAME)


def test_a_whole_table_is_scored_with_its_cards(score):
    truth = scene(0)
    Path("table.jpg").write_bytes(truth.photo)
    score("new", *NAMES)
    assert score("photo", "table.jpg", "--yes", "--json").json["turn"] == 1
    turn = game().steps[-1].event
    assert (turn.picks, turn.cards.faces) == (truth.picks, truth.faces)
    assert turn.cards.impression == truth.impression


def test_the_picks_are_shown_before_the_host_agrees(score):
    shown = score("photo", "all.jpg", typed=[""]).out
    assert shown.index("Ada 3, Bo 3, Cy 5") < shown.index("Score it?") < shown.index("Turn 1")
    assert game().state.positions == AFTER_335


@pytest.mark.parametrize(
    ("photo", "typed", "code"),
    [("all.jpg", ["no"], 0), ("all.jpg", [], 1), ("doubt.jpg", ["3", "no"], 0)],
)
def test_no_and_silence_change_nothing(score, photo, typed, code):
    result = score("photo", photo, typed=typed)
    assert (result.code, game().version) == (code, 0)
    assert "Nothing was scored" in result.out + result.err


def test_doubts_are_asked_about_until_the_answers_are_legal(score):
    typed = ["", "7", "-", "3", "4", "maybe", "bo=3", "y"]
    result = score("photo", "doubt.jpg", "--json", typed=typed)
    assert result.json["positions"] == AFTER_335
    for expected in ("No card of Ada's", "cannot abstain", "Bo shows several cards: 3, 4"):
        assert expected in result.err


def test_any_reply_is_understood_or_asked_again(score, monkeypatch):
    seen = read_codes(Path("doubt.jpg"))
    monkeypatch.setattr("pnp.games.faces.photo.read_codes", lambda photo: seen)
    reply = st.sampled_from(["3", "7", "-", "", "=", "b=-", "a=2 c=1", "1 2", "FPYQN1DN8"])

    @given(st.lists(reply | st.text(max_size=5), max_size=6))
    def check(replies):
        result = score("photo", "doubt.jpg", typed=replies)
        assert (result.code, game().state.turn) in ((0, 0), (0, 1), (1, 0))
        score("undo")

    check()


def test_with_yes_every_doubt_is_an_error(score):
    result = score("photo", "doubt.jpg", "--yes", "--json")
    assert (result.code, result.out, game().version) == (1, "", 0)
    assert "doubt.jpg: No card of Ada's can be read. Bo shows several cards" in result.err


def test_a_ballot_stands_in_for_a_card_and_is_not_shown_early(score):
    vote(Records(), "Bo", "6")
    Path("two.jpg").write_bytes(flat_lay("choice-1-3", "choice-3-5"))
    shown = score("photo", "two.jpg", typed=["no"]).out
    assert "Voted by phone: Bo." in shown and "6" not in shown
    score("photo", "two.jpg", "--yes")
    assert game().steps[-1].event.picks == {"Ada": 3, "Bo": 6, "Cy": 5}


def test_named_cards_overrule_the_photo(score):
    Path("one.jpg").write_bytes(
        flat_lay("choice-1-3", "choice-2-3", "choice-3-5", "impression-001")
    )
    score("photo", "one.jpg", "--yes", "--impression", "impression-002", "--faces", "2=male-07")
    cards, deck = game().steps[-1].event.cards, game().deck
    assert cards.impression == deck.find("impression-002").code
    assert cards.faces == {2: deck.find("male-07").code}


def test_a_tiebreak_is_scored_and_a_retry_is_harmless_even_after_the_end(score):
    score("new", "Ada", "Bo", "Cy", "--first", "Ada", "--track", 1)
    assert score("lineup", 1, 2, 1, "--json").json["tied"] == ["Ada", "Cy"]
    for _ in range(2):
        status = score("photo", "all.jpg", "--yes", "--json", "--request-id", "once").json
        assert (status["winners"], status["turn"]) == (["Ada"], 2)
    assert score("photo", "all.jpg", "--yes", "--json", "--game", 1).json["positions"] == AFTER_335


def test_a_late_photo_is_refused_before_any_question(score):
    result = score("photo", "doubt.jpg", "--expect-turn", 3)
    assert (result.code, result.out) == (1, "") and "expected 3" in result.err


def test_a_turn_scored_elsewhere_while_the_host_looks_is_not_scored_again(pnp, monkeypatch):
    def agree_late(question):
        pnp("score", "lineup", 3, 3, 5)
        return "y"

    monkeypatch.setattr("builtins.input", agree_late)
    assert "moved on" in pnp("score", "photo", "all.jpg").err
    assert game().state.turn == 1


@pytest.mark.parametrize(
    ("name", "fault"), [("gone.jpg", "no picture"), ("x.jpg", "not a picture")]
)
def test_a_bad_file_is_named(score, name, fault):
    Path("x.jpg").write_text("notes")
    result = score("photo", name)
    assert result.code == 1 and f"{name}: " in result.err and fault in result.err


def test_a_photo_dragged_onto_the_prompt(score):
    Path("all.jpg").rename("our table.JPG")
    typed = ["gone.jpg", "'our table.JPG' ", "", r"our\ table.JPG", "", '"our table.JPG"', "no"]
    assert "no picture" in score("play", typed=typed).err
    assert game().state.turn == 2
