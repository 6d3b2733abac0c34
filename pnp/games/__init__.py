"""Internal. One package for each game, and here the only list of them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pnp.base.errors import Problems
    from pnp.deck.model import Deck


def check_deck(deck: "Deck", players: int | None, problems: "Problems") -> list[str]:
    """Add what would spoil the deck's game to `problems`, and say what was proved."""
    from dataclasses import replace

    from pnp.deck.game_checks import check_game

    return check_game(replace(deck, players=players or deck.players), problems)
