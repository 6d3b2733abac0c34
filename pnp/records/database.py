"""The records file: its transactions, its copies, and what to say when it cannot be used."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pnp.base.errors import PnpError
from pnp.base.files import place_of, staged
from pnp.base.limits import MB
from pnp.records.tables import APPLICATION_ID, FORMAT, create, migrate

PATIENCE_SECONDS = 20
COPY_SECONDS = 300
# Past this size a full check would be felt on every move; SQLite still checks the pages it reads.
CHECKED_WHOLE_UP_TO = 2 * MB


class UnusableRecords(PnpError):
    """The file, not the entry, is at fault."""


class Database:
    """Connects anew for each transaction, so threads and processes may share one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.copy = path.with_stem(f"{path.stem}-copy")
        self._checked = False

    def damaged(self, detail: object) -> UnusableRecords:
        remedy = "Put back a copy of the file, or move it away to start new records."
        if self.copy.exists():
            remedy = (
                f"Move the file away. Then copy {self.copy.name}, which pnp kept beside it at "
                f"{_dated(self.copy, '%H:%M on %Y-%m-%d')}, to the name {self.path.name}."
            )
        return self._unusable(
            f"the records are damaged ({detail}), and have been left as they are. {remedy}",
            "damaged-records",
        )

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent look at the records, which are empty while there is no file."""
        with self._explained():
            if self.path.exists():
                with self._transaction("BEGIN") as connection:
                    if self._format(connection) == FORMAT:
                        yield connection
                        return
                with self.writing() as connection:
                    yield connection
                    return
            with closing(sqlite3.connect(":memory:")) as connection:
                create(connection)
                yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """The only writer until the block ends; then all of it is on the disk, or none."""
        with self._explained():
            if not self.path.exists():
                self._create()
            with self._transaction("BEGIN IMMEDIATE") as connection:
                if (version := self._format(connection)) < FORMAT:
                    self._copy_to(self.path.with_stem(f"{self.path.stem}-format-{version}"))
                    migrate(connection, self.path.parent)
                    connection.execute("COMMIT")
                    connection.execute("BEGIN IMMEDIATE")
                before = connection.total_changes
                yield connection
                if connection.total_changes == before:
                    return
                connection.execute("UPDATE companion SET pulse = pulse + 1")
                connection.execute("COMMIT")
        self.keep_copy(COPY_SECONDS)

    def keep_copy(self, unless_newer_than: float = 0) -> None:
        """Best effort: the entry is stored already, and must be acknowledged."""
        with suppress(OSError, sqlite3.Error, PnpError):
            age = time.time() - self.copy.stat().st_mtime if self.copy.exists() else None
            if age is None or not 0 <= age < unless_newer_than:
                self._copy_to(self.copy)

    def _copy_to(self, path: Path) -> None:
        """A sound copy is never replaced by a damaged one."""
        with staged(path) as staging, self._transaction("BEGIN") as source:
            self._check_whole(source)
            (draft := staging.draft(path)).touch(mode=0o600)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                source.backup(copy)

    def _create(self) -> None:
        """The file appears whole, so that an empty one can only be damage."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = self.path.with_name(f".{self.path.stem}.lock")
        with closing(sqlite3.connect(lock, timeout=PATIENCE_SECONDS)) as rivals:
            rivals.execute("BEGIN EXCLUSIVE")
            if self.path.exists():
                return
            if self.copy.exists():
                when = _dated(self.copy, "%Y-%m-%d-%H%M%S")
                self.copy.replace(self.copy.with_stem(f"{self.copy.stem}-{when}"))
            draft = lock.with_suffix(".new")
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
                connection.execute("BEGIN")
                create(connection)
                connection.execute("COMMIT")
            draft.replace(self.path)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        connection = sqlite3.connect(self.path, timeout=PATIENCE_SECONDS, isolation_level=None)
        with closing(connection):
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute(begin)
            yield connection

    def _format(self, connection: sqlite3.Connection) -> int:
        """Refuses any file but ours, whole and in a format that we know."""
        owner, version, pages, page_size = (
            int(connection.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        size = self.path.stat().st_size
        if version > FORMAT and owner in (0, APPLICATION_ID):
            raise self._unusable(
                f"these records are from a newer pnp (format {version}; this one reads {FORMAT}), "
                "and have been left as they are. Update pnp to use them.",
                "newer-format",
            )
        if size < max(1, pages) * page_size and (owner == APPLICATION_ID or not size):
            raise self.damaged("the file is cut short" if size else "the file is empty")
        if owner != APPLICATION_ID or version < 1:
            raise self.damaged("this is not a file of pnp's")
        if not self._checked and size <= CHECKED_WHOLE_UP_TO:
            self._check_whole(connection)
        return version

    def _check_whole(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self.damaged("a page of the file is unreadable")
        self._checked = True

    def _unusable(self, message: str, kind: str = "cannot-write") -> UnusableRecords:
        return UnusableRecords(message, place_of(self.path), kind=kind)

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


def _dated(path: Path, form: str) -> str:
    return time.strftime(form, time.localtime(path.stat().st_mtime))
