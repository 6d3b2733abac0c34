"""Every check of a deck: its game's needs, and the layout of all that it prints."""

from pnp.base.errors import Problems
from pnp.deck.model import Deck
from pnp.games import check_deck as check_game
from pnp.library.options import CheckOptions
from pnp.publish.checks import check_layout


def check_deck(deck: Deck, options: CheckOptions, problems: Problems) -> list[str]:
    """Note all that is wrong, and give what was proved of the deck's game."""
    proved = check_game(deck, options.get("players"), problems)
    check_layout(deck, problems)
    if not (any(deck.cards()) or deck.boards or deck.booklets or problems.errors):
        problems.error(
            f"{deck.title} has no cards to print. Add rows with a count above 0.", kind="no-cards"
        )
    return proved
