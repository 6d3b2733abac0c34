"""How far ink may run on around round and hexagonal pieces before it nears a neighbour."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from pnp.base.lengths import Box
from pnp.base.shapes import FLATS, Point, Shape, corners, points_up

Fence = tuple[Point, ...]


def _nearer(fence: Sequence[Point], own: Point, other: Point, unit: Point) -> Fence:
    """The part of a convex fence that is nearer to `own`, with lengths counted in `unit`s."""

    def lead(point: Point) -> float:
        return sum(
            ((at - far) ** 2 - (at - near) ** 2) / scale**2
            for at, near, far, scale in zip(point, own, other, unit, strict=True)
        )

    kept = []
    for start, end in zip(fence, [*fence[1:], fence[0]], strict=True):
        first, second = lead(start), lead(end)
        if first >= 0:
            kept.append(start)
        if (first >= 0) != (second >= 0):
            (x, y), share = start, first / (first - second)
            kept.append((x + (end[0] - x) * share, y + (end[1] - y) * share))
    return tuple(kept)


def fences(shape: Shape, boxes: Sequence[Box], limits: Sequence[Box]) -> list[Fence]:
    """For each piece, the part of its limit that is nearer to it than to any other."""
    width, height = boxes[0].size
    # In these units a stretched shape is regular, so halfway is where two of them touch.
    unit = (width, height)
    if shape == "hex":
        unit = (width, height * FLATS) if points_up(boxes[0].size) else (width * FLATS, height)
    patch = max(max(limit.size) for limit in limits)
    patches: defaultdict[Point, list[Point]] = defaultdict(list)
    for box in boxes:
        patches[box.x // patch, box.y // patch].append(box.centre)
    found = []
    for box, limit in zip(boxes, limits, strict=True):
        fence = tuple(corners("rect", limit))
        for right, down in product((-1, 0, 1), repeat=2):
            for other in patches[box.x // patch + right, box.y // patch + down]:
                if other != box.centre:
                    fence = _nearer(fence, box.centre, other, unit)
        found.append(fence)
    return found
