"""Which part of a picture shows in its box, and how many pixels that needs."""

from dataclasses import dataclass

from pnp.art.drawings import Fit
from pnp.base.lengths import INCH, Size


@dataclass(frozen=True, slots=True)
class Crop:
    shares: tuple[float, float, float, float]
    """Left, top, right and bottom, from 0 to 1 across the picture."""
    pixels: tuple[int, int]
    scale: float
    """Pixels kept for each of the picture's own; never above 1."""
    dpi: float
    """The picture's own pixels to the printed inch."""


@dataclass(frozen=True, slots=True)
class Window:
    """The box on a card through which a picture is seen."""

    size: Size
    fit: Fit
    focus: tuple[float, float]
    dpi: int

    def crop(self, width: float, height: float) -> Crop:
        """The focus comes as near to the middle as the picture's edges allow."""
        per_mm = (min if self.fit == "fill" else max)(
            width / self.size.width, height / self.size.height
        )
        across = min(1, max(1, self.size.width * per_mm) / width)
        down = min(1, max(1, self.size.height * per_mm) / height)
        left = min(max(self.focus[0] - across / 2, 0), 1 - across)
        top = min(max(self.focus[1] - down / 2, 0), 1 - down)
        dpi = per_mm * INCH
        # Resampling a 300 dpi card because its size was rounded would only blur it.
        scale = self.dpi / dpi if dpi > self.dpi * 1.02 else 1
        pixels = max(1, round(width * across * scale)), max(1, round(height * down * scale))
        return Crop((left, top, min(1, left + across), min(1, top + down)), pixels, scale, dpi)
