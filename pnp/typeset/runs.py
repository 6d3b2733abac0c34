"""Shaped text: glyphs of one font in a row, measured in thousandths of the size."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from pnp.base.lengths import Box
from pnp.typeset.fonts import Font


class Glyph(Struct, frozen=True):
    """`cluster` is where its characters start."""

    id: int
    advance: int
    right: int
    up: int
    cluster: int


class ColourGlyph(NamedTuple):
    font: Font
    id: int


class Picture(NamedTuple):
    """An emoji's drawing or a colour font's glyph. In a run, `box` runs down from the baseline."""

    source: Path | ColourGlyph
    box: Box
    colour: str = ""

    @property
    def look(self) -> str:
        source = self.source
        return source.stem if isinstance(source, Path) else f"{source.font.identity} {source.id}"


class Run(Struct, frozen=True, eq=False, dict=True):
    """Glyphs of one font from left to right, with how far their ink rises and falls.

    An icon is a run with no font, whose `text` is its name. Where there are `pictures`, they are
    what shows: the glyphs are invisible, and only let the text be searched.
    """

    text: str
    font: Font | None
    level: int
    glyphs: tuple[Glyph, ...]
    width: int
    rise: int
    fall: int
    colour: str = ""
    pictures: tuple[Picture, ...] = ()
    tracking: int = 0
    """How much of `width` is the letter spacing after the last glyph."""

    @cached_property
    def look(self) -> str:
        """All that shows of the run, and nothing that does not."""
        if self.font is None:
            return self.text
        pictures = "".join([picture.look for picture in self.pictures]) if self.pictures else ""
        glyphs = ", ".join([f"({g.id}, {g.advance}, {g.right}, {g.up})" for g in self.glyphs])
        return f"{self.font.identity} [{glyphs}]{pictures}"
