"""Which part of a picture shows in its box, and how many pixels that needs."""

import math
import re
from dataclasses import dataclass, replace
from typing import Literal

from pnp.art.drawings import Fit, Raster, Vector
from pnp.base.errors import PnpError
from pnp.base.lengths import INCH, Size

Shares = tuple[float, float, float, float]
"""Left, top, right and bottom, from 0 to 1 across a picture."""
WHOLE: Shares = (0, 0, 1, 1)

_NUMBER = r"(?:\d{1,6}(?:[.,]\d{0,20})?|[.,]\d{1,20})"
_LEAST_ZOOM, _MOST_ZOOM = 0.1, 20
_OBLONG = 1.15


@dataclass(frozen=True, slots=True)
class Framing:
    """A picture is turned first, then cut down to `crop`, and that is zoomed."""

    crop: Shares = WHOLE
    zoom: float = 1
    turn: float = 0
    """Degrees clockwise."""


@dataclass(frozen=True, slots=True)
class Crop:
    shares: Shares
    pixels: tuple[int, int]
    scale: float
    """Pixels kept for each of the picture's own; never above 1."""
    dpi: float
    """The picture's own pixels to the printed inch."""
    size: Size
    """As printed, in the middle of the window."""


@dataclass(frozen=True, slots=True)
class Window:
    """The box on a card through which a picture is seen."""

    size: Size
    fit: Fit
    focus: tuple[float, float]
    dpi: int
    framing: Framing = Framing()
    spares_cut_outs: bool = False
    """Whether art on a clear ground is shown whole, where filling would cut it."""
    turns: Literal["never", "if it matches", "if it is crosswise"] = "never"
    """When a picture that lies the other way is given a quarter turn."""
    bleeds: bool = False

    def crop(self, width: float, height: float) -> Crop:
        """Of a picture that is already turned. The focus comes as near the middle as it can."""
        left, top, right, bottom = self.framing.crop
        per_mm = (min if self.fit == "fill" else max)(
            width * (right - left) / self.size.width, height * (bottom - top) / self.size.height
        ) / self.framing.zoom
        left, across = self._span(left, right, self.focus[0], self.size.width * per_mm, width)
        top, down = self._span(top, bottom, self.focus[1], self.size.height * per_mm, height)
        dpi = per_mm * INCH
        # Resampling a 300 dpi card because its size was rounded would only blur it.
        scale = self.dpi / dpi if dpi > self.dpi * 1.02 else 1
        pixels = max(1, round(width * across * scale)), max(1, round(height * down * scale))
        size = Size(
            min(self.size.width, width * across / per_mm),
            min(self.size.height, height * down / per_mm),
        )
        shares = left, top, min(1, left + across), min(1, top + down)
        return Crop(shares, pixels, scale, dpi, size)

    def _span(
        self, start: float, end: float, focus: float, seen: float, pixels: float
    ) -> tuple[float, float]:
        """Along one side: where the part that shows starts, and how long it is."""
        length = max(1, seen) / pixels
        if length > end - start and self.framing.zoom < 1 and self.fit == "fill":
            # Zooming out of a crop brings back what lies round it.
            middle, start, end = (start + end) / 2, 0, 1
        else:
            middle = start + focus * (end - start)
        length = min(length, end - start)
        return min(max(middle - length / 2, start), end - length), length

    def turned_for(self, width: float, height: float) -> "Window":
        """This window, or the same on its side if that suits a picture of this shape."""
        picture, window = width / height, self.size.width / self.size.height
        oblong = min(abs(math.log(picture)), abs(math.log(window))) > math.log(_OBLONG)
        if self.turns == "never" or not oblong or (picture > 1) == (window > 1):
            return self
        if self.turns == "if it matches" and abs(picture * window - 1) > 0.03:
            return self
        return replace(self, size=self.size.turned())

    def before_turning(self) -> "Window":
        """The window onto the picture as it is stored, which covers this one once it is turned."""
        turn, (width, height) = self.framing.turn, self.size
        quarters = round(turn / 90)
        rest = math.radians(abs(turn - 90 * quarters))
        if self.fit == "fill":
            cosine, sine = math.cos(rest), math.sin(rest)
            width, height = width * cosine + height * sine, width * sine + height * cosine
        (left, top, right, bottom), (x, y) = self.framing.crop, self.focus
        for _ in range(quarters % 4):
            left, top, right, bottom = top, 1 - right, bottom, 1 - left
            x, y, width, height = y, 1 - x, height, width
        framing = Framing((left, top, right, bottom), self.framing.zoom)
        return replace(self, size=Size(width, height), focus=(x, y), framing=framing)


@dataclass(frozen=True, slots=True)
class Framed:
    """A picture made ready for a window. A Raster is cut to `crop` already, and a Vector is not."""

    vector: Vector | None
    raster: Raster | None
    shares: Shares
    size: Size
    turned: bool = False
    """Whether it was made for the window on its side."""

    @property
    def art(self) -> Vector | Raster:
        return next(each for each in (self.vector, self.raster) if each)


def _number(text: str) -> float:
    return float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))


def parse_zoom(text: str) -> float:
    if not text.strip():
        return 1
    if found := re.fullmatch(rf"[x×]?({_NUMBER})\s*([x×%]?)", text.strip().lower()):
        zoom = _number(found[1]) / (100 if found[2] == "%" else 1)
        if _LEAST_ZOOM <= zoom <= _MOST_ZOOM:
            return zoom
    raise PnpError(
        f'"{text}" is not a zoom. Write a number from {_LEAST_ZOOM} to {_MOST_ZOOM}: 1 fills the '
        "box, and 1.5 comes closer.",
        kind="bad-framing",
    )


def parse_turn(text: str) -> float:
    if not text.strip():
        return 0
    degrees = rf"'?([-+\N{{MINUS SIGN}}]?{_NUMBER})\s*(?:°|deg|degrees)?"
    if found := re.fullmatch(degrees, text.strip().lower()):
        return _number(found[1]) % 360
    raise PnpError(
        f'"{text}" is not a turn. Write degrees clockwise, like 90 or -5.', kind="bad-framing"
    )


def parse_crop(text: str) -> Shares:
    if not text.strip():
        return WHOLE
    plain = text.replace("%", " ").replace(";", " ")
    words = [word for each in plain.split() if (word := each.strip(","))]
    words = words if len(words) == 4 else plain.replace(",", " ").split()
    fault = "is not a crop"
    if len(words) == 4 and all(re.fullmatch(_NUMBER, word) for word in words):
        left, top, width, height = (_number(word) / 100 for word in words)
        # Thirds that were rounded up overshoot a little.
        right, bottom = min(left + width, 1), min(top + height, 1)
        if max(left + width, top + height) > 1.011:
            fault = "reaches past the picture's edge"
        elif min(right - left, bottom - top) < 0.005 or max(width, height) <= 0.01:
            fault = "leaves next to nothing of the picture"
        else:
            return left, top, right, bottom
    raise PnpError(
        f'"{text}" {fault}. Write left, top, width and height in percent of the picture: '
        '"25 0 50 60" is the middle of its upper part.',
        kind="bad-framing",
    )


def written_crop(shares: Shares) -> str:
    left, top, right, bottom = (round(100 * share, 1) for share in shares)
    return " ".join(f"{each + 0:g}" for each in (left, top, right - left, bottom - top))
