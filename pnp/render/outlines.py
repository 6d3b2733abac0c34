"""The edges of polygons, stars and named shapes, and how they carry on into the bleed."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from pnp.base import shapes
from pnp.base.errors import PnpError, did_you_mean
from pnp.base.lengths import Box
from pnp.base.shapes import Point
from pnp.render import paths
from pnp.render.layer import SHAPES, Corners
from pnp.render.paths import Radii
from pnp.render.scope import Misread, Scope
from pnp.render.sketch import Sketch

MOST_POINTS = 500
STAR_INNER = 0.45
_ON_THE_CUT = 0.1
# A space parts two lengths, unless it is beside a sign that joins them or inside brackets.
_PIECE = re.compile(r"\{[^{}]*\}|\s*[*/]\s*|\s+[-+]\s+|,?\s+|.", re.DOTALL)


@lru_cache(maxsize=1024)
def parse_pair(text: str) -> tuple[str, str]:
    """Split `50% 0` or `100% - 2mm, {depth}` into the lengths across and down."""
    lengths, depth = [""], 0
    for piece in _PIECE.findall(text.strip()):
        depth += (piece == "(") - (piece == ")")
        if not depth and piece != "," and not piece.strip(", \t\n"):
            lengths.append("")
        else:
            lengths[-1] += piece
    if len(lengths) == 1 and text.count(",") == 1:
        lengths = text.split(",")
    if len(lengths) != 2:
        raise PnpError(
            f'"{text}" is not two lengths. Write how far across and how far down, like "50% 0".',
            kind="bad-length",
        )
    return lengths[0], lengths[1]


def parse_shape(text: str) -> str:
    name = text.strip().lower()
    name = {"round": "circle", "hex": "hexagon", "rect": "box", "none": ""}.get(name, name)
    if name and name not in SHAPES:
        raise PnpError(
            f'there is no shape "{text}". {did_you_mean(name, SHAPES)}', kind="bad-setting"
        )
    return name


def corners(written: Corners, box: Box, scope: Scope, sketch: Sketch) -> Radii:
    """The radius of every corner, or four of them, for `paths.rectangle`."""
    if not isinstance(written, list):
        return scope.length(written, min(box.size))
    one, two, three, four = (max(scope.length(each, min(box.size)), 0) for each in written)
    return (two, one, four, three) if sketch.mirrored else (one, two, three, four)


def written_points(written: Sequence[str], box: Box, scope: Scope, sketch: Sketch) -> list[Point]:
    points = []
    for across, down in map(parse_pair, written):
        x, y = scope.length(across, box.width), scope.length(down, box.height)
        if max(abs(x), abs(y)) > 1e4:
            raise Misread(
                "a point lies too far away. Check its lengths.", across, down, kind="bad-length"
            )
        points.append((box.right - x if sketch.mirrored else box.x + x, box.y + y))
    return points


def star(count: int, inner: float | None, box: Box) -> list[Point]:
    """As large as fits, with a point at the top. With no `inner` radius, a regular polygon."""
    radii = (1,) * count if inner is None else (1, inner) * count
    angles = [math.tau * index / len(radii) for index in range(len(radii))]
    xs = [radius * math.sin(angle) for radius, angle in zip(radii, angles, strict=True)]
    ys = [-radius * math.cos(angle) for radius, angle in zip(radii, angles, strict=True)]
    scale = min(box.width / (max(xs) - min(xs)), box.height / (max(ys) - min(ys)))
    (left, top), middle = box.centre, (max(ys) + min(ys)) / 2
    return [(left + x * scale, top + (y - middle) * scale) for x, y in zip(xs, ys, strict=True)]


def _named_points(name: str, box: Box, sketch: Sketch) -> list[Point]:
    x, y = box.centre
    match name:
        case "triangle":
            return [(x, box.y), (box.right, box.bottom), (box.x, box.bottom)]
        case "diamond":
            return [(x, box.y), (box.right, y), (x, box.bottom), (box.x, y)]
        case "hexagon":
            return star(6, None, box)
        case "star":
            return star(5, STAR_INNER, box)
    return shapes.corners(sketch.shape if name == "card" else "rect", box)


def _outward(start: Point, end: Point, sketch: Sketch) -> Point | None:
    """The way out of the card, if this edge lies along its cut."""
    card = Box(0, 0, *sketch.size)
    cut = shapes.corners(sketch.shape, card)
    for (x, y), (to_x, to_y) in zip(cut, [*cut[1:], cut[0]], strict=True):
        span = math.hypot(to_x - x, to_y - y)
        across, down = (to_y - y) / span, (x - to_x) / span
        if (x - card.centre[0]) * across + (y - card.centre[1]) * down < 0:
            across, down = -across, -down
        if all(abs((px - x) * across + (py - y) * down) < _ON_THE_CUT for px, py in (start, end)):
            return across, down
    return None


def _bled(points: Sequence[Point], sketch: Sketch) -> list[Point]:
    """The polygon with each edge that lies along the cut pushed out past the bleed."""
    following = [*points[1:], points[0]]
    ways = [_outward(start, end, sketch) for start, end in zip(points, following, strict=True)]
    far, bled = sketch.bleed + _ON_THE_CUT, []
    for index, (x, y) in enumerate(points):
        before, after = ways[index - 1], ways[index]
        steps = [before or (0, 0), after or (0, 0)]
        if before and after and (mitre := 1 + before[0] * after[0] + before[1] * after[1]) > 0.1:
            steps = [((before[0] + after[0]) / mitre, (before[1] + after[1]) / mitre)]
        bled += [(x + across * far, y + down * far) for across, down in dict.fromkeys(steps)]
    return bled


def polygon(points: Sequence[Point], radius: float, sketch: Sketch, bleeding: bool) -> str:
    if bleeding and sketch.bleed and not sketch.turns and not radius and sketch.shape != "round":
        points = _bled(points, sketch)
    return paths.polygon(points, radius)


def is_round_cut(box: Box, sketch: Sketch) -> bool:
    """Whether an ellipse in this box is the edge of a round piece."""
    edges = zip(box, (0, 0, *sketch.size), strict=True)
    return sketch.shape == "round" and all(abs(one - other) < _ON_THE_CUT for one, other in edges)


def ellipse(box: Box, sketch: Sketch, bleeding: bool) -> str:
    grows = bleeding and sketch.bleed and is_round_cut(box, sketch)
    return paths.ellipse(box.grown(sketch.bleed + _ON_THE_CUT) if grows else box)


def named(name: str, radius: float, box: Box, sketch: Sketch, bleeding: bool) -> str:
    if name == "circle":
        (x, y), side = box.centre, min(box.size)
        return ellipse(Box(x - side / 2, y - side / 2, side, side), sketch, bleeding)
    if name == "ellipse" or (name == "card" and sketch.shape == "round"):
        return ellipse(box, sketch, bleeding)
    if name == "box" and bleeding and not radius:
        return paths.rectangle(sketch.bled(box))
    return polygon(_named_points(name, box, sketch), radius, sketch, bleeding)


def rectangle(box: Box, radii: Radii, sketch: Sketch, bleeding: bool) -> str:
    """With a radius for each corner, the straight part of each side carries on into the bleed."""
    if not isinstance(radii, tuple):
        if radii >= max(box.size) / 2 - _ON_THE_CUT and is_round_cut(box, sketch):
            return ellipse(box, sketch, bleeding)
        return paths.rectangle(sketch.bled(box) if bleeding and not radii else box, radii)
    if not bleeding or (reach := sketch.bled(box)) == box:
        return paths.rectangle(box, radii)
    one, two, three, four = paths.fitting(radii, box)

    def between(start: float, end: float, first: float, last: float, out: Point) -> Point:
        start, end = start + first if first else out[0], end - last if last else out[1]
        return start, end - start

    across, down = (reach.x, reach.right), (reach.y, reach.bottom)
    strips = []
    for y, depth, ends in (
        (reach.y, box.y - reach.y, (one, two)),
        (box.bottom, reach.bottom - box.bottom, (four, three)),
    ):
        x, width = between(box.x, box.right, *ends, across)
        strips.append(Box(x, y, width, depth))
    for x, depth, ends in (
        (reach.x, box.x - reach.x, (one, four)),
        (box.right, reach.right - box.right, (two, three)),
    ):
        y, height = between(box.y, box.bottom, *ends, down)
        strips.append(Box(x, y, depth, height))
    kept = [paths.rectangle(strip) for strip in strips if min(strip.size) > 1e-6]
    return " ".join([paths.rectangle(box, radii), *kept])
