"""The map from one view of a flat table to another, fitted to points seen in both."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

Point = tuple[float, float]


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


class Perspective(NamedTuple):
    origin: Point
    terms: tuple[float, ...]
    """The eight of a projective map, in Pillow's order, for points measured from `origin`."""

    def __call__(self, point: Point) -> Point:
        a, b, c, d, e, f, g, h = self.terms
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        # What lies beyond the horizon is very far away, not behind the camera.
        depth = max(g * x + h * y + 1, 1e-9)
        return (a * x + b * y + c) / depth, (d * x + e * y + f) / depth


def fit_perspective(sources: Sequence[Point], targets: Sequence[Point]) -> Perspective:
    """By least squares, from the corners of one code or more.

    One small code says little about foreshortening, so it is taken to be slight until the
    points show otherwise.
    """
    origin, centre = middle(sources), middle(targets)
    scale = max(dist(centre, each) for each in targets) / max(dist(origin, s) for s in sources)
    side = dist(sources[0], sources[1])
    # Being a hundredth of a side out weighs as much as depth that doubles in 100 sides.
    doubt = scale * side**2
    rows = [[0, 0, 0, 0, 0, 0, doubt, 0, 0], [0, 0, 0, 0, 0, 0, 0, doubt, 0]]
    for source, (u, v) in zip(sources, targets, strict=True):
        x, y = source[0] - origin[0], source[1] - origin[1]
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]]
    return Perspective(origin, _least_squares(rows))


def _least_squares(rows: Sequence[Sequence[float]]) -> tuple[float, ...]:
    """Each row is an equation's coefficients, then its value."""
    size = len(rows[0]) - 1
    normal = [[sum(row[i] * row[j] for row in rows) for j in range(size + 1)] for i in range(size)]
    # Normal equations are positive definite, so elimination needs no pivoting.
    for i in range(size):
        pivot = [each / normal[i][i] for each in normal[i]]
        normal = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in normal]
        normal[i] = pivot
    return tuple(row[-1] for row in normal)
