"""The pattern layer, for card backs.

A pattern can fade out towards its edges. With no hard border to compare against the cut, a back
that the printer has shifted looks like any other. Each pattern is the same upside down.
"""

import hashlib
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal

from pnp.art.drawings import Part, Vector
from pnp.base.cache import digest
from pnp.base.errors import PnpError
from pnp.base.lengths import Box, Size
from pnp.render import paths
from pnp.render.ink import both_colours
from pnp.render.keys import about
from pnp.render.layer import Layer, Length
from pnp.render.scope import Scope
from pnp.render.sketch import Sketch, paint

_MOST_TILES = 40_000


def _strength(x: float, y: float, size: Size, fade: float) -> float:
    """1 inside, falling to 0 at the edges and round the corners."""
    if not fade:
        return 1
    into_x, into_y = (
        max(fade - min(at, span - at), 0) for at, span in zip((x, y), size, strict=True)
    )
    return max(1 - math.hypot(into_x, into_y) / fade, 0)


def _tiles(size: Size, spacing: float) -> Iterator[tuple[int, int, float, float]]:
    """Column and row, counted from the middle, and the centre of each tile."""
    across, down = (math.ceil(span / spacing / 2) for span in size)
    for row in range(-down, down + 1):
        for column in range(-across, across + 1):
            yield column, row, size.width / 2 + column * spacing, size.height / 2 + row * spacing


def _dots(size: Size, spacing: float, fade: float) -> Iterator[tuple[float, str]]:
    for column, row, x, y in _tiles(size, spacing):
        if (column + row) % 2 == 0:
            yield (
                spacing * 0.95 * _strength(x, y, size, fade),
                f"{x:.2f} {y:.2f} m {x:.2f} {y:.2f} l",
            )


def _maze(size: Size, spacing: float, fade: float) -> Iterator[tuple[float, str]]:
    """Quarter circles joined at random, about as fine as a QR, so that none shows through."""
    half = spacing / 2
    for column, row, x, y in _tiles(size, spacing):
        tile = max((column, row), (-column, -row))
        lean = 1 if hashlib.sha256(repr(tile).encode()).digest()[0] % 2 else -1
        for side in (-1, 1):
            dx, dy = side * half, side * lean * half
            width = spacing * 0.33 * _strength(x + dx / 3, y + dy / 3, size, fade)
            points = (x + dx * 0.45, y, x, y + dy * 0.45, x, y + dy)
            yield width, f"{x + dx:.2f} {y:.2f} m {' '.join(f'{at:.2f}' for at in points)} c"


def _rays(size: Size, spacing: float) -> str:
    """Wedges from the middle, each `spacing` wide where it meets the nearest edge."""
    pairs = min(max(round(math.pi * min(size) / max(spacing, 1) / 4), 2), 90)
    x, y, far, half = size.width / 2, size.height / 2, sum(size), math.pi / pairs / 4
    wedges = []
    for index in range(2 * pairs):
        edges = (math.pi * index / pairs + lean for lean in (-half, half))
        tips = [(x + far * math.sin(angle), y - far * math.cos(angle)) for angle in edges]
        wedges.append(paths.polygon([(x, y), *tips]))
    return f"{' '.join(wedges)} f"


@lru_cache(maxsize=32)
def pattern(style: str, size: Size, spacing: float, fade: float) -> Vector:
    """Marks with no colour of their own."""
    if style == "rays":
        rays = _rays(size, spacing)
        return Vector(*size, (Part(digest(rays), rays),))
    if spacing < 1 or size.width * size.height / spacing**2 > _MOST_TILES:
        raise PnpError(
            "the pattern is too fine to print. Give it a larger spacing.", kind="bad-setting"
        )
    by_width: dict[float, list[str]] = {}
    for width, stroke in (_dots if style == "dots" else _maze)(size, spacing, fade):
        if width >= 0.15:
            by_width.setdefault(round(width * 20) / 20, []).append(stroke)
    operators = "1 J\n" + "\n".join(
        f"{width:g} w {' '.join(strokes)} S" for width, strokes in by_width.items()
    )
    return Vector(*size, (Part(digest(operators), operators),))


class Pattern(Layer, frozen=True, kw_only=True):
    """A texture that is the same either way up."""

    style: Annotated[Literal["dots", "maze", "rays"], about("choice", "Which texture.")] = "dots"
    colour: Annotated[str, about("colour", "The colour of its marks.")] = "#1f1f1f"
    spacing: Annotated[Length, about("length", "From one dot, bend or ray to the next.")] = 3
    fade: Annotated[Length, about("length", "The width over which its edges fade out.")] = 0

    def draw(self, box: Box, scope: Scope, sketch: Sketch) -> None:
        spacing, fade = (scope.length(each, min(box.size)) for each in (self.spacing, self.fade))
        box = box if fade > 0 else sketch.bled(box)
        if colour := paint(self.colour, scope):
            ink = both_colours(colour, sketch.ink, "kept" if self.keep_ink else "area")
            start = f"q {ink} {paths.rectangle(box)} W n {paths.moved(box.x, box.y)}"
            sketch.marks += [start, pattern(self.style, box.size, spacing, max(fade, 0)), "Q"]
