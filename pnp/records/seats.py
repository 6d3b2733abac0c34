"""Which phone has which seat, and the host's secret. These are keys, so they are in no log."""

import secrets
import sqlite3

from pnp.base.phrases import Phrase, Refusal
from pnp.records.game import AnyPlay, SeatChange
from pnp.records.names import find_name
from pnp.records.store import Records, append

# In place of a token: the host has freed this seat for whichever phone comes next.
_OFFERED = ""


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def same_secret(kept: str, offered: str) -> bool:
    return offered.isascii() and secrets.compare_digest(kept, offered)


def seat_tokens(connection: sqlite3.Connection, play: AnyPlay) -> dict[str, str]:
    """A leaver's token is kept but idle, so that undoing the leave seats them again."""
    rows = connection.execute(
        "SELECT player, token FROM seats WHERE game = ? AND seated", (play.id,)
    )
    players = play.summary.players
    return {player: token for player, token in rows if player in players}


class Seats:
    def __init__(self, records: Records) -> None:
        self.records = records
        self.database = records.database

    def host_secret(self, renew: bool = False) -> str:
        """The same after a restart, unless renewed to shut out everyone who had the old one."""
        with self.database.writing() as connection:
            (secret,) = connection.execute("SELECT host_secret FROM companion").fetchone()
            if renew or not secret:
                secret = new_secret()
                connection.execute("UPDATE companion SET host_secret = ?", (secret,))
            return str(secret)

    def take(self, play: AnyPlay, player: str, token: str) -> None:
        """A phone holds one seat in a game. It may always go back to one that it left."""
        with self.database.writing() as connection:
            play = self.records.load(connection, play.game, play.id)
            tokens, last = seat_tokens(connection, play), _last_token(connection, play, player)
            welcome = last is not None and (last == _OFFERED or same_secret(last, token))
            if player in tokens and not welcome:
                raise Refusal(
                    Phrase("The seat of {name} is taken. The host can free it.", name=player)
                )
            if play.game.guards_seat(play.state, player) and not welcome:
                raise Refusal(
                    Phrase(
                        "The seat of {name} holds secrets. Ask the host to free it for you.",
                        name=player,
                    )
                )
            for other, its_token in tokens.items():
                if other != player and same_secret(its_token, token):
                    play = _change(connection, play, other, token, "leave")
            # An idle seat must not wake up beside this one.
            idle = "UPDATE seats SET seated = 0 WHERE game = ? AND token = ?"
            connection.execute(idle, (play.id, token))
            _change(connection, play, player, token, "retake" if last == _OFFERED else None)

    def free(self, play: AnyPlay, name: str) -> None:
        """The host unseats a phone, and lets the next one take the seat."""
        with self.database.writing() as connection:
            play = self.records.load(connection, play.game, play.id)
            player = find_name(name, play.summary.players)
            if _last_token(connection, play, player) != _OFFERED:
                _change(connection, play, player, _OFFERED, "free")

    def leave(self, play: AnyPlay, player: str, token: str) -> None:
        """A player gives up their own seat."""
        with self.database.writing() as connection:
            play = self.records.load(connection, play.game, play.id)
            if seat_tokens(connection, play).get(player) == token:
                _change(connection, play, player, token, "leave")


def _last_token(connection: sqlite3.Connection, play: AnyPlay, player: str) -> str | None:
    query = "SELECT token FROM seats WHERE game = ? AND player = ?"
    row = connection.execute(query, (play.id, player)).fetchone()
    return str(row[0]) if row else None


def _change(
    connection: sqlite3.Connection,
    play: AnyPlay,
    player: str,
    token: str,
    change: SeatChange | None,
) -> AnyPlay:
    seated = change in (None, "retake")
    connection.execute("REPLACE INTO seats VALUES (?, ?, ?, ?)", (play.id, player, token, seated))
    event = change and play.game.seat_event(play.state, player, change)
    return play if event is None else append(connection, play, "aside", event).play
