"""The records file: its format, its transactions, and what to say when it cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pnp.base.errors import PnpError
from pnp.base.files import place_of
from pnp.base.limits import MB

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"pnpR")
PATIENCE_SECONDS = 20
# Past this size a full check would be felt on every move; SQLite still checks the pages it reads.
CHECKED_WHOLE_UP_TO = 2 * MB

_TABLES = (
    "CREATE TABLE decks (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, copy TEXT NOT NULL)",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, kind TEXT NOT NULL, started TEXT NOT NULL,
        deck INTEGER NOT NULL REFERENCES decks, setup TEXT NOT NULL, request_id TEXT,
        UNIQUE (kind, request_id))""",
    """CREATE TABLE log (
        game INTEGER NOT NULL REFERENCES games, version INTEGER NOT NULL, at TEXT NOT NULL,
        action TEXT NOT NULL, event TEXT, request_id TEXT,
        PRIMARY KEY (game, version)) WITHOUT ROWID""",
    "CREATE TABLE summaries (game INTEGER PRIMARY KEY REFERENCES games, summary TEXT NOT NULL)",
    """CREATE TABLE appearances (
        game INTEGER NOT NULL REFERENCES games, code TEXT NOT NULL, role TEXT NOT NULL,
        partner TEXT NOT NULL, times INTEGER NOT NULL,
        PRIMARY KEY (game, code, role, partner)) WITHOUT ROWID""",
    """CREATE TABLE ballots (
        game INTEGER NOT NULL REFERENCES games, player TEXT NOT NULL, choice TEXT NOT NULL,
        PRIMARY KEY (game, player)) WITHOUT ROWID""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games, player TEXT NOT NULL, token TEXT NOT NULL,
        PRIMARY KEY (game, player)) WITHOUT ROWID""",
    """CREATE TABLE registrations (
        game INTEGER NOT NULL REFERENCES games, player TEXT NOT NULL, suspect TEXT NOT NULL,
        PRIMARY KEY (game, player)) WITHOUT ROWID""",
    "CREATE TABLE house (pulse INTEGER NOT NULL, host_secret TEXT, on_table INTEGER)",
    "INSERT INTO house VALUES (0, NULL, NULL)",
)
_APPEND_ONLY = ("decks", "games", "log")


class UnusableRecords(PnpError):
    """The file, not the entry, is at fault."""


def _create(connection: sqlite3.Connection) -> None:
    for statement in _TABLES:
        connection.execute(statement)
    for table in _APPEND_ONLY:
        for verb in ("update", "delete"):
            connection.execute(
                f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


class Database:
    """Connects anew for each transaction, so threads and processes may share one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = False

    def damaged(self, detail: object) -> UnusableRecords:
        return self._unusable(
            f"the records are damaged ({detail}), and have been left as they are. Put back a "
            "copy of the file, or move it away to start new records."
        )

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent look at the records, which are empty while there is no file."""
        with self._explained():
            if self.path.exists():
                with self._transaction("BEGIN") as connection:
                    if self._has_tables(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                _create(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The only writer until the block ends; then all of it is on the disk, or none."""
        with self._explained():
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
            with self._transaction("BEGIN IMMEDIATE") as connection:
                if not self._has_tables(connection):
                    _create(connection)
                yield connection
                if connection.total_changes:
                    connection.execute("UPDATE house SET pulse = pulse + 1")
                    connection.execute("COMMIT")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        connection = sqlite3.connect(self.path, timeout=PATIENCE_SECONDS, isolation_level=None)
        with closing(connection):
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute(begin)
            yield connection

    def _has_tables(self, connection: sqlite3.Connection) -> bool:
        """False for a file not yet written to. Refuses any file but ours, in a format we know."""
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        size = self.path.stat().st_size
        if size == 0:
            return False
        if version > FORMAT and owner in (0, APPLICATION_ID):
            raise self._unusable(
                f"these records are from a newer pnp (format {version}; this one reads {FORMAT}), "
                "and have been left as they are. Update pnp to use them."
            )
        if (owner, version) != (APPLICATION_ID, FORMAT):
            raise self.damaged("this is not a file of pnp's")
        if not self._checked and size <= CHECKED_WHOLE_UP_TO:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self.damaged("a page of the file is unreadable")
            self._checked = True
        return True

    def _unusable(self, message: str) -> UnusableRecords:
        return UnusableRecords(message, place_of(self.path))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._out_of_reach(error.strerror) from None
        except UnicodeDecodeError:
            raise self.damaged("some text is unreadable") from None
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise self._unusable(
                    "another program is holding the records, so nothing was changed. Close it "
                    "and try again."
                ) from None
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise self._unusable(
                    "the disk is full or cannot be written to, so nothing was changed. Free some "
                    "space and try again."
                ) from None
            if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
                raise self._out_of_reach(error) from None
            raise self.damaged(error) from None

    def _out_of_reach(self, detail: object) -> UnusableRecords:
        return self._unusable(
            f"the records cannot be kept here ({detail}). Check that the disk has room and that "
            "you may write to this folder, or set PNP_HOME to another."
        )
