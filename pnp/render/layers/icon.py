"""The icon layer."""

from typing import Annotated, ClassVar

from pnp.base.lengths import Box
from pnp.render.keys import about
from pnp.render.layer import Layer
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Icon(Layer, frozen=True, kw_only=True):
    """A small drawing, by its name."""

    must_show: ClassVar[bool] = True

    icon: Annotated[str, about("icon", "A bundled icon, or one in the deck's icons folder.")]
    colour: Annotated[str, about("colour", "Tints the parts that have no colour.")] = "#1f1f1f"

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        from pnp.render.pictures import draw_icon

        draw_icon(self, box, scope, sketch)
