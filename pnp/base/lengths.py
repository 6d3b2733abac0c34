"""Lengths and sizes. Inside pnp every length is in millimetres, with y running down."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pnp.base.errors import PnpError, did_you_mean

INCH = 25.4
POINT = INCH / 72
UNITS = {"mm": 1.0, "cm": 10.0, "in": INCH, "pt": POINT}

_NUMBER = r"([-+]?(?:[0-9]{1,6}(?:[.,][0-9]*)?|[.,][0-9]+))"
_UNIT = rf"({'|'.join(UNITS)})?"
_LENGTH = re.compile(rf"{_NUMBER}\s*{_UNIT}")
_SIZE = re.compile(rf"{_NUMBER}\s*{_UNIT}\s*[x×]\s*{_NUMBER}\s*{_UNIT}")
SMALLEST_SIDE, LARGEST_SIDE = 10, 2000


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{round(self.width, 1):g}x{round(self.height, 1):g} mm"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


CARD_SIZES = {
    "poker": Size(63, 88),
    "bridge": Size(57, 88),
    "mini": Size(44, 63),
    "euro": Size(59, 92),
    "tarot": Size(70, 120),
    "square": Size(70, 70),
}
PAPER_SIZES = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "legal": Size(215.9, 355.6),
    "a3": Size(297, 420),
}


def _millimetres(number: str, unit: str | None) -> float:
    return float(number.replace(",", ".")) * UNITS[unit or "mm"]


def parse_length(text: str) -> float:
    """Read `3`, `3mm`, `0,3 cm` or `0.125in`. A bare number is in millimetres."""
    if match := _LENGTH.fullmatch(text.strip().lower()):
        return _millimetres(*match.groups())
    raise PnpError(f'"{text}" is not a length. Write it like 3mm or 0.125in.', kind="bad-length")


def parse_size(text: str, names: Mapping[str, Size]) -> Size:
    """Read one of `names`, or a width and height such as `63x88mm` or `2.5x3.5in`."""
    folded = text.strip().lower()
    if folded in names:
        return names[folded]
    match = _SIZE.fullmatch(folded)
    if not match:
        hint = did_you_mean(text, names)
        raise PnpError(
            f'"{text}" is not a size. {hint} Or give width and height, like 63x88mm.',
            kind="unknown-size",
        )
    width, width_unit, height, unit = match.groups()
    size = Size(_millimetres(width, width_unit or unit), _millimetres(height, unit or width_unit))
    if min(size) < SMALLEST_SIDE or max(size) > LARGEST_SIDE:
        raise PnpError(
            f'"{text}" is {size}. Each side must be {SMALLEST_SIDE} to {LARGEST_SIDE} mm; '
            "for inches write 2.5x3.5in.",
            kind="bad-length",
        )
    return size
