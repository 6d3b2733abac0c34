"""The flat shape of a tuck box, and how many cards the largest one on a sheet can hold."""

from dataclasses import dataclass

from pnp.base.lengths import Box, Size
from pnp.sheets.marks import Line

_PLAY = 1.5
"""Room to spare inside, each way."""
_TUCK, _GLUE_TAB, _LEAST_DEPTH = 13.0, 10.0, 6.0


@dataclass(frozen=True, slots=True)
class Net:
    """From left to right: glue tab, side, front, side, back. Both lids hinge on the back."""

    width: float
    height: float
    depth: float

    @classmethod
    def around(cls, card: Size, count: int, thickness: float) -> "Net":
        depth = max(count * thickness + _PLAY, _LEAST_DEPTH)
        return cls(min(card) + _PLAY, max(card) + _PLAY, depth)

    @property
    def tab(self) -> float:
        return min(_GLUE_TAB, self.width - 1)

    @property
    def size(self) -> Size:
        return Size(
            self.tab + 2 * (self.depth + self.width), self.height + 2 * (self.depth + _TUCK)
        )

    @property
    def walls(self) -> tuple[Box, Box, Box, Box]:
        top, (width, height, depth) = self.depth + _TUCK, (self.width, self.height, self.depth)
        side = Box(self.tab, top, depth, height)
        front = Box(side.right, top, width, height)
        other_side = Box(front.right, top, depth, height)
        return side, front, other_side, Box(other_side.right, top, width, height)

    @property
    def lids(self) -> tuple[Box, Box]:
        back = self.walls[3]
        return (
            Box(back.x, back.y - self.depth, self.width, self.depth),
            Box(back.x, back.bottom, self.width, self.depth),
        )

    def outline(self) -> list[tuple[float, float]]:
        """The corners of the cut, clockwise. The lower half mirrors the upper."""
        side, _, other_side, back = self.walls
        top, flap = back.y, min(self.depth + _TUCK / 2, self.width / 2 - 2, 18)
        slant = min(2, self.depth / 4)
        upper = [(0.0, top + 4)]
        for wall in (side, other_side):
            upper += [(wall.x, top), (wall.x + slant, top - flap)]
            upper += [(wall.right - slant, top - flap), (wall.right, top)]
        upper += [(back.x, _TUCK), (back.x + 1, 4), (back.x + 5, 0)]
        upper += [(back.right - 5, 0), (back.right - 1, 4), (back.right, _TUCK)]
        return upper + [(x, self.size.height - y) for x, y in reversed(upper)]

    def creases(self) -> list[Line]:
        side, _, other_side, back = self.walls
        upright = [(wall.x, wall.y, wall.x, wall.bottom) for wall in self.walls]
        hinges = (
            side,
            other_side,
            back,
            back._replace(y=_TUCK, height=self.size.height - 2 * _TUCK),
        )
        return upright + [(box.x, y, box.right, y) for box in hinges for y in (box.y, box.bottom)]

    def fits(self, room: Size) -> bool:
        return all(need <= have for need, have in zip(sorted(self.size), sorted(room), strict=True))


def capacity(card: Size, thickness: float, room: Size, most: int) -> int:
    """How many cards, up to `most`, fit in a box that fits this room."""
    count = 0
    while count < most and Net.around(card, count + 1, thickness).fits(room):
        count += 1
    return count
