"""The portrait layer."""

from collections.abc import Iterable
from typing import Annotated

from pnp.base.lengths import Box
from pnp.render.keys import about
from pnp.render.layer import Layer, Length
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch

PORTRAIT_COLUMNS = (
    "head", "expression", "beard", "glasses", "skin", "hair", "clothes",
)  # fmt: skip


class Portrait(Layer, frozen=True, kw_only=True):
    """A person drawn from the card's columns."""

    overlay: Annotated[str, about("picture", "A picture to draw over the person.")] = ""
    radius: Annotated[Length, about("length", "Rounds the corners.")] = 0

    def columns_read(self) -> Iterable[str]:
        return PORTRAIT_COLUMNS

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        from pnp.render.pictures import draw_portrait

        draw_portrait(self, box, scope, sketch)
