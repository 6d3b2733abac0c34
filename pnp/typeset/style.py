"""How a piece of text should look."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, slots=True)
class TextStyle:
    """Sizes are in points; `leading` is the distance between baselines, in sizes.

    `font` is "serif", "sans" or the path of a font file. `own_fonts` are the deck's font files:
    fallbacks for scripts that we don't ship, and the bold and italic siblings of `font`.
    """

    font: str = "serif"
    weight: int = 500
    italic: bool = False
    size: float = 12
    min_size: float | None = None
    leading: float = 1.25
    align: Literal["start", "centre", "end"] = "centre"
    balance: bool = True
    own_fonts: tuple[Path, ...] = ()
