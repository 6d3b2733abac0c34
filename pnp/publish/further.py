"""Adding the further cards onto which long texts carry on."""

from dataclasses import replace

from pnp.publish.selection import Selection
from pnp.render.renderer import Renderer


def with_further_cards(selection: Selection, renderer: Renderer, backs: bool = True) -> Selection:
    """Where no `backs` are made, text that would go there takes a further card instead."""
    renderer.has_backs = backs
    if not renderer.carries_on:
        return selection
    copies = tuple(
        copy._replace(card=card)
        for copy in selection.copies
        for card in renderer.with_further(copy.card)
    )
    return replace(selection, copies=copies)
