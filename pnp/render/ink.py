"""How colours are printed: in full, sparingly, or in grey."""

import re
from functools import lru_cache
from typing import Literal

from pnp.base.colours import WHITE, Colour, lightness, mix

Ink = Literal["full", "low", "grey"]
Use = Literal["area", "detail", "art", "kept"]
"""A filled shape; a line, text or icon; part of a drawing; or what must not be lightened."""

ART_LIGHTENED = 0.6
_LINE_WORK_LIGHTENED = 0.35
_AREA_LIGHTENED = 0.75
_COLOUR_LINE = re.compile(r"^([0-9.]+) ([0-9.]+) ([0-9.]+) (rg|RG)$", re.MULTILINE)


def _spared(colour: Colour, use: Use) -> Colour:
    if use == "area":
        return mix(colour, WHITE, _AREA_LIGHTENED)
    if use == "art":
        return mix(
            colour, WHITE, ART_LIGHTENED if lightness(colour) > 0.1 else _LINE_WORK_LIGHTENED
        )
    if use == "detail" and lightness(colour) > 0.9:
        # It stood on a dark area, which is now pale.
        return 0.15, 0.15, 0.15
    return colour


def components(colour: Colour, ink: Ink, use: Use) -> tuple[float, ...]:
    """The grey, or the red, green and blue, that is printed."""
    if ink == "grey":
        return (round(lightness(colour), 3),)
    return tuple(round(each, 3) for each in (_spared(colour, use) if ink == "low" else colour))


@lru_cache(maxsize=1024)
def fill_colour(colour: Colour, ink: Ink, use: Use) -> str:
    """The PDF operator that sets this fill colour. In capitals it sets the stroke colour."""
    if ink == "grey":
        return f"{lightness(colour):.3f} g"
    red, green, blue = _spared(colour, use) if ink == "low" else colour
    return f"{red:.3f} {green:.3f} {blue:.3f} rg"


@lru_cache(maxsize=1024)
def both_colours(colour: Colour, ink: Ink, use: Use) -> str:
    fill = fill_colour(colour, ink, use)
    return f"{fill} {fill.upper()}"


def recoloured(operators: str, ink: Ink) -> str:
    """A drawing's operators, for this ink."""

    def swap(line: re.Match[str]) -> str:
        fill = fill_colour((float(line[1]), float(line[2]), float(line[3])), ink, "art")
        return fill if line[4] == "rg" else fill.upper()

    return operators if ink == "full" else _COLOUR_LINE.sub(swap, operators)
