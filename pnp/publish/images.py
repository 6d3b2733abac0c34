"""Sides as pixels. They are painted into a PDF first, so that every output shows the same."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice

import pypdfium2
from PIL import ImageDraw
from PIL.Image import Image, Transpose, new

from pnp.art.pdfium import LOCK
from pnp.base.errors import Advice, Option, PnpError
from pnp.base.lengths import INCH, Box, Size
from pnp.base.shapes import Shape, corners, grown
from pnp.publish.document import Document
from pnp.render import paths
from pnp.render.renderer import Face
from pnp.render.side import Side

_BATCH = 40
_MOST_PIXELS = 100_000_000


def pixels(size: Size, dpi: float, bleed: float = 0) -> tuple[int, int]:
    width, height = (max(round((side + 2 * bleed) * dpi / INCH), 1) for side in size)
    if width * height > _MOST_PIXELS:
        start = f"At {dpi:g} dpi a card of {size} is too large an image. Lower "
        raise PnpError(Advice(start, Option("dpi"), "."), kind="over-limit")
    return width, height


def _painted(sides: list[Side], dpi: float, bleed: float) -> bytes:
    document = Document("", "en")
    for side in sides:
        # A hair under whole pixels, since pdfium rounds a page's size up.
        page = Size(*((count - 0.01) * INCH / dpi for count in pixels(side.size, dpi, bleed)))
        document.new_page(page)
        # The card is stretched by under a pixel, so that no bare row shows at an edge.
        reach = Box(0, 0, *side.size).grown(bleed)
        across, down = page.width / reach.width, page.height / reach.height
        document.paint(side, f"{across:.6f} 0 0 {down:.6f} 0 0 cm {paths.moved(bleed, bleed)}")
    return document.finish()


def images_of(sides: Iterable[Side], dpi: float, bleed: float = 0) -> Iterator[Image]:
    waiting = iter(sides)
    while batch := list(islice(waiting, _BATCH)):
        data = _painted(batch, dpi, bleed)
        with LOCK:
            pdf = pypdfium2.PdfDocument(data)
        try:
            for index in range(len(batch)):
                with LOCK:
                    page = pdf[index]
                    bitmap = page.render(scale=dpi / 72)
                    image = bitmap.to_pil().convert("RGB")
                    bitmap.close()
                    page.close()
                yield image
        finally:
            with LOCK:
                pdf.close()


def cut_out(image: Image, shape: Shape, size: Size, bleed: float = 0) -> Image:
    """A side's image, clear outside its shape and bleed."""
    if shape == "rect":
        return image
    # Drawn large and reduced, since Pillow's edges are jagged.
    finer = 4 if max(image.size) < 2000 else 1
    mask = new("L", (image.width * finer, image.height * finer))
    across, down = mask.width / (size.width + 2 * bleed), mask.height / (size.height + 2 * bleed)
    if shape == "round":
        ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    else:
        points = corners(shape, grown(shape, Box(bleed, bleed, *size), bleed))
        ImageDraw.Draw(mask).polygon([(x * across, y * down) for x, y in points], 255)
    cut = image.convert("RGBA")
    cut.putalpha(mask.reduce(finer))
    return cut


def turned_over(image: Image, face: Face) -> Image:
    """A quarter turn, clockwise for a front. Opposite turns keep both top edges together."""
    return image.transpose(Transpose.ROTATE_270 if face == "front" else Transpose.ROTATE_90)


def png(image: Image, dpi: float, effort: int = 6) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", dpi=(dpi, dpi), compress_level=effort)
    return buffer.getvalue()
