"""The rect layer."""

from typing import Annotated

from pnp.base.lengths import Box
from pnp.render import paths
from pnp.render.figure import Figure
from pnp.render.keys import about
from pnp.render.layer import Length
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch, paint


class Rect(Figure, frozen=True, kw_only=True):
    """A rectangle."""

    radius: Annotated[Length, about("length", "Rounds the corners.")] = 0

    def outline(self, box: Box, scope: Scope, sketch: Sketch) -> str:
        radius = scope.length(self.radius, min(box.size))
        return paths.rectangle(
            box if radius or paint(self.stroke, scope) else sketch.bled(box), radius
        )
