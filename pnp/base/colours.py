"""Colours as people write them, read into red, green and blue from 0 to 1."""

import re
from functools import lru_cache

from pnp.base.errors import PnpError, did_you_mean

Colour = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (1, 1, 1)


@lru_cache(maxsize=1024)
def parse_colour(text: str) -> Colour:
    """Read `#c0392b`, `#c32`, `c0392b` or a CSS name such as `dark green`."""
    folded = text.lower().replace(" ", "")
    if not re.fullmatch(r"#[0-9a-f]{3}|#?[0-9a-f]{6}", folded):
        from PIL.ImageColor import colormap, getrgb

        if folded not in colormap:
            hint = did_you_mean(text, colormap)
            hint = hint if hint.startswith("Did") else "Write a name such as teal, or #c0392b."
            raise PnpError(f'"{text}" is not a colour. {hint}', kind="bad-colour")
        red, green, blue = getrgb(folded)[:3]
    else:
        digits = folded.lstrip("#")
        red, green, blue = bytes.fromhex(
            digits if len(digits) == 6 else re.sub("(.)", r"\1\1", digits)
        )
    return red / 255, green / 255, blue / 255


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with `share` of it replaced by `other`."""
    red, green, blue = (a + (b - a) * share for a, b in zip(colour, other, strict=True))
    return red, green, blue


def lightness(colour: Colour) -> float:
    """The grey that a black-and-white printer makes of it."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]
