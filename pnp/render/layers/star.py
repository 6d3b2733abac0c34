"""The star layer."""

from typing import Annotated

from pnp.base.lengths import Box
from pnp.render import outlines
from pnp.render.figure import Figure
from pnp.render.keys import about
from pnp.render.layer import Length, Number
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch


class Star(Figure, frozen=True, kw_only=True):
    """A star, or with many points a seal or a burst."""

    points: Annotated[Number, about("whole", "How many points it has.", least=3, most=100)] = 5
    inner: Annotated[
        Number, about("number", "How far out its notches lie; 0.85 makes a seal.", least=0, most=1)
    ] = outlines.STAR_INNER
    radius: Annotated[Length, about("length", "Rounds the points and notches.")] = 0

    def outline(self, box: Box, scope: Scope, sketch: Sketch, bleeding: bool) -> str:
        inner = min(max(scope.number(self.inner, blank=outlines.STAR_INNER), 0), 1)
        points = outlines.star(scope.count(self.points, 3, 100), inner, box)
        radius = max(scope.length(self.radius, min(box.size)), 0)
        return outlines.polygon(points, radius, sketch, False)
