"""A block of text put on a side: its outline, its colours, its icons and its emoji."""

from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from msgspec.structs import replace

from pnp.art.drawings import Part, Vector
from pnp.base.cache import digest
from pnp.base.colours import Colour, lightness
from pnp.base.lengths import Box
from pnp.render.icons import Art, icon_art, picture_art, within
from pnp.render.ink import Use, both_colours
from pnp.render.notation import parse_paint
from pnp.render.scope import Scope
from pnp.render.side import Mark
from pnp.render.sketch import Sketch
from pnp.typeset.block import Block
from pnp.typeset.fonts import EM, Font
from pnp.typeset.placing import scale_of

_DARK = 0.6
_STEPS_AROUND = 12


class Outline(NamedTuple):
    colour: Colour
    thickness: float
    """How far it reaches out from the letters, in mm."""


def put_block(
    block: Block,
    at: tuple[float, float],
    colour: Colour,
    scope: Scope,
    sketch: Sketch,
    kept: bool = False,
    outline: Outline | None = None,
) -> None:
    # Low ink darkens white text, which would then merge with a dark outline.
    use: Use = "kept" if kept or (outline and lightness(outline.colour) < _DARK) else "detail"
    named, ink = block.colours, both_colours(colour, sketch.ink, use)
    start = f"q {ink} 1 0 0 1 {at[0]:.3f} {at[1]:.3f} cm"
    if not (named or outline or block.icons or block.pictures):
        sketch.marks += (start, block, "Q")
        return
    colours = {"": colour} | {name: parse_paint(name) or colour for name in named}
    inks = {name: both_colours(each, sketch.ink, use) for name, each in colours.items()}
    art = [
        (icon_art(name, box, colours[tint], use, scope, sketch), box, tint)
        for name, box, tint in block.icons
    ]
    for picture in block.pictures:
        tint = picture.colour
        art.append((picture_art(picture, colours[tint], use, sketch), picture.box, tint))

    marks: list[Mark] = [start]
    if outline:
        marks.append(f"q {both_colours(outline.colour, sketch.ink, 'kept')}")
        marks += _around_letters(block, outline.thickness)
        marks += [mark for each, box, _ in art for mark in _around(each, box, outline.thickness)]
        marks.append("Q")
    marks.append(replace(block, inks=inks) if len(inks) > 1 else block)
    for each, box, tint in art:
        marks += [f"q {inks[tint]}", *within(each, box), "Q"] if tint else within(each, box)
    sketch.marks += [*marks, "Q"]


def _around_letters(block: Block, thickness: float) -> list[Mark]:
    """Strokes under the letters. They are paths, so that a search finds each word once."""
    scale = scale_of(block.size)
    marks: list[Mark] = [f"{2 * thickness / scale:.1f} w 1 j 1 J"]
    for line in block.lines:
        x = line.left
        for run in line.runs:
            at = 0
            for glyph in () if run.pictures else run.glyphs:
                if run.font and (stroke := _stroke(run.font, glyph.id)):
                    left, level = x + (at + glyph.right) * scale, line.baseline - glyph.up * scale
                    setting = f"{scale:.7f} 0 0 {-scale:.7f} {left:.3f} {level:.3f} cm"
                    marks += [f"q {setting}", stroke, "Q"]
                at += glyph.advance
            x += run.width * scale
    return marks


@lru_cache(maxsize=1024)
def _stroke(font: Font, glyph: int) -> Vector | None:
    path = font.outline(glyph)
    return Vector(4 * EM, 4 * EM, (Part(digest("stroke", path), f"{path} S"),)) if path else None


def _around(art: Art, box: Box, thickness: float) -> list[Mark]:
    """A tinted icon, repeated in a ring. One with colours of its own shows without an outline."""
    if not isinstance(art, Vector) or any(
        " rg\n" in part.operators or " RG\n" in part.operators for part in art.parts
    ):
        return []
    angles = (tau * step / _STEPS_AROUND for step in range(_STEPS_AROUND))
    ring = (Box(box.x + thickness * cos(a), box.y + thickness * sin(a), *box.size) for a in angles)
    return [mark for each in ring for mark in within(art, each)]
