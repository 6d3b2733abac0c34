"""The outlines that pieces are cut to. Each fills the box that it is given."""

import math
from typing import Literal

from pnp.base.lengths import Box, Size

Shape = Literal["rect", "round", "hex"]
Point = tuple[float, float]

FLATS = math.sqrt(3) / 2
"""A regular hexagon's width across its flats, as a share of that across its points."""
_ROUND_STEPS = 96


def points_up(size: Size) -> bool:
    """Whether a hexagon of this size stands on a point. Its points lie along the longer side."""
    return size.height >= size.width


def regular(shape: Shape, size: Size) -> Size:
    """The size of the largest true circle or regular hexagon inside `size`."""
    if shape == "round":
        return Size(min(size), min(size))
    if shape == "hex":
        points = min(max(size), min(size) / FLATS)
        upright = Size(points * FLATS, points)
        return upright if points_up(size) else upright.turned()
    return size


def grown(shape: Shape, box: Box, by: float) -> Box:
    """The box of the same shape with every edge at least `by` further out."""
    if shape != "hex":
        return box.grown(by)
    short, long = sorted(box.size)
    to_slope = short * long / 4 / math.hypot(short / 2, long / 4)
    more = by / min(short / 2, to_slope)
    across, down = box.width * more, box.height * more
    return Box(box.x - across / 2, box.y - down / 2, box.width + across, box.height + down)


def overhang(shape: Shape, size: Size, bleed: float) -> float:
    """How far past its box a side must be drawn to fill this much bleed around its shape."""
    box = grown(shape, Box(0, 0, *size), bleed)
    return max(-box.x, -box.y, 0)


def corners(shape: Shape, box: Box) -> list[Point]:
    """Clockwise. A round shape is given as many short sides."""
    shares: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
    if shape == "round":
        turns = (math.tau * step / _ROUND_STEPS for step in range(_ROUND_STEPS))
        shares = [((1 + math.cos(turn)) / 2, (1 + math.sin(turn)) / 2) for turn in turns]
    elif shape == "hex":
        shares = [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)]
        if not points_up(box.size):
            shares = [(1 - y, x) for x, y in shares]
    return [(box.x + x * box.width, box.y + y * box.height) for x, y in shares]
