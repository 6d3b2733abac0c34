"""What the layers that are a filled or outlined shape share."""

from functools import cache
from typing import Annotated, ClassVar

from pnp.base.lengths import Box
from pnp.render import paths
from pnp.render.ink import Use, fill_colour
from pnp.render.keys import about
from pnp.render.layer import Layer, Length, Number
from pnp.render.paints import DIRECTIONS, Gradient, parse_direction, parse_fill, shaded
from pnp.render.recalling import recalled
from pnp.render.scope import Scope
from pnp.render.side import Mark
from pnp.render.sketch import Sketch, paint


@cache
def _own_keys(kind: type[Layer]) -> tuple[str, ...]:
    return tuple(key for key in kind.__struct_fields__ if key not in Layer.__struct_fields__)


class Figure(Layer, frozen=True, kw_only=True):
    needs_one_of: ClassVar[tuple[str, ...]] = ("fill", "stroke")

    fill: Annotated[
        str,
        about("paint", 'The colour inside, or a gradient like "navy to teal".', parse=parse_fill),
    ] = ""
    gradient: Annotated[
        Number,
        about(
            "text",
            "The way that a gradient runs: a word, or degrees clockwise from up.",
            choices=(*DIRECTIONS, "radial"),
            least=-360,
            most=360,
            parse=parse_direction,
        ),
    ] = "down"
    stroke: Annotated[str, about("colour", "The colour of its outline.")] = ""
    thickness: Annotated[Length, about("length", "The width of its outline.")] = 0.3
    dashed: Annotated[bool, about("switch", "Dashes its outline.")] = False

    def outline(self, box: Box, scope: Scope, sketch: Sketch, bleeding: bool) -> str:
        """Its path. When `bleeding`, that carries on into the bleed wherever it meets the cut."""
        raise NotImplementedError

    def silhouette(self, box: Box, scope: Scope, sketch: Sketch) -> str | None:
        fill = scope.read(self.fill, parse_fill)
        fades = isinstance(fill, Gradient) and not all(stop.opacity for stop in fill.stops)
        return self.outline(box, scope, sketch, False) if fill and not fades else None

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        card = (sketch.size, sketch.bleed, sketch.shape, sketch.mirrored, sketch.ink)
        setting = (box, sketch.turns, card)
        keys = _own_keys(type(self))
        sketch.marks += recalled(
            self, keys, scope, setting, lambda: self._marks(box, scope, sketch)
        )

    def _marks(self, box: Box, scope: Scope, sketch: Sketch) -> list[Mark]:
        marks: list[Mark] = []
        fill, stroke = scope.read(self.fill, parse_fill), paint(self.stroke, scope)
        path = self.outline(box, scope, sketch, not stroke)
        use: Use = "kept" if self.keep_ink else "area"
        if isinstance(fill, Gradient):
            degrees = scope.read(str(self.gradient), parse_direction)
            degrees = -degrees if degrees and sketch.mirrored else degrees
            reach = box.grown(max(box.size) + sketch.bleed)
            shade = shaded(fill, degrees, box, reach, sketch.ink, use)
            marks += [f"q {path} W n", shade, "Q"]
            fill = None
        state = [fill_colour(fill, sketch.ink, use)] if fill else []
        if stroke:
            ink = fill_colour(stroke, sketch.ink, "kept")
            if sketch.shape != "rect" and (bled := self.outline(box, scope, sketch, True)) != path:
                # A rim along a shaped cut carries on outwards, or a slip would show white.
                marks.append(f"q {ink} {bled} {path} f* Q")
            state.append(ink.upper())
            state.append(paths.pen(scope.length(self.thickness, min(box.size)), self.dashed))
        if state:
            marks.append(
                f"q {' '.join(state)} {path} {'B' if fill and stroke else 'f' if fill else 'S'} Q"
            )
        return marks
