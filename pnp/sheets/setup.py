"""The paper, and how cards are to be put on it."""

from dataclasses import dataclass
from typing import Literal

from pnp.base.lengths import Size

Backs = Literal["long-edge", "short-edge", "fold", "none"]
Marks = Literal["lines", "margin", "corners", "none"]


@dataclass(frozen=True, slots=True)
class Offset:
    """How a back page is moved: right, down, and clockwise about its centre."""

    x: float = 0
    y: float = 0
    degrees: float = 0


@dataclass(frozen=True, slots=True)
class SheetSetup:
    paper: Size
    backs: Backs = "long-edge"
    bleed: float = 0
    margin: float = 5
    """The rim that a printer may not reach. Nothing is drawn in it."""
    marks: Marks = "lines"
    offset: Offset = Offset()

    @property
    def two_sided(self) -> bool:
        return self.backs in ("long-edge", "short-edge")
