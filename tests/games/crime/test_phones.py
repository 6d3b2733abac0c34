import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pnp.base.phrases import Refusal
from pnp.games import all_games
from pnp.games.crime.events import Accuse, Ask, Declare, Discard, React, Register
from pnp.games.crime.game import GAME
from pnp.games.crime.reactions import vouch
from pnp.games.crime.view import view
from pnp.records.cards import keep_deck
from pnp.records.history import card_record
from pnp.records.store import FILE_NAME, UNGUARDED, Guard, Records
from tests.games.crime.table import bundled_deck

FIXTURE = Path(__file__).parents[2] / "fixtures" / "face-crime-1.sql"


@pytest.fixture
def records():
    records = Records()
    records.start(GAME, keep_deck(bundled_deck()), ["Ann", "Ben", "Cy"])
    return records


def enter(records, event):
    return records.enter(GAME, None, lambda _: event)


def register(records, name, suspect):
    return enter(records, Register(name, suspect))


def react(records, reaction, guard=UNGUARDED):
    return records.enter(GAME, None, lambda play: vouch(play.state, reaction), guard)


def seen_by(records, viewer):
    return view(records.play(GAME).state, viewer)


def test_undo_and_redo_pass_a_registration_by(records):
    enter(records, Discard())
    register(records, "Cy", "omar")
    assert str(records.enter(GAME, None, "undo").told()[0]).startswith("Undone: Ann discards")
    register(records, "Ben", "ada")
    with pytest.raises(Refusal, match="nothing to undo"):
        records.enter(GAME, None, "undo")
    assert records.enter(GAME, None, "redo").play.state.turn == 1
    assert [seen_by(Records(), name).suspect for name in (None, "Ben", "Cy")] == [
        None, "ada", "omar",
    ]  # fmt: skip


def test_registering_wakes_the_pages_but_makes_no_entry_stale(records):
    pulse = records.pulse()
    register(records, "Cy", "omar")
    assert records.pulse() > pulse
    assert [seat.registered for seat in seen_by(records, None).seats] == [False, False, True]
    assert records.enter(GAME, None, lambda _: Discard(), Guard(turn=0, version=0))


def test_a_registered_detective_is_answered_for_once_and_for_good(records):
    register(records, "Ben", "ada")
    enter(records, Declare("Ann", Ask("Ben", "glasses")))
    tap = Guard(request_id="tap")
    assert str(react(records, React("Ben", answer=False), tap).told()[0]) == "Ben says yes."
    assert react(records, React("Ben"), tap).repeated
    with pytest.raises(Refusal, match="cannot change"):
        register(records, "Ben", "felix")
    records.enter(GAME, None, "undo")
    with pytest.raises(Refusal, match="cannot change"):
        register(records, "Ben", "bruno")
    assert str(react(records, React("Ben")).told()[0]) == "Ben says yes."


def test_nobody_vouches_for_themselves(records):
    enter(records, Ask("Cy", "hat", "no"))
    enter(records, Declare("Ben", Accuse("Cy", "omar")))
    with pytest.raises(Refusal, match="conflicts with"):
        react(records, React("Cy", answer=True, vouched=True))


def test_the_terminal_shows_and_settles_a_card_played_from_a_phone(records, pnp):
    enter(records, Declare("Ann", Ask("Ben", "hat")))
    assert "To settle it here: ask Ben hat yes|no|herring" in pnp("case", "status").out
    assert "still in play" in pnp("case", "discard").err
    status = pnp("case", "ask", "Ben", "hat", "no", "--json").json
    assert (status["pending"], status["turn_of"]) == (None, "Ben")


def test_nothing_public_depends_on_a_secret(pnp, monkeypatch, tmp_path):
    monkeypatch.setattr("pnp.records.store._now", lambda: "2030-01-01T20:00:00+00:00")
    shown = []
    for suspect, answer in (("ada", "yes"), ("bruno", "no")):
        monkeypatch.setenv("PNP_HOME", str(tmp_path / suspect))
        records = Records()
        records.start(GAME, keep_deck(bundled_deck()), ["Ann", "Ben", "Cy"], private=True)
        register(records, "Ben", suspect)
        enter(records, Declare("Ann", Ask("Ben", "glasses")))
        told = react(records, React("Ben")).told()
        commands = (
            "undo", "redo", f"ask Cy hat {answer}", "undo", "redo --json", "status", "log",
            "log --json", "notebook", "notebook --as Cy --json", "games", "export",
            "export --format csv",
        )  # fmt: skip
        results = [pnp("case", *command.split()) for command in commands]
        assert not any(result.code for result in results)
        cards = [card_record(records, all_games(), card.code) for card in bundled_deck().cards()]
        shown.append((told, results, cards))
    assert shown[0] == shown[1]


def test_card_records_count_what_happened_in_public(records):
    enter(records, Ask("Ben", "hat", "yes"))
    enter(records, Accuse("Cy", "omar", "blocked"))
    enter(records, Ask("Ben", "hat", "herring"))
    records.enter(GAME, None, "undo")
    lines = {
        card.id: [str(tally.line) for tally in card_record(records, all_games(), card.code).tallies]
        for card in bundled_deck().cards()
    }
    assert lines["hat"] == ["Times asked: 1", "Times answered yes in public: 1"]
    assert lines["omar"] == ["Times named in an accusation: 1"]
    assert lines["block"] == lines["crime-scene-green"] != lines["red-herring-blue"] == []


def test_a_game_stored_in_format_1_still_opens(home, pnp):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        connection.executescript(FIXTURE.read_text(encoding="utf-8"))
    status = pnp("case", "notebook", "--as", "Ann", "--json").json
    assert status["hands"] == {"Ann": 5, "Ben": 5, "Cy": 3}
    assert status["candidates"] == {"Ann": ["fox", "owl"], "Ben": ["fox"], "Cy": ["hen", "owl"]}
    receipt = react(Records(), React("Ben"))
    assert receipt.play.state.standing == ("Ann", "Cy")
