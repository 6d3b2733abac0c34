"""How a piece of text should look."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Align = Literal["start", "centre", "end", "justify"]
Capitals = Literal["none", "all", "small"]


@dataclass(frozen=True, slots=True)
class TextStyle:
    """Sizes are in points; `leading` and `letter_spacing` are in sizes.

    `font` is "serif", "sans" or the path of a font file, of which `face` counts the designs from 0.
    `own_fonts` are the deck's font files: fallbacks for scripts that we don't ship, and the bold
    and italic siblings of `font`.
    """

    font: str = "serif"
    weight: int = 500
    italic: bool = False
    size: float = 12
    min_size: float | None = None
    leading: float = 1.25
    align: Align = "centre"
    balance: bool = True
    own_fonts: tuple[Path, ...] = ()
    face: int = 0
    letter_spacing: float = 0
    capitals: Capitals = "none"
    hyphenate: bool = True
    """Where the text would otherwise shrink much or fail."""
