"""Records of each format open whole, and are copied before anything could harm them."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pnp.games.faces.game import GAME
from pnp.records.store import Records
from tests.records.tables import lineup, start
from tests.table.phones import Table, words

FIXTURES = Path(__file__).parents[1] / "fixtures"


def query(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture(params=["evening-1", "evening-2"])
def evening(request, home):
    """A private game of Face Crime with a card in play, then one of Faces with two votes in."""
    shutil.copytree(FIXTURES / request.param, home, dirs_exist_ok=True)
    tokens = dict(query(home / "records.sqlite", "SELECT player, token FROM seats WHERE game = 2"))
    table = Table()
    phones = {name: table.phone(Cookie=f"pnp-seat={token}") for name, token in tokens.items()}
    return table, phones


def test_seats_and_votes_are_as_they_were(evening, pnp):
    table, phones = evening
    status = pnp("score", "status", "--json").json
    assert (status["version"], status["voted"], list(phones)) == (1, ["Ann", "Ben"], ["Ann", "Ben"])
    assert 'value="4" aria-pressed="true"' in phones["Ben"].get().text
    assert "Picks: Ann 4, Ben 4, Cy 1." in words(table.host.send("score", pick_3=1))


def test_a_suspect_its_answers_and_a_freed_seat_are_as_they_were(evening, pnp):
    table, phones = evening
    table.host.send("resume", "/games", resume=1)
    assert "You are protecting Zuri" in words(phones["Ben"].get())
    assert "Ben says yes." in words(phones["Ann"].get())
    log = words(table.phone().get("/games/1"))
    assert log.index("discards") < log.index("freed the seat of Cy") < log.index("Ann asks Ben")
    table.seat("Cy")
    assert pnp("case", "status", "--json").json["version"] == 5
    assert "Right! Ben is out." in words(phones["Ben"].send("react", reply="allow"))


def test_format_1_is_copied_before_it_is_migrated(home, pnp):
    shutil.copytree(FIXTURES / "evening-1", home, dirs_exist_ok=True)
    with closing(sqlite3.connect(home / "records.sqlite")) as connection:
        before = list(connection.iterdump())
    assert pnp("score", "games").code == 0
    with closing(sqlite3.connect(home / "records-format-1.sqlite")) as connection:
        assert list(connection.iterdump()) == before
    assert query(home / "records.sqlite", "PRAGMA user_version") == [(2,)]
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        query(home / "records.sqlite", "DELETE FROM log")


@pytest.mark.parametrize(
    ("rules", "event", "said"),
    [(99, '{"type":"end"}', "Update pnp"), (1, '{"type":"share"}', "refuse one of its entries")],
)
def test_a_game_of_other_rules_is_not_called_damage(home, pnp, monkeypatch, rules, event, said):
    with monkeypatch.context() as patch:
        patch.setattr(GAME, "rules_version", rules)
        start(Records())
    query(home / "records.sqlite", f"INSERT INTO log VALUES (1, 1, 0, '', 'enter', '{event}', 0)")
    error = pnp("score", "status").err
    assert f"version {rules} of the rules" in error and said in error and "damaged" not in error


@pytest.mark.parametrize("kept", [slice(0), slice(-300), slice(-4096)])
def test_a_file_cut_short_is_left_alone_and_its_copy_brings_the_games_back(home, pnp, kept):
    file, copy = home / "records.sqlite", home / "records-copy.sqlite"
    start(Records(), track=1)
    lineup(Records(), "1 1 1 2")
    pnp("score", "share")
    file.write_bytes(cut := file.read_bytes()[kept])
    for command in ("games", "undo", "new A B C"):
        error = pnp("score", *command.split()).err
        assert "damaged" in error and copy.name in error
    assert file.read_bytes() == cut
    shutil.copy(copy, file)
    assert pnp("score", "status", "--json").json["phase"] == "over"


def test_the_copy_is_renewed_now_and_then_and_outlives_a_fresh_start(home, pnp):
    copy = home / "records-copy.sqlite"
    start(Records())
    os.utime(copy, (10**9, 10**9))
    lineup(Records(), "1 1 1 2")
    assert Records(copy).play(GAME).version == 1
    (home / "records.sqlite").unlink()
    start(Records())
    (older,) = home.glob("records-copy-*.sqlite")
    assert Records(older).play(GAME).version == 1


@pytest.mark.parametrize("kept", [slice(0), slice(-300)])
@pytest.mark.parametrize("maker", ["format 1", "one game"])
def test_a_file_cut_short_is_reported_whoever_made_it(home, pnp, maker, kept):
    file = home / "records.sqlite"
    if maker == "format 1":
        shutil.copy(FIXTURES / "records-1.sqlite", file)
    else:
        start(Records())
    file.write_bytes(cut := file.read_bytes()[kept])
    files = set(home.glob("*.sqlite"))
    for command in ("score games", "score status", "case undo", "case new A B"):
        result = pnp(*command.split())
        assert result.code == 1 and "damaged" in result.err
    assert (file.read_bytes(), set(home.glob("*.sqlite"))) == (cut, files)
