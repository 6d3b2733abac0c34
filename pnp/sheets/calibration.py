"""The scales of the calibration sheet, and the offset that their readings give.

The front has three straight lines. Behind each, the back has a staircase of numbered ticks, half
a millimetre apart. The tick that lies on the line tells how far the back has strayed there.
At each edge, numbered bars lie that many millimetres in, and those out of reach go missing.
"""

import math
import re
from typing import NamedTuple

from pnp.base.errors import PnpError
from pnp.sheets.setup import Offset

TICKS = 21
TRUE_TICK = 10
STEP, PITCH = 0.5, 3.9
EDGES = "DEFG"
"""The top, right, bottom and left."""
REACHES = range(2, 21)
_MOST_SHIFT, _MOST_SKEW = 20, 5


class Scale(NamedTuple):
    """Placed from the centre of the back as it is read. An upright one measures left and right."""

    name: str
    y: float
    upright: bool

    def tick(self, number: float) -> tuple[float, float]:
        along, across = (number - TRUE_TICK) * PITCH, (number - TRUE_TICK) * STEP
        return (across, self.y + along) if self.upright else (along, self.y + across)


SCALES = (Scale("A", -86, True), Scale("B", 0, False), Scale("C", 86, True))


def offset_from(readings: tuple[float, float, float], upside_down: bool) -> Offset:
    """The move that cancels what was read. A short-edge back is read with its page upside down."""
    top, middle, bottom = (scale.tick(at) for scale, at in zip(SCALES, readings, strict=True))
    # Turning by a small angle moves the point (x, y) by (-angle * y, angle * x).
    angle = (top[0] - bottom[0]) / (bottom[1] - top[1])
    x, y = top[0] + angle * top[1], middle[1] - angle * middle[0]
    sign = -1 if upside_down else 1
    # Adding 0 turns -0.0 into 0.0.
    return Offset(round(sign * x, 2) + 0, round(sign * y, 2) + 0, round(math.degrees(angle), 3) + 0)


def parse_reading(text: str) -> float:
    if re.fullmatch(r"[0-9]{1,2}([.,][0-9]+)?", text.strip()):
        reading = float(text.replace(",", "."))
        if reading < TICKS - 0.99:
            return reading
    message = f'"{text}" is not on the scale. Give 0 to 20, such as 9 or 11.5.'
    raise PnpError(message, kind="bad-reading")


def parse_reach(text: str) -> float:
    if re.fullmatch(r"[0-9]{1,2}([.,][0-9]+)?", text.strip()):
        reach = float(text.replace(",", "."))
        if reach <= REACHES[-1]:
            return reach
    message = f'"{text}" is not at the edge. Give {REACHES[0]} to {REACHES[-1]}, such as 4 or 13.'
    raise PnpError(message, kind="bad-reading")


def parse_offset(text: str) -> Offset:
    number = r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*"
    match = re.fullmatch(rf"{number}(?:mm)?,{number}(?:mm)?(?:,{number}°?)?", text)
    if not match:
        raise PnpError(
            f'"{text}" is not an offset. Give millimetres right and down, and degrees clockwise if '
            "need be, like 1.5,-0.5 or 1.5,-0.5,0.2.",
            kind="bad-option",
        )
    offset = Offset(*(float(part or 0) for part in match.groups()))
    if max(abs(offset.x), abs(offset.y)) > _MOST_SHIFT or abs(offset.degrees) > _MOST_SKEW:
        raise PnpError(
            f"backs can move {_MOST_SHIFT} mm and {_MOST_SKEW} degrees at most. If they are "
            "further off, check the paper size and the flip.",
            kind="bad-option",
        )
    return offset
