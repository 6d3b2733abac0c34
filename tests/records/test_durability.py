"""The records under killed processes, rival writers, full disks and bad files."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from pnp.games import all_games
from pnp.games.faces.game import GAME
from pnp.records import database
from pnp.records.store import Guard, Records
from pnp.table.snapshot import take_snapshot
from tests.records.tables import PNP, code, in_process, lineup, start, write_deck

FIXTURE = Path(__file__).parent.parent / "fixtures" / "records-1.sqlite"
WRITER = """
import sys
from pnp.games.faces.events import Move
from pnp.games.faces.game import GAME
from pnp.records.store import Guard, Records
name, first, last = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
for space in range(first, last):
    Records().enter(GAME, None, lambda game: Move(name, space), Guard(f"{name} {space}"))
    print(space, flush=True)
"""


def writer(name, first, last):
    command = [sys.executable, "-c", WRITER, name, str(first), str(last)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def moves_of(name):
    return [step.event.space for step in Records().play(GAME).steps if step.event.name == name]


@pytest.fixture
def file():
    records = Records()
    start(records, track=200)
    return records.database.path


def test_what_was_acknowledged_survives_a_kill_and_a_retry_counts_once(file):
    dice, acknowledged = random.Random(1), 0
    for _ in range(8):
        with writer("Ada", acknowledged, 199) as process:
            heard = [process.stdout.readline()]
            time.sleep(dice.random() * 0.01)
            process.kill()
            heard += process.stdout.readlines()
        acknowledged = int([line for line in heard if line.endswith("\n")][-1]) + 1
        assert moves_of("Ada") in (list(range(acknowledged)), list(range(acknowledged + 1)))


def test_a_kill_between_writing_and_committing_leaves_no_trace(file):
    before = file.read_bytes()
    script = (
        "from pnp.records.store import Records\n"
        "with Records().database.writing() as connection:\n"
        "    connection.execute('PRAGMA cache_size = 1')\n"
        "    connection.execute('UPDATE summaries SET summary = zeroblob(500000)')\n"
        "    print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdout.readline()
        process.kill()
    assert file.stat().st_size > len(before)
    assert Records().games()[0].summary.turn == 0
    assert file.read_bytes() == before


def test_two_processes_write_at_once_and_lose_nothing(file):
    with writer("Ada", 0, 25) as one, writer("Bo", 0, 25) as other:
        assert (one.wait(), other.wait()) == (0, 0)
    assert moves_of("Ada") == moves_of("Bo") == list(range(25))


def race(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    rivals = [subprocess.Popen([*PNP, "score", *arguments, "--json"], **pipes) for _ in range(3)]
    return [json.loads(out) for rival in rivals if (out := rival.communicate()[0])]


def test_rivals_create_the_file_together_and_only_one_scores_an_expected_turn():
    games = race("new", "A", "B", "C", "--deck", str(write_deck()))
    assert sorted(game["game"] for game in games) == ["1", "2", "3"]
    assert len(race("lineup", "1", "1", "1", "--expect-turn", "0")) == 1
    assert Records().play(GAME).state.turn == 1


@pytest.mark.parametrize("room", [0, 6_000, 20_000])
def test_a_full_disk_is_reported_and_changes_nothing(file, room):
    resource = pytest.importorskip("resource")
    before = file.read_bytes()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    full = in_process("score", "lineup", "1", "1", "1", "1", preexec_fn=fill_disk)
    assert (full.returncode, full.stdout) == (1, "")
    assert "disk is full" in full.stderr and file.name in full.stderr
    assert (Records().play(GAME).version, file.read_bytes()) == (0, before)
    assert lineup(Records(), "1 1 1 1").play.state.turn == 1


def edit(file, *statements):
    with closing(sqlite3.connect(file)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def scribble(file):
    data = file.read_bytes()
    file.write_bytes(data[:-4096] + b"\xaa" * 4096)


def foreign(file):
    file.unlink()
    edit(file, "CREATE TABLE recipes (name)")


HARMS = {
    "text": (lambda file: file.write_text("my shopping list\n" * 99), "damaged"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
    "scribbled": (scribble, "damaged"),
    "foreign": (foreign, "not a file of pnp's"),
    "newer": (lambda file: edit(file, "PRAGMA user_version = 3"), "newer pnp"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_bad_file_is_named_and_left_as_it_is(pnp, file, harm):
    damage, reason = HARMS[harm]
    damage(file)
    before = file.read_bytes()
    for command in ("status", "games", "lineup 1 1 1 1", "new A B C --deck party"):
        result = pnp("score", *command.split())
        assert result.code == 1 and reason in result.err and file.name in result.err
    assert file.read_bytes() == before


@pytest.mark.parametrize("event", ["{", '{"type":"leave","name":"Nobody"}', '{"type":"dance"}'])
def test_an_unreadable_entry_spoils_only_its_own_game(pnp, file, event):
    edit(file, f"INSERT INTO log VALUES (1, 1, 0, '', 'enter', '{event}', NULL)")
    assert "damaged" in pnp("score", "status").err
    assert start(Records()).id == "2"


def test_records_held_by_another_program_are_reported(pnp, file, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.05)
    with Records().database.writing():
        assert "another program" in pnp("score", "lineup", 1, 1, 1, 1).err


def test_a_home_that_is_no_folder_is_reported(pnp, file, monkeypatch):
    monkeypatch.setenv("PNP_HOME", str(file))
    assert "set PNP_HOME" in pnp("score", "new", "A", "B", "C", "--deck", "party").err


def test_records_of_format_1_still_open_and_play_on(pnp, home):
    shutil.copy(FIXTURE, home / "records.sqlite")
    over = pnp("score", "status", "--game", 1, "--json").json
    assert (over["winners"], over["turn"]) == (["Bo", "Zoë"], 19)
    assert over["positions"] == {"Ada": 3, "Bo": 25, "Cy": 3, "Zoë": 25}
    assert "Undone: Turn 2" in pnp("score", "log", "--game", 1).out
    record = pnp("scan", code("male-3"), "--json").json["cards"][0]["record"]
    assert record["chosen"] == {"times": 1, "with": {"Snores at the opera": 1}}
    records = Records()
    assert take_snapshot(records, all_games()).tokens == {"Bo": "a-phone"}
    assert lineup(records, "1 1 1", Guard("first")).repeated
    assert pnp("score", "lineup", "Ada=4", "Cy=1", "--json").json["positions"]["Bo"] == 2
