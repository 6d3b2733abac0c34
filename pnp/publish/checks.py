"""The checks that need layout: everything is drawn, and nothing is written."""

from pnp.base.errors import Problems
from pnp.base.lengths import PAPER_SIZES
from pnp.deck.model import Deck
from pnp.publish.pages import board_pages, rules_pages
from pnp.publish.selection import Selection
from pnp.render.sketch import Look
from pnp.render.studio import Face, Order, open_studio
from pnp.sheets.setup import SheetSetup

_FACES: tuple[Face, ...] = ("front", "back")


def check_layout(deck: Deck, problems: Problems) -> dict[str, str]:
    """Note what cannot be drawn, and give the texts that overflow by translation id."""
    setup, everything = (
        SheetSetup(PAPER_SIZES["a4"]),
        Selection(deck, (), deck.boards, deck.booklets, 1),
    )
    with open_studio(deck, Look(), problems) as studio:
        orders = (Order(card, face) for card in deck.cards() for face in _FACES)
        pages = (board_pages(everything, studio, setup), rules_pages(everything, studio, setup))
        for drawing in (studio.sides(orders), *pages):
            for _ in drawing:
                pass
        return studio.supplies.overflows


def too_long(deck: Deck) -> dict[str, str]:
    return check_layout(deck, Problems())
