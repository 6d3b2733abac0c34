"""The tables of the records file, and the way to them from each earlier format."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path

from pnp.base.cache import digest

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"pnpR")

_LOG = """CREATE TABLE log (
    game INTEGER NOT NULL REFERENCES games, version INTEGER NOT NULL, aside INTEGER NOT NULL,
    at TEXT NOT NULL, action TEXT NOT NULL, event TEXT, request_id TEXT,
    PRIMARY KEY (game, version, aside)) WITHOUT ROWID"""
_TABLES = (
    "CREATE TABLE decks (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, copy TEXT NOT NULL)",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, started TEXT NOT NULL,
        deck INTEGER NOT NULL REFERENCES decks, setup TEXT NOT NULL, request_id TEXT,
        rules INTEGER NOT NULL, UNIQUE (kind, request_id))""",
    _LOG,
    "CREATE TABLE summaries (game INTEGER PRIMARY KEY REFERENCES games, summary TEXT NOT NULL)",
    """CREATE TABLE appearances (
        game INTEGER NOT NULL REFERENCES games, code TEXT NOT NULL, role TEXT NOT NULL,
        partner TEXT NOT NULL, times INTEGER NOT NULL,
        PRIMARY KEY (game, code, role, partner)) WITHOUT ROWID""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games, player TEXT NOT NULL, token TEXT NOT NULL,
        seated INTEGER NOT NULL, PRIMARY KEY (game, player)) WITHOUT ROWID""",
    "CREATE TABLE companion (pulse INTEGER NOT NULL, host_secret TEXT, on_table INTEGER)",
    "INSERT INTO companion VALUES (0, NULL, NULL)",
)
_FROM_FORMAT_1 = (
    "ALTER TABLE house RENAME TO companion",
    "ALTER TABLE games ADD rules INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE seats ADD seated INTEGER NOT NULL DEFAULT 1",
    "UPDATE seats SET seated = token != ''",
    "ALTER TABLE log RENAME TO old_log",
    _LOG,
    "INSERT INTO log SELECT game, version, 0, at, action, event, request_id FROM old_log",
    "DROP TABLE old_log",
    "DROP TABLE ballots",
    "DROP TABLE registrations",
)


def create(connection: sqlite3.Connection, statements: tuple[str, ...] = _TABLES) -> None:
    for statement in statements:
        connection.execute(statement)
    for table in ("decks", "games", "log"):
        for verb in ("update", "delete"):
            connection.execute(
                f"CREATE TRIGGER IF NOT EXISTS {table}_no_{verb} BEFORE {verb} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def migrate(connection: sqlite3.Connection, folder: Path) -> None:
    """Format 1 kept three kinds of aside outside the log: in two tables, and in `handovers`."""
    votes = connection.execute("SELECT * FROM ballots").fetchall()
    registered = connection.execute("SELECT * FROM registrations").fetchall()
    create(connection, _FROM_FORMAT_1)
    games = connection.execute(
        "SELECT id, started, coalesce(max(version), 0), coalesce(at, started) "
        "FROM games LEFT JOIN log ON game = id GROUP BY id"
    ).fetchall()
    for game, started, last, at in games:
        asides: list[tuple[int, str, dict[str, object]]] = []
        with suppress(OSError, ValueError, LookupError, TypeError):
            notes = folder / "handovers" / f"{digest(str(game), started)}.json"
            for each in json.loads(notes.read_bytes())["handovers"]:
                freed = {"type": "free", "name": str(each["name"])}
                asides.append((min(int(each["version"]), last), str(each["at"]), dict(freed)))
        asides += [
            (last, at, {"type": "vote", "name": name, "pick": pick})
            for its_game, name, pick in votes
            if its_game == game
        ]
        asides += [
            (last, at, {"type": "register", "by": name, "suspect": card, "checked": True})
            for its_game, name, card in registered
            if its_game == game
        ]
        connection.executemany(
            "INSERT INTO log VALUES (?, ?, ?, ?, 'aside', ?, NULL)",
            [(game, v, n, at, json.dumps(event)) for n, (v, at, event) in enumerate(asides, 1)],
        )
