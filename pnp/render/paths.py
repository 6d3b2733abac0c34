"""PDF operators for shapes and transforms, in millimetres with y running down."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pnp.base.lengths import Box
from pnp.base.shapes import Point, corners

Radii = float | tuple[float, float, float, float]
"""Of every corner, or of each, clockwise from the top left."""

# How far a Bézier's handles stop short of the corner for it to pass as a quarter circle.
_HANDLE = 0.4477


def numbers(*values: float) -> str:
    return " ".join([f"{value:.3f}".rstrip("0").rstrip(".") for value in values])


@lru_cache(maxsize=512)
def rounded(box: Box, across: float, down: float) -> str:
    """A box whose corners are quarter ellipses with these radii."""
    if across <= 0 or down <= 0:
        return f"{numbers(*box)} re"
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    x, y = across * _HANDLE, down * _HANDLE
    return (
        f"{numbers(left + across, top)} m {numbers(right - across, top)} l "
        f"{numbers(right - x, top, right, top + y, right, top + down)} c "
        f"{numbers(right, bottom - down)} l "
        f"{numbers(right, bottom - y, right - x, bottom, right - across, bottom)} c "
        f"{numbers(left + across, bottom)} l "
        f"{numbers(left + x, bottom, left, bottom - y, left, bottom - down)} c "
        f"{numbers(left, top + down)} l "
        f"{numbers(left, top + y, left + x, top, left + across, top)} c h"
    )


def fitting(radii: Sequence[float], box: Box) -> list[float]:
    """Four radii, shrunk together until no two overlap."""
    sums = (radii[index] + radii[(index + 1) % 4] for index in range(4))
    scale = min(1, *(side / (both or side) for side, both in zip(box.size * 2, sums, strict=True)))
    return [radius * scale for radius in radii]


def _corner(
    before: Point, at: Point, after: Point, radius: float, most: float
) -> tuple[Point, str]:
    """Where the rounding starts, and its curve. It may take `most` of each side."""
    sides = math.dist(before, at), math.dist(after, at)
    if radius <= 0 or min(sides) < 1e-6:
        return at, ""
    (ax, ay), (bx, by) = (
        ((x - at[0]) / side, (y - at[1]) / side)
        for (x, y), side in zip((before, after), sides, strict=True)
    )
    angle = min(max(math.acos(min(max(ax * bx + ay * by, -1), 1)), 0.01), math.pi - 0.01)
    back = min(radius / math.tan(angle / 2), most * min(sides))
    near = back * (1 - 4 / 3 * math.tan((math.pi - angle) / 4) * math.tan(angle / 2))
    x, y = at
    curve = numbers(
        x + ax * near, y + ay * near, x + bx * near, y + by * near, x + bx * back, y + by * back
    )
    return (x + ax * back, y + ay * back), f" {curve} c"


def _closed(points: Sequence[Point], radii: Sequence[float], most: float) -> str:
    steps = []
    for index, at in enumerate(points):
        after = points[(index + 1) % len(points)]
        start, curve = _corner(points[index - 1], at, after, radii[index], most)
        steps.append(f"{numbers(*start)} {'l' if index else 'm'}{curve}")
    return f"{' '.join(steps)} h"


def polygon(points: Sequence[Point], radius: float = 0) -> str:
    return _closed(points, [radius] * len(points), 0.5)


def rectangle(box: Box, radius: Radii = 0) -> str:
    if isinstance(radius, tuple):
        return _closed(corners("rect", box), fitting(radius, box), 1)
    radius = min(radius, box.width / 2, box.height / 2)
    return rounded(box, radius, radius)


def ellipse(box: Box) -> str:
    return rounded(box, box.width / 2, box.height / 2)


def segments(lines: Iterable[tuple[float, float, float, float]]) -> str:
    return " ".join(f"{numbers(*line[:2])} m {numbers(*line[2:])} l" for line in lines)


def pen(thickness: float, dashed: bool = False) -> str:
    return f"{numbers(max(thickness, 0))} w" + (" [1.6 1.2] 0 d" if dashed else "")


def moved(x: float, y: float, scale: float = 1) -> str:
    return f"{scale:.6f} 0 0 {scale:.6f} {x:.3f} {y:.3f} cm"


def turned(degrees: float, about: tuple[float, float], to: tuple[float, float]) -> str:
    """Turn clockwise about one point, and bring that point to another."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    x = to[0] - about[0] * cosine + about[1] * sine
    y = to[1] - about[0] * sine - about[1] * cosine
    return f"{cosine:.6f} {sine:.6f} {-sine:.6f} {cosine:.6f} {x:.3f} {y:.3f} cm"
