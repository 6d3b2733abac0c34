"""The rect layer."""

from typing import Annotated

from pnp.base.lengths import Box
from pnp.render import outlines
from pnp.render.figure import Figure
from pnp.render.keys import about
from pnp.render.layer import Corners
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Rect(Figure, frozen=True, kw_only=True):
    """A rectangle."""

    radius: Annotated[Corners, about("corners", "Rounds the corners, or each of the four.")] = 0

    def outline(self, box: Box, scope: Scope, sketch: Sketch, bleeding: bool) -> str:
        radii = outlines.corners(self.radius, box, scope, sketch)
        return outlines.rectangle(box, radii, sketch, bleeding)
