"""One drawn side of a card, or one page: what is on it, in order, for any output to paint."""

from dataclasses import dataclass

from pnp.art.drawings import Raster, Vector
from pnp.base.cache import digest
from pnp.base.lengths import Size
from pnp.render.ink import Ink
from pnp.typeset.fit import Block

Mark = str | Block | Vector | Raster
"""PDF operators, or something to draw at the origin: a raster fills the unit square."""


@dataclass(frozen=True, slots=True)
class Side:
    size: Size
    marks: tuple[Mark, ...]
    ink: Ink = "full"

    def fingerprint(self) -> str:
        """Equal for sides that look the same."""
        return digest(str(self.size), self.ink, "\n".join(map(_identity, self.marks)))


def _identity(mark: Mark) -> str:
    if isinstance(mark, str):
        return mark
    if isinstance(mark, Vector):
        return " ".join(part.key for part in mark.parts)
    return mark.key if isinstance(mark, Raster) else mark.fingerprint
