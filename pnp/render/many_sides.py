"""The sides of a whole build: in this process if they are few, and else on every core."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext

from pnp.render.cores import cores
from pnp.render.renderer import Order, Renderer
from pnp.render.side import Side

# Starting a worker costs about as much as drawing half of these.
CARDS_FOR_A_CORE = 1000
# This process paints every side, and cannot keep up with more.
_MOST_CORES = 8


def many_sides(
    renderer: Renderer, orders: Iterable[Order]
) -> AbstractContextManager[Iterator[Side]]:
    listed = list(orders)
    worthwhile = len({order.card.id for order in listed}) // CARDS_FOR_A_CORE
    if worthwhile < 2:
        return nullcontext(renderer.sides(listed))
    from pnp.render.portions import Commission
    from pnp.render.workers import shared_out

    # Even on one core it goes by portions, so that warnings come in the same order everywhere.
    commission = Commission(renderer.deck, renderer.supplies.look, renderer.has_backs, listed)
    return shared_out(renderer, commission, min(cores(), worthwhile, _MOST_CORES) - 1)
