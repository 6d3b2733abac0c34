"""One folder and one line in the list give a game its commands, records, undo and pages."""

import io

import pytest

from pnp.games import GAMES, Listing
from tests.deck.making import deck
from tests.table.phones import Table, words


@pytest.fixture(autouse=True)
def tally(monkeypatch, pnp):
    monkeypatch.setitem(GAMES, "tally", Listing("Tally", "tally", "tests.games.tally"))
    started = pnp("tally", "new", "Ada", "Bo", "--goal", 2, "--deck", deck(top='game = "tally"'))
    assert started.code == 0, started.err


def scores(pnp):
    return [each["score"] for each in pnp("tally", "status", "--json").json["standings"]]


def test_it_has_commands_records_and_undo(pnp):
    assert "Keep the score of Tally" in pnp("--help").out
    assert "A point for Bo." in pnp("tally", "point", "b").out
    assert pnp("tally", "point", "Bo", "--json").json["winners"] == ["Bo"]
    assert "is over" in pnp("tally", "point", "Ada").err
    assert "Bo won" in pnp("tally", "games").out
    assert "Undone: A point for Bo." in pnp("tally", "undo").out
    assert scores(pnp) == [0, 1]
    assert len(pnp("tally", "export", "--json").json["log"]) == 3
    assert pnp("check", "party").code == 0


def test_it_has_a_prompt(pnp, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("help\npoint ada\npoint bo\nundo\ndance\n"))
    result = pnp("tally", "play")
    assert "point NAME" in result.out and "not an entry" in result.err
    assert scores(pnp) == [1, 0]


def test_it_has_pages(pnp):
    table = Table()
    bo = table.seat("Bo")
    assert "Give a point" in words(table.host.get()) and "Give a point" not in words(bo.get())
    table.host.send("point", name="Bo")
    for page in (bo.get(), bo.get("/board"), bo.get("/games/1")):
        assert "A point for Bo." in words(page)
    table.host.send("undo")
    assert scores(pnp) == [0, 0]
    key = table.host.get("/new").text.rpartition('name="deck" value="')[2].partition('"')[0]
    table.host.send("start", "/new", containing=key, names="Cy, Di, Ed")
    assert scores(pnp) == [0, 0, 0]
