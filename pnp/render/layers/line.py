"""The line layer."""

from typing import Annotated, ClassVar

from pnp.base.lengths import Box
from pnp.render import paths
from pnp.render.ink import fill_colour
from pnp.render.keys import about
from pnp.render.layer import Layer, Length
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch, paint


class Line(Layer, frozen=True, kw_only=True):
    """A line from the top left of its box to the bottom right."""

    may_be_flat: ClassVar[bool] = True

    stroke: Annotated[str, about("colour", "Its colour.")] = "black"
    thickness: Annotated[Length, about("length", "Its width.")] = 0.3
    dashed: Annotated[bool, about("switch", "Dashes it.")] = False

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        if stroke := paint(self.stroke, scope):
            pen = paths.pen(scope.length(self.thickness, max(box.size)), self.dashed)
            path = paths.segments([(box.x, box.y, box.right, box.bottom)])
            ink = fill_colour(stroke, sketch.ink, "kept").upper()
            sketch.marks.append(f"q {ink} {pen} {path} S Q")
