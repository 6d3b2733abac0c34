"""The polygon layer."""

from typing import Annotated

from msgspec import field

from pnp.base.lengths import Box
from pnp.render import outlines
from pnp.render.figure import Figure
from pnp.render.keys import about
from pnp.render.layer import SHAPES, Length, Number
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Polygon(Figure, frozen=True, kw_only=True):
    """A shape with straight sides: by its corners, its number of sides or its name."""

    points: Annotated[list[str], about("points", 'Each corner, across and down: "50% 0".')] = field(
        default_factory=list
    )
    sides: Annotated[
        Number, about("whole", "Makes it regular, with a corner at the top.", least=3, most=100)
    ] = 6
    shape: Annotated[
        str, about("choice", "A shape by its name.", choices=SHAPES, parse=outlines.parse_shape)
    ] = ""
    radius: Annotated[Length, about("length", "Rounds the corners.")] = 0

    def outline(self, box: Box, scope: Scope, sketch: Sketch, bleeding: bool) -> str:
        radius = max(scope.length(self.radius, min(box.size)), 0)
        if self.points:
            points = outlines.written_points(self.points, box, scope, sketch)
        elif name := scope.read(self.shape, outlines.parse_shape):
            return outlines.named(name, radius, box, sketch, bleeding)
        else:
            points = outlines.star(scope.count(self.sides, 3, 100), None, box)
        return outlines.polygon(points, radius, sketch, bleeding)
