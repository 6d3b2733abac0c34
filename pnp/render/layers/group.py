"""The group layer."""

from typing import Annotated, Any

from pnp.base.lengths import Box
from pnp.render.draw import draw_layers
from pnp.render.keys import about
from pnp.render.layer import Layer
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Group(Layer, frozen=True, kw_only=True):
    """Layers that are placed, shown, hidden and turned together."""

    layers: Annotated[list[Any], about("layers", "The layers inside it.")]

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        draw_layers(self.layers, box, scope, sketch)

    def carries_on(self) -> str:
        return next(filter(None, (layer.carries_on() for layer in self.layers)), "")

    def shares_size(self) -> bool:
        return any(layer.shares_size() for layer in self.layers)
