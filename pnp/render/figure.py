"""What the layers that are a filled or outlined shape share."""

from typing import Annotated, ClassVar

from pnp.base.lengths import Box
from pnp.render import paths
from pnp.render.ink import fill_colour
from pnp.render.keys import about
from pnp.render.layer import Layer, Length
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch, paint


class Figure(Layer, frozen=True, kw_only=True):
    needs_one_of: ClassVar[tuple[str, ...]] = ("fill", "stroke")

    fill: Annotated[str, about("paint", "The colour of its inside, or a gradient.")] = ""
    stroke: Annotated[str, about("colour", "The colour of its outline.")] = ""
    thickness: Annotated[Length, about("length", "The width of its outline.")] = 0.3
    dashed: Annotated[bool, about("switch", "Dashes its outline.")] = False

    def outline(self, box: Box, scope: Scope, sketch: Sketch) -> str:
        raise NotImplementedError

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        fill, stroke = paint(self.fill, scope), paint(self.stroke, scope)
        path = self.outline(box, scope, sketch)
        state = [fill_colour(fill, sketch.ink, "kept" if self.keep_ink else "area")] if fill else []
        if stroke:
            state.append(fill_colour(stroke, sketch.ink, "kept").upper())
            state.append(paths.pen(scope.length(self.thickness, min(box.size)), self.dashed))
        if state:
            sketch.marks.append(
                f"q {' '.join(state)} {path} {'B' if fill and stroke else 'f' if fill else 'S'} Q"
            )
