"""One drawn side of a card, or one page: what is on it, in order, for any output to paint."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from pnp.art.drawings import Raster, Vector
from pnp.base.cache import digest
from pnp.base.lengths import Box, Size
from pnp.render.ink import Ink
from pnp.typeset.fit import Block


@dataclass(frozen=True, slots=True)
class Shade:
    """A gradient over all that is not clipped away."""

    axis: tuple[float, ...]
    """From one point to another; or if radial, the centre and the radii across and down."""
    radial: bool
    stops: tuple[tuple[float, tuple[float, ...]], ...]
    """How far along, and the grey or the red, green and blue there."""


@dataclass(frozen=True)
class Sheer:
    """Marks that are put together, and then let what is beneath show through."""

    marks: "tuple[Mark, ...]"
    reach: Box
    opacity: float = 1
    mask: "tuple[Mark, ...]" = ()
    """They show where this is white."""
    stencil: bool = False
    """They show wherever the mask has ink, of any colour."""
    loose: bool = False
    """They do not overlap, so they need no group. Text in one is hard to select in PDFium."""

    @cached_property
    def key(self) -> str:
        settings = f"{self.reach} {self.opacity:.3f} {self.stencil} {self.loose}"
        return digest(settings, identity(self.marks), identity(self.mask))


Mark = str | Block | Vector | Raster | Shade | Sheer
"""PDF operators, or something to draw at the origin: a raster fills the unit square."""


class Side(Struct, frozen=True, dict=True):
    size: Size
    marks: tuple[Mark, ...]
    ink: Ink = "full"

    def fingerprint(self) -> str:
        """Equal for sides that look the same."""
        return self._fingerprint

    def __reduce__(self) -> tuple[object, ...]:
        """The process that drew it works out its fingerprint too."""
        return Side, (self.size, self.marks, self.ink), {"_fingerprint": self._fingerprint}

    @cached_property
    def _fingerprint(self) -> str:
        return digest(str(self.size), self.ink, identity(self.marks))


def identity(marks: Iterable[Mark]) -> str:
    return "\n".join(map(_identity, marks))


def _identity(mark: Mark) -> str:
    if isinstance(mark, str):
        return mark
    if isinstance(mark, Vector):
        return " ".join(part.key for part in mark.parts)
    if isinstance(mark, Shade):
        return repr(mark)
    return mark.key if isinstance(mark, Raster | Sheer) else mark.fingerprint
