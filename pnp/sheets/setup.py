"""The paper, and how cards are to be put on it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.base.lengths import Box, Size

Axis = Literal["vertical", "horizontal"]
Backs = Literal["long-edge", "short-edge", "fold", "none"]
Marks = Literal["lines", "margin", "corners", "none"]


@dataclass(frozen=True, slots=True)
class Offset:
    """How a back page is moved: right, down, and clockwise about its centre."""

    x: float = 0
    y: float = 0
    degrees: float = 0


class Margins(NamedTuple):
    """The rim that a printer may not reach. Nothing is drawn in it."""

    top: float
    right: float
    bottom: float
    left: float

    def evened(self, axis: Axis) -> "Margins":
        """For what must also fit when it is mirrored in this centre line."""
        if axis == "vertical":
            wider = max(self.left, self.right)
            return self._replace(left=wider, right=wider)
        wider = max(self.top, self.bottom)
        return self._replace(top=wider, bottom=wider)

    def inside(self, paper: Size) -> Box:
        width, height = paper.width - self.left - self.right, paper.height - self.top - self.bottom
        return Box(self.left, self.top, width, height)

    def __str__(self) -> str:
        lengths = self[:1] if len(set(self)) == 1 else self
        return f"{', '.join(f'{round(length, 1):g}' for length in lengths)} mm"


NARROW = Margins(5, 5, 5, 5)


@dataclass(frozen=True, slots=True)
class SheetSetup:
    paper: Size
    backs: Backs = "long-edge"
    bleed: float = 0
    margins: Margins = NARROW
    marks: Marks = "lines"
    offset: Offset = Offset()
    bleed_outside: float = 0
    """Bleed only where no card lies beside, so that neighbours still share a cut."""
    skip: int = 0
    """How many of the first sheet's slots are used already."""

    @property
    def two_sided(self) -> bool:
        return self.backs in ("long-edge", "short-edge")

    @property
    def outer_bleed(self) -> float:
        return max(self.bleed, self.bleed_outside)

    def printable(self, page: Size) -> Box:
        """What may be drawn on, of a page that is the paper either way up."""
        if page == self.paper:
            return self.margins.inside(page)
        # The driver chooses which way to turn such a page.
        end, side, _, _ = self.margins.evened("vertical").evened("horizontal")
        return Margins(side, end, side, end).inside(page)
