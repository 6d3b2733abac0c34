"""What phones need kept beside the log: the host's secret, who sits where, and secret ballots."""

import secrets
import sqlite3
from collections.abc import Callable

from pnp.base.phrases import Phrase, Refusal
from pnp.games.names import find_name
from pnp.records.game import AnyGame, Game
from pnp.records.rules import Event, Rules, Setup, State
from pnp.records.store import Records, Stale

# In place of a token: the host has freed this seat for whichever phone comes next.
_OFFERED = ""


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def same_secret(kept: str, offered: str) -> bool:
    return offered.isascii() and secrets.compare_digest(kept, offered)


def _tokens(connection: sqlite3.Connection, game: AnyGame) -> dict[str, str]:
    """A leaver's token is kept but idle, so that undoing the leave seats them again."""
    rows = connection.execute("SELECT player, token FROM seats WHERE game = ?", (game.id,))
    players = game.summary.players
    return {player: token for player, token in rows if player in players and token != _OFFERED}


def _clear(connection: sqlite3.Connection, game: AnyGame, player: str) -> None:
    """Its ballot and suspect go too, or the next phone to take the seat would be shown them."""
    for table in ("seats", "ballots", "registrations"):
        connection.execute(f"DELETE FROM {table} WHERE game = ? AND player = ?", (game.id, player))


class Seats:
    """None of this is in the log, so none of it changes a game's version or can be undone."""

    def __init__(self, records: Records) -> None:
        self.records = records
        self.database = records.database

    def host_secret(self, renew: bool = False) -> str:
        """The same after a restart, unless renewed to shut out everyone who had the old one."""
        with self.database.writing() as connection:
            (secret,) = connection.execute("SELECT host_secret FROM house").fetchone()
            if renew or not secret:
                secret = new_secret()
                connection.execute("UPDATE house SET host_secret = ?", (secret,))
            return str(secret)

    def take(
        self, game: AnyGame, name: str, token: str | None = None, guarded: bool = False
    ) -> str:
        """Seat a phone and give its token. With the token it has, a repeat is harmless.

        A phone holds one seat in a game, and may bring its token from one game to the next.
        A `guarded` seat has secrets in the log, so the host must free it first.
        """
        player = find_name(name, game.summary.players)
        if not token or not token.isascii():
            token = new_secret()
        with self.database.writing() as connection:
            held = _tokens(connection, game).get(player)
            if held and not same_secret(held, token):
                raise Refusal(
                    Phrase("The seat of {name} is taken. The host can free it.", name=player)
                )
            known = "SELECT 1 FROM seats WHERE game = ? AND player = ?"
            if guarded and not connection.execute(known, (game.id, player)).fetchone():
                raise Refusal(
                    Phrase(
                        "The notebook of {name} holds private answers. Ask the host to free the "
                        "seat for you.",
                        name=player,
                    )
                )
            for other, its_token in _tokens(connection, game).items():
                if other != player and same_secret(its_token, token):
                    _clear(connection, game, other)
            connection.execute("DELETE FROM seats WHERE game = ? AND token = ?", (game.id, token))
            connection.execute("REPLACE INTO seats VALUES (?, ?, ?)", (game.id, player, token))
        return token

    def free(self, game: AnyGame, name: str) -> None:
        """The host unseats a phone, and lets the next one take the seat."""
        player = find_name(name, game.summary.players)
        with self.database.writing() as connection:
            _clear(connection, game, player)
            connection.execute("INSERT INTO seats VALUES (?, ?, ?)", (game.id, player, _OFFERED))

    def stand(self, game: AnyGame, player: str) -> None:
        """A player gives up their own seat."""
        with self.database.writing() as connection:
            _clear(connection, game, player)

    def tokens(self, game: AnyGame) -> dict[str, str]:
        """The token of each seat that a phone has taken."""
        with self.database.reading() as connection:
            return _tokens(connection, game)

    def cast(
        self,
        rules: Rules[Setup, Event, State],
        game_id: str,
        name: str,
        choice: Callable[[Game[Setup, Event, State]], str | None],
        seen_version: int | None = None,
    ) -> Game[Setup, Event, State]:
        """Keep `choice(game)` as the player's ballot for this turn; None withdraws it.

        `seen_version` is the version that the phone was showing. It may be behind, as after a
        change of colours, but not from before this turn began.
        """
        with self.database.writing() as connection:
            game = self.records.load(connection, rules, game_id)
            if seen_version is not None and not game.turn_began <= seen_version <= game.version:
                raise Stale(Phrase("That turn is over, so your pick was not counted. Look again."))
            key = (game.id, find_name(name, game.summary.players))
            chosen = choice(game)
            connection.execute("DELETE FROM ballots WHERE game = ? AND player = ?", key)
            if chosen is not None:
                connection.execute("INSERT INTO ballots VALUES (?, ?, ?)", (*key, chosen))
            return self.records.load(connection, rules, game.id)
