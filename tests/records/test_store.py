"""The log: replay, undo, guards, ballots and seats."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.base.phrases import Refusal
from pnp.games.faces.events import Share
from pnp.records import exports
from pnp.records.faces import entries
from pnp.records.faces.rules import RULES
from pnp.records.faces.view import status, view
from pnp.records.seats import Seats
from pnp.records.store import Guard, NoSuchGame, Records, Stale
from tests.records.tables import lineup, start


@pytest.fixture
def records():
    return Records()


def cast(records, name, pick, seen=None):
    def choice(game):
        return pick and entries.ballot(game.state, name, pick)

    return Seats(records).cast(RULES, "1", name, choice, seen)


def random_entry(game, dice):
    state, name = game.state, dice.choice(game.state.names)
    picks = [dice.choice("1122-") for _ in state.names]
    if dice.random() < 0.2:
        return dice.choice(
            [
                entries.join(game, f"New {game.version}"),
                entries.leave(game, name),
                entries.move(game, name, str(dice.randint(0, 12))),
                entries.colour(game, name, dice.choice("12345678")),
                Share(),
            ]
        )
    if state.phase == "hand":
        return entries.hand(game, name, "hoards", ["animal-1"])
    turn = entries.tiebreak if state.phase == "tiebreak" else entries.lineup
    return turn(game, picks, "snores", [f"{dice.randint(1, 6)}=male-{dice.randint(1, 9)}"])


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_replay_equals_the_live_state_and_undo_and_redo_restore_it(records, seed):
    dice = random.Random(seed)
    states = [start(records, track=14, equal_turns=dice.random() < 0.5).state]
    for _ in range(45):
        with suppress(Refusal):
            game = records.enter(RULES, None, lambda game: random_entry(game, dice)).game
            states.append(game.state)
            assert view(game).latest
    assert Records().game(RULES).state == states[-1]
    assert [records.undo(RULES, None).game.state for _ in states[1:]] == states[-2::-1]
    with pytest.raises(Refusal, match="nothing to undo"):
        records.undo(RULES, None)
    assert [records.redo(RULES, None).game.state for _ in states[1:]] == states[1:]
    assert len(exports.log_document(Records().game(RULES))) == 3 * len(states[1:])


def test_a_new_entry_ends_what_could_be_redone(records):
    start(records)
    lineup(records, "1 1 1 1")
    records.undo(RULES, None)
    lineup(records, "1 2 2 2")
    with pytest.raises(Refusal, match="nothing to redo"):
        records.redo(RULES, None)


def test_a_retry_counts_once_even_when_stale_or_undone(records):
    start(records)
    guard = Guard("tap", turn=0, version=0)
    assert not lineup(records, "1 1 1 1", guard).repeated
    assert lineup(records, "1 1 1 1", guard).repeated
    for _ in range(2):
        records.undo(RULES, None, Guard("back"))
    again = lineup(records, "1 1 1 1", guard)
    assert (again.repeated, again.game.state.turn, again.game.version) == (True, 0, 2)


def test_the_version_catches_a_stale_entry_that_the_turn_cannot(records):
    start(records)
    seen = lineup(records, "1 1 1 1").game
    records.undo(RULES, None)
    lineup(records, "2 1 1 1")
    with pytest.raises(Stale):
        lineup(records, "1 1 1 1", Guard(turn=1, version=seen.version))
    assert lineup(records, "1 1 1 1", Guard(turn=1)).game.state.turn == 2


def test_looking_creates_no_file(records):
    with pytest.raises(NoSuchGame):
        records.game(RULES)
    assert (records.games(), records.pulse(), records.database.path.exists()) == ([], 0, False)


def test_the_deck_is_stored_once_and_the_log_cannot_be_rewritten(records):
    start(records)
    start(records)
    lineup(records, "1 1 1 1")
    with closing(sqlite3.connect(records.database.path)) as connection:
        assert connection.execute("SELECT count(*) FROM decks").fetchone() == (1,)
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            connection.execute("DELETE FROM log")


def test_ballots_mix_with_picks_and_may_be_changed_or_overruled(records):
    start(records)
    for name, pick in (("Ada", "1"), ("Ada", "3"), ("Bo", "3"), ("Cy", "-"), ("Di", "4")):
        cast(records, name, pick)
    cast(records, "Di", None)
    with pytest.raises(Refusal, match="needed from: Di"):
        lineup(records, "Bo=5")
    game = lineup(Records(), "Bo=5 Di=3").game
    assert view(game).reveal.picks == {"Ada": 3, "Bo": 5, "Cy": None, "Di": 3}
    assert game.ballots == Records().game(RULES).ballots == {}


def test_nothing_that_others_see_depends_on_what_a_ballot_says(records):
    start(records)
    records.enter(RULES, None, lambda game: entries.move(game, "Cy", "2"))
    one, other = cast(records, "Bo", "1"), cast(records, "Bo", "2")
    for look in (view, status, exports.game_document, lambda game: view(game, "Ada")):
        assert look(one) == look(other)
    assert (view(other, "Bo").ballot, status(other)["voted"]) == ("2", ["Bo"])


def test_a_ballot_outlasts_a_correction_but_not_its_turn_or_its_voter(records):
    start(records)
    seen = lineup(records, "1 2 2 2").game.version
    cast(records, "Ada", "1", seen)
    cast(records, "Di", "1", seen)
    records.enter(RULES, None, lambda game: entries.leave(game, "Di"))
    assert cast(records, "Cy", "2", seen).ballots == {"Ada": "1", "Cy": "2"}
    records.undo(RULES, None)
    assert records.undo(RULES, None).game.ballots == {}
    lineup(records, "1 2 2 2")
    with pytest.raises(Stale):
        cast(records, "Cy", "2", seen)


def test_the_judge_cannot_abstain_by_ballot(records):
    start(records)
    with pytest.raises(Refusal, match="cannot abstain"):
        cast(records, "Ada", "-")


def test_the_pulse_follows_every_change_and_nothing_else(records):
    game, pulses = start(records), [records.pulse()]
    for change in (
        lambda: lineup(records, "1 1 1 1", Guard("once")),
        lambda: records.undo(RULES, None),
        lambda: records.redo(RULES, None),
        lambda: cast(records, "Bo", "2"),
        lambda: Seats(records).take(game, "Bo"),
    ):
        change()
        pulses.append(records.pulse())
    assert pulses == sorted(set(pulses))
    lineup(records, "1 1 1 1", Guard("once"))
    assert records.pulse() == pulses[-1]


def test_a_seat_belongs_to_one_phone_until_it_is_freed(records):
    game = start(records)
    token = Seats(records).take(game, "bo")
    seats = Seats(Records())
    assert seats.take(game, "Bo", token) == token
    assert seats.tokens(game) == {"Bo": token}
    with pytest.raises(Refusal, match="taken"):
        seats.take(game, "Bo")
    cast(records, "Bo", "2")
    seats.free(game, "Bo")
    assert (seats.tokens(game), records.game(RULES).ballots) == ({}, {})


def test_a_phone_holds_one_seat_which_a_leave_suspends(records):
    game, seats = start(records), Seats(records)
    token = seats.take(game, "Cy", seats.take(game, "Bo"))
    assert seats.tokens(game) == {"Cy": token}
    left = records.enter(RULES, None, lambda game: entries.leave(game, "Cy")).game
    assert not seats.tokens(left)
    assert seats.tokens(records.undo(RULES, None).game) == {"Cy": token}
    assert seats.tokens(start(records)) == {"Cy": token}
    assert not seats.tokens(start(records, "Ada Bo Di"))


def test_the_host_secret_lasts_until_it_is_renewed(records):
    secret = Seats(records).host_secret()
    seats = Seats(Records())
    assert seats.host_secret() == secret
    assert seats.host_secret(renew=True) == seats.host_secret() != secret
