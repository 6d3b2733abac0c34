"""A new deck, started as its game wants if it has one."""

from pathlib import Path

from pnp.deck.decoding import Reading
from pnp.deck.model import Deck
from pnp.deck.starters import Starter, Wishes, write_deck
from pnp.games import module_of


def _starter_of(deck: Deck) -> Starter | None:
    module = module_of(deck.game, "starter")
    return module.start_edition if module else None


def start_deck(
    folder: Path, source: str | None, reading: Reading, wishes: Wishes | None = None
) -> list[str]:
    """`source` is a deck, a table, a folder of pictures or a look. Gives the new files' names."""
    return write_deck(folder, source, wishes or Wishes(), reading, _starter_of)
