"""The log: replay, undo, guards, ballots and seats."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.base.phrases import Refusal
from pnp.games.faces import verbs
from pnp.games.faces.events import Share
from pnp.games.faces.game import GAME
from pnp.games.faces.view import status, view
from pnp.records import exports
from pnp.records.seats import Seats, seat_tokens
from pnp.records.store import Guard, NoSuchGame, Records, Stale
from tests.records.tables import lineup, start, vote


@pytest.fixture
def records():
    return Records()


def tokens(play):
    with Records().database.reading() as connection:
        return seat_tokens(connection, play)


def random_entry(game, dice):
    state, name = game.state, dice.choice(game.state.names)
    picks = [dice.choice("1122-") for _ in state.names]
    if dice.random() < 0.2:
        return dice.choice(
            [
                verbs.join(game, f"New {game.version}"),
                verbs.leave(game, name),
                verbs.move(game, name, str(dice.randint(0, 12))),
                verbs.colour(game, name, dice.choice("12345678")),
                verbs.rename(game, name, f"Called {game.version}"),
                verbs.judge(game, name),
                Share(),
            ]
        )
    if state.phase == "hand":
        return verbs.hand(game, name, "hoards", "animal-1")
    turn = verbs.tiebreak if state.phase == "tiebreak" else verbs.lineup
    return turn(game, picks, "snores", f"{dice.randint(1, 6)}=male-{dice.randint(1, 9)}")


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_replay_equals_the_live_state_and_undo_and_redo_restore_it(records, seed):
    dice = random.Random(seed)
    states = [start(records, track=14, equal_turns=dice.random() < 0.5).state]
    for _ in range(45):
        with suppress(Refusal):
            game = records.enter(GAME, None, lambda game: random_entry(game, dice)).play
            states.append(game.state)
            assert view(game).latest
    assert Records().play(GAME).state == states[-1]
    assert [records.enter(GAME, None, "undo").play.state for _ in states[1:]] == states[-2::-1]
    with pytest.raises(Refusal, match="nothing to undo"):
        records.enter(GAME, None, "undo")
    assert [records.enter(GAME, None, "redo").play.state for _ in states[1:]] == states[1:]
    assert len(exports.log_document(Records().play(GAME))) == 3 * len(states[1:])


def test_a_new_entry_ends_what_could_be_redone(records):
    start(records)
    lineup(records, "1 1 1 1")
    records.enter(GAME, None, "undo")
    lineup(records, "1 2 2 2")
    with pytest.raises(Refusal, match="nothing to redo"):
        records.enter(GAME, None, "redo")


def test_a_retry_counts_once_even_when_stale_or_undone(records):
    start(records)
    guard = Guard("tap", turn=0, version=0)
    assert not lineup(records, "1 1 1 1", guard).repeated
    assert lineup(records, "1 1 1 1", guard).repeated
    for _ in range(2):
        records.enter(GAME, None, "undo", Guard("back"))
    again = lineup(records, "1 1 1 1", guard)
    assert (again.repeated, again.play.state.turn, again.play.version) == (True, 0, 2)


def test_the_version_catches_a_stale_entry_that_the_turn_cannot(records):
    start(records)
    seen = lineup(records, "1 1 1 1").play
    records.enter(GAME, None, "undo")
    lineup(records, "2 1 1 1")
    with pytest.raises(Stale):
        lineup(records, "1 1 1 1", Guard(turn=1, version=seen.version))
    assert lineup(records, "1 1 1 1", Guard(turn=1)).play.state.turn == 2


def test_looking_creates_no_file(records):
    with pytest.raises(NoSuchGame):
        records.play(GAME)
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
        vote(records, name, pick)
    vote(records, "Di", None)
    with pytest.raises(Refusal, match="needed from: Di"):
        lineup(records, "Bo=5")
    game = lineup(Records(), "Bo=5 Di=3").play
    assert view(game).reveal.picks == {"Ada": 3, "Bo": 5, "Cy": None, "Di": 3}
    assert game.state.ballots == Records().play(GAME).state.ballots == {}


def test_nothing_that_others_see_depends_on_what_a_ballot_says(records):
    start(records)
    records.enter(GAME, None, lambda game: verbs.move(game, "Cy", "2"))
    one, other = vote(records, "Bo", "1"), vote(records, "Bo", "2")
    for look in (view, status, exports.game_document, lambda game: view(game, "Ada")):
        assert look(one) == look(other)
    assert (view(other, "Bo").ballot, status(other)["voted"]) == ("2", ["Bo"])


def test_a_ballot_outlasts_a_correction_but_not_its_turn_or_its_voter(records):
    start(records)
    seen = lineup(records, "1 2 2 2").play.version
    vote(records, "Ada", "1", seen)
    vote(records, "Di", "1", seen)
    records.enter(GAME, None, lambda game: verbs.leave(game, "Di"))
    assert vote(records, "Cy", "2", seen).state.ballots == {"Ada": "1", "Cy": "2"}
    records.enter(GAME, None, "undo")
    assert records.enter(GAME, None, "undo").play.state.ballots == {}
    lineup(records, "1 2 2 2")
    with pytest.raises(Stale):
        vote(records, "Cy", "2", seen)


def test_the_judge_cannot_abstain_by_ballot(records):
    start(records)
    with pytest.raises(Refusal, match="cannot abstain"):
        vote(records, "Ada", "-")


def test_the_pulse_follows_every_change_and_nothing_else(records):
    game, pulses = start(records), [records.pulse()]
    for change in (
        lambda: lineup(records, "1 1 1 1", Guard("once")),
        lambda: records.enter(GAME, None, "undo"),
        lambda: records.enter(GAME, None, "redo"),
        lambda: vote(records, "Bo", "2"),
        lambda: Seats(records).take(game, "Bo", "phone"),
    ):
        change()
        pulses.append(records.pulse())
    assert pulses == sorted(set(pulses))
    lineup(records, "1 1 1 1", Guard("once"))
    assert records.pulse() == pulses[-1]


def test_a_seat_belongs_to_one_phone_until_it_is_freed(records):
    game = start(records)
    seats, token = Seats(Records()), "phone"
    for _ in range(2):
        seats.take(game, "Bo", token)
    assert tokens(game) == {"Bo": token}
    with pytest.raises(Refusal, match="taken"):
        seats.take(game, "Bo", "another")
    vote(records, "Bo", "2")
    seats.free(game, "Bo")
    assert (tokens(game), records.play(GAME).state.ballots) == ({}, {})


def test_a_phone_holds_one_seat_which_a_leave_suspends(records):
    game, seats = start(records), Seats(records)
    for name in ("Bo", "Cy"):
        seats.take(game, name, token := "phone")
    assert tokens(game) == {"Cy": token}
    left = records.enter(GAME, None, lambda game: verbs.leave(game, "Cy")).play
    assert not tokens(left)
    assert tokens(records.enter(GAME, None, "undo").play) == {"Cy": token}
    assert tokens(start(records)) == {"Cy": token}
    assert not tokens(start(records, "Ada Bo Di"))


def test_the_host_secret_lasts_until_it_is_renewed(records):
    secret = Seats(records).host_secret()
    seats = Seats(Records())
    assert seats.host_secret() == secret
    assert seats.host_secret(renew=True) == seats.host_secret() != secret
