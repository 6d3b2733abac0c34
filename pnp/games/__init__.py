"""Internal. One package for each game, and here the only list of them.

A package's `game` module has its `GAME`. None is imported until it is wanted.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from pnp.base.errors import Problems, did_you_mean

if TYPE_CHECKING:
    from pnp.deck.model import Deck
    from pnp.records.game import AnyGame


class Listing(NamedTuple):
    """What `pnp --help` must know without importing the game."""

    title: str
    command: str
    package: str


GAMES = {
    "faces": Listing("Faces", "score", "pnp.games.faces"),
    "face-crime": Listing("Face Crime", "case", "pnp.games.crime"),
}


def module_of(kind: str | None, name: str) -> ModuleType | None:
    """A module of a game's package, if there is such a game and it has one."""
    module = kind and kind in GAMES and f"{GAMES[kind].package}.{name}"
    return import_module(module) if module and find_spec(module) else None


def game_of(kind: str) -> "AnyGame":
    game: AnyGame = import_module(f"{GAMES[kind].package}.game").GAME
    return game


def all_games() -> dict[str, "AnyGame"]:
    return {kind: game_of(kind) for kind in GAMES}


def check_deck(deck: "Deck", players: int | None, problems: Problems) -> list[str]:
    """Add what would spoil the deck's game to `problems`, and say what was proved."""
    from pnp.base.files import place_of

    if deck.game and deck.game not in GAMES:
        message = f'pnp has no game "{deck.game}". {did_you_mean(deck.game, GAMES)}'
        problems.error(message, place_of(deck.source).at("game"), kind="unknown-game")
    return game_of(deck.game).check_deck(deck, players, problems) if deck.game in GAMES else []
