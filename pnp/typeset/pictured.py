"""Runs that show as pictures: emoji, and the glyphs of colour fonts."""

from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from pnp.base.lengths import Box
from pnp.typeset.emoji import drawings_of
from pnp.typeset.fonts import EM, Font
from pnp.typeset.runs import ColourGlyph, Glyph, Picture, Run
from pnp.typeset.typecase import plain_font

_EMOJI_WIDTH = 1120


def _stand_in(advance: int, cluster: int) -> Glyph:
    """A glyph of about an emoji's size. Readers of PDFs pass over one that has no shape."""
    return Glyph(plain_font().hb.get_nominal_glyph(ord("Щ")), advance, 0, 0, cluster)


def emoji_run(grapheme: str, level: int, cap_height: int) -> Run:
    """Centred on the capitals, like an icon."""
    rise, margin = (EM + cap_height) // 2, (_EMOJI_WIDTH - EM) / 2
    pictures = tuple(
        Picture(path, Box(index * _EMOJI_WIDTH + margin, -rise, EM, EM))
        for index, path in enumerate(drawings_of(grapheme))
    )
    width = _EMOJI_WIDTH * len(pictures)
    glyphs = (_stand_in(width, 0),)
    return Run(grapheme, plain_font(), level, glyphs, width, rise, EM - rise, pictures=pictures)


def glyph_box(font: Font, glyph: int) -> Box:
    """What a colour glyph covers, with y running down from its baseline."""
    if len(font.face.hb.get_glyph_color_svg(glyph)):
        # Only drawing an SVG would tell its extent, so it gets more room than any letter needs.
        return Box(-EM / 4, -1.25 * EM, font.hb.get_glyph_h_advance(glyph) + EM / 2, 1.75 * EM)
    ink = font.hb.get_glyph_extents(glyph)
    return Box(ink.x_bearing, -ink.y_bearing, ink.width, -ink.height) if ink else Box(0, 0, 0, 0)


def in_colour(run: Run) -> Run:
    font = run.font
    if not font or not any(font.colours(glyph.id) for glyph in run.glyphs):
        return run
    pictures, at = [], 0
    for glyph in run.glyphs:
        x, y, width, height = glyph_box(font, glyph.id)
        if width > 0 and height > 0:
            box = Box(at + glyph.right + x, y - glyph.up, width, height)
            pictures.append(Picture(ColourGlyph(font, glyph.id), box, run.colour))
        at += glyph.advance
    glyphs = tuple(
        _stand_in(sum(glyph.advance for glyph in alike), cluster)
        for cluster, alike in groupby(run.glyphs, attrgetter("cluster"))
    )
    return (
        replace(run, font=plain_font(), glyphs=glyphs, pictures=tuple(pictures))
        if pictures
        else run
    )
