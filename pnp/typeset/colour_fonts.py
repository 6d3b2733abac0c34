"""A colour font's glyph as art: flat layers stay paths, and the rest becomes pixels."""

import io
import zlib
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING

import uharfbuzz as hb

from pnp.art.drawings import Part, Raster, Vector
from pnp.base.cache import digest
from pnp.base.colours import Colour
from pnp.base.errors import PnpError
from pnp.base.lengths import INCH, Box, Size
from pnp.typeset.fonts import EM, Font, damaged
from pnp.typeset.pictured import glyph_box
from pnp.typeset.runs import ColourGlyph

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS_ACROSS = 2000
_TEXT_COLOUR = 0xFFFF


@lru_cache(maxsize=512)
def art_of(glyph: ColourGlyph, side: float, tint: Colour, dpi: int, grey: bool) -> Vector | Raster:
    """It fills the glyph's box, whose longer side is at most `side` mm."""
    font, number = glyph
    box = glyph_box(font, number)
    if vector := _layered(font, number, box):
        return vector
    if len(document := font.face.hb.get_glyph_color_svg(number)):
        return _from_svg(glyph, document.data, box, side, tint, dpi, grey)

    from pnp.art.rasters import encode

    if len(png := font.hb.get_glyph_color_png(number)):
        image = _from_png(font, png.data)
    else:
        across = min(2 * dpi * side / INCH, _MOST_PIXELS_ACROSS)
        image = _painted(glyph, box, across / max(box.size), tint)
    return encode(image, 2 * dpi, grey=grey, exact=True, fine=True)


def _layered(font: Font, glyph: int, box: Box) -> Vector | None:
    face = font.face.hb
    if face.glyph_has_color_paint(glyph):
        return None
    layers = face.get_glyph_color_layers(glyph)
    if not layers and font.colours(glyph):
        return None
    palette = face.get_color_palette(0).colors if face.has_color_palettes else []
    lines = ["q", f"1 0 0 -1 {-box.x:g} {-box.y:g} cm"]
    for shape, index in layers or [(glyph, _TEXT_COLOUR)]:
        lines.append("q")
        if index < len(palette):
            colour = palette[index]
            if colour.alpha < 255:
                return None
            lines.append(
                f"{colour.red / 255:.3f} {colour.green / 255:.3f} {colour.blue / 255:.3f} rg"
            )
        path = font.outline(shape)
        lines += [f"{path} f" if path else "", "Q"]
    operators = "\n".join([*lines, "Q"])
    return Vector(box.width, box.height, (Part(digest(operators), operators),))


def _from_png(font: Font, data: bytes) -> "Image":
    from PIL.PngImagePlugin import PngImageFile

    try:
        image = PngImageFile(io.BytesIO(data))
        if max(image.size) > _MOST_PIXELS_ACROSS:
            raise damaged(font.face.path)
        return image.convert("RGBA")
    except (OSError, SyntaxError, ValueError):
        raise damaged(font.face.path) from None


def _painted(glyph: ColourGlyph, box: Box, scale: float, tint: Colour) -> "Image":
    from PIL.Image import frombytes

    size = max(1, ceil(box.width * scale)), max(1, ceil(box.height * scale))
    across, down = size[0] / box.width, size[1] / box.height
    red, green, blue = (round(255 * share) for share in tint)
    paint = hb.RasterPaint()
    paint.foreground = hb.Color(red=red, green=green, blue=blue, alpha=255)
    paint.transform = (across, 0, 0, down, -box.x * across, box.bottom * down)
    paint.extents = hb.RasterExtents(0, 0, *size, 0)
    paint.paint_glyph(glyph.font.hb, glyph.id)
    if not (image := paint.render()):
        raise damaged(glyph.font.face.path)
    return frombytes("RGBA", size, image.buffer, "raw", "BGRa", image.extents.stride, -1)


def _from_svg(
    glyph: ColourGlyph, data: bytes, box: Box, side: float, tint: Colour, dpi: int, grey: bool
) -> Raster:
    from pnp.art.cropping import Window
    from pnp.art.icons import tinted_pixels
    from pnp.art.svg import SVG_BYTES
    from pnp.art.svg_parts import part_within

    face = glyph.font.face
    frame = Box(*(length * face.hb.upem / EM for length in box))
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, SVG_BYTES + 1)
        drawing = part_within(data, f"glyph{glyph.id}", frame, face.hb.upem)
        return tinted_pixels(
            drawing, Window(Size(side, side), "whole", (0.5, 0.5), dpi), tint, grey
        )
    except (zlib.error, PnpError):
        raise damaged(face.path) from None
