"""The one place where a game is started and an event is checked and stored."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Generic

import msgspec
from msgspec import Struct

from pnp.base.cache import digest
from pnp.base.errors import PnpError
from pnp.base.files import place_of
from pnp.base.folders import data_folder
from pnp.base.phrases import Phrase, Refusal
from pnp.records.cards import KeptDeck
from pnp.records.database import Database
from pnp.records.game import (
    Action,
    AnyGame,
    AnyPlay,
    Event,
    Game,
    Line,
    Play,
    Setup,
    State,
    Summary,
)
from pnp.records.names import same_players

FILE_NAME = "records.sqlite"


class Stale(Refusal):
    """An entry made against a state that the game has since left."""

    kind = "stale-entry"


class NoSuchGame(Refusal):
    kind = "no-such-game"


def moved_on() -> Stale:
    return Stale(Phrase("The game has moved on, so this entry was not counted. Look again."))


class Receipt(Struct, Generic[Setup, Event, State], frozen=True):
    play: Play[Setup, Event, State]
    line: Line[Event, State]
    repeated: bool = False
    """Whether its request id had been seen, so that `line` is the earlier one."""

    def told(self, viewer: str | None = None) -> tuple[Phrase, ...]:
        lines = self.play.tell(self.line, viewer).lines
        if self.repeated:
            return (Phrase("Already recorded, and not counted again: {entry}", entry=lines[0]),)
        return lines


class Guard(Struct, frozen=True):
    """What keeps a late or repeated entry from counting."""

    request_id: str | None = None
    turn: int | None = None
    version: int | None = None

    @property
    def key(self) -> str | None:
        """A fixed size, and storable whatever was sent."""
        return digest(self.request_id) if self.request_id else None

    def check(
        self, play: Play[Setup, Event, State], quiet: tuple[type, ...] = ()
    ) -> Receipt[Setup, Event, State] | None:
        """Gives the earlier receipt for a repeat, and raises for a late entry."""
        key = self.key
        for line in play.log:
            if key and line.request_id == key:
                return Receipt(play, line, repeated=True)
        if self.version is not None and play.changed_since(self.version, quiet):
            raise moved_on()
        if self.turn not in (None, turn := play.summary.turn):
            raise Stale(
                Phrase(
                    "Turns played: {turn}. This entry expected {expected}, so nothing was changed.",
                    expected=self.turn,
                    turn=turn,
                )
            )
        return None


UNGUARDED = Guard()


class Listed(Struct, frozen=True):
    id: str
    kind: str
    started: str
    summary: Summary
    deck: str
    title: str
    """The id of its deck, and the title that it had."""


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@cache
def _reader(shape: Any) -> Callable[[str], Any]:
    return msgspec.json.Decoder(shape).decode


@lru_cache(maxsize=8)
def read_deck(copy: str) -> KeptDeck:
    return msgspec.json.decode(copy, type=KeptDeck)


class Records:
    """Every game of every kind. A `play_id` of None means the newest game of the kind."""

    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or data_folder() / FILE_NAME)

    def start(
        self,
        game: Game[Setup, Event, State],
        deck: KeptDeck,
        names: Sequence[str],
        request_id: str | None = None,
        **options: object,
    ) -> Play[Setup, Event, State]:
        setup = game.set_up(deck, names, **options)
        state = game.start(setup)
        copy, started, key = _json(deck), _now(), Guard(request_id).key
        with self.database.writing() as connection:
            earlier = "SELECT id FROM games WHERE kind = ? AND request_id = ?"
            if row := connection.execute(earlier, (game.kind, key)).fetchone():
                return self.load(connection, game, str(row[0]))
            connection.execute(
                "INSERT OR IGNORE INTO decks (digest, copy) VALUES (?, ?)", (digest(copy), copy)
            )
            added = connection.execute(
                "INSERT INTO games (kind, started, deck, setup, request_id, rules) "
                "SELECT ?, ?, id, ?, ?, ? FROM decks WHERE digest = ?",
                (game.kind, started, _json(setup), key, game.rules_version, digest(copy)),
            )
            play = Play(str(added.lastrowid), game, started, deck, setup, state)
            _index(connection, play)
            _carry_seats(connection, play)
            connection.execute("UPDATE companion SET on_table = ?", (play.id,))
            return play

    def play(
        self, game: Game[Setup, Event, State], play_id: str | None = None
    ) -> Play[Setup, Event, State]:
        with self.database.reading() as connection:
            return self.load(connection, game, play_id)

    def enter(
        self,
        game: Game[Setup, Event, State],
        play_id: str | None,
        entry: Callable[[Play[Setup, Event, State]], Event] | Action,
        guard: Guard = UNGUARDED,
    ) -> Receipt[Setup, Event, State]:
        """Store "undo", "redo" or `entry(play)`, which is called under the lock."""
        with self.database.writing() as connection:
            play = self.load(connection, game, play_id)
            # An undo must not take back an entry that its sender has not seen.
            if earlier := guard.check(play, () if isinstance(entry, str) else game.quiet):
                return earlier
            if isinstance(entry, str):
                receipt = append(connection, play, entry, None, guard.key)
            else:
                receipt = append(connection, play, "enter", entry(play), guard.key)
        if receipt.play.summary.over:
            self.database.keep_copy()
        return receipt

    def games(self, kind: str | None = None) -> list[Listed]:
        """Newest first, without replaying any."""
        read = _reader(Summary)
        with self.database.reading() as connection, self.decoding():
            decks = {
                number: names
                for number, *names in connection.execute(
                    "SELECT id, json_extract(copy, '$.id'), json_extract(copy, '$.title') "
                    "FROM decks"
                )
            }
            rows = connection.execute(
                "SELECT id, kind, started, summary, deck FROM games JOIN summaries ON game = id "
                "WHERE kind = coalesce(?, kind) ORDER BY id DESC",
                (kind,),
            )
            return [Listed(str(id), of, at, read(it), *decks[n]) for id, of, at, it, n in rows]

    def kind_of(self, play_id: str) -> str:
        with self.database.reading() as connection:
            return _find(connection, None, play_id)[1]

    def resume(self, play_id: str) -> None:
        """Make this the game that the table companion shows."""
        with self.database.writing() as connection:
            number, _ = _find(connection, None, play_id)
            connection.execute("UPDATE companion SET on_table = ?", (number,))

    def pulse(self) -> int:
        """A number that grows whenever anything in the records changes, seats too."""
        with self.database.reading() as connection:
            return int(connection.execute("SELECT pulse FROM companion").fetchone()[0])

    def load(
        self, connection: sqlite3.Connection, game: Game[Setup, Event, State], play_id: str | None
    ) -> Play[Setup, Event, State]:
        """Replay a game inside a transaction that is already open."""
        number, _ = _find(connection, game, play_id)
        with self.decoding():
            started, stored, copy, rules = connection.execute(
                "SELECT started, setup, copy, rules FROM games JOIN decks ON deck = decks.id "
                "WHERE games.id = ?",
                (number,),
            ).fetchone()
            if rules > game.rules_version:
                raise self._other_rules(game, number, rules, "Update pnp to open it.")
            setup, read = _reader(game.setup_type)(stored), _reader(game.event_type)
            try:
                play = Play(str(number), game, started, read_deck(copy), setup, game.start(setup))
                for action, event, at, key in connection.execute(
                    "SELECT action, event, at, request_id FROM log WHERE game = ? "
                    "ORDER BY version, aside",
                    (number,),
                ):
                    play = play.after(action, event and read(event), at, key)
            except Refusal:
                if rules == game.rules_version:
                    raise
                advice = "These refuse one of its entries: open it with the pnp that played it."
                raise self._other_rules(game, number, rules, advice) from None
        return play

    def _other_rules(self, game: AnyGame, number: int, rules: int, advice: str) -> PnpError:
        return PnpError(
            f"game {number} was played by version {rules} of the rules of {game.title}, and this "
            f"pnp has version {game.rules_version}. {advice} The records are sound.",
            place_of(self.database.path),
            kind="other-rules",
        )

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """What was stored was legal, so anything unreadable or illegal inside is damage."""
        try:
            yield
        except (msgspec.DecodeError, Refusal, LookupError, TypeError):
            # The reason is left out: it might quote a secret of the game.
            raise self.database.damaged("a stored entry cannot be read") from None


def append(
    connection: sqlite3.Connection,
    before: Play[Setup, Event, State],
    action: Action,
    event: Event | None,
    key: str | None = None,
) -> Receipt[Setup, Event, State]:
    if aside := isinstance(event, before.game.asides):
        action, key = "aside", None
    play = before.after(action, event, _now(), key)
    line = (play.asides if aside else play.log)[-1]
    stored = None if event is None else _json(event)
    connection.execute(
        "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)",
        (play.id, line.version, len(play.asides) if aside else 0, line.at, action, stored, key),
    )
    for old, new in same_players(before.summary.players, play.summary.players).items():
        if old != new:
            connection.execute("DELETE FROM seats WHERE game = ? AND player = ?", (play.id, new))
            renaming = "UPDATE seats SET player = ? WHERE game = ? AND player = ?"
            connection.execute(renaming, (new, play.id, old))
    if not aside:
        _index(connection, play)
    return Receipt(play, line)


def _find(
    connection: sqlite3.Connection, game: AnyGame | None, play_id: str | None
) -> tuple[int, str]:
    row = None
    if game and play_id is None:
        newest = "SELECT id, kind FROM games WHERE kind = ? ORDER BY id DESC LIMIT 1"
        row = connection.execute(newest, (game.kind,)).fetchone()
    elif play_id and play_id.isascii():
        row = connection.execute("SELECT id, kind FROM games WHERE id = ?", (play_id,)).fetchone()
    if row and (game is None or game.kind == row[1]):
        return row[0], row[1]
    if game is None:
        raise NoSuchGame(Phrase("There is no such page."))
    if play_id is None:
        raise NoSuchGame(
            Phrase(
                "No game has been started. Start one with: pnp {command} play", command=game.command
            )
        )
    raise NoSuchGame(
        Phrase(
            'There is no game "{id}" here. List the games with: pnp {command} games',
            id=play_id,
            command=game.command,
        )
    )


def _carry_seats(connection: sqlite3.Connection, play: AnyPlay) -> None:
    """Phones keep their seats from one game of an evening to the next."""
    connection.executemany(
        "INSERT INTO seats SELECT ?, player, token, seated FROM seats JOIN games ON game = id "
        "WHERE game = (SELECT on_table FROM companion) AND player = ? AND seated "
        "AND julianday(?) - julianday(started) < 0.5",
        [(play.id, name, play.started) for name in play.summary.players],
    )


def _index(connection: sqlite3.Connection, play: AnyPlay) -> None:
    """Rewrite what lists and card records read in place of the log."""
    connection.execute("REPLACE INTO summaries VALUES (?, ?)", (play.id, _json(play.summary)))
    connection.execute("DELETE FROM appearances WHERE game = ?", (play.id,))
    connection.executemany(
        "INSERT INTO appearances VALUES (?, ?, ?, ?, ?)",
        [
            (play.id, seen.code, seen.role, seen.partner, times)
            for seen, times in Counter(play.game.appearances(play)).items()
        ],
    )
