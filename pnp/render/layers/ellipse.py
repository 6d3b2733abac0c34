"""The ellipse layer."""

from pnp.base.lengths import Box
from pnp.render import outlines
from pnp.render.figure import Figure
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Ellipse(Figure, frozen=True, kw_only=True):
    """An oval or a circle."""

    def outline(self, box: Box, scope: Scope, sketch: Sketch, bleeding: bool) -> str:
        return outlines.ellipse(box, sketch, bleeding)
