"""Seats that the host has freed in a game of private answers, kept so that the table is told."""

from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Literal

import msgspec
from msgspec import Struct

from pnp.base.cache import digest
from pnp.base.files import write_whole
from pnp.base.folders import data_folder
from pnp.base.phrases import Phrase
from pnp.records.game import AnyGame

_ONE_AT_A_TIME = Lock()


class Handover(Struct, frozen=True):
    name: str
    version: int
    """The game's, which places it in the log."""
    at: str

    @property
    def told(self) -> Phrase:
        return Phrase(
            "The host freed the seat of {name}. The next phone to take it can read its notebook.",
            name=self.name,
        )


class _File(Struct, frozen=True):
    format: Literal[1]
    handovers: tuple[Handover, ...]


def path_of(game: AnyGame) -> Path:
    # Ids begin again from 1 when the records are moved away.
    return data_folder() / "handovers" / f"{digest(game.id, game.started)}.json"


def handovers_of(game: AnyGame) -> tuple[Handover, ...]:
    try:
        return msgspec.json.decode(path_of(game).read_bytes(), type=_File).handovers
    except (OSError, ValueError):
        return ()


def note_handover(game: AnyGame, name: str) -> None:
    """A double tap is noted once."""
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    with _ONE_AT_A_TIME:
        others = (h for h in handovers_of(game) if (h.name, h.version) != (name, game.version))
        noted = _File(1, (*others, Handover(name, game.version, now)))
        write_whole(path_of(game), msgspec.json.encode(noted))
