"""The card layer."""

from typing import Annotated

from pnp.base.lengths import Box
from pnp.render.keys import about
from pnp.render.layer import Layer
from pnp.render.scope import Misread, Scope
from pnp.render.sketch import Sketch


class Miniature(Layer, frozen=True, kw_only=True):
    """One of the deck's own cards or boards, in a booklet's picture."""

    of: Annotated[str, about("text", "A card's id, a set or a board.")] = ""
    number: Annotated[int | str, about("number", "Which card of the set.", least=1)] = 1
    side: Annotated[str, about("text", "Its front or its back.")] = "front"

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        if not sketch.miniatures:
            message = "a card layer is only for a booklet's pictures. Use a picture layer here."
            raise Misread(message, kind="misplaced-layer")
        sketch.miniatures(self, box, scope, sketch)
