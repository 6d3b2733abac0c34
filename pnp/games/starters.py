"""A new deck, started as its game wants if it has one."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from pnp.deck.decoding import Reading
from pnp.deck.model import Deck
from pnp.deck.starters import Starter, Wishes, write_deck


def module_of(game: str | None, name: str) -> ModuleType | None:
    package = {"faces": "faces", "face-crime": "crime"}.get(game or "")
    return import_module(f"pnp.games.{package}.{name}") if package else None


def _starter_of(deck: Deck) -> Starter | None:
    module = module_of(deck.game, "starter") if deck.game else None
    return module.start_edition if module else None


def start_deck(
    folder: Path, source: str | None, reading: Reading, wishes: Wishes | None = None
) -> list[str]:
    """`source` is a deck, a table, a folder of pictures or a look. Gives the new files' names."""
    return write_deck(folder, source, wishes or Wishes(), reading, _starter_of)
