"""Which face lies in which space of the line-up board, from where the codes lie."""

from collections.abc import Mapping, Sequence
from math import dist

from pnp.scan.perspective import Perspective, Point, fit_perspective, middle

Corners = Sequence[Point]

# In millimetres, as templates/lineup.toml and templates/face.toml draw them.
MARK_SIDE = 16
COLUMNS = 3
PITCH = (89.5, 98.75)
MARK_FROM_SPACE = (42.6, 36.025)
CODE_FROM_FACE = (19.2, 31.7)

_OFF_CENTRE = 22
"""How far a face may lie from the middle of its space. Halfway to the next is 45."""
_REACH = 135
"""How far from a mark the fitted perspective can be trusted."""
_MISFIT = 4


def space_centre(space: int) -> Point:
    """Measured from the middle of space 1."""
    row, column = divmod(space - 1, COLUMNS)
    return column * PITCH[0], row * PITCH[1]


def mark_corners(space: int) -> list[Point]:
    x, y = space_centre(space)
    x, y, half = x + MARK_FROM_SPACE[0], y + MARK_FROM_SPACE[1], MARK_SIDE / 2
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]


def place_faces(
    marks: Sequence[tuple[int, Corners]], faces: Sequence[tuple[str, Corners]], mirrored: bool
) -> dict[int, str]:
    """The face in each space where there is no doubt of it.

    `mirrored` is whether the faces are expected to have their QR on the left. The host need not
    have named the cards' language, so the other side is believed if it clearly fits better.
    """
    onto_board = _onto_board(marks)
    if onto_board is None:
        return {}
    anchors = [middle(mark_corners(space)) for space, _ in marks]
    lying = [(face, [onto_board(corner) for corner in corners]) for face, corners in faces]
    near = [
        (face, corners)
        for face, corners in lying
        if any(dist(middle(corners), anchor) < _REACH for anchor in anchors)
    ]
    expected, other = _claims(near, mirrored), _claims(near, not mirrored)
    claims = other if len(other) > len(expected) + 1 else expected
    claimants = [face for rivals in claims.values() for face in rivals]
    return {
        space: rivals[0]
        for space, rivals in sorted(claims.items())
        if len(rivals) == 1 and claimants.count(rivals[0]) == 1
    }


def _onto_board(marks: Sequence[tuple[int, Corners]]) -> Perspective | None:
    """None without a mark, or if the marks are not those of one flat board."""
    if not marks:
        return None
    seen = [corner for _, corners in marks for corner in corners]
    printed = [corner for space, _ in marks for corner in mark_corners(space)]
    onto = fit_perspective(seen, printed)
    misfit = max(dist(onto(each), due) for each, due in zip(seen, printed, strict=True))
    return onto if misfit < _MISFIT else None


def _claims(faces: Sequence[tuple[str, Corners]], mirrored: bool) -> Mapping[int, list[str]]:
    claims: dict[int, list[str]] = {}
    for face, corners in faces:
        centre = _face_centre(corners, mirrored)
        for space in range(1, 2 * COLUMNS + 1):
            if dist(centre, space_centre(space)) < _OFF_CENTRE:
                claims.setdefault(space, []).append(face)
    return claims


def _face_centre(corners: Corners, mirrored: bool) -> Point:
    """A QR shows which way up its card is, so the card may lie at any angle."""
    top_left, top_right, bottom_right, bottom_left = (complex(*corner) for corner in corners)
    rightwards = top_right - top_left + bottom_right - bottom_left
    across, down = CODE_FROM_FACE
    offset = complex(-across if mirrored else across, down) * rightwards / (abs(rightwards) or 1)
    centre = complex(*middle(corners)) - offset
    return centre.real, centre.imag
