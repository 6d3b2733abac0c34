"""The one place where a game is started and an entry is checked and stored."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pnp.base.cache import digest
from pnp.base.folders import data_folder
from pnp.base.phrases import Phrase, Refusal
from pnp.records.cards import KeptDeck
from pnp.records.database import Database
from pnp.records.game import Action, Game, Line
from pnp.records.rules import KINDS, Event, Rules, Setup, State, Summary

FILE_NAME = "records.sqlite"


class Guard(Struct, frozen=True):
    """What keeps a late or repeated entry from counting."""

    request_id: str | None = None
    turn: int | None = None
    version: int | None = None


UNGUARDED = Guard()


class Stale(Refusal):
    """An entry made against a state that the game has since left."""


def moved_on() -> Stale:
    return Stale(Phrase("The game has moved on, so this entry was not counted. Look again."))


class NoSuchGame(Refusal):
    """No game has this id, or none has been started."""


class Receipt(Struct, Generic[Setup, Event, State], frozen=True):
    game: Game[Setup, Event, State]
    line: Line[Event, State]
    repeated: bool = False
    """Whether its request id had been seen, so that `line` is the earlier one."""

    def told(self, viewer: str | None = None) -> tuple[Phrase, ...]:
        lines = self.game.tell(self.line, viewer).lines
        if self.repeated:
            return (Phrase("Already recorded, and not counted again: {entry}", entry=lines[0]),)
        return lines


class Listed(Struct, frozen=True):
    id: str
    kind: str
    started: str
    summary: Summary


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _request_key(request_id: str | None) -> str | None:
    """A fixed size, and storable whatever was sent."""
    return digest(request_id) if request_id else None


def _check(guard: Guard, game: Game[Setup, Event, State]) -> None:
    turn = game.summary.turn
    if guard.turn not in (None, turn):
        raise Stale(
            Phrase(
                "This entry expected turn {expected}, but the game is at turn {turn}. "
                "Nothing was changed.",
                expected=guard.turn,
                turn=turn,
            )
        )
    if guard.version not in (None, game.version):
        raise moved_on()


class Records:
    """Every game of every kind. A `game_id` of None means the newest game of the kind."""

    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or data_folder() / FILE_NAME)

    def start(
        self,
        rules: Rules[Setup, Event, State],
        setup: Setup,
        deck: KeptDeck,
        request_id: str | None = None,
    ) -> Game[Setup, Event, State]:
        state = rules.start(setup)
        copy, started, key = _json(deck), _now(), _request_key(request_id)
        with self.database.writing() as connection:
            earlier = "SELECT id FROM games WHERE kind = ? AND request_id = ?"
            if row := connection.execute(earlier, (rules.kind, key)).fetchone():
                return self.load(connection, rules, str(row[0]))
            connection.execute(
                "INSERT OR IGNORE INTO decks (digest, copy) VALUES (?, ?)", (digest(copy), copy)
            )
            added = connection.execute(
                "INSERT INTO games (kind, started, deck, setup, request_id) "
                "SELECT ?, ?, id, ?, ? FROM decks WHERE digest = ?",
                (rules.kind, started, _json(setup), key, digest(copy)),
            )
            game = Game(str(added.lastrowid), rules, started, deck, setup, state)
            _index(connection, game)
            _carry_seats(connection, game)
            connection.execute("UPDATE house SET on_table = ?", (game.id,))
            return game

    def game(
        self, rules: Rules[Setup, Event, State], game_id: str | None = None
    ) -> Game[Setup, Event, State]:
        with self.database.reading() as connection:
            return self.load(connection, rules, game_id)

    def enter(
        self,
        rules: Rules[Setup, Event, State],
        game_id: str | None,
        entry: Callable[[Game[Setup, Event, State]], Event],
        guard: Guard = UNGUARDED,
    ) -> Receipt[Setup, Event, State]:
        """Store `entry(game)`. It is called under the lock, so the game it sees is the latest."""
        return self._append(rules, game_id, "enter", entry, guard)

    def undo(
        self, rules: Rules[Setup, Event, State], game_id: str | None, guard: Guard = UNGUARDED
    ) -> Receipt[Setup, Event, State]:
        return self._append(rules, game_id, "undo", None, guard)

    def redo(
        self, rules: Rules[Setup, Event, State], game_id: str | None, guard: Guard = UNGUARDED
    ) -> Receipt[Setup, Event, State]:
        return self._append(rules, game_id, "redo", None, guard)

    def games(self, kind: str | None = None) -> list[Listed]:
        """Newest first, without replaying any."""
        read = msgspec.json.Decoder(Summary).decode
        with self.database.reading() as connection, self.decoding():
            rows = connection.execute(
                "SELECT id, kind, started, summary FROM games JOIN summaries ON game = id "
                "WHERE kind = coalesce(?, kind) ORDER BY id DESC",
                (kind,),
            )
            return [Listed(str(id), kind, at, read(summary)) for id, kind, at, summary in rows]

    def kind_of(self, game_id: str | None = None) -> str:
        """The kind of this game, or of the newest of all."""
        with self.database.reading() as connection:
            return _find(connection, None, game_id)[1]

    def on_table(self) -> str | None:
        """The game that the table companion shows: the one started or resumed last."""
        with self.database.reading() as connection:
            (number,) = connection.execute("SELECT on_table FROM house").fetchone()
        return None if number is None else str(number)

    def resume(self, game_id: str) -> None:
        with self.database.writing() as connection:
            number, _ = _find(connection, None, game_id)
            connection.execute("UPDATE house SET on_table = ?", (number,))

    def pulse(self) -> int:
        """A number that grows whenever anything in the records changes, ballots and seats too."""
        with self.database.reading() as connection:
            return int(connection.execute("SELECT pulse FROM house").fetchone()[0])

    def load(
        self, connection: sqlite3.Connection, rules: Rules[Setup, Event, State], game_id: str | None
    ) -> Game[Setup, Event, State]:
        """Replay a game inside a transaction that is already open."""
        number, _ = _find(connection, rules.kind, game_id)
        with self.decoding():
            started, stored, copy = connection.execute(
                "SELECT started, setup, copy FROM games JOIN decks ON deck = decks.id "
                "WHERE games.id = ?",
                (number,),
            ).fetchone()
            setup, deck = rules.read_setup(stored), msgspec.json.decode(copy, type=KeptDeck)
            game = Game(str(number), rules, started, deck, setup, rules.start(setup))
            for action, event, at, key in connection.execute(
                "SELECT action, event, at, request_id FROM log WHERE game = ? ORDER BY version",
                (number,),
            ):
                game = game.after(action, event and rules.read_event(event), at, key)
        ballots = connection.execute("SELECT player, choice FROM ballots WHERE game = ?", (number,))
        return replace(game, ballots=dict(ballots))

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """What was stored was legal, so anything unreadable or illegal inside is damage."""
        try:
            yield
        except (msgspec.DecodeError, Refusal, LookupError, TypeError):
            # The reason is left out: it might quote a secret of the game.
            raise self.database.damaged("a stored entry cannot be read") from None

    def _append(
        self,
        rules: Rules[Setup, Event, State],
        game_id: str | None,
        action: Action,
        entry: Callable[[Game[Setup, Event, State]], Event] | None,
        guard: Guard,
    ) -> Receipt[Setup, Event, State]:
        key = _request_key(guard.request_id)
        with self.database.writing() as connection:
            game = self.load(connection, rules, game_id)
            for line in game.log:
                if key and line.request_id == key:
                    return Receipt(game, line, repeated=True)
            _check(guard, game)
            event = entry(game) if entry else None
            game = game.after(action, event, _now(), key)
            line = game.log[-1]
            connection.execute(
                "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)",
                (game.id, line.version, line.at, action, _json(event) if entry else None, key),
            )
            game = _drop_stale_ballots(connection, game)
            _index(connection, game)
            return Receipt(game, line)


def _find(connection: sqlite3.Connection, kind: str | None, game_id: str | None) -> tuple[int, str]:
    if game_id is None:
        newest = "SELECT id, kind FROM games WHERE kind = coalesce(?, kind) ORDER BY id DESC"
        row = connection.execute(f"{newest} LIMIT 1", (kind,)).fetchone()
    elif game_id.isascii():
        row = connection.execute("SELECT id, kind FROM games WHERE id = ?", (game_id,)).fetchone()
    else:
        row = None
    if row and kind in (None, row[1]):
        return row[0], row[1]
    command = KINDS[kind or "faces"].command
    if game_id is None:
        raise NoSuchGame(
            Phrase("No game has been started. Start one with: pnp {command} play", command=command)
        )
    raise NoSuchGame(
        Phrase(
            'There is no game "{id}" here. List the games with: pnp {command} games',
            id=game_id,
            command=command,
        )
    )


def _carry_seats(connection: sqlite3.Connection, game: Game[Setup, Event, State]) -> None:
    """Phones keep their seats from one game of an evening to the next."""
    connection.executemany(
        "INSERT INTO seats SELECT ?, player, token FROM seats JOIN games ON game = id "
        "WHERE game = (SELECT on_table FROM house) AND player = ? AND token != '' "
        "AND julianday(?) - julianday(started) < 0.5",
        [(game.id, name, game.started) for name in game.summary.players],
    )


def _drop_stale_ballots(
    connection: sqlite3.Connection, game: Game[Setup, Event, State]
) -> Game[Setup, Event, State]:
    voters = game.summary.players if game.ballots and game.turn_began < game.version else ()
    connection.executemany(
        "DELETE FROM ballots WHERE game = ? AND player = ?",
        [(game.id, name) for name in game.ballots if name not in voters],
    )
    return replace(game, ballots={n: choice for n, choice in game.ballots.items() if n in voters})


def _index(connection: sqlite3.Connection, game: Game[Setup, Event, State]) -> None:
    """Rewrite what lists and card records read in place of the log."""
    connection.execute("REPLACE INTO summaries VALUES (?, ?)", (game.id, _json(game.summary)))
    connection.execute("DELETE FROM appearances WHERE game = ?", (game.id,))
    connection.executemany(
        "INSERT INTO appearances VALUES (?, ?, ?, ?, ?)",
        [
            (game.id, seen.code, seen.role, seen.partner, times)
            for seen, times in Counter(game.rules.appearances(game)).items()
        ],
    )
